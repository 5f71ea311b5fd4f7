import { parseScene, SceneError } from '../../src/parse/index.js';
import { InkwrightError } from '../../src/spec/errors.js';

export const resolverOf = (files: Record<string, string>) => ({
  async read(path: string) {
    if (!Object.hasOwn(files, path)) throw new InkwrightError(`${path} does not exist`);
    return new TextEncoder().encode(files[path]);
  },
});

export const HEAD = 'version: 1\nmodels:\n  - source: a.step\n';

export const parse = (text, { files = {}, overrides = undefined } = {}) =>
  parseScene(text, { file: 'figs/scene.yaml', resolver: resolverOf(files), overrides });

export async function problemsOf(parsing: Promise<unknown>) {
  const error = await parsing.then(
    () => new Error('was accepted'),
    (reason) => reason,
  );
  if (!(error instanceof SceneError)) throw error;
  return error.problems;
}

/** Each problem as `line key: message`. */
export const linesOf = async (parsing: Promise<unknown>) =>
  (await problemsOf(parsing)).map(({ line, key, message }) => `${line} ${key}: ${message}`);
