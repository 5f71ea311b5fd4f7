/** Makes up for Windows' shells, which expand no wildcards, and of which PowerShell hands `a,b` over as `a b`. */
import { existsSync } from 'node:fs';
import { withForwardSlashes } from '../node/files/paths.js';
import { isSceneFile } from '../node/input.js';
import { FORMATS } from '../node/options.js';

/** Replaces each path that holds `*` or `?` by the files that it matches. One that exists, or matches none, stays. */
export async function expandWildcards(paths: string[]): Promise<string[]> {
  return (await Promise.all(paths.map(filesMatching))).flat();
}

async function filesMatching(path: string): Promise<string[]> {
  const [, folder = '', pattern] = /^([^*?]*\/)?([^/]*[*?].*)$/.exec(withForwardSlashes(path)) ?? [];
  if (!pattern || existsSync(path)) return [path];
  const { escapePath, glob } = await import('tinyglobby');
  // Brackets, as in "bracket (1)", are part of a name.
  const found = await glob(pattern.replace(/[^*?/]+/g, escapePath), {
    cwd: folder || '.',
    caseSensitiveMatch: process.platform !== 'win32',
    expandDirectories: false,
  });
  return found.length > 0 ? found.sort().map((file) => folder + file) : [path];
}

/** The items of a list whose commas may have become blanks. A style file's name may hold blanks of its own. */
export function splitAtBlanks(text: string): string[] {
  const words = text.split(/(?<![\s:=])\s+(?![\s:=])/);
  return existsSync(text) || words.some((word) => isSceneFile(word) && !existsSync(word)) ? [text] : words;
}

const FORMAT = `(${[...FORMATS, 'jpeg'].join('|')})`;
const FORMAT_LIST = new RegExp(`\\.${FORMAT}( ${FORMAT})+$`, 'i');

/** `a.png svg` as `a.png,svg`. */
export const withFormatCommas = (output: string): string =>
  output.replace(FORMAT_LIST, (formats) => formats.replaceAll(' ', ','));
