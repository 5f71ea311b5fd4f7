import type { Shader, Style } from '../spec/effect.js';
import { InkwrightError } from '../spec/errors.js';
import type { Resolver } from '../spec/resolver.js';
import type { Problem } from './problem.js';
import type { Place } from './source.js';

/** What one parse shares among its documents. Each style and shader file is read once. */
export interface Context {
  resolver?: Resolver;
  problems: Problem[];
  styles: Map<string, Style | undefined>;
  shaders: Map<string, Shader | undefined>;
}

export function createContext(resolver?: Resolver): Context {
  return { resolver, problems: [], styles: new Map(), shaders: new Map() };
}

/** Reads a file that is named at `place`. */
export async function readNamedFile(path: string, place: Place, context: Context): Promise<Uint8Array | undefined> {
  if (!context.resolver) return place.report(`cannot read ${path}, since no resolver was given`);
  try {
    return await context.resolver.read(path);
  } catch (error) {
    if (!(error instanceof InkwrightError)) throw error;
    // A flag that names a missing file was not mistyped: the input is at fault.
    if (place.source.inOverrides) context.problems.push({ key: '', message: error.message, inOverrides: false });
    else place.report(error.message);
    return undefined;
  }
}
