import { type Camera, Material, type Mesh, Object3D, type ShaderMaterial } from 'three';
import type { UniformValues } from '../../gpu/gpu.js';
import type { DrawnMesh, Frame, SurfaceMaterial } from '../frame.js';
import { refuseBroken } from '../materials/native-shader.js';
import { drawFlat, type FlatDraw } from './flat-scene.js';

/** What a mesh is drawn with in place of one of its materials. */
export type StandIn =
  | {
      material: ShaderMaterial;
      /** Asked for just before each draw, when `modelViewMatrix` is set. A host's callback may have changed its material. */
      uniforms(mayHaveChanged: boolean): UniformValues;
    }
  /** One of the host's, which is used as it is. */
  | { material: Material; uniforms?: undefined };

export type StandInSource = (surface: DrawnMesh, material: SurfaceMaterial) => StandIn | undefined;

/** Draws the surfaces into the current target with stand-in materials, and leaves the meshes as they were. */
export function drawMeshes(
  frame: Frame,
  surfaces: readonly DrawnMesh[],
  standInFor: StandInSource,
  { camera = frame.tile.camera, isShadow = false }: { camera?: Camera; isShadow?: boolean } = {},
): void {
  const drawn = new Map<Mesh, { surface: DrawnMesh; standIns: (StandIn | undefined)[] }>();
  const beforeDraw: Material['onBeforeRender'] = (renderer, _scene, _camera, geometry, mesh, group) => {
    const entry = drawn.get(mesh as Mesh);
    const index = (group as { materialIndex?: number } | null)?.materialIndex ?? 0;
    const [own, standIn] = [entry?.surface.materials[index], entry?.standIns[index]];
    if (!entry || !own || !standIn?.uniforms) return;
    const hasCallback = own.source.onBeforeRender !== Material.prototype.onBeforeRender;
    if (hasCallback && !isShadow) own.source.onBeforeRender(renderer, frame.scene, camera, geometry, mesh, group);
    const mayHaveChanged = hasCallback || mesh.onBeforeRender !== Object3D.prototype.onBeforeRender;
    const { part, materials } = entry.surface;
    const whichMaterial = materials.findIndex((other) => other?.source === own.source) % 16;
    const inkIdentity = [16 * part + whichMaterial, 1024 * own.finish.index];
    frame.gpu.prepare(standIn.material, Object.assign(standIn.uniforms(mayHaveChanged), { inkIdentity }));
    frame.stats.meshDraws++;
  };

  const draws: FlatDraw[] = [];
  for (const surface of surfaces) {
    const standIns = surface.materials.map((own) => own && standInFor(surface, own));
    if (!standIns.some(Boolean)) continue;
    for (const standIn of standIns) if (standIn?.uniforms) standIn.material.onBeforeRender = beforeDraw;
    drawn.set(surface.mesh, { surface, standIns });
    draws.push({ object: surface.mesh, materials: standIns.map((one) => one?.material), order: surface.order });
  }
  if (draws.length === 0) return;

  try {
    drawFlat(frame.scene, draws, (flat) => frame.gpu.render(flat, camera), { isShadow });
  } catch (error) {
    const materials = draws.flatMap((draw) => draw.materials);
    refuseBroken(frame.gpu.renderer, materials);
    throw error;
  } finally {
    drawn.clear();
  }
}
