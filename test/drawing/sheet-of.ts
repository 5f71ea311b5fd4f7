import type { Document } from '../../src/documents/document.js';
import { layOutDrawing } from '../../src/documents/drawing/drawing.js';
import type { Model } from '../../src/io/index.js';
import { parseScene, type SceneFile } from '../../src/parse/index.js';
import { resolverOf } from '../io/writers/shapes.js';

/** As `inkwright drawing` lays it out, with these keys of a scene file. */
export async function sheetOf(model: Model, keys: Partial<SceneFile> = {}): Promise<Document> {
  const resolver = resolverOf({});
  const file = { version: 1, models: [{ source: 'part.step', up: 'auto' }], drawing: {}, ...keys };
  // Through text, as a saved file goes.
  return layOutDrawing(await parseScene(JSON.parse(JSON.stringify(file)), { resolver }), [model], {
    format: 'svg',
    resolver,
  });
}
