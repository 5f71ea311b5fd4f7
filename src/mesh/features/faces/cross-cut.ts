import { nextCorner, previousCorner } from '../../topology/half-edges.js';
import { isSoft, type MeasuredMesh } from './measured-mesh.js';

/** Off the middle, where the cut would run through the corners of symmetrical triangles. */
const CUT_AT = 0.47;

/** Walks from a half-edge through its triangle and onward, along the plane at right angles to it. */
export class CrossCut {
  /** The half-edge by which the present triangle was entered, and the vertex that faces it. */
  entered = 0;
  apex = 0;
  private x = 0;
  private y = 0;
  private z = 0;
  private level = 0;

  constructor(private readonly mesh: MeasuredMesh) {}

  start(edge: number): void {
    const { positions, triangles } = this.mesh;
    const a = 3 * triangles[edge];
    const b = 3 * triangles[nextCorner(edge)];
    const x = positions[b] - positions[a];
    const y = positions[b + 1] - positions[a + 1];
    const z = positions[b + 2] - positions[a + 2];
    this.x = x;
    this.y = y;
    this.z = z;
    this.level = positions[a] * x + positions[a + 1] * y + positions[a + 2] * z + CUT_AT * (x * x + y * y + z * z);
    this.entered = edge;
    this.apex = triangles[previousCorner(edge)];
  }

  /** The half-edge by which the cut leaves the present triangle. Like `entered`, its twin starts behind the plane. */
  get leaving(): number {
    const { positions } = this.mesh;
    const at = 3 * this.apex;
    const isAhead = positions[at] * this.x + positions[at + 1] * this.y + positions[at + 2] * this.z > this.level;
    return isAhead ? previousCorner(this.entered) : nextCorner(this.entered);
  }

  /** Enters the next triangle, unless a crease is in the way. */
  advance(): boolean {
    const { mesh, leaving } = this;
    if (!isSoft(mesh, leaving)) return false;
    this.entered = mesh.twins[leaving];
    this.apex = mesh.triangles[previousCorner(this.entered)];
    return true;
  }
}
