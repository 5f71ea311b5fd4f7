import { checkCanvasHolds, encodeStill } from '../export/encode/still.js';
import { isVector, type StillFormat } from '../export/formats.js';
import { joinBands } from '../export/pixels.js';
import { paintPage } from '../export/raster/page.js';
import { writePages } from '../export/writers.js';
import type { Model } from '../io/model.js';
import { InkwrightError } from '../spec/errors.js';
import type { Scene } from '../spec/scene.js';
import { resourcesOf } from '../stage/resources.js';
import type { DocumentOptions } from './document.js';
import type { Figure } from './figure/figure.js';
import { compositionOf, poseOf } from './figure/paint/composition.js';
import { createPainter } from './figure/paint/create-painter.js';
import type { Painter } from './figure/paint/painter.js';
import { layOutDocument } from './lay-out-document.js';

/** A manual or a drawing as the bytes of one file, or of a file for each page. */
export async function* drawDocument(
  scene: Scene,
  models: Model[],
  options: DocumentOptions & { onWarning?: (message: string) => void },
  isByPage: boolean,
): AsyncGenerator<Uint8Array> {
  const { format, signal, onWarning } = options;
  let painter: Painter | undefined;
  const resources = new Set<{ dispose(): void }>();
  const paint = async (figure: Figure): Promise<Uint8Array> => {
    painter ??= await createPainter();
    for (const resource of resourcesOf(figure.stage.scene)) resources.add(resource);
    const isBare = isVector(format);
    const pose = await poseOf(figure, 0, isBare, { signal });
    const bands = painter.bands(compositionOf(figure, { isBare }), pose, { signal });
    return encodeStill('png', await joinBands(bands, figure.layout.picture.height));
  };
  const { pages, warnings } = await layOutDocument(scene, models, { ...options, paint }).finally(() => {
    // The caller's models outlive the painter, and would otherwise keep hold of it.
    for (const resource of resources) resource.dispose();
    painter?.dispose();
  });
  for (const warning of new Set([...models.flatMap((model) => model.warnings), ...warnings])) onWarning?.(warning);
  if (!isByPage && format !== 'pdf' && pages.length > 1) {
    throw new InkwrightError(`A ${format} file cannot hold ${pages.length} pages. drawFrames gives one for each.`);
  }
  for (const own of isByPage ? pages.map((page) => [page]) : [pages]) {
    if (isVector(format)) yield writePages(format, own);
    else {
      checkCanvasHolds(own[0].picture);
      yield encodeStill(format as StillFormat, await joinBands(paintPage(own[0]), own[0].picture.height));
    }
  }
}
