export interface Point {
  x: number;
  y: number;
}

/** A circle about `x`, `y`, drawn out sideways when its text is long. In pixels from the picture's top left corner. */
export interface Balloon extends Point {
  radius: number;
  /** How far the centre of each round end lies from `x`; 0 for a circle. */
  stretch: number;
  /** Where the leader leaves the balloon's rim. */
  from: Point;
  /** Where the leader ends, on its part. */
  to: Point;
  /** A unit vector to the side that is clear of the drawing and of other balloons. */
  outward: Point;
}

export interface Disc extends Point {
  radius: number;
}

export interface Rectangle extends Point {
  width: number;
  height: number;
}

/** A place where a leader may end. */
export interface Spot extends Point {
  /** How much longer a leader may be to reach the item's best spot instead of this one. */
  penaltyPx: number;
  /** The index of the part that is seen there. */
  part: number;
}
