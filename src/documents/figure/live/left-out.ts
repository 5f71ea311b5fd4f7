import type { Camera, Mesh, MeshStandardMaterial, Object3D, Scene } from 'three';
import { materialsOf } from '../../../io/objects/materials.js';
import { addTo } from '../../../mesh/grouped.js';
import { isReshaped, surfaceKind } from '../../../mesh/surface-kind.js';
import { firstFew } from '../../../spec/first-few.js';
import { inkOptionsOf } from '../../../spec/part.js';

const MOST_NAMED = 4;

/** A warning for each thing that a vector file of the scene will lack, and the objects that only three can draw. */
export function leftOutOf(scene: Scene, camera: Camera, hasImage: boolean): { unstyled: Mesh[]; warnings: string[] } {
  const unstyled: Mesh[] = [];
  const byFault = new Map<string, Object3D[]>();
  const unstyledFate = hasImage ? 'are in the image under the lines, but have no lines and hide none' : 'are left out';
  const shapedFate = hasImage ? 'get the lines of their shape at rest' : 'are drawn at rest and in their plain colour';
  scene.traverseVisible((object) => {
    if (!object.layers.test(camera.layers)) return;
    const kind = unstyledKindOf(object);
    if (kind) {
      unstyled.push(object as Mesh);
      addTo(byFault, `${kind} ${unstyledFate}`, object);
    } else if (isShapedOnGpu(object)) {
      addTo(byFault, `Meshes with onBeforeCompile, a displacementMap or an effect ${shapedFate}`, object);
    }
  });
  const warnings = [...byFault].map(([fault, objects]) => {
    const names = new Set(objects.map(({ name, type }) => name || `an unnamed ${type}`));
    return `${fault}: ${firstFew([...names], MOST_NAMED)}.`;
  });
  if (scene.fog) warnings.push(hasImage ? 'Fog does not fade the lines.' : 'Fog is left out.');
  if (!hasImage && scene.background && 'isTexture' in scene.background)
    warnings.push('The background image is left out.');
  return { unstyled, warnings };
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
