import type { Vector3 } from 'three';
import type { Assembly } from '../assembly.js';
import type { Direction } from '../contacts/directions.js';
import type { Obstacle } from '../contacts/space.js';
import type { Piece, Unit } from '../types.js';

/** The part of a build that is there, as pieces are taken off it or put on. */
export class Work {
  readonly units = new Set<Unit>();
  /** What has stood in the way since this was last cleared. Until one of them leaves, a failure would repeat. */
  readonly witnesses = new Set<Unit>();
  readonly isThere = (body: number): boolean => this.units.has(this.assembly.unitOf[body]);

  constructor(
    readonly assembly: Assembly,
    /** Whether it can be turned over easily, so that ways from above matter less. */
    readonly isHandheld: boolean,
  ) {}

  has({ bodies }: Piece): boolean {
    return this.isThere(bodies[0]);
  }

  put({ bodies }: Piece): void {
    for (const body of bodies) this.units.add(this.assembly.unitOf[body]);
  }

  lift({ bodies }: Piece): void {
    for (const body of bodies) this.units.delete(this.assembly.unitOf[body]);
  }

  /** For a piece that has been lifted. See `Space.firstObstacle`. */
  obstacle(
    { bodies }: Piece,
    direction: Direction,
    options?: { offset?: Vector3; enough?: number; limit?: number },
  ): Obstacle | undefined {
    const obstacle = this.assembly.space.firstObstacle(bodies, direction, this.isThere, options);
    if (obstacle) this.witnesses.add(this.assembly.unitOf[obstacle.body]);
    return obstacle;
  }
}
