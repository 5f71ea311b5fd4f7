import type { Page } from '../page/types.js';
import { InkwrightError } from '../spec/errors.js';
import { writeDxf } from './dxf/dxf.js';
import { type Format, isVector, type VectorFormat } from './formats.js';
import { writeSvg } from './svg/svg.js';

interface Writer {
  holdsSeveralPages: boolean;
  write(pages: Page[]): Promise<Uint8Array> | Uint8Array;
}

/** Pixels come in bands, for an encoder to take, so their writer stands apart in `raster`. */
const WRITERS: Record<VectorFormat, Writer> = {
  svg: { holdsSeveralPages: false, write: ([page]) => writeSvg(page) },
  dxf: { holdsSeveralPages: false, write: ([page]) => writeDxf(page) },
  pdf: { holdsSeveralPages: true, write: async (pages) => (await import('./pdf.js')).writePdf(pages) },
};

/** The pages of each file: all in one where the format holds several, unless each is asked for by itself. */
export function pagesByFile(format: Format, pages: Page[], isByPage: boolean): Page[][] {
  const isOneFile = isVector(format) && WRITERS[format].holdsSeveralPages && !isByPage;
  return isOneFile ? [pages] : pages.map((page) => [page]);
}

export async function writePages(format: VectorFormat, pages: Page[]): Promise<Uint8Array> {
  const { holdsSeveralPages, write } = WRITERS[format];
  if (pages.length === 0 || (pages.length > 1 && !holdsSeveralPages)) {
    throw new InkwrightError(`A ${format} file cannot hold ${pages.length} pages.`);
  }
  return write(pages);
}
