import { transfer } from 'comlink';
import { zipSync } from 'fflate';
import {
  describeModel,
  drawFigure,
  drawFrames,
  type Format,
  InkwrightError,
  type LoadOptions,
  loadModel,
  type ModelDescription,
  packModel,
  partsListCsv,
  type Resolver,
  type Scene,
  stage,
  unpackModel,
  withTessellator,
} from 'inkwright/figure';
import type { ReadFile } from './types.js';

export interface ReadModel {
  packed: Uint8Array;
  description: ModelDescription;
}

/** `frames` is a zip of numbered PNG files, and `csv` the parts list. */
export type Product = Format | 'frames' | 'csv';

type Progress = (fraction: number) => void;

/** An error loses its class on the way to a worker, and the loaders go by the class. */
export function resolverOver(read: ReadFile): Resolver {
  return { read: (path) => read(path).catch(({ message }: Error) => Promise.reject(new InkwrightError(message))) };
}

/** Work that gets a worker to itself, so that cancelling it is immediate and frees its memory. */
export const jobs = {
  async readModel(path: string, options: LoadOptions, read: ReadFile, onProgress: Progress): Promise<ReadModel> {
    const model = await withTessellator((tessellator) =>
      loadModel(path, resolverOver(read), { ...options, tessellator, onProgress }),
    );
    const result = { packed: packModel(model), description: describeModel(model) };
    return transfer(result, [result.packed.buffer]);
  },

  async makeFile(
    scene: Scene,
    packed: Uint8Array[],
    product: Product,
    read: ReadFile,
    onProgress: Progress,
  ): Promise<{ bytes: Uint8Array; warnings: string[] }> {
    const models = packed.map(unpackModel);
    const warnings: string[] = [];
    const options = {
      models,
      resolver: resolverOver(read),
      onProgress,
      onWarning: (text: string) => warnings.push(text),
    };
    if (product === 'csv') return { bytes: await partsListCsv(stage(scene, models).parts), warnings };
    if (product !== 'frames') return { bytes: await drawFigure(scene, { ...options, format: product }), warnings };
    const frames: [string, Uint8Array][] = [];
    for await (const bytes of drawFrames(scene, { ...options, format: 'png' })) {
      frames.push([`${String(frames.length + 1).padStart(4, '0')}.png`, bytes]);
    }
    return { bytes: zipSync(Object.fromEntries(frames), { level: 0 }), warnings };
  },
};
