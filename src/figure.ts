export { DocumentCache } from './documents/cache.js';
export type { Document, DocumentOptions, DocumentPage } from './documents/document.js';
export { type DrawFigureOptions, drawFigure, drawFrames } from './documents/draw.js';
export * from './documents/drawing/editing/index.js';
export { withReadableLines } from './documents/figure/contrast.js';
export {
  type Figure,
  type FigureOptions,
  loadOptionsFor,
  needsPixels,
  prepareFigure,
  type ShownFigure,
  styleFor,
} from './documents/figure/figure.js';
export { fillsForPage } from './documents/figure/fills/fills.js';
export { withFillsFor } from './documents/figure/fills/kind.js';
export { layOutFigure } from './documents/figure/layout/layout.js';
export type { FigureView, Layout } from './documents/figure/layout/types.js';
export { linesForPage, linesForPixels } from './documents/figure/lines.js';
export { drawScene } from './documents/figure/live/draw-scene.js';
export type { DrawSceneOptions } from './documents/figure/live/options.js';
export { pixelsKeyOf } from './documents/figure/look-key.js';
export { pagesOf } from './documents/figure/pages.js';
export { type Composition, compositionOf, type Pose } from './documents/figure/paint/composition.js';
export type { Painter, PaintOptions } from './documents/figure/paint/painter.js';
export { fontAndTexturePathsOf, withTextures } from './documents/figure/textures.js';
export { layOutDocument, pictureFormatOf } from './documents/lay-out-document.js';
export { layOutPainted } from './documents/lay-out-painted.js';
export * from './documents/manual/editing/index.js';
export { fitToPage } from './documents/paper.js';
export { partsListCsv } from './documents/parts-list.js';
export { FORMATS, type Format, formatOfPath, isFilm, isVector, MEDIA_TYPES } from './export/formats.js';
export { paintMarks } from './export/raster/raster.js';
export { writePages } from './export/writers.js';
export * from './io/index.js';
export { drawLines, drawLinesSync } from './lines/index.js';
export type { Arc, Drawing, DrawingOptions, DrawnPart, Stroke } from './lines/types.js';
export type { Page } from './page/types.js';
export { YamlEdit } from './parse/edit/edit.js';
export { movePaths } from './parse/edit/move-paths.js';
export type { KeyPath } from './parse/edit/values.js';
export * from './parse/index.js';
export type { Clash, Side } from './parse/merge/clash.js';
export { mergeVersions } from './parse/merge/merge.js';
export type { Style } from './spec/effect.js';
export { InkwrightError } from './spec/errors.js';
export { LIMITS } from './spec/limits.js';
export type { AddSpec, ItemSpec } from './spec/manual.js';
export type { Vec3 } from './spec/parameters.js';
export { pathBeside, type Resolver, type TaskOptions } from './spec/resolver.js';
export * from './spec/scene.js';
export * from './stage/index.js';
export { STYLES } from './styles/index.js';
export { RenderContext } from './workers/render-context.js';
export { tessellationJobs, withTessellator } from './workers/tessellation.js';
