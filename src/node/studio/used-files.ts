import type { DocumentCache } from '../../documents/cache.js';
import { fontAndTexturePathsOf } from '../../documents/figure/textures.js';
import { loadModel } from '../../io/index.js';
import { parseScene, SceneError } from '../../parse/index.js';
import { InkwrightError } from '../../spec/errors.js';
import { Fault } from '../../spec/faults.js';
import type { Resolver } from '../../spec/resolver.js';
import type { Scene } from '../../spec/scene.js';
import { keptReading } from '../files/changes.js';
import type { DiskResolver } from '../files/disk-resolver.js';
import { isSceneFile } from '../input.js';

export interface UsedFiles {
  /** By the path under which the page will ask: where each lies on disk, or would if it were there. */
  places: Map<string, string>;
  /** The stamp that each of those places had when it was looked at. */
  stamps: Map<string, string>;
  /** The paths of the scene file, and of its style and shader files. */
  texts: Set<string>;
}

const SELF_CONTAINED = /\.(stl|3mf|ige?s)$/i;
/** A STEP file has named all its parts' files before any of them is tessellated. */
const NAMES_ONLY = { normals: false, tessellator: () => Promise.reject(new Fault('was not asked')) };

/** The files that a model or a scene file uses, within the fence of `render`. Mistakes are the page's to report. */
export async function findUsedFiles(input: string, disk: DiskResolver, cache: DocumentCache): Promise<UsedFiles> {
  const places = new Map<string, string>();
  const resolver: Resolver = {
    read: async (path) => {
      places.set(path, disk.locate(path));
      return disk.read(path);
    },
  };
  const scene = isSceneFile(input) ? await unlessFaulty(sceneIn(input, resolver)) : undefined;
  const texts = new Set(places.keys());
  const figures = scene ? [scene, ...scene.figures] : [];
  const placed = figures.flatMap((figure) => figure.models);
  const models = isSceneFile(input) ? placed.map(({ source }) => source) : [input];
  for (const path of new Set([...models, ...figures.flatMap(fontAndTexturePathsOf)])) {
    const encoding = placed.find(({ source }) => source === path)?.encoding;
    const follow = async (noting: Resolver): Promise<void> =>
      void (await unlessFaulty(loadModel(path, noting, { ...NAMES_ONLY, encoding })));
    const namesOthers = models.includes(path) && !SELF_CONTAINED.test(path);
    for (const own of namesOthers ? (await keptReading(cache, [path, encoding], disk, follow)).paths : [path]) {
      const place = disk.ask(own);
      if (place) places.set(own, place);
    }
  }
  cache.trim();
  return { places, stamps: disk.asked, texts };
}

/** Of a file with mistakes, what is sound: the user may mend the rest in the studio. */
async function sceneIn(file: string, resolver: Resolver): Promise<Scene | undefined> {
  return parseScene(await resolver.read(file), { file, resolver }).catch((error) =>
    error instanceof SceneError ? error.partial : Promise.reject(error),
  );
}

function unlessFaulty<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => (error instanceof InkwrightError ? undefined : Promise.reject(error)));
}
