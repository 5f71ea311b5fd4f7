import { describeModel } from '../io/index.js';
import type { Style } from '../spec/effect.js';
import { DiskResolver } from './files/disk-resolver.js';
import { withForwardSlashes } from './files/paths.js';
import type { RenderOptions } from './options.js';
import { readModel } from './read-model.js';

/** What a model file holds: the data of `inkwright info --json`. */
export async function info(
  path: string,
  {
    roots,
    signal,
    onWarning,
    encoding,
  }: Pick<RenderOptions, 'roots' | 'signal' | 'onWarning'> & { encoding?: string } = {},
): Promise<ReturnType<typeof describeModel>> {
  const model = await readModel(withForwardSlashes(path), new DiskResolver([path], roots), { signal, encoding });
  for (const warning of model.warnings) onWarning?.(warning);
  return describeModel(model);
}

/** A style file, checked, with the styles that it extends. */
export async function readStyle(path: string, { roots }: Pick<RenderOptions, 'roots'> = {}): Promise<Style> {
  const { parseStyle } = await import('../parse/index.js');
  const file = withForwardSlashes(path);
  const resolver = new DiskResolver([path], roots);
  return parseStyle(await resolver.read(file), { file, resolver });
}
