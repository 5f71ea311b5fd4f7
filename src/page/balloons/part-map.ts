import { type Camera, Matrix4, type Mesh, Vector3, Vector4 } from 'three';
import { CAD_FACE } from '../../mesh/attributes.js';
import { TriangleScan } from '../../mesh/triangle-scan.js';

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
  private readonly scan: TriangleScan;
  private readonly points = new Float64Array(9);

  constructor(
    readonly camera: Camera,
    readonly columns: number,
    readonly rows: number,
  ) {
    this.parts = new Int32Array(columns * rows).fill(NOTHING);
    this.faces = new Int32Array(columns * rows);
    this.depths = new Float64Array(columns * rows).fill(1);
    this.scan = new TriangleScan({ columns, rows, x: 0.5, y: 0.5 });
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

  /** The corners are in clip space. */
  private fill(a: Vector4, b: Vector4, c: Vector4): void {
    const { scan, depths, parts, faces } = this;
    this.place(a, 0);
    this.place(b, 3);
    this.place(c, 6);
    for (scan.start(this.points, 0, 3, 6); scan.nextRow(); ) {
      for (let cell = scan.first, depth = scan.z; cell <= scan.last; cell++, depth += scan.zPerColumn) {
        if (!(depth < depths[cell])) continue;
        depths[cell] = depth;
        parts[cell] = this.part;
        faces[cell] = this.face;
      }
    }
  }

  private place({ x, y, z, w }: Vector4, at: number): void {
    this.points[at] = ((1 + x / w) * this.columns) / 2;
    this.points[at + 1] = ((1 - y / w) * this.rows) / 2;
    this.points[at + 2] = z / w;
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
