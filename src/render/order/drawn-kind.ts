import type { Material, Mesh, WebGLRenderer } from 'three';
import { hasSoftEdge } from '../../mesh/materials/soft-edge.js';
import { type SurfaceKind, surfaceKind } from '../../mesh/materials/surface-kind.js';
import { nativeShaderOf, needsNativeShader } from '../passes/materials/native-shader.js';
import { depthSenseOf } from '../passes/materials/surface-stand-in.js';

/** A material's kind in pixels, where its shader must compile and its depth test counts. */
export function drawnKind(renderer: WebGLRenderer, material: Material, mesh: Mesh): SurfaceKind {
  const kind = surfaceKind(material);
  if (kind === 'unseen' || kind === 'custom') return kind;
  if (needsNativeShader(material) && nativeShaderOf(renderer, material, mesh).isRefused) return 'custom';
  return isOnTop(material) || isUnlined(material, mesh) ? 'glass' : kind;
}

/** Whether it only tints what lies behind it, as a blob shadow or a decal does, and so has no outline. */
export function isUnlined(material: Material, mesh: Mesh): boolean {
  // A stage offsets any part that shares a plane with another.
  return (isDecal(material) && !('inkId' in mesh.userData)) || hasSoftEdge(material);
}

/** As three's example and drei's `<Decal>` set one up: blended, and pulled in front of the surface that it lies on. */
function isDecal(material: Material): boolean {
  const { transparent, polygonOffset, polygonOffsetFactor } = material;
  return transparent && polygonOffset && polygonOffsetFactor < 0 && surfaceKind(material) === 'cutout';
}

/** Whether it is blended over what stands before it, as a gizmo or a marker is. */
function isOnTop(material: Material): boolean {
  return material.transparent && depthSenseOf(material) !== 1;
}
