import { type Format, isFilm } from '../export/formats.js';
import type { Model } from '../io/model.js';
import { InkwrightError } from '../spec/errors.js';
import type { Scene } from '../spec/scene.js';
import type { Document, DocumentOptions } from './document.js';

/** A manual's film is a moving figure, and has no pages. */
export const hasPages = ({ manual, drawing }: Scene, format: Format): boolean =>
  Boolean(manual ?? drawing) && !isFilm(format);

/** Whatever the pages become, their pictures are made as those of a vector file are. */
export const pictureFormatOf = (scene: Scene, format: Format): Format =>
  hasPages(scene, format) && format !== 'dxf' ? 'pdf' : format;

/** A file's manual and its drawing, each as a scene of its own. */
export function documentsOf(scene: Scene): Scene[] {
  const { name, manual, drawing } = scene;
  if (!manual || !drawing) return manual || drawing ? [scene] : [];
  return [
    { ...scene, name: `${name}-manual`, drawing: undefined },
    { ...scene, name: `${name}-drawing`, manual: undefined },
  ];
}

/** The scene's manual or else its drawing, from its models in their order. */
export async function layOutDocument(scene: Scene, models: Model[], options: DocumentOptions): Promise<Document> {
  if (scene.manual && options.format === 'html') {
    return (await import('./web-manual/web-manual.js')).layOutWebManual(scene, models, options);
  }
  if (scene.manual) {
    const { layOutManual } = await import('./manual/manual.js');
    const { pages, warnings, parts, decided } = await layOutManual(scene, models, options);
    return { pages, warnings, parts, decided };
  }
  if (scene.drawing) return (await import('./drawing/drawing.js')).layOutDrawing(scene, models, options);
  throw new InkwrightError('The scene has neither a manual nor a drawing.');
}
