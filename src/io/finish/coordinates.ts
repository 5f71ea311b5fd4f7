import { BufferAttribute, type BufferGeometry, Group, Matrix4, type Mesh, Vector3 } from 'three';
import { brepOf, transformBrep } from '../../mesh/brep.js';

/** Geometry further from its origin than this many times its own size is recentred. */
const FAR_IN_SIZES = 16;
/** Beyond this, products of coordinates overflow 32-bit floats. */
const LARGEST_COORDINATE = 1e18;

/** Drops the triangles, lines or points that have a corner which is not a number, and returns how many. */
export function dropNonFinite(geometry: BufferGeometry, cornersEach: number): number {
  const positions = geometry.attributes.position.array;
  let isBad: Uint8Array | undefined;
  for (let at = 0; at < positions.length; at++) {
    if (Math.abs(positions[at]) < LARGEST_COORDINATE) continue;
    isBad ??= new Uint8Array(positions.length / 3);
    isBad[(at / 3) | 0] = 1;
  }
  if (!isBad) return 0;
  const corners = Uint32Array.from(geometry.index?.array ?? isBad.keys());
  const { groups } = geometry;
  let kept = 0;
  for (const group of groups.length > 0 ? groups : [{ start: 0, count: corners.length }]) {
    const start = kept;
    for (let first = group.start; first < group.start + group.count; first += cornersEach) {
      const own = corners.subarray(first, first + cornersEach);
      if (own.some((vertex) => isBad[vertex])) continue;
      corners.copyWithin(kept, first, first + cornersEach);
      kept += cornersEach;
    }
    Object.assign(group, { start, count: kept - start });
  }
  // Unused vertices still count in bounding boxes, so they move onto one that is drawn.
  const stand = kept > 0 ? positions.slice(3 * corners[0], 3 * corners[0] + 3) : [0, 0, 0];
  for (let vertex = 0; vertex < isBad.length; vertex++) if (isBad[vertex]) positions.set(stand, 3 * vertex);
  geometry.setIndex(new BufferAttribute(corners.slice(0, kept), 1));
  return (corners.length - kept) / cornersEach;
}

/** Makes the positions 32-bit floats. If they lie far away and `mayMove`, they are first taken from the returned centre. */
export function narrowPositions(geometry: BufferGeometry, mayMove: boolean): Vector3 | undefined {
  const positions = geometry.attributes.position.array;
  const centre = mayMove ? farCentre(positions) : undefined;
  if (!centre && positions instanceof Float32Array) return undefined;
  const offset = centre?.toArray() ?? [0, 0, 0];
  const narrow = new Float32Array(positions.length);
  for (let at = 0; at < positions.length; at++) narrow[at] = positions[at] - offset[at % 3];
  geometry.setAttribute('position', new BufferAttribute(narrow, 3));
  const brep = brepOf(geometry);
  if (brep && centre)
    geometry.userData.brep = transformBrep(brep, new Matrix4().makeTranslation(centre.clone().negate()));
  return centre;
}

function farCentre(positions: ArrayLike<number>): Vector3 | undefined {
  const magnitude = Math.hypot(positions[0], positions[1], positions[2]);
  const low = [positions[0], positions[1], positions[2]];
  const high = [...low];
  for (let at = 0; at < positions.length; at++) {
    const axis = at % 3;
    low[axis] = Math.min(low[axis], positions[at]);
    high[axis] = Math.max(high[axis], positions[at]);
    if (FAR_IN_SIZES * (high[axis] - low[axis]) >= magnitude) return undefined;
  }
  // A centre that 32 bits can hold is subtracted from such numbers exactly.
  const centre = low.map((least, axis) => (least + high[axis]) / 2);
  return magnitude > 0
    ? new Vector3().fromArray(positions instanceof Float32Array ? centre.map(Math.fround) : centre)
    : undefined;
}

/** Keeps recentred geometry where it was. An object that cannot simply move gets a holder, which takes its place. */
export function makeUpForCentre(object: Mesh, centre: Vector3, isMovedByClip: boolean): Group | undefined {
  if (!isMovedByClip && object.children.length === 0 && object.matrixAutoUpdate) {
    object.position.add(centre.clone().multiply(object.scale).applyQuaternion(object.quaternion));
    return undefined;
  }
  const holder = new Group().copy(object as never, false);
  const siblings = object.parent?.children ?? [];
  siblings[siblings.indexOf(object)] = holder;
  holder.parent = object.parent;
  object.parent = null;
  holder.add(object, ...object.children);
  object.position.copy(centre);
  object.quaternion.identity();
  object.scale.setScalar(1);
  object.matrixAutoUpdate = true;
  return holder;
}
