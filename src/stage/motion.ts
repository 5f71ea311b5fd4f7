import { Matrix4, type Mesh } from 'three';
import { type Actor, follow } from './actors.js';
import { extendReach, type Pivot, type Reach } from './reach.js';
import type { Rig } from './rig.js';

/** A longer clip is framed on this many of its poses; the margin covers what lies between them. */
const FRAMED_POSES = 90;

/** Plays the clips, and measures all that they move through. */
export class Motion {
  private readonly animated: Actor[];
  private readonly framedTimesS: number[];
  private posedAtS = 0;

  /** The rigs are posed at `startS` already. `frameTimesS` count from there. */
  constructor(
    private readonly rigs: readonly Rig[],
    actors: readonly Actor[],
    private readonly startS: number,
    frameTimesS: readonly number[],
  ) {
    this.animated = actors.filter(({ rig }) => rig.isAnimated);
    const stride = Math.ceil(frameTimesS.length / FRAMED_POSES);
    this.framedTimesS = this.animated.length > 0 ? frameTimesS.filter((_, frame) => frame % stride === 0) : [0];
  }

  /** Tells whether anything moved. */
  pose(elapsedS: number): boolean {
    if (elapsedS === this.posedAtS || this.animated.length === 0) return false;
    this.posedAtS = elapsedS;
    for (const rig of this.rigs) rig.pose(this.startS + elapsedS);
    for (const actor of this.animated) follow(actor);
    return true;
  }

  reachOver(meshes: readonly Mesh[], pivot?: Pivot): Reach {
    return (directions) => {
      const best = directions.map(() => -Infinity);
      const wasAtS = this.posedAtS;
      for (const timeS of this.framedTimesS) {
        this.pose(timeS);
        extendReach(meshes, directions, best, pivot);
      }
      this.pose(wasAtS);
      return best;
    };
  }
}

/** The model turns clockwise seen from above, as if the viewer's azimuth grew. */
export function turnAbout({ point, axis }: Pivot, turns: number): Matrix4 {
  const turn = new Matrix4().makeRotationAxis(axis, -2 * Math.PI * turns);
  return turn.setPosition(point.clone().sub(point.clone().applyMatrix4(turn)));
}
