import { LIMITS, MODEL_EXTENSIONS, textOf } from 'inkwright/figure';
import { extensionOf, fileNameOf, isDocument } from '../files.js';

export type Files = Record<string, Blob>;

/** What there is among some files. Each list starts with those nearest the top of the folder, the largest first. */
export async function contentsOf(files: Files): Promise<Record<'paths' | 'scenes' | 'styles' | 'models', string[]>> {
  const paths = Object.keys(files).sort(
    (a, b) => a.split('/').length - b.split('/').length || files[b].size - files[a].size,
  );
  return {
    paths,
    // A scene file with a slip in one of its two first keys is still one.
    scenes: await documentsWith(/(^|")models"?\s*:|-\s*\{?\s*source\s*:/m, paths, files),
    styles: await documentsWith(/(^|")(passes|techniques|extends)"?\s*:/m, paths, files),
    models: await withoutTheirParts(paths.filter(isModel), files),
  };
}

const isModel = (path: string): boolean => MODEL_EXTENSIONS.includes(extensionOf(path));

/** A STEP assembly may keep its parts in other files, which are no models of their own when they come with it. */
async function withoutTheirParts(models: string[], files: Files): Promise<string[]> {
  const steps = models.filter((path) => /\.ste?p$/i.test(path) && files[path].size <= LIMITS.sceneTextBytes);
  const parts = new Set<string>();
  for (const path of models.length > 1 ? steps : []) {
    for (const [, name] of (await files[path].text()).matchAll(/DOCUMENT_FILE\s*\(\s*'([^']+)'/g)) {
      parts.add(fileNameOf(name.replaceAll('\\', '/')).toLowerCase());
    }
  }
  const wholes = models.filter((path) => !parts.has(fileNameOf(path).toLowerCase()));
  return wholes.length > 0 ? wholes : models;
}

async function documentsWith(key: RegExp, paths: string[], files: Files): Promise<string[]> {
  const documents = paths.filter((path) => isDocument(path) && files[path].size <= LIMITS.sceneTextBytes);
  const texts = await Promise.all(
    documents.map(async (path) => textOf(new Uint8Array(await files[path].arrayBuffer()))),
  );
  return documents.filter((_, index) => key.test(texts[index]));
}
