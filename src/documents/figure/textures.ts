import type { Texture } from 'three';
import { decodeImage } from '../../io/images/decode.js';
import type { TextureReference } from '../../spec/parameters.js';
import type { Resolver } from '../../spec/resolver.js';
import type { Scene } from '../../spec/scene.js';

/**
 * A scene, style or set of parameters with each image's path swapped for its texture. Whatever holds no path is shared
 * with the original. `textures` gains each one that is decoded, by path; the caller disposes of them.
 */
export async function withTextures<T>(description: T, resolver: Resolver, textures: Map<string, Texture>): Promise<T> {
  for (const path of texturePathsIn(description)) {
    if (!textures.has(path)) textures.set(path, await decodeImage(path, await resolver.read(path)));
  }
  return withKnownTextures(description, textures);
}

/** As `withTextures`, where all of them are decoded already. */
export function withKnownTextures<T>(description: T, textures: Map<string, Texture>): T {
  return swapReferences(description, (path) => textures.get(path)) as T;
}

export function texturePathsIn(description: unknown): Set<string> {
  const paths = new Set<string>();
  swapReferences(description, (path) => paths.add(path));
  return paths;
}

/** The files that drawing a scene reads besides its models. Those of its `figures` are not among them. */
export const fontAndTexturePathsOf = ({ figures, ...own }: Scene): string[] =>
  [own.font ?? [], ...texturePathsIn(own)].flat();

function swapReferences(value: unknown, swap: (path: string) => unknown): unknown {
  const isData = Array.isArray(value) || (value && Object.getPrototypeOf(value) === Object.prototype);
  if (!isData) return value;
  const before = Object.entries(value as object);
  const { texture } = value as Partial<TextureReference>;
  if (before.length === 1 && typeof texture === 'string') return swap(texture);
  const after = before.map(([key, item]) => [key, swapReferences(item, swap)] as const);
  if (after.every(([, item], index) => item === before[index][1])) return value;
  return Array.isArray(value) ? after.map(([, item]) => item) : Object.fromEntries(after);
}
