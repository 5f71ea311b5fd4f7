import type { Material, MeshBasicMaterial, Texture } from 'three';
import { texelsOf } from './masks.js';
import { hasVaryingAlpha, SOLID_OPACITY, surfaceKind } from './surface-kind.js';

/** Out of 255: below this a texel is not there. */
const CLEAR = 5;
/** The mean alpha of the outermost texels. A hard edge that is smoothed over one texel has a third or more. */
const SOFTEST_EDGE = 0.15;
/** Part-clear texels for each solid one. A shape that is merely feathered has fewer, and keeps its outline. */
const LEAST_FRINGE = 0.25;

const judged = new WeakMap<Texture['source'], { version: number; channel: number; isSoft: boolean | undefined }>();

/** Whether it fades out with no edge to draw, as a blob shadow or a halo does. */
export function hasSoftEdge(material: Material): boolean {
  if (!material.transparent || !hasVaryingAlpha(material)) return false;
  const isUnlit = 'isMeshBasicMaterial' in material;
  if (!isUnlit && (material.depthWrite || surfaceKind(material) !== 'cutout')) return false;
  if (material.alphaTest >= SOFTEST_EDGE) return false;
  const { map, alphaMap } = material as MeshBasicMaterial;
  const texture = alphaMap ?? map;
  // With no image to read, go by how such things are set up.
  return (texture ? isSoft(texture, alphaMap ? 1 : 3) : undefined) ?? (isUnlit && !material.depthWrite);
}

/** An image is judged once it shows something, and not again: a canvas may be redrawn in every frame. */
function isSoft(texture: Texture, channel: number): boolean | undefined {
  const { source } = texture;
  const known = judged.get(source);
  if (known?.channel === channel && (known.isSoft !== undefined || known.version === source.version))
    return known.isSoft;
  const pixels = texelsOf(texture)?.pixels;
  const verdict = pixels && fadesOut(pixels.data, pixels.width, pixels.height, channel);
  judged.set(source, { version: source.version, channel, isSoft: verdict });
  return verdict;
}

function fadesOut(data: ArrayLike<number>, width: number, height: number, channel: number): boolean | undefined {
  const isClear = (x: number, y: number): boolean =>
    x < 0 || y < 0 || x >= width || y >= height || data[4 * (y * width + x) + channel] < CLEAR;
  let [solid, fringe, edges, edgeAlpha] = [0, 0, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (isClear(x, y)) continue;
      const alpha = data[4 * (y * width + x) + channel] / 255;
      if (alpha < SOLID_OPACITY) fringe++;
      else solid++;
      if (!(isClear(x - 1, y) || isClear(x + 1, y) || isClear(x, y - 1) || isClear(x, y + 1))) continue;
      edges++;
      edgeAlpha += alpha;
    }
  }
  return edges === 0 ? undefined : edgeAlpha / edges < SOFTEST_EDGE && fringe > LEAST_FRINGE * solid;
}
