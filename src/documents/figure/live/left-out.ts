import type { Camera, Material, Mesh, MeshStandardMaterial, Object3D, Scene, ShaderMaterial } from 'three';
import { materialsOf } from '../../../io/objects/materials.js';
import { addTo } from '../../../mesh/grouped.js';
import { isReshaped, isStencilled, surfaceKind } from '../../../mesh/materials/surface-kind.js';
import { isDecal } from '../../../mesh/materials/unlined.js';
import { firstFew } from '../../../spec/first-few.js';
import { inkOptionsOf } from '../../../spec/part.js';
import { isStyled } from '../../../stage/live/emphasised.js';
import { isRendered } from './copies.js';

const SHAPED = 'Meshes with onBeforeCompile, a displacementMap or an effect';

export interface LeftOut {
  /** The objects that only three can draw. */
  unstyled: Mesh[];
  /** One for each thing that a file will lack. With an image under its lines, it lacks less. */
  warnings(hasImage: boolean): string[];
}

export function leftOutOf(scene: Scene, camera: Camera): LeftOut {
  const unstyled: Mesh[] = [];
  const namesByKind = new Map<string, string[]>();
  const [masked, onTop, decals]: string[][] = [[], [], []];
  const rendered = isRendered(scene.background) ? ['the background'] : [];
  scene.traverseVisible((object) => {
    if (!object.layers.test(camera.layers)) return;
    if (isMasked(object)) {
      masked.push(nameOf(object));
      return;
    }
    if ('isMesh' in object && materialsOf(object).some((own) => own?.depthTest === false && isStyled(own))) {
      onTop.push(nameOf(object));
    }
    if (!('isSky' in object) && materialsOf(object).some(readsRenderTarget)) rendered.push(nameOf(object));
    const kind = unstyledKindOf(object);
    if (!kind && 'isMesh' in object && materialsOf(object).some((own) => own && isDecal(own)))
      decals.push(nameOf(object));
    if (kind) unstyled.push(object as Mesh);
    if (kind || isShapedOnGpu(object)) addTo(namesByKind, kind ?? SHAPED, nameOf(object));
  });
  const { fog, background } = scene;
  const warnings = (hasImage: boolean): string[] => {
    const unstyledFate = hasImage
      ? 'are in the image under the lines, but have no lines and hide none'
      : 'are left out';
    const shapedFate = hasImage
      ? 'get the lines of their shape at rest'
      : 'are drawn at rest and in their plain colour';
    const all = [...namesByKind].map(
      ([kind, names]) => `${kind} ${kind === SHAPED ? shapedFate : unstyledFate}: ${listOf(names)}.`,
    );
    if (hasImage && rendered.length > 0) {
      all.push(`Textures that are render targets are blank in the image: in ${listOf(rendered)}.`);
    }
    if (masked.length > 0) all.push(`Objects that show through a stencil are left out: ${listOf(masked)}.`);
    if (onTop.length > 0) all.push(`Meshes with no depthTest are hidden like any other: ${listOf(onTop)}.`);
    if (!hasImage && decals.length > 0) all.push(`Decals are left out: ${listOf(decals)}.`);
    if (fog) all.push(hasImage ? 'Fog does not fade the lines.' : 'Fog is left out.');
    if (!hasImage && background && 'isTexture' in background) all.push('The background image is left out.');
    return all;
  };
  return { unstyled, warnings };
}

/** A file has no stencil buffer, and drawn whole, the world beyond a portal would cover this one. */
export const isMasked = (object: Object3D): boolean => materialsOf(object).some((own) => own && isStencilled(own));

const listOf = (names: string[]): string => firstFew([...new Set(names)]);

const nameOf = (object: Object3D): string => object.name || `an unnamed ${'isSky' in object ? 'Sky' : object.type}`;

function readsRenderTarget(material?: Material): boolean {
  const { uniforms = {}, map, alphaMap, emissiveMap } = (material ?? {}) as ShaderMaterial & MeshStandardMaterial;
  return [map, alphaMap, emissiveMap, ...Object.values(uniforms).map((uniform) => uniform?.value)].some(isRendered);
}

/** In the words of a warning. */
function unstyledKindOf(object: Object3D): string | undefined {
  const materials = materialsOf(object).filter((material) => material?.visible);
  if (materials.length === 0) return undefined;
  if (!inkOptionsOf(object)) return 'Objects whose userData.ink is false';
  if ('isSprite' in object) return 'Sprites';
  if ('isPoints' in object) return 'Points';
  const custom = 'isMesh' in object && materials.find((material) => surfaceKind(material) === 'custom');
  if (!custom) return undefined;
  if ('isShaderMaterial' in custom) return 'Meshes with a ShaderMaterial';
  return (custom as MeshStandardMaterial).wireframe ? 'Wireframes' : 'Meshes that only three can draw';
}

/** The GPU alone knows where such a mesh's vertices go, and what colour it has. */
function isShapedOnGpu(object: Object3D): boolean {
  const { material: effect } = inkOptionsOf(object) || {};
  return 'isMesh' in object && (effect !== undefined || materialsOf(object).some((own) => own && isReshaped(own)));
}
