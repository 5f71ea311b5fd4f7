import { triangleOf } from '../../topology/half-edges.js';
import type { Primitive } from './fit/primitive.js';
import { isSoft, type MeasuredMesh } from './measured-mesh.js';
import type { Pieces } from './pieces.js';

/** In place of a face that nothing has asked for. */
const UNNUMBERED = 2 ** 31 - 1;

/** A face is a piece, or free triangles up to the nearest borders. Those are numbered when they are first asked for. */
export class FaceNumbers {
  readonly faceOfTriangle: Uint32Array;
  readonly primitives: (Primitive | undefined)[] = [];
  private readonly stack: Uint32Array;

  constructor(
    private readonly mesh: MeasuredMesh,
    pieces: Pieces,
    readonly joints: Uint8Array,
  ) {
    this.faceOfTriangle = new Uint32Array(mesh.areas.length).fill(UNNUMBERED);
    this.stack = new Uint32Array(mesh.areas.length);
    for (const { primitive, triangles } of pieces.all) {
      for (const triangle of triangles) this.faceOfTriangle[triangle] = this.primitives.length;
      if (triangles.length > 0) this.primitives.push(primitive);
    }
  }

  of(triangle: number): number {
    if (this.faceOfTriangle[triangle] === UNNUMBERED) this.addFreeFace(triangle);
    return this.faceOfTriangle[triangle];
  }

  /** Numbers every face, in the order of their first triangles. */
  complete(): void {
    for (let triangle = 0; triangle < this.faceOfTriangle.length; triangle++) this.of(triangle);
  }

  private addFreeFace(first: number): void {
    const { mesh, joints, stack, faceOfTriangle } = this;
    const face = this.primitives.push(undefined) - 1;
    faceOfTriangle[first] = face;
    stack[0] = first;
    for (let height = 1; height > 0; ) {
      const triangle = stack[--height];
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        if (!isSoft(mesh, edge) || joints[edge]) continue;
        const next = triangleOf(mesh.twins[edge]);
        if (faceOfTriangle[next] !== UNNUMBERED) continue;
        faceOfTriangle[next] = face;
        stack[height++] = next;
      }
    }
  }
}
