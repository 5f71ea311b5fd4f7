import { writeDxf } from './dxf.js';
import { writeSvg } from './svg.js';
import type { VectorFigure, VectorFormat } from './types.js';

export { vectorDrawingOptions } from './artwork.js';
export { layOutFigure } from './layout.js';
export { fitToPage } from './page.js';
export { paintCallouts } from './paint-callouts.js';
export { partsListCsv } from './parts-list.js';
export * from './types.js';

/** A drawn figure as the bytes of a file. */
export async function writeVector(format: VectorFormat, figure: VectorFigure): Promise<Uint8Array> {
  if (format === 'svg') return writeSvg(figure);
  if (format === 'dxf') return writeDxf(figure);
  const { writePdf } = await import('./pdf.js');
  return writePdf(figure);
}
