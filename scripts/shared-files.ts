import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';

/**
 * Where the package keeps its one copy of each WebAssembly file and font, and of the scripts of a manual's web page.
 * It is inside the studio's folder so that that alone is a whole static site.
 */
export const SHARED = 'dist/studio/shared';

/** Imports that every bundle leaves to a module in `SHARED`, which is then read only by a run that needs it. */
export const SHARED_IMPORT = /\.(ttf|wasm)\?(url&)?inline$|^#manual-player$/;

/** The file in node_modules that an `?inline` import names. */
export const inlinedFileOf = (specifier: string): string | undefined =>
  specifier.startsWith('#') ? undefined : `node_modules/${specifier.split('?')[0]}`;

/** The name of the module in `SHARED` that stands for an import. */
export const sharedModuleOf = (specifier: string): string =>
  `${basename(inlinedFileOf(specifier) ?? specifier.slice(1))}.js`;

/** A module, unlike a file that is fetched, is found alike by Node, by a browser and by every bundler. */
export function writeInlined(file: string): void {
  writeFileSync(`${SHARED}/${basename(file)}.js`, `export default 'data:;base64,${readFileSync(file, 'base64')}';`);
}
