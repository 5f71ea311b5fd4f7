import type { BatchedMesh, Camera, InstancedMesh, Light, LineSegments, LOD, Mesh, Object3D } from 'three';
import { surfaceKind } from '../mesh/surface-kind.js';
import { type InkOptions, inkOptionsOf } from '../spec/part.js';
import type { Looks } from './looks.js';
import type { Guide } from './passes/edges/inked-strokes.js';
import type { DrawnMesh, SurfaceMaterial, UnseenMeshes } from './passes/frame.js';
import { Unseen } from './unseen.js';

/** The G-buffer has 20 bits for a part; past that, numbers come round again. */
const PART_NUMBERS = 2 ** 20 - 1;

/** What the camera can see of a scene, sorted by who draws it. */
export interface Contents {
  meshes: Mesh[];
  surfaces: DrawnMesh[];
  unseen: UnseenMeshes;
  guides: Guide[];
  lights: Light[];
  /** Whether there is anything that three must draw itself. */
  hasOthers: boolean;
}

/** `roots` are the scene, and whatever is drawn with it. */
export function contentsOf(roots: readonly Object3D[], camera: Camera, looks: Looks): Contents {
  const unseen = new Unseen(camera, (mesh, part) => surfaceOf(mesh, part, inkOptionsOf(mesh) || {}, looks));
  const contents: Contents = { meshes: [], surfaces: [], unseen, guides: [], lights: [], hasOthers: false };
  let partCount = 0;
  let mergedPart = 0;

  const addMesh = (mesh: Mesh, options: InkOptions): void => {
    const { isInstancedMesh, isBatchedMesh } = mesh as InstancedMesh & BatchedMesh;
    // Meshes out of view are counted too, so that a part keeps its number as the camera turns.
    let part = 1 + (partCount % PART_NUMBERS);
    partCount += isInstancedMesh ? mesh.count : isBatchedMesh ? (mesh as BatchedMesh).maxInstanceCount : 1;
    // Merged parts share a number, so that the detector finds no line between them.
    if (options.merge && !isInstancedMesh && !isBatchedMesh) part = mergedPart ||= part;
    contents.meshes.push(mesh);
    if (unseen.takes(mesh, part)) return;
    const surface = surfaceOf(mesh, part, options, looks);
    if (surface.materials.some(Boolean)) contents.surfaces.push(surface);
    contents.hasOthers ||= [mesh.material].flat().some((own, at) => own?.visible && !surface.materials[at]);
  };

  const addOther = (object: Object3D, options: InkOptions): void => {
    if ((object as LOD).isLOD && (object as LOD).autoUpdate) (object as LOD).update(camera);
    if ((object as Light).isLight) contents.lights.push(object as Light);
    if (options.guide && (object as LineSegments).isLineSegments) {
      const finish = looks.finishOf(
        looks.lookOf({ style: options.style, parameters: options.parameters }),
        { lineColor: options.lineColor },
        false,
      );
      contents.guides.push({ lines: object as LineSegments, pen: options.guide, finish });
    } else if ('material' in object) {
      contents.hasOthers = true;
    }
  };

  const visit = (object: Object3D, inherited: InkOptions | false): void => {
    if (!object.visible) return;
    const options = object.userData.ink === undefined ? inherited : inkOptionsOf(object);
    if (object.layers.test(camera.layers)) {
      if (options && (object as Mesh).isMesh) addMesh(object as Mesh, options);
      else addOther(object, options || {});
    }
    const { children } = object;
    for (let at = 0; at < children.length; at++) visit(children[at], options);
  };
  for (const root of roots) visit(root, inkOptionsOf(root));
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
