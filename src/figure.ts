export { withReadableLines } from './documents/figure/contrast.js';
export { type DrawFigureOptions, drawFigure, drawFrames } from './documents/figure/draw-figure.js';
export {
  type Figure,
  type FigureOptions,
  loadOptionsFor,
  needsPixels,
  prepareFigure,
  styleFor,
} from './documents/figure/figure.js';
export { linesForPixels } from './documents/figure/lines.js';
export { texturePathsIn, withTextures } from './documents/figure/textures.js';
export {
  fitToPage,
  type Layout,
  layOutFigure,
  paintCallouts,
  partsListCsv,
  vectorDrawingOptions,
  writeVector,
} from './documents/figure/vector.js';
export { FORMATS, type Format, formatOfPath, isFilm, isVector, MEDIA_TYPES } from './export/formats.js';
export * from './io/index.js';
export { drawLines, drawLinesSync } from './lines/index.js';
export type { Arc, Drawing, DrawingOptions, DrawnPart, Stroke } from './lines/types.js';
export * from './parse/index.js';
export type { Style } from './spec/effect.js';
export { InkwrightError } from './spec/errors.js';
export { LIMITS } from './spec/limits.js';
export { pathBeside, type Resolver, type TaskOptions } from './spec/resolver.js';
export * from './spec/scene.js';
export * from './stage/index.js';
export { STYLES } from './styles/index.js';
