import { checkCanvasHolds, encodeStill } from '../export/encode/still.js';
import { isVector, type StillFormat } from '../export/formats.js';
import { joinBands } from '../export/pixels.js';
import { paintPage } from '../export/raster/page.js';
import { pagesByFile, writePages } from '../export/writers.js';
import type { Model } from '../io/model.js';
import { InkwrightError } from '../spec/errors.js';
import type { Scene } from '../spec/scene.js';
import type { DocumentOptions } from './document.js';
import { layOutPainted } from './lay-out-painted.js';

/** A manual or a drawing as the bytes of one file, or of a file for each page. */
export async function* drawDocument(
  scene: Scene,
  models: Model[],
  options: DocumentOptions & { onWarning?: (message: string) => void },
  isByPage: boolean,
): AsyncGenerator<Uint8Array> {
  const { format, onWarning } = options;
  const { pages, warnings, webPage } = await layOutPainted(scene, models, options);
  for (const warning of new Set([...models.flatMap((model) => model.warnings), ...warnings])) onWarning?.(warning);
  if (webPage) return yield webPage;
  const files = pagesByFile(format, pages, isByPage);
  if (!isByPage && files.length > 1) {
    throw new InkwrightError(`A ${format} file cannot hold ${pages.length} pages. drawFrames gives one for each.`);
  }
  for (const own of files) {
    if (isVector(format)) yield writePages(format, own);
    else {
      checkCanvasHolds(own[0].picture);
      yield encodeStill(format as StillFormat, await joinBands(paintPage(own[0]), own[0].picture.height));
    }
  }
}
