import { triangleOf } from '../../topology/half-edges.js';
import type { Primitive } from './fit/primitive.js';
import { isSoft, type MeasuredMesh } from './measured-mesh.js';

/** Connected triangles on one primitive: a face, unless it proves to be part of a free-form one. */
export interface Piece {
  number: number;
  primitive: Primitive;
  /** None, once it is released. */
  triangles: number[];
}

/** Which triangles have been put on a primitive so far. The others are free. */
export class Pieces {
  readonly all: Piece[] = [];
  /** For each triangle, the number of its piece, or -1. */
  readonly owners: Int32Array;

  constructor(private readonly mesh: MeasuredMesh) {
    this.owners = new Int32Array(mesh.areas.length).fill(-1);
  }

  add(primitive: Primitive, triangles: number[]): Piece {
    const piece = { number: this.all.length, primitive, triangles };
    for (const triangle of triangles) this.owners[triangle] = piece.number;
    this.all.push(piece);
    return piece;
  }

  extend(piece: Piece, triangles: number[]): void {
    for (const triangle of triangles) {
      this.owners[triangle] = piece.number;
      piece.triangles.push(triangle);
    }
  }

  /** Frees a piece's triangles, and gives them. */
  release(piece: Piece): number[] {
    const { triangles } = piece;
    for (const triangle of triangles) this.owners[triangle] = -1;
    piece.triangles = [];
    return triangles;
  }

  /** The piece that a half-edge belongs to. */
  at(edge: number): Piece | undefined {
    const owner = this.owners[triangleOf(edge)];
    return owner < 0 ? undefined : this.all[owner];
  }

  /** The half-edges at which a piece ends without a crease. */
  softOutlineOf({ number, triangles }: Piece): number[] {
    const { mesh, owners } = this;
    const outline: number[] = [];
    for (const triangle of triangles) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        if (isSoft(mesh, edge) && owners[triangleOf(mesh.twins[edge])] !== number) outline.push(edge);
      }
    }
    return outline;
  }
}
