import {
  AlwaysStencilFunc,
  Color,
  Material,
  type MeshPhysicalMaterial,
  type MeshStandardMaterial,
  NoBlending,
  NormalBlending,
} from 'three';
import { isGeometryPass, isOverlay } from '../../spec/effect.js';
import type { InkOptions } from '../../spec/part.js';

/**
 * `solid` hides what is behind it. `cutout` does so only where its texture or vertex colours are opaque. `glass`
 * hides nothing. `custom` has shaders of its own, so only three can draw it. `unseen` is not drawn at all.
 */
export type SurfaceKind = 'solid' | 'cutout' | 'glass' | 'custom' | 'unseen';

/** Exporters often mark a solid surface as blended; above this opacity it counts as solid. */
export const SOLID_OPACITY = 0.98;

/** How much of what lies behind a transmissive material is covered by it. */
const TRANSMISSIVE_OPACITY = 0.25;

const WHITE = new Color(1, 1, 1);
const NO_HOOK = Material.prototype.onBeforeCompile;

export function surfaceKind(material: Material | undefined): SurfaceKind {
  if (!material?.visible) return 'unseen';
  if (hasOwnLook(material)) return 'custom';
  if (opacityOf(material) < SOLID_OPACITY) return 'glass';
  const usesAlpha = isBlended(material) || material.alphaTest > 0 || material.alphaToCoverage;
  return usesAlpha && hasVaryingAlpha(material) ? 'cutout' : 'solid';
}

/** `alphaHash` is transparency by other means. Taken literally, each of its specks would get an outline. */
export function isBlended({ transparent, blending, alphaHash }: Material): boolean {
  return (transparent && blending !== NoBlending) || alphaHash;
}

export function hasVaryingAlpha(material: Material): boolean {
  const { map, alphaMap, vertexColors } = material as MeshPhysicalMaterial;
  return Boolean(map || alphaMap || vertexColors) || isHooked(material);
}

/** Whether it shows only where the stencil buffer lets it, as what lies beyond a portal does. */
export function isStencilled({ stencilWrite, stencilFunc }: Material): boolean {
  return stencilWrite && stencilFunc !== AlwaysStencilFunc;
}

export function isHooked(material: Material): boolean {
  return material.onBeforeCompile !== NO_HOOK;
}

/** Whether its shaders may move or cut away its triangles, which only the pixel back end can follow. */
export function isReshaped(material: Material): boolean {
  return isHooked(material) || Boolean((material as MeshStandardMaterial).displacementMap);
}

/** The kind once a part's own effect has had its say. With no device to ask, its first technique speaks for it. */
export function kindUnderEffect(material: Material | undefined, ink: InkOptions): SurfaceKind {
  const kind = surfaceKind(material);
  if (kind === 'unseen' || kind === 'custom') return kind;
  if (ink.distortion) return 'unseen';
  const passes = ink.material?.effect.techniques[0]?.passes;
  if (!passes) return kind;
  const seen = passes.filter((pass) => !isGeometryPass(pass) || pass.writes !== 'distortion');
  const first = seen.find(isGeometryPass);
  if (!first) return seen.length > 0 ? kind : 'unseen';
  return isOverlay(first) ? 'glass' : 'solid';
}

export function opacityOf(material: Material): number {
  const transmission = (material as MeshPhysicalMaterial).transmission ?? 0;
  return (isBlended(material) ? material.opacity : 1) * (1 - transmission * (1 - TRANSMISSIVE_OPACITY));
}

/** Linear. A part that glows is drawn in the colour of its glow. */
export function baseColorOf(material: Material): Color {
  const { color = WHITE, emissive, emissiveMap, emissiveIntensity } = material as MeshStandardMaterial;
  if (!emissive || emissiveMap) return color;
  return emissive.clone().multiplyScalar(Math.min(emissiveIntensity, 1)).add(color);
}

function hasOwnLook(material: Material): boolean {
  return (
    'isShaderMaterial' in material ||
    'isShadowMaterial' in material ||
    'isMeshDepthMaterial' in material ||
    'isNodeMaterial' in material ||
    // drei's <Text>. Outlines would clot its letters, and strokes would eat them.
    'isTroikaTextMaterial' in material ||
    (material as MeshPhysicalMaterial).wireframe ||
    !material.colorWrite ||
    (material.blending !== NormalBlending && material.blending !== NoBlending)
  );
}
