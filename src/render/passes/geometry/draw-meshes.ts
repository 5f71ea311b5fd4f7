import { type Camera, type Material, type Mesh, Scene, type ShaderMaterial, type SkinnedMesh } from 'three';
import type { UniformValues } from '../../gpu/gpu.js';
import type { DrawnMesh, Frame, SurfaceMaterial } from '../frame.js';

/** What a mesh is drawn with in place of one of its materials. */
export interface StandIn {
  material: ShaderMaterial;
  /** Worked out just before each draw, when the mesh's `modelViewMatrix` is set. */
  uniforms(): UniformValues;
}

export type StandInSource = (surface: DrawnMesh, material: SurfaceMaterial) => StandIn | undefined;

const NO_CHILDREN: never[] = [];
/** One scene for all frames, since three keeps a render list for each scene that it has seen. */
const flatScene = Object.assign(new Scene(), { matrixWorldAutoUpdate: false });

/** Draws the surfaces into the current target with stand-in materials, and leaves the meshes as they were. */
export function drawMeshes(
  frame: Frame,
  surfaces: readonly DrawnMesh[],
  standInFor: StandInSource,
  camera: Camera = frame.tile.camera,
): void {
  const drawn = new Map<Mesh, { surface: DrawnMesh; standIns: (StandIn | undefined)[] }>();
  const beforeDraw: Material['onBeforeRender'] = (_renderer, _scene, _camera, _geometry, mesh, group) => {
    const entry = drawn.get(mesh as Mesh);
    const index = (group as { materialIndex?: number } | null)?.materialIndex ?? 0;
    const [own, standIn] = [entry?.surface.materials[index], entry?.standIns[index]];
    if (!entry || !own || !standIn) return;
    const { part, materials } = entry.surface;
    const whichMaterial = materials.findIndex((other) => other?.source === own.source) % 16;
    const inkIdentity = [16 * part + whichMaterial, 1024 * own.finish.index];
    frame.gpu.prepare(standIn.material, { ...standIn.uniforms(), inkIdentity });
    frame.stats.meshDraws++;
  };

  for (const surface of surfaces) {
    const standIns = surface.materials.map((own) => own && standInFor(surface, own));
    if (standIns.some(Boolean)) drawn.set(surface.mesh, { surface, standIns });
  }
  if (drawn.size === 0) return;

  const kept = [...drawn.keys()].map((mesh) => ({
    mesh,
    own: { material: mesh.material, children: mesh.children, frustumCulled: mesh.frustumCulled },
  }));
  try {
    for (const [mesh, { standIns }] of drawn) {
      const materials = standIns.map((standIn) => standIn?.material) as Material[];
      for (const material of materials) if (material) material.onBeforeRender = beforeDraw;
      mesh.material = Array.isArray(mesh.material) ? materials : materials[0];
      mesh.children = NO_CHILDREN;
      // A skin's bounds are those of some earlier pose.
      if ((mesh as SkinnedMesh).isSkinnedMesh) mesh.frustumCulled = false;
    }
    flatScene.children = [...drawn.keys()];
    frame.gpu.render(flatScene, camera);
  } finally {
    flatScene.children = NO_CHILDREN;
    for (const { mesh, own } of kept) Object.assign(mesh, own);
    drawn.clear();
  }
}
