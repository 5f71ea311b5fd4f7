import { Vector3 } from 'three';
import { frameOf, WORLD_AXES } from '../shape/facets.js';

/** Directions that are all but the same are one object, so that what is found along them can be shared. */
export interface Direction {
  id: number;
  vector: Vector3;
  opposite: Direction;
  /** Itself or its opposite: the one along which depths are measured. */
  forward: Direction;
  /** Axes of the plane across it, the same as its opposite's. */
  u: Vector3;
  v: Vector3;
}

/** Radians: above the noise of normals and of saved offsets, and 0.1 mm in 100 mm of a close fit. */
const SAME_ANGLE = 1e-3;

export class Directions {
  /** Forward ones, by cells of the absolute values of their components. */
  private readonly cells = new Map<number, Direction[]>();
  private count = 0;
  readonly world = WORLD_AXES.map((axis) => this.of(axis));

  of(along: Vector3): Direction {
    const vector = along.clone().normalize();
    const cell = Math.round((Math.abs(vector.x) + 2 * Math.abs(vector.y)) / (4 * SAME_ANGLE));
    const cross = new Vector3();
    const forward =
      [cell, cell - 1, cell + 1]
        .flatMap((near) => this.cells.get(near) ?? [])
        .find((known) => cross.crossVectors(known.vector, vector).length() < SAME_ANGLE) ?? this.add(vector, cell);
    return forward.vector.dot(vector) > 0 ? forward : forward.opposite;
  }

  /** Each axis and its opposite. */
  bothWays(axes: readonly Vector3[]): Direction[] {
    return axes.map((axis) => this.of(axis)).flatMap((own) => [own, own.opposite]);
  }

  private add(vector: Vector3, cell: number): Direction {
    const [, u, v] = frameOf([vector]);
    const forward = { id: this.count++, vector, u, v } as Direction;
    const opposite = { id: this.count++, vector: new Vector3().sub(vector), u, v, forward, opposite: forward };
    this.cells.set(cell, [...(this.cells.get(cell) ?? []), Object.assign(forward, { forward, opposite })]);
    return forward;
  }
}
