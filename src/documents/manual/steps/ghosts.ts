import type { Material, Mesh } from 'three';
import type { Rgba } from '../../../spec/parameters.js';

const OPACITY = 0.2;

/** Runs `draw` while some meshes are see-through, with lines in `ink`, and others are left out. */
export async function whileCleared<T>(ghosts: Mesh[], away: Mesh[], ink: Rgba, draw: () => Promise<T>): Promise<T> {
  const glassOf = (material: Material): Material =>
    Object.assign(material.clone(), {
      opacity: OPACITY,
      transparent: true,
      depthWrite: false,
      userData: { ...material.userData, isPainted: false },
    });
  const before = [...ghosts, ...away].map((mesh) => ({
    mesh,
    material: mesh.material,
    userData: mesh.userData,
    visible: mesh.visible,
  }));
  for (const mesh of ghosts) {
    mesh.material = Array.isArray(mesh.material) ? mesh.material.map(glassOf) : glassOf(mesh.material);
    mesh.userData = { ...mesh.userData, ink: { ...mesh.userData.ink, lineColor: ink } };
  }
  for (const mesh of away) mesh.visible = false;
  try {
    return await draw();
  } finally {
    for (const material of ghosts.flatMap((mesh) => mesh.material)) material.dispose();
    for (const { mesh, ...own } of before) Object.assign(mesh, own);
  }
}
