import { Matrix4, type Mesh, type Object3D, Vector2, Vector3 } from 'three';
import { type Placement, placementsOf } from '../../../mesh/placements.js';
import { TriangleScan } from '../../../mesh/triangle-scan.js';
import type { ViewBasis } from '../views.js';

/** Cells on each side of a map. It is even, so that a mirror plane through the middle lies between two rows. */
export const SIDE = 96;

/** A small orthographic picture that a shape just fills, row by row from the bottom left. */
export interface DepthMap {
  /** Of the shape, along the view's right, up and back. */
  size: Vector3;
  /** How far the shape's nearest point lies before the world's origin. */
  front: number;
  /** How far the first surface lies behind the shape's nearest point. Infinity where there is none. */
  near: Float32Array;
  /** The same for the last surface, and minus Infinity. */
  far: Float32Array;
  /** Of the first surface, toward the viewer, in view space. */
  normals: Float32Array;
  /** The index of the placement that is seen. */
  parts: Int32Array;
}

/** The visible meshes at and under these objects, as they stand in the world. */
export function placementsUnder(objects: readonly Object3D[]): Placement[] {
  const meshes: Mesh[] = [];
  for (const object of objects) {
    object.updateMatrixWorld(true);
    object.traverseVisible((mesh) => (mesh as Mesh).isMesh && meshes.push(mesh as Mesh));
  }
  return meshes.flatMap((mesh) => [...placementsOf(mesh)]).filter(({ topology }) => topology.triangles.length > 0);
}

export function cellsWhere(test: (cell: number) => boolean): number[] {
  const cells: number[] = [];
  for (let cell = 0; cell < SIDE * SIDE; cell++) if (test(cell)) cells.push(cell);
  return cells;
}

/** From the middle of the map, in the model's units. */
export const placeOf = ({ size }: DepthMap, cell: number): Vector2 =>
  new Vector2((((cell % SIDE) + 0.5) / SIDE - 0.5) * size.x, ((Math.floor(cell / SIDE) + 0.5) / SIDE - 0.5) * size.y);

/** The cells in groups that hang together by sides or corners. */
export function piecesOf(cells: readonly number[]): number[][] {
  const isLeft = new Uint8Array(SIDE * SIDE);
  for (const cell of cells) isLeft[cell] = 1;
  const pieces: number[][] = [];
  for (const seed of cells) {
    if (!isLeft[seed]) continue;
    isLeft[seed] = 0;
    const piece = [seed];
    for (const cell of piece) {
      for (let k = 0; k < 9; k++) {
        const across = (k % 3) - 1;
        const next = cell + across + SIDE * (Math.floor(k / 3) - 1);
        if (!isLeft[next] || (next % SIDE) - (cell % SIDE) !== across) continue;
        isLeft[next] = 0;
        piece.push(next);
      }
    }
    pieces.push(piece);
  }
  return pieces;
}

export function depthMapOf(surfaces: readonly Placement[], { right, up, back }: ViewBasis): DepthMap {
  const viewFromWorld = new Matrix4().makeBasis(right, up, back).transpose();
  const points = new Float64Array(surfaces.reduce((most, { positions }) => Math.max(most, positions.length), 0));
  const [min, max] = [Infinity, -Infinity].map((value) => new Float64Array(3).fill(value));
  for (const surface of surfaces) {
    transform(surface, viewFromWorld, points);
    for (const vertex of surface.topology.triangles) {
      for (let axis = 0; axis < 3; axis++) {
        const value = points[3 * vertex + axis];
        if (value < min[axis]) min[axis] = value;
        if (value > max[axis]) max[axis] = value;
      }
    }
  }
  const size = new Vector3(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
  const map: DepthMap = {
    size,
    front: max[2],
    near: new Float32Array(SIDE * SIDE).fill(Infinity),
    far: new Float32Array(SIDE * SIDE).fill(-Infinity),
    normals: new Float32Array(3 * SIDE * SIDE),
    parts: new Int32Array(SIDE * SIDE).fill(-1),
  };
  if (!(size.x > 0 && size.y > 0)) return map;
  // The middles of the cells fall on whole numbers.
  const mapFromWorld = new Matrix4()
    .makeScale(SIDE / size.x, SIDE / size.y, -1)
    .setPosition(-0.5, -0.5, 0)
    .multiply(new Matrix4().makeTranslation(-min[0], -min[1], -max[2]))
    .multiply(viewFromWorld);
  const scan = new TriangleScan({ columns: SIDE, rows: SIDE });
  for (const [part, surface] of surfaces.entries()) {
    transform(surface, mapFromWorld, points);
    const { triangles } = surface.topology;
    for (let at = 0; at < triangles.length; at += 3) {
      scan.start(points, 3 * triangles[at], 3 * triangles[at + 1], 3 * triangles[at + 2]);
      while (scan.nextRow()) fillRow(map, scan, part);
    }
  }
  return map;
}

function transform({ positions, worldFromLocal }: Placement, targetFromWorld: Matrix4, out: Float64Array): void {
  const m = targetFromWorld.clone().multiply(worldFromLocal).elements;
  for (let at = 0; at < positions.length; at += 3) {
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    out[at] = m[0] * x + m[4] * y + m[8] * z + m[12];
    out[at + 1] = m[1] * x + m[5] * y + m[9] * z + m[13];
    out[at + 2] = m[2] * x + m[6] * y + m[10] * z + m[14];
  }
}

function fillRow({ near, far, parts, normals, size }: DepthMap, scan: TriangleScan, part: number): void {
  if (scan.first > scan.last) return;
  const slopeX = (scan.zPerColumn * SIDE) / size.x;
  const slopeY = (scan.zPerRow * SIDE) / size.y;
  const facing = 1 / Math.sqrt(1 + slopeX * slopeX + slopeY * slopeY);
  for (let cell = scan.first, depth = scan.z; cell <= scan.last; cell++, depth += scan.zPerColumn) {
    if (depth > far[cell]) far[cell] = depth;
    if (!(depth < near[cell])) continue;
    near[cell] = depth;
    parts[cell] = part;
    normals[3 * cell] = slopeX * facing;
    normals[3 * cell + 1] = slopeY * facing;
    normals[3 * cell + 2] = facing;
  }
}
