import type { BatchedMesh, Camera, InstancedMesh, Light, LineSegments, LOD, Mesh, Object3D } from 'three';
import { surfaceKind } from '../mesh/surface-kind.js';
import { type InkOptions, inkOptionsOf } from '../spec/part.js';
import type { Looks } from './looks.js';
import type { Guide } from './passes/edges/inked-strokes.js';
import type { DrawnMesh, SurfaceMaterial } from './passes/frame.js';

/** The G-buffer has 20 bits for a part; past that, numbers come round again. */
const PART_NUMBERS = 2 ** 20 - 1;

/** What the camera can see of a scene, sorted by who draws it. */
export interface Contents {
  surfaces: DrawnMesh[];
  guides: Guide[];
  lights: Light[];
  /** Whether there is anything that three must draw itself. */
  hasOthers: boolean;
}

export function contentsOf(scene: Object3D, camera: Camera, looks: Looks): Contents {
  const contents: Contents = { surfaces: [], guides: [], lights: [], hasOthers: false };
  let partCount = 0;
  let mergedPart = 0;
  scene.traverseVisible((object) => {
    if (!object.layers.test(camera.layers)) return;
    if ((object as LOD).isLOD && (object as LOD).autoUpdate) (object as LOD).update(camera);
    if ((object as Light).isLight) contents.lights.push(object as Light);
    if (!('material' in object)) return;

    const options = inkOptionsOf(object) || undefined;
    if (options?.guide && (object as LineSegments).isLineSegments) {
      const finish = looks.finishOf(
        looks.lookOf({ style: options.style, parameters: options.parameters }),
        { lineColor: options.lineColor },
        false,
      );
      contents.guides.push({ lines: object as LineSegments, pen: options.guide, finish });
    } else if (options && (object as Mesh).isMesh) {
      const mesh = object as Mesh;
      // Merged parts share a number, so that the detector finds no line between them.
      const isMerged = options.merge && !('isInstancedMesh' in mesh || 'isBatchedMesh' in mesh);
      const surface = surfaceOf(mesh, (isMerged && mergedPart) || 1 + (partCount % PART_NUMBERS), options, looks);
      if (isMerged) mergedPart = surface.part;
      if (surface.materials.some(Boolean)) contents.surfaces.push(surface);
      contents.hasOthers ||= [mesh.material].flat().some((own, at) => own?.visible && !surface.materials[at]);
      partCount += (mesh as InstancedMesh).isInstancedMesh
        ? (mesh as InstancedMesh).count
        : ((mesh as BatchedMesh).maxInstanceCount ?? 1);
    } else {
      contents.hasOthers = true;
    }
  });
  return contents;
}

function surfaceOf(mesh: Mesh, part: number, options: InkOptions, looks: Looks): DrawnMesh {
  const look = looks.lookOf(options);
  const materials = [mesh.material].flat().map((source): SurfaceMaterial | undefined => {
    const kind = surfaceKind(source);
    if (kind === 'unseen' || kind === 'custom') return undefined;
    return { source, kind, finish: looks.finishOf(look, options, kind === 'cutout') };
  });
  return { mesh, part, look, options, materials };
}
