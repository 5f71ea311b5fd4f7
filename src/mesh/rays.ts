import type { Vector3 } from 'three';
import { BoxTree } from './box-tree.js';
import { TriangleSides } from './measure/triangle-sides.js';

const sides = new TriangleSides();

/** Casts rays at a set of triangles. */
export class RayTarget {
  private readonly tree: BoxTree;

  constructor(
    private readonly positions: Float32Array,
    private readonly triangles: Uint32Array,
  ) {
    const boxes = new Float32Array(2 * triangles.length);
    for (let corner = 0; corner < triangles.length; corner += 3) {
      for (let axis = 0; axis < 3; axis++) {
        const a = positions[3 * triangles[corner] + axis];
        const b = positions[3 * triangles[corner + 1] + axis];
        const c = positions[3 * triangles[corner + 2] + axis];
        boxes[2 * corner + axis] = Math.min(a, b, c);
        boxes[2 * corner + axis + 3] = Math.max(a, b, c);
      }
    }
    this.tree = new BoxTree(boxes);
    this.tree.addNode(0, triangles.length / 3);
  }

  /** Visits the triangles ahead, in no order. `distance` is in lengths of `along`; `leaves` means hit from behind. */
  cast(from: Vector3, along: Vector3, visit: (triangle: number, distance: number, leaves: boolean) => void): void {
    const { positions, triangles } = this;
    const { x, y, z } = from;
    const { x: dx, y: dy, z: dz } = along;
    // A ray in the plane of a box's side would give 0 × Infinity.
    const perX = 1 / (dx || 1e-30);
    const perY = 1 / (dy || 1e-30);
    const perZ = 1 / (dz || 1e-30);
    const [nearX, nearY, nearZ] = [perX > 0 ? 0 : 3, perY > 0 ? 0 : 3, perZ > 0 ? 0 : 3];
    const meets = (box: Float32Array, at: number): boolean =>
      Math.max(0, (box[at + nearX] - x) * perX, (box[at + 1 + nearY] - y) * perY, (box[at + 2 + nearZ] - z) * perZ) <=
      Math.min((box[at + 3 - nearX] - x) * perX, (box[at + 4 - nearY] - y) * perY, (box[at + 5 - nearZ] - z) * perZ);
    // Möller and Trumbore's test.
    this.tree.search(0, meets, (triangle) => {
      const { ux, uy, uz, vx, vy, vz } = sides.read(positions, triangles, triangle);
      const px = dy * vz - dz * vy;
      const py = dz * vx - dx * vz;
      const pz = dx * vy - dy * vx;
      const determinant = ux * px + uy * py + uz * pz;
      const sx = x - sides.x;
      const sy = y - sides.y;
      const sz = z - sides.z;
      const u = (sx * px + sy * py + sz * pz) / determinant;
      if (!(u >= 0 && u <= 1)) return;
      const qx = sy * uz - sz * uy;
      const qy = sz * ux - sx * uz;
      const qz = sx * uy - sy * ux;
      const v = (dx * qx + dy * qy + dz * qz) / determinant;
      const distance = (vx * qx + vy * qy + vz * qz) / determinant;
      if (v >= 0 && u + v <= 1 && distance >= 0) visit(triangle, distance, determinant < 0);
    });
  }
}
