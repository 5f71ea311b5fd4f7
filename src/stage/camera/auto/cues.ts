import { MathUtils, Vector3 } from 'three';
import { UP_AXES, type UpAxis } from '../../../spec/views.js';
import { upVector, viewBasis } from '../views.js';
import type { DepthMap } from './depth-map.js';
import { type Footing, footingsOf } from './footing.js';
import { centreOfMass } from './mass.js';
import { asymmetry, compartments, hollowness, lineLength, squareness } from './measures.js';

/** What a shape shows when it is stood on one side. Each is about 0 where it is absent, and 1 where it is plain. */
export interface Cues {
  /** The centre of mass is over what touches the ground. */
  balance: number;
  /** What is near the ground spreads as wide as the shape. */
  breadth: number;
  /** It ends in one plane. */
  level: number;
  /** Much of that plane touches. */
  sole: number;
  /** Little of it touches, as under a plinth, a foot ring or runners. */
  clearance: number;
  /** What touches is separate patches, small and far apart. */
  feet: number;
  /** Three or more like legs or wheels hold it up. */
  legs: number;
  /** It ends in two like legs, and is rounded as a creature is. */
  twoLegs: number;
  /** A rounded shape is cut level there, which is done only to stand it up. */
  cutBase: number;
  /** A level top covers a frame as wide, as on a table or a cupboard. */
  worktop: number;
  /** Shelves lie one above another. */
  shelves: number;
  /** One hollow opens upward, over a level foot. */
  vessel: number;
  /** Negative: the underside is modelled in detail, though it is not meant to be seen. */
  plainUnderside: number;
  /** Mirror planes are upright, so the top is unlike the bottom. */
  unlikeEnds: number;
  /** The same, where it balances. */
  standsUnlike: number;
}

/** Shares of the height: for what is made to touch, what is meant to, what nearly does, and three lengths of leg. */
const SUNK = [0.003, 0.01, 0.03, 0.07, 0.12, 0.2];

// Each pair is where a cue begins, and where it is plain.
/** The share of square faces, from the squarest side, by which a made thing differs from a creature. */
const SQUARE = [0.05, 0.25] as const;
/** A hollow's share of the top. A smaller one is a mere pocket. */
const VESSEL = [0.05, 0.4] as const;
/** The compartments' share of a side. */
const SHELVES = [0.1, 0.5] as const;
/** Counts of like feet. */
const MANY_FEET = [2, 3.5] as const;
const TWO_FEET = [1.5, 1.9] as const;
/** Two legs count for this share in a square thing, where they may be the ears of a bracket. */
const SQUARE_ON_TWO_LEGS = 0.3;
/** The logarithm of the length of line, in widths of the shape, that is much detail. */
const DETAILED = 3;

const oppositeOf = (up: UpAxis): UpAxis => (up.length === 1 ? `-${up}` : up[1]) as UpAxis;

/** By widths rather than areas, here and below, since a figure's feet are small. */
const onFeet = ({ support, steadiness, feet }: Footing): number =>
  Math.sqrt(support) * steadiness * MathUtils.clamp(MathUtils.inverseLerp(...MANY_FEET, feet), 0, 1);
const clearanceOf = ({ support, area }: Footing): number => Math.max(0, Math.sqrt(support) - Math.sqrt(area));
const onTwoFeet = ({ patches, feet }: Footing): number => (patches === 2 ? MathUtils.smoothstep(feet, ...TWO_FEET) : 0);

/** The cues for each of `UP_AXES`, from the shape's underside when that axis is up. */
export function cuesOf(undersideOf: (up: UpAxis) => DepthMap): Cues[] {
  const views = UP_AXES.map((up) => ({ up, map: undersideOf(up), basis: viewBasis('bottom', up) }));
  const centre = centreOfMass(views.filter(({ up }) => up.length === 1));
  const sides = views.map(({ map, basis }) => {
    const inView = new Vector3(centre.dot(basis.right), centre.dot(basis.up), centre.dot(basis.back));
    return { footings: SUNK.map(footingsOf(map, inView)), square: squareness(map) };
  });
  const roundness = 1 - MathUtils.smoothstep(Math.max(...sides.map(({ square }) => square)), ...SQUARE);

  return views.map(({ up, map }, i) => {
    const opposite = UP_AXES.indexOf(oppositeOf(up));
    const { footings, square } = sides[i];
    const [exact, touching, close, ...legs] = footings;
    // The views from the side, each with the axis of its picture that is upright.
    const flanks = views
      .filter((view) => view.basis.back.dot(upVector(up)) === 0)
      .map((view) => ({ ...view, upright: view.basis.up.dot(upVector(up)) === 0 ? (0 as const) : (1 as const) }));
    const shelves = flanks.map(({ map, upright }) => compartments(map, upright) - compartments(map, upright ? 0 : 1));
    const [one, other] = flanks.filter((view) => view.up.length === 1).map((view) => asymmetry(view.map, view.upright));
    const unlikeEnds = Math.sqrt((one + other) / 2);
    const detail = Math.log1p(lineLength(map) / Math.sqrt(map.size.x * map.size.y) || 0) / DETAILED;
    return {
      balance: exact.steadiness,
      breadth: Math.sqrt(close.support),
      level: close.levelness,
      sole: exact.levelness * Math.sqrt(exact.area),
      clearance: clearanceOf(close),
      feet: exact.patches > 1 ? clearanceOf(exact) : 0,
      legs: Math.max(...legs.map(onFeet)),
      twoLegs:
        (MathUtils.lerp(SQUARE_ON_TWO_LEGS, 1, roundness) * legs.reduce((sum, leg) => sum + onTwoFeet(leg), 0)) /
        legs.length,
      cutBase: roundness * touching.levelness * touching.steadiness,
      worktop: sides[opposite].footings[0].area * close.support * square,
      shelves: MathUtils.smoothstep(Math.max(...shelves), ...SHELVES),
      vessel: MathUtils.smoothstep(hollowness(views[opposite].map), ...VESSEL) * touching.levelness,
      plainUnderside: -(1 - square) * detail,
      unlikeEnds,
      standsUnlike: unlikeEnds * touching.steadiness,
    };
  });
}
