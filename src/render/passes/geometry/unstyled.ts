import type { Material } from 'three';
import type { DrawnMesh, Finish } from '../frame.js';

/** Whether a material that three draws has a say in what is seen of those that we do. */
export function isMask({ colorWrite, stencilWrite }: Material): boolean {
  return !colorWrite || stencilWrite;
}

/** The surface, with those of the materials left to three that pass the test. They are of the kind `custom`. */
export function withUnstyled(surface: DrawnMesh, test: (material: Material) => boolean): DrawnMesh {
  if (surface.materials.every(Boolean)) return surface;
  // They write no surface, so nothing reads their finish.
  const finish = { index: 0 } as Finish;
  const materials = [surface.mesh.material].flat().map((source, at) => {
    const isWanted = source?.visible && test(source);
    return surface.materials[at] ?? (isWanted ? { source, kind: 'custom' as const, finish } : undefined);
  });
  return { ...surface, materials };
}
