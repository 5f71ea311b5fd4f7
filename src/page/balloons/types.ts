import type { Vector2Like } from 'three';
/** A circle about `x`, `y`, drawn out sideways when its text is long. In pixels from the picture's top left corner. */
export interface Balloon extends Vector2Like {
  radius: number;
  /** How far the centre of each round end lies from `x`; 0 for a circle. */
  stretch: number;
  /** Where the leader leaves the balloon's rim. */
  from: Vector2Like;
  /** Where the leader ends, on its part. */
  to: Vector2Like;
  /** A unit vector to the side that is clear of the drawing and of other balloons. */
  outward: Vector2Like;
}

/** A place where a leader may end. */
export interface Spot extends Vector2Like {
  /** How much longer a leader may be to reach the item's best spot instead of this one. */
  penaltyPx: number;
  /** The index of the part that is seen there. */
  part: number;
}
