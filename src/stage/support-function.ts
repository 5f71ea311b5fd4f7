import {
  Box3,
  type BufferGeometry,
  type InstancedMesh,
  type LineSegments,
  Matrix4,
  type Mesh,
  type SkinnedMesh,
  Vector3,
} from 'three';
import { floatsOf } from '../mesh/read-attribute.js';

/** For each direction, the greatest dot product of it with any point of a shape. All framing is done with this. */
export type SupportFunction = (directions: readonly Vector3[]) => number[];

export type Shape = Mesh | LineSegments;

/** A vertical axis about which everything turns. */
export interface Pivot {
  point: Vector3;
  axis: Vector3;
}

interface Cloud {
  points: Float32Array;
  box: Box3;
}

const clouds = new WeakMap<BufferGeometry, Cloud>();

export const isDeformed = (mesh: Shape): boolean =>
  Boolean((mesh as SkinnedMesh).isSkinnedMesh || mesh.geometry.morphAttributes.position?.length);

/**
 * Raises each of `best` to the support of these meshes as they are now posed, in their parent's space, or, given a
 * pivot, to the support of all that they sweep in one turn.
 */
export function extendSupport(
  meshes: Iterable<Shape>,
  directions: readonly Vector3[],
  best: number[],
  pivot?: Pivot,
): void {
  const scan = pivot ? turningScan(directions, best, pivot) : stillScan(directions, best);
  const placed = new Matrix4();
  for (const mesh of meshes) {
    const cloud = cloudOf(mesh);
    if (cloud.box.isEmpty()) continue;
    const instanced = mesh as InstancedMesh;
    if (!instanced.isInstancedMesh) scan(cloud, mesh.matrix);
    else {
      for (let i = 0; i < instanced.count; i++) {
        instanced.getMatrixAt(i, placed);
        scan(cloud, placed.premultiply(mesh.matrix));
      }
    }
  }
}

export function supportOf(meshes: readonly Shape[]): SupportFunction {
  return (directions) => {
    const best = directions.map(() => -Infinity);
    extendSupport(meshes, directions, best);
    return best;
  };
}

export const WORLD_AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
const BOX_DIRECTIONS = [...WORLD_AXES, ...WORLD_AXES.map((axis) => axis.clone().negate())];

export function boundsOf(support: SupportFunction): Box3 {
  const [x, y, z, minusX, minusY, minusZ] = support(BOX_DIRECTIONS);
  return new Box3(new Vector3(0 - minusX, 0 - minusY, 0 - minusZ), new Vector3(x, y, z));
}

/** Of a part where it lies when assembled, whatever its `offset` has moved it by. */
export const seatedBoundsOf = ({ object, offset }: { object: Shape; offset: Vector3 }): Box3 =>
  boundsOf(supportOf([object])).translate(offset.clone().negate());

type Scan = (cloud: Cloud, matrix: Matrix4) => void;

function stillScan(directions: readonly Vector3[], best: number[]): Scan {
  return ({ points, box: { min, max } }, { elements: m }) => {
    for (let d = 0; d < directions.length; d++) {
      const { x, y, z } = directions[d];
      // The direction goes into the mesh's space, instead of every point coming out of it.
      const localX = m[0] * x + m[1] * y + m[2] * z;
      const localY = m[4] * x + m[5] * y + m[6] * z;
      const localZ = m[8] * x + m[9] * y + m[10] * z;
      const shift = m[12] * x + m[13] * y + m[14] * z;
      const boxSupport =
        localX * (localX > 0 ? max.x : min.x) +
        localY * (localY > 0 ? max.y : min.y) +
        localZ * (localZ > 0 ? max.z : min.z);
      if (boxSupport + shift <= best[d]) continue;
      const isAlongAxis = Number(localX !== 0) + Number(localY !== 0) + Number(localZ !== 0) === 1;
      const most = isAlongAxis ? boxSupport : furthestAlong(points, localX, localY, localZ);
      if (most + shift > best[d]) best[d] = most + shift;
    }
  };
}

function furthestAlong(points: Float32Array, x: number, y: number, z: number): number {
  let most = -Infinity;
  for (let i = 0; i < points.length; i += 3) {
    const along = points[i] * x + points[i + 1] * y + points[i + 2] * z;
    if (along > most) most = along;
  }
  return most;
}

/** A point at radius r and height h sweeps a circle, whose support is r × the direction's level part + h × its rise. */
function turningScan(directions: readonly Vector3[], best: number[], { point, axis }: Pivot): Scan {
  const rises = directions.map((direction) => direction.dot(axis));
  const levels = directions.map((direction) => direction.clone().projectOnPlane(axis).length());
  const shifts = directions.map((direction) => direction.dot(point));
  const vertex = new Vector3();
  return ({ points }, matrix) => {
    for (let i = 0; i < points.length; i += 3) {
      const height = vertex.fromArray(points, i).applyMatrix4(matrix).sub(point).dot(axis);
      const radius = vertex.addScaledVector(axis, -height).length();
      for (let d = 0; d < directions.length; d++) {
        const along = shifts[d] + radius * levels[d] + height * rises[d];
        if (along > best[d]) best[d] = along;
      }
    }
  };
}

function cloudOf(mesh: Shape): Cloud {
  if (isDeformed(mesh)) return gather(mesh);
  let cloud = clouds.get(mesh.geometry);
  if (!cloud) {
    cloud = gather(mesh);
    clouds.set(mesh.geometry, cloud);
  }
  return cloud;
}

/** Only the vertices that triangles use: the parts of one file often share a buffer. */
function gather(mesh: Shape): Cloud {
  const { index, attributes } = mesh.geometry;
  const { position } = attributes;
  const used = new Uint8Array(position.count).fill(index ? 0 : 1);
  if (index) markUsed(index.array, used);
  const points = 'isMesh' in mesh && isDeformed(mesh) ? posedPoints(mesh, used) : floatsOf(position, 3).slice();
  const bounds = Float32Array.of(Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity);
  const length = packFinite(points, used, bounds);
  const box = new Box3(new Vector3().fromArray(bounds), new Vector3().fromArray(bounds, 3));
  return { points: length < points.length ? points.slice(0, length) : points, box };
}

function markUsed(corners: ArrayLike<number>, used: Uint8Array): void {
  for (let i = 0; i < corners.length; i++) used[corners[i]] = 1;
}

function posedPoints(mesh: Mesh, used: Uint8Array): Float32Array {
  const points = new Float32Array(3 * used.length);
  const vertex = new Vector3();
  for (let i = 0; i < used.length; i++) if (used[i]) mesh.getVertexPosition(i, vertex).toArray(points, 3 * i);
  return points;
}

/** Moves the used, finite points to the front, widens `bounds` (least, then greatest) to them, and gives their end. */
function packFinite(points: Float32Array, used: Uint8Array, bounds: Float32Array): number {
  let length = 0;
  for (let i = 0; i < used.length; i++) {
    if (!used[i] || !Number.isFinite(points[3 * i] + points[3 * i + 1] + points[3 * i + 2])) continue;
    for (let axis = 0; axis < 3; axis++) {
      const value = points[3 * i + axis];
      points[length++] = value;
      if (value < bounds[axis]) bounds[axis] = value;
      if (value > bounds[axis + 3]) bounds[axis + 3] = value;
    }
  }
  return length;
}
