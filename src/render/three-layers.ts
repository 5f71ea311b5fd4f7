import { type Camera, Material, type Mesh, type Object3D, Scene, type WebGLRenderer } from 'three';
import type { Contents } from './contents.js';

const UNSEEN = Object.assign(new Material(), { visible: false });
const backdrop = new Scene();

/** Has three draw a background that is an image or a sky. */
export function drawBackdrop(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
  const { background, backgroundBlurriness, backgroundIntensity, backgroundRotation } = scene;
  Object.assign(backdrop, { background, backgroundBlurriness, backgroundIntensity, backgroundRotation });
  try {
    renderer.render(backdrop, camera);
  } finally {
    backdrop.background = null;
  }
}

/** Has three draw all that we do not, as usual, against the depth that we left. */
export function drawOthers(renderer: WebGLRenderer, scene: Scene, camera: Camera, contents: Contents): void {
  const { background } = scene;
  const kept = new Map<Object3D & Pick<Mesh, 'material'>, Mesh['material']>();
  try {
    if (background) scene.background = null;
    for (const { mesh, materials } of contents.surfaces) {
      kept.set(mesh, mesh.material);
      mesh.material = Array.isArray(mesh.material)
        ? mesh.material.map((own, at) => (materials[at] ? UNSEEN : own))
        : UNSEEN;
    }
    for (const { lines } of contents.guides) {
      kept.set(lines, lines.material);
      lines.material = UNSEEN;
    }
    renderer.render(scene, camera);
  } finally {
    if (background) scene.background = background;
    for (const [object, material] of kept) object.material = material;
  }
}
