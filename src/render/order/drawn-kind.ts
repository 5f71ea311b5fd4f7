import type { Material, Mesh, WebGLRenderer } from 'three';
import { type SurfaceKind, surfaceKind } from '../../mesh/materials/surface-kind.js';
import { isUnlined } from '../../mesh/materials/unlined.js';
import { nativeShaderOf, needsNativeShader } from '../passes/materials/native-shader.js';
import { depthSenseOf } from '../passes/materials/surface-stand-in.js';

/** A material's kind in pixels, where its shader must compile and its depth test counts. */
export function drawnKind(renderer: WebGLRenderer, material: Material, mesh: Mesh): SurfaceKind {
  const kind = surfaceKind(material);
  if (kind === 'unseen' || kind === 'custom') return kind;
  if (needsNativeShader(material) && nativeShaderOf(renderer, material, mesh).isRefused) return 'custom';
  return isOnTop(material) || isUnlined(material) ? 'glass' : kind;
}

/** Whether it is blended over what stands before it, as a gizmo or a marker is. */
function isOnTop(material: Material): boolean {
  return material.transparent && depthSenseOf(material) !== 1;
}
