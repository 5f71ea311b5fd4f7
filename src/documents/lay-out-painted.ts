import { encodeStill } from '../export/encode/still.js';
import { isVector } from '../export/formats.js';
import { joinBands } from '../export/pixels.js';
import type { Model } from '../io/model.js';
import type { Scene } from '../spec/scene.js';
import { resourcesOf } from '../stage/resources.js';
import type { Document, DocumentOptions } from './document.js';
import type { ShownFigure } from './figure/figure.js';
import { compositionOf, poseOf } from './figure/paint/composition.js';
import { createPainter } from './figure/paint/create-painter.js';
import type { Painter } from './figure/paint/painter.js';
import { layOutDocument } from './lay-out-document.js';

/** As `layOutDocument`, with a painter of its own for the pictures that are made of pixels. */
export function layOutPainted(scene: Scene, models: Model[], options: DocumentOptions): Promise<Document> {
  const { format, signal } = options;
  let painter: Painter | undefined;
  const resources = new Set<{ dispose(): void }>();
  const paint = async (figure: ShownFigure): Promise<Uint8Array> => {
    painter ??= await createPainter();
    for (const resource of resourcesOf(figure.stage.scene)) resources.add(resource);
    const isBare = isVector(format) || format === 'html';
    const pose = await poseOf(figure, 0, isBare, { signal });
    const bands = painter.bands(compositionOf(figure, { isBare }), pose, { signal });
    return encodeStill('png', await joinBands(bands, figure.layout.picture.height));
  };
  return layOutDocument(scene, models, { ...options, paint }).finally(() => {
    // The caller's models outlive the painter, and would otherwise keep hold of it.
    for (const resource of resources) resource.dispose();
    painter?.dispose();
  });
}
