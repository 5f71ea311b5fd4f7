import { type Camera, Matrix4, type Mesh, Vector3, Vector4 } from 'three';
import { CAD_FACE } from '../../mesh/attributes.js';

export const NOTHING = -1;

/** A run of a mesh's triangles, placed in the world. */
export interface MappedMesh {
  mesh: Mesh;
  worldFromLocal: Matrix4;
  firstCorner: number;
  endCorner: number;
  /** The index of the part that it belongs to. */
  part: number;
}

/** Which part is nearest in each cell of a grid over the camera's view: a small depth buffer, filled by arithmetic. */
export class PartMap {
  readonly parts: Int32Array;
  /** The CAD face that is seen, or 0. */
  readonly faces: Int32Array;
  /** From -1 at the near plane to 1 at the far one. */
  readonly depths: Float64Array;
  private part = NOTHING;
  private face = 0;

  constructor(
    readonly camera: Camera,
    readonly columns: number,
    readonly rows: number,
  ) {
    this.parts = new Int32Array(columns * rows).fill(NOTHING);
    this.faces = new Int32Array(columns * rows);
    this.depths = new Float64Array(columns * rows).fill(1);
  }

  draw({ mesh, worldFromLocal, firstCorner, endCorner, part }: MappedMesh): void {
    const { projectionMatrix, matrixWorldInverse } = this.camera;
    const clipFromLocal = new Matrix4().multiplyMatrices(projectionMatrix, matrixWorldInverse).multiply(worldFromLocal);
    const { index, attributes } = mesh.geometry;
    const local = new Vector3();
    const corners = [new Vector4(), new Vector4(), new Vector4()];
    this.part = part;
    for (let corner = firstCorner; corner + 3 <= endCorner; corner += 3) {
      let inFront = 0;
      for (let k = 0; k < 3; k++) {
        const vertex = index ? index.getX(corner + k) : corner + k;
        mesh.getVertexPosition(vertex, local);
        const { z, w } = corners[k].set(local.x, local.y, local.z, 1).applyMatrix4(clipFromLocal);
        if (z + w > 0) inFront++;
        if (k === 0) this.face = attributes[CAD_FACE]?.getX(vertex) ?? 0;
      }
      const polygon = inFront === 3 ? corners : clipToNearPlane(corners);
      for (let k = 2; k < polygon.length; k++) this.fill(polygon[0], polygon[k - 1], polygon[k]);
    }
  }

  /** The corners are in clip space. Cell (0, 0) has its middle at the origin of the grid's coordinates. */
  private fill(a: Vector4, b: Vector4, c: Vector4): void {
    const { columns, rows, depths, parts, faces } = this;
    const ax = ((1 + a.x / a.w) * columns - 1) / 2;
    const ay = ((1 - a.y / a.w) * rows - 1) / 2;
    const bx = ((1 + b.x / b.w) * columns - 1) / 2 - ax;
    const by = ((1 - b.y / b.w) * rows - 1) / 2 - ay;
    const cx = ((1 + c.x / c.w) * columns - 1) / 2 - ax;
    const cy = ((1 - c.y / c.w) * rows - 1) / 2 - ay;
    const area = bx * cy - by * cx;
    if (!(Math.abs(area) > 1e-12)) return;
    const az = a.z / a.w;
    const bz = b.z / b.w - az;
    const cz = c.z / c.w - az;
    const left = Math.max(0, Math.ceil(ax + Math.min(0, bx, cx)));
    const right = Math.min(columns - 1, ax + Math.max(0, bx, cx));
    const bottom = Math.min(rows - 1, ay + Math.max(0, by, cy));
    for (let row = Math.max(0, Math.ceil(ay + Math.min(0, by, cy))); row <= bottom; row++) {
      for (let column = left, wasInside = false; column <= right; column++) {
        const u = ((column - ax) * cy - (row - ay) * cx) / area;
        const v = ((row - ay) * bx - (column - ax) * by) / area;
        if (u < -1e-9 || v < -1e-9 || u + v > 1 + 1e-9) {
          if (wasInside) break;
          continue;
        }
        wasInside = true;
        const cell = row * columns + column;
        const depth = az + u * bz + v * cz;
        if (depth >= depths[cell]) continue;
        depths[cell] = depth;
        parts[cell] = this.part;
        faces[cell] = this.face;
      }
    }
  }
}

function clipToNearPlane(corners: Vector4[]): Vector4[] {
  return corners.flatMap((corner, k) => {
    const next = corners[(k + 1) % 3];
    const [here, there] = [corner.z + corner.w, next.z + next.w];
    const kept = here > 0 ? [corner] : [];
    return here > 0 === there > 0 ? kept : [...kept, corner.clone().lerp(next, here / (here - there))];
  });
}
