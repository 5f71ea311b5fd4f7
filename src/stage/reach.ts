import { Box3, type BufferGeometry, type InstancedMesh, Matrix4, type Mesh, type SkinnedMesh, Vector3 } from 'three';

/** For each direction, the greatest dot product of it with any point of a shape. All framing is done with this. */
export type Reach = (directions: readonly Vector3[]) => number[];

/** A vertical axis about which everything turns. */
export interface Pivot {
  point: Vector3;
  axis: Vector3;
}

interface Cloud {
  points: ArrayLike<number>;
  box: Box3;
}

const clouds = new WeakMap<BufferGeometry, Cloud>();

export const isDeformed = (mesh: Mesh): boolean =>
  Boolean((mesh as SkinnedMesh).isSkinnedMesh || mesh.geometry.morphAttributes.position?.length);

/**
 * Raises each of `best` to the reach of these meshes as they are now posed, in their parent's space, or, given a
 * pivot, to the reach of all that they sweep in one turn.
 */
export function extendReach(
  meshes: Iterable<Mesh>,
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

export function reachOf(meshes: readonly Mesh[]): Reach {
  return (directions) => {
    const best = directions.map(() => -Infinity);
    extendReach(meshes, directions, best);
    return best;
  };
}

export const WORLD_AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
const BOX_DIRECTIONS = [...WORLD_AXES, ...WORLD_AXES.map((axis) => axis.clone().negate())];

export function boundsOf(reach: Reach): Box3 {
  const [x, y, z, minusX, minusY, minusZ] = reach(BOX_DIRECTIONS);
  return new Box3(new Vector3(0 - minusX, 0 - minusY, 0 - minusZ), new Vector3(x, y, z));
}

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
      const boxReach =
        localX * (localX > 0 ? max.x : min.x) +
        localY * (localY > 0 ? max.y : min.y) +
        localZ * (localZ > 0 ? max.z : min.z);
      if (boxReach + shift <= best[d]) continue;
      let most = -Infinity;
      for (let i = 0; i < points.length; i += 3) {
        const along = points[i] * localX + points[i + 1] * localY + points[i + 2] * localZ;
        if (along > most) most = along;
      }
      if (most + shift > best[d]) best[d] = most + shift;
    }
  };
}

/** A point at radius r and height h sweeps a circle, whose reach is r × the direction's level part + h × its rise. */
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

function cloudOf(mesh: Mesh): Cloud {
  if (isDeformed(mesh)) return gather(mesh);
  let cloud = clouds.get(mesh.geometry);
  if (!cloud) {
    cloud = gather(mesh);
    clouds.set(mesh.geometry, cloud);
  }
  return cloud;
}

/** Only the vertices that triangles use: the parts of one file often share a buffer. */
function gather(mesh: Mesh): Cloud {
  const { index, attributes } = mesh.geometry;
  const { position } = attributes;
  const used = new Uint8Array(position.count).fill(index ? 0 : 1);
  if (index) for (let i = 0, corners = index.array; i < corners.length; i++) used[corners[i]] = 1;
  const points = new Float32Array(3 * position.count);
  const box = new Box3();
  const vertex = new Vector3();
  const deformed = isDeformed(mesh);
  let length = 0;
  for (let i = 0; i < position.count; i++) {
    if (!used[i]) continue;
    if (deformed) mesh.getVertexPosition(i, vertex);
    else vertex.fromBufferAttribute(position, i);
    if (!Number.isFinite(vertex.x + vertex.y + vertex.z)) continue;
    box.expandByPoint(vertex);
    points[length++] = vertex.x;
    points[length++] = vertex.y;
    points[length++] = vertex.z;
  }
  return { points: length < points.length ? points.slice(0, length) : points, box };
}
