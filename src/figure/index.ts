export { drawLines, drawLinesSync } from '../drawing/index.js';
export type { Drawing, DrawingOptions, DrawnPart, Stroke } from '../drawing/types.js';
export * from '../io/index.js';
export * from '../parse/index.js';
export type { Style } from '../spec/effect.js';
export { InkwrightError } from '../spec/errors.js';
export { LIMITS } from '../spec/limits.js';
export { pathBeside, type Resolver, type TaskOptions } from '../spec/resolver.js';
export * from '../spec/scene.js';
export * from '../stage/index.js';
export { STYLES } from '../styles/index.js';
export { withReadableLines } from './contrast.js';
export { type DrawFigureOptions, drawFigure, drawFrames } from './draw-figure.js';
export { type Figure, type FigureOptions, loadOptionsFor, needsPixels, prepareFigure, styleFor } from './figure.js';
export { FORMATS, type Format, formatOfPath, isFilm, isVector, MEDIA_TYPES } from './formats.js';
export { linesForPixels } from './lines.js';
export { texturePathsIn, withTextures } from './textures.js';
export {
  fitToPage,
  type Layout,
  layOutFigure,
  paintCallouts,
  partsListCsv,
  vectorDrawingOptions,
  writeVector,
} from './vector/index.js';
