import { Matrix4 } from 'three';
import { follow, type Instance } from '../instances.js';
import { extendSupport, type Pivot, type Shape, type SupportFunction } from '../support-function.js';
import type { Rig } from './rig.js';

/** A longer clip is framed on this many of its poses; the margin covers what lies between them. */
const FRAMED_POSES = 90;

/** Plays the clips, and measures all that they move through. */
export class Motion {
  private readonly animated: Instance[];
  private readonly framedTimesS: number[];
  private posedAtS = 0;

  /** The rigs are posed at `startS` already. `frameTimesS` count from there. */
  constructor(
    private readonly rigs: readonly Rig[],
    instances: readonly Instance[],
    private readonly startS: number,
    frameTimesS: readonly number[],
  ) {
    this.animated = instances.filter(({ rig }) => rig.isAnimated);
    const stride = Math.ceil(frameTimesS.length / FRAMED_POSES);
    this.framedTimesS = this.animated.length > 0 ? frameTimesS.filter((_, frame) => frame % stride === 0) : [0];
  }

  /** Tells whether anything moved. */
  pose(elapsedS: number): boolean {
    if (elapsedS === this.posedAtS || this.animated.length === 0) return false;
    this.posedAtS = elapsedS;
    for (const rig of this.rigs) rig.pose(this.startS + elapsedS);
    for (const instance of this.animated) follow(instance);
    return true;
  }

  supportOver(meshes: readonly Shape[], pivot?: Pivot): SupportFunction {
    return (directions) => {
      const best = directions.map(() => -Infinity);
      const wasAtS = this.posedAtS;
      for (const timeS of this.framedTimesS) {
        this.pose(timeS);
        extendSupport(meshes, directions, best, pivot);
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
