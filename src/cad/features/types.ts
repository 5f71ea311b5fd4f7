import type { Line3, Vector3 } from 'three';

// Points, directions and lengths are in the space that the part was given in. Directions have unit length, and `faces`
// are indices into the part's table of faces.

/** What a drawing of one part has to say. Each face belongs to at most one feature, but for those of `turned`. */
export interface Features {
  /** The part's own axes, right-handed: x, y and z themselves unless it lies skew. */
  frame: Frame;
  /** The least and greatest of `point.dot(frame[i])`, on the true surfaces. */
  extents: [Range, Range, Range];
  /** The point of the true surfaces that lies furthest in a direction. */
  farthest(direction: Vector3): Vector3;
  /** Lengths that differ by less are the same. */
  tolerance: number;
  holes: Hole[];
  /** Each hole is in one set. */
  holeSets: HoleSet[];
  slots: Slot[];
  pockets: Pocket[];
  bosses: Boss[];
  rounds: Round[];
  chamfers: Chamfer[];
  levels: Level[];
  slants: Slant[];
  reliefs?: Relief[];
  turned?: Turned;
  sheet?: Sheet;
  /** The share of the area that is free-form, and so has no dimensions. */
  freeformShare: number;
}

export type Frame = [Vector3, Vector3, Vector3];
export type Range = [least: number, greatest: number];

export interface Hole {
  /** Where its axis meets the surface that it is drilled from. Depths count from here. */
  entry: Vector3;
  /** Into the material. A plain through hole could as well be drilled from its other end. */
  axis: Vector3;
  /** Of its narrowest bore. */
  diameter: number;
  /** To where it breaks out, or to the end of its full diameter. */
  depth: number;
  isThrough: boolean;
  /** It breaks out, but a drill that went on would cut more of the part: another wall, or the far side of a bore. */
  stopsShort: boolean;
  /** The included angle of the drill's point. Unset for a flat bottom. */
  pointAngleDeg?: number;
  /** Of a tapered hole: its diameter at the entry. `diameter` is that of its narrow end. */
  taperedFrom?: number;
  /** At the entry and at the far end, each from the outside in. Depths count from their own end. */
  near: Recess[];
  far: Recess[];
  /** Wider stretches inside, as depths from the entry. */
  grooves: { diameter: number; from: number; to: number }[];
  /** The stretches that lie in material, as depths: one for each wall that it crosses. */
  walls: Range[];
  /** Whether nothing of the part lies on the axis before the entry, and beyond the far end. */
  isClear: [near: boolean, far: boolean];
  /** It lies on the axis of a turned part, so `turned.inside` tells of it too. */
  isBore: boolean;
  faces: number[];
}

export type Recess =
  | { type: 'counterbore'; diameter: number; depth: number }
  /** `depth` is that of its wide end: 0, unless it lies in a counterbore. */
  | { type: 'countersink'; diameter: number; angleDeg: number; depth: number };

/** Equal holes that take one note. They run the same way, unless their one pattern is `radial`. */
export interface HoleSet {
  holes: Hole[];
  /** No hole is in two, and some may be in none. */
  patterns: Pattern[];
}

export type Pattern =
  /** In order along `direction`. Three holes or more. */
  | { type: 'row'; holes: Hole[]; direction: Vector3; pitch: number }
  /** Hole `i + j * counts[0]` lies `i` pitches along the first direction, and `j` along the second. */
  | {
      type: 'grid';
      holes: Hole[];
      directions: [Vector3, Vector3];
      pitches: [number, number];
      counts: [number, number];
    }
  /**
   * A bolt circle, or holes that point at an axis, in order anticlockwise about `axis`. `diameter` passes through their
   * entries. `pitchDeg` is set if they are evenly spaced, and they go all round if it is 360° over their count.
   */
  | { type: 'circle' | 'radial'; holes: Hole[]; centre: Vector3; axis: Vector3; diameter: number; pitchDeg?: number };

/** What a slot and a pocket share. `axis` leads into the material. */
export interface Cut {
  axis: Vector3;
  depth: number;
  isThrough: boolean;
  faces: number[];
}

/** A slot or a keyway with round ends. */
export interface Slot extends Cut {
  /** The centres of its ends, at its mouth. */
  ends: [Vector3, Vector3];
  width: number;
  /** Overall, along its middle. */
  length: number;
  /** It runs out of the part, at its second end. */
  isOpen: boolean;
  /** Of a curved one: the arc along its middle, anticlockwise about `axis` from the first end. */
  arc?: { centre: Vector3; radius: number; sweepDeg: number };
}

/** A pocket, or a cut-out if it goes through. The walls of other shapes are left to levels, slants and rounds. */
export interface Pocket extends Cut {
  /** A `ring` is a circular groove. A hexagon's `width` is across its flats, and its `length` across its corners. */
  shape: 'rectangle' | 'hexagon' | 'ring';
  /** At its mouth. */
  centre: Vector3;
  /** The direction of its length. */
  along: Vector3;
  /** A ring's outer diameter. */
  length: number;
  /** A ring's inner diameter. */
  width: number;
  /** 0 for sharp corners. */
  cornerRadius: number;
}

/** A round boss or pin, off the axis of a turned part. */
export interface Boss {
  /** The centre of its foot, from which `axis` leads to its top. */
  base: Vector3;
  axis: Vector3;
  diameter: number;
  height: number;
  faces: number[];
}

/** The circle along which a fillet or a chamfer runs, if it is not straight. Its points may be turned about this axis. */
export interface Ring {
  centre: Vector3;
  axis: Vector3;
  /** Whether it goes all round. */
  isWhole: boolean;
}

/** A radius: a fillet, or an arc or a dome whose centre needs locating too. */
export interface Round {
  type: 'fillet' | 'arc' | 'sphere';
  radius: number;
  isConvex: boolean;
  /** A cross-section halfway along it: the arc's centre, its middle, and the direction in which it is seen true. */
  centre: Vector3;
  on: Vector3;
  axis: Vector3;
  sweepDeg: number;
  /** How far it runs along its edge. */
  length: number;
  ring?: Ring;
  /** The same for those of one size that lead into each other, and so count as one. */
  run: number;
  faces: number[];
}

export interface Chamfer {
  /** What it takes off each of its neighbours: the first along the axis, if it has a ring, or else the shorter. */
  legs: [number, number];
  /** Between it and its first leg. */
  angleDeg: number;
  /** A cross-section halfway along it, and the direction in which that is seen true. */
  from: Vector3;
  to: Vector3;
  axis: Vector3;
  /** Out of the material. */
  normal: Vector3;
  length: number;
  ring?: Ring;
  /** The same for those of one size that lead into each other, and so count as one. */
  run: number;
  faces: number[];
}

/** The flat faces in one plane, square to the frame, that no other feature locates. */
export interface Level {
  /** They lie where `point.dot(frame[axis])` is `at`. */
  axis: 0 | 1 | 2;
  at: number;
  /** Whether they face along that axis or against it. */
  facing: 1 | -1;
  area: number;
  /** It is an end of the part, which an overall size locates. */
  isOutermost: boolean;
  /** Of their outlines, for extension lines to start from. */
  points: Vector3[];
  faces: number[];
}

/** A flat face that is not square to the frame. */
export interface Slant {
  normal: Vector3;
  /** The axis of the frame along which it is seen edge on, if any. Then it runs from `from` to `to`. */
  edgeOn?: 0 | 1 | 2;
  from: Vector3;
  to: Vector3;
  area: number;
  faces: number[];
}

/** A part that is mostly a solid of revolution. Stations are distances from `origin` along `axis`. */
export interface Turned {
  /** On the axis, at one end of the part. */
  origin: Vector3;
  axis: Vector3;
  length: number;
  /** In order along the axis. Steps overlap only where a face is recessed or grooved. */
  outside: TurnedStep[];
  inside: TurnedStep[];
  flats: Flats[];
}

/** It reaches from shoulder to shoulder, over its chamfers and fillets. A bore's chamfers are its hole's countersinks. */
export interface TurnedStep {
  /** A `groove` is a cylinder that lies below both its neighbours. A `curve` has its radius among the rounds. */
  type: 'cylinder' | 'groove' | 'taper' | 'curve';
  from: number;
  to: number;
  /** At `from` and at `to`. */
  diameters: [number, number];
  /** Where a keyway or a slit runs all along it: the direction from the axis to the middle of that gap. */
  gap?: Vector3;
  /** Of a gear, a pulley or a spline. The step is then that of their tips, and their flanks have no dimensions. */
  teeth?: { count: number; rootDiameter: number };
  faces: number[];
}

/** One flat on a turned part, or several evenly round it: two for a spanner, a square, a hexagon. */
export interface Flats {
  count: number;
  /** Of the first, out of the material. */
  normal: Vector3;
  /** From the axis. */
  distance: number;
  /** To the opposite flat, or else to the far side of the step that it is cut into. */
  across: number;
  from: number;
  to: number;
  faces: number[];
}

/** A plate or a bent sheet of one thickness. */
export interface Sheet {
  thickness: number;
  isFlat: boolean;
  /** Opposite points of its largest flat face. */
  between: [Vector3, Vector3];
}

/** Lettering or a logo, which is left without dimensions. */
export interface Relief {
  centre: Vector3;
  normal: Vector3;
  /** Negative if it is engraved. */
  height: number;
  faces: number[];
}

export interface Edges {
  /** Where three faces or more meet. */
  corners: Vector3[];
  lines: Line3[];
  circles: Circle[];
}

/** Or an arc of one. `points` are the mesh's vertices on it. */
export interface Circle {
  centre: Vector3;
  axis: Vector3;
  radius: number;
  points: Vector3[];
}
