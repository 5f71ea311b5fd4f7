import { DoubleSide, type Material, type MeshStandardMaterial } from 'three';
import type { DrawnMesh, Frame } from '../frame.js';
import { drawMeshes } from '../geometry/draw-meshes.js';
import { drawEffectPasses } from '../geometry/geometry-passes.js';
import { surfaceStandIns } from '../materials/surface-stand-in.js';
import { asCaster } from './casters.js';

/** Draws their depth into the current target, as the tile's camera sees it. */
export function drawCasters(frame: Frame, surfaces: DrawnMesh[]): void {
  const standInFor = surfaceStandIns(frame, { name: 'shadow' });
  drawMeshes(
    frame,
    surfaces.map(asCaster),
    (surface, own) => {
      if (surface.look.surfacePasses.length > 0) return undefined;
      const custom = surface.mesh.customDepthMaterial;
      if (custom && own.kind !== 'glass') return { material: shapedLike(custom, own.source) };
      return standInFor(surface, own);
    },
    { isShadow: true },
  );
  drawEffectPasses(frame, surfaces, 'surface');
}

/** three sets these on a depth material before each draw. */
function shapedLike(depthMaterial: Material, source: Material): Material {
  const { map, alphaMap, alphaTest, displacementMap, displacementScale, displacementBias } =
    source as MeshStandardMaterial;
  const { shadowSide, clippingPlanes, clipIntersection } = source;
  Object.assign(depthMaterial, { map, alphaMap, alphaTest, displacementMap, displacementScale, displacementBias });
  return Object.assign(depthMaterial, { side: shadowSide ?? DoubleSide, clippingPlanes, clipIntersection });
}
