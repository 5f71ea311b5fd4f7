import { Box3, Matrix4, type Mesh, type MeshStandardMaterial, Plane, Vector3, type Vector4 } from 'three';
import { isHooked } from '../../../mesh/materials/surface-kind.js';
import { posedBounds } from '../../../mesh/measure/posed-bounds.js';
import type { DrawnMesh, Frame } from '../frame.js';
import { withUnstyled } from '../geometry/unstyled.js';

/** A surface with the corners of a box that holds it. */
export interface Bounded {
  surface: DrawnMesh;
  /** In view space. */
  corners: Vector3[];
}

/** A floor and the walls of a room. */
const MOST_BACKDROPS = 6;
const BOX_VERTICES = 36;
/** How far a hook is taken to move a vertex, as a share of its geometry's radius. There is no way to ask it. */
const HOOK_REACH = 1;

export function boundedSurfaces({ surfaces, camera }: Frame): Bounded[] {
  const bounded = surfaces.flatMap((surface) => {
    const box = reachedBounds(surface.mesh);
    const viewFromLocal = new Matrix4().multiplyMatrices(camera.matrixWorldInverse, surface.mesh.matrixWorld);
    const corners = cornersOf(box).map((corner) => corner.applyMatrix4(viewFromLocal));
    return corners.every((corner) => Number.isFinite(corner.lengthSq())) ? { surface, corners } : [];
  });
  const scattered = bounded.filter(({ surface }) => isScattered(surface));
  if (scattered.length === 0) return bounded;
  const world = new Box3().setFromPoints(
    bounded.flatMap(({ corners }) => corners.map((corner) => corner.clone().applyMatrix4(camera.matrixWorld))),
  );
  for (const one of scattered)
    one.corners = cornersOf(world).map((corner) => corner.applyMatrix4(camera.matrixWorldInverse));
  return bounded;
}

/** Whether a hook places its instances, as in a field of grass. They may then be wherever anything else is. */
function isScattered({ mesh, materials }: DrawnMesh): boolean {
  const isMoved = mesh.customDepthMaterial !== undefined || materials.some((own) => own && isHooked(own.source));
  return isMoved && 'isInstancedBufferGeometry' in mesh.geometry;
}

/** In the mesh's own space, with room for what its shaders may do to it. */
function reachedBounds(mesh: Mesh): Box3 {
  const { geometry, customDepthMaterial } = mesh;
  let reach = 0;
  for (const material of [customDepthMaterial ?? mesh.material].flat()) {
    const { displacementMap, displacementScale, displacementBias } = (material ?? {}) as MeshStandardMaterial;
    if (displacementMap)
      reach = Math.max(reach, Math.abs(displacementBias), Math.abs(displacementBias + displacementScale));
    if (!customDepthMaterial && !(material && isHooked(material))) continue;
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    reach = Math.max(reach, HOOK_REACH * (geometry.boundingSphere?.radius ?? 0));
  }
  return reach > 0 ? posedBounds(mesh).clone().expandByScalar(reach) : posedBounds(mesh);
}

export function cornersOf({ min, max }: Box3): Vector3[] {
  const corners: Vector3[] = [];
  for (const x of [min.x, max.x]) {
    for (const y of [min.y, max.y]) corners.push(new Vector3(x, y, min.z), new Vector3(x, y, max.z));
  }
  return corners;
}

/**
 * Those that can shade something. A floor is left out, since a wide one would leave the model a few texels of the
 * shadow map. `light` is a place in view space or, with a w of 0, a direction.
 */
export function castersAmong(all: readonly Bounded[], light: Vector4): Bounded[] {
  const solid = all.filter(({ surface }) => asCaster(surface).materials.some((own) => own && own.kind !== 'glass'));
  const marked = solid.filter(({ surface }) => surface.mesh.castShadow);
  if (marked.length > 0) return marked;
  const spanOf = ({ corners }: Bounded): number => corners[0].distanceToSquared(corners[7]);
  const bySize = solid.sort((a, b) => spanOf(b) - spanOf(a));
  const backdrops = bySize.slice(0, MOST_BACKDROPS).filter((one) => isBackdrop(one, all, light));
  return bySize.filter((one) => !backdrops.includes(one));
}

/** What three draws casts a shadow too, if it is marked to. */
export function asCaster(surface: DrawnMesh): DrawnMesh {
  return surface.mesh.castShadow ? withUnstyled(surface, (own) => !(own as MeshStandardMaterial).wireframe) : surface;
}

/** Whether it is a plain sheet or slab with everything else on its lit side. */
function isBackdrop(sheet: Bounded, all: readonly Bounded[], light: Vector4): boolean {
  const { mesh } = sheet.surface;
  const [origin, ...ends] = [0, 4, 2, 1].map((corner) => sheet.corners[corner]);
  const edges = ends.map((end) => end.clone().sub(origin)).sort((a, b) => a.lengthSq() - b.lengthSq());
  const thickness = edges[0].length() / edges[1].length();
  const vertexCount = (mesh.geometry.index ?? mesh.geometry.attributes.position).count;
  const isSlab = thickness < 0.1 && vertexCount === BOX_VERTICES && !('isInstancedMesh' in mesh);
  if (!(thickness < 1e-6 || isSlab)) return false;

  const plane = new Plane().setFromNormalAndCoplanarPoint(edges[1].cross(edges[2]).normalize(), middleOf(sheet));
  const litSide = plane.normal.dot(light) + plane.constant * light.w;
  return all.every((other) => other === sheet || plane.distanceToPoint(middleOf(other)) * litSide >= 0);
}

function middleOf({ corners }: Bounded): Vector3 {
  return corners[0].clone().lerp(corners[7], 0.5);
}
