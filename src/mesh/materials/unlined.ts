import type { Material, MeshBasicMaterial } from 'three';
import { hasSoftEdge } from './soft-edge.js';
import { surfaceKind } from './surface-kind.js';

/** The offsets that the loaders and the stage give to coincident surfaces stay short of this. */
const DECAL_OFFSET_FACTOR = -1;

/** Whether it only tints what lies behind it, as a blob shadow or a decal does, and so has no outline. */
export function isUnlined(material: Material): boolean {
  return isDecal(material) || hasSoftEdge(material);
}

/** As three's example and drei's `<Decal>` set one up: a blended image, pulled in front of the surface that it lies on. */
export function isDecal(material: Material): boolean {
  const { transparent, polygonOffset, polygonOffsetFactor, map, alphaMap } = material as MeshBasicMaterial;
  const isPulled = polygonOffset && polygonOffsetFactor <= DECAL_OFFSET_FACTOR;
  return transparent && isPulled && Boolean(map || alphaMap) && surfaceKind(material) === 'cutout';
}
