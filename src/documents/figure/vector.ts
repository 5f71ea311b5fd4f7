import type { VectorFormat } from '../../export/formats.js';
import type { VectorFigure } from './layout-types.js';
import { writeDxf } from './writers/dxf.js';
import { writeSvg } from './writers/svg.js';

export { vectorDrawingOptions } from './artwork.js';
export { layOutFigure } from './layout.js';
export * from './layout-types.js';
export { paintCallouts } from './paint-callouts.js';
export { fitToPage } from './paper.js';
export { partsListCsv } from './parts-list.js';

/** A drawn figure as the bytes of a file. */
export async function writeVector(format: VectorFormat, figure: VectorFigure): Promise<Uint8Array> {
  if (format === 'svg') return writeSvg(figure);
  if (format === 'dxf') return writeDxf(figure);
  const { writePdf } = await import('./writers/pdf.js');
  return writePdf(figure);
}
