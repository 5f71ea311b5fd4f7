import { mmPerUnit, type Units, writtenUnitOf } from '../../io/units.js';
import type { DimensionSpec, DrawingSpec, DrawingUnit } from '../../spec/drawing.js';
import type { Vec3 } from '../../spec/parameters.js';
import { writeTolerance } from './wording/tolerance.js';

/** A dimension that is measured and worded, but has no place on the paper yet. Its points are in world space. */
export type Measure = {
  /** What `--save` writes: `in` is its view, and `side` and `offset` are where the author wants it. */
  spec: DimensionSpec;
  /** The index of the scene file's entry that gave it. */
  entry?: number;
} & (Length | Ordinate | Note | Angle | HoleTable);

/** Between two extension lines, which start at `from` and `to`. */
export interface Length {
  type: 'length';
  from: Vec3;
  to: Vec3;
  /** The unit direction of the dimension line. */
  along: Vec3;
  text: string;
}

/** The distance of `to` from the datum `from`, at the end of one line. */
export interface Ordinate extends Omit<Length, 'type'> {
  type: 'ordinate';
}

/** A circle, or the arc of it that reaches `halfSweepRad` to each side of the point `on`. */
export interface Round {
  centre: Vec3;
  axis: Vec3;
  radius: number;
  on?: Vec3;
  halfSweepRad?: number;
}

/** Text on a leader, which ends on whichever of the targets is the easiest to reach. */
export interface Note {
  type: 'note';
  lines: string[];
  targets: (Round | Vec3)[];
  /** What its first number is of a round target. */
  gives?: 'diameter' | 'radius';
  /** Its targets lie on a face, so its leader ends in a dot. */
  isOnFace?: boolean;
  /** Its targets are on a pitch circle, which nothing hides. */
  isConstruction?: boolean;
  /** Set for a balloon: the name of its part, and what a scene file calls its item. */
  part?: string;
  item?: string;
}

export interface Angle {
  type: 'angle';
  vertex: Vec3;
  from: Vec3;
  to: Vec3;
  text: string;
}

/** Holes that are tagged in the view and listed with their places from the datum. */
export interface HoleTable {
  type: 'table';
  datum: Vec3;
  sets: { size: string; holes: Round[] }[];
}

/** How lengths of the model are written. */
export interface Numbers {
  /** Unset for a model with no unit. */
  unit?: DrawingUnit;
  /** The written length of one unit of the model. */
  perModelUnit: number;
  decimals: number;
}

/** With no trailing zeros. */
export function writeLength(length: number, { perModelUnit, decimals }: Numbers): string {
  // Rounded twice, so that noise cannot tip an exact half, such as 0.125, one way or the other.
  const steps = Number((Math.abs(length) * perModelUnit * 10 ** decimals).toFixed(2));
  return String(Math.round(steps) / 10 ** decimals);
}

export const writeAngle = (angleRad: number): string => `${Number(((angleRad * 180) / Math.PI).toFixed(1))}°`;

/** Such as `4× Ø5`. */
export const counted = (count: number, text: string): string => (count > 1 ? `${count}× ${text}` : text);

/** The first size in a text, past a count such as `4× ` or the number of steps in `4 × 20 (= 80)`. */
const FIRST_SIZE = /^(?:\d+(?:× | × (?=.*\(=)))?\D*[\d.]+°?/;

/** With the author's words around it, and the tolerance after its size, on one line as ISO 129-1 allows. */
export function withAuthorsWords(text: string, { prefix = '', suffix = '', tolerance }: DimensionSpec): string {
  const written = tolerance && writeTolerance(tolerance);
  return prefix + (written ? text.replace(FIRST_SIZE, (size) => `${size} ${written}`) : text) + suffix;
}

/** A model with no unit is taken to be in the one that is asked for. Small things get four significant digits. */
export function numbersOf(model: Units, given: Pick<DrawingSpec, 'units' | 'decimals'>, size: number): Numbers {
  const written = given.units ?? writtenUnitOf(model);
  const perModelUnit = model.unit ? mmPerUnit(model.unit) / mmPerUnit(written) : 1;
  const significant = Math.min(6, 3 - Math.floor(Math.log10(size * perModelUnit || 1)));
  return { unit: written, perModelUnit, decimals: given.decimals ?? Math.max(written === 'in' ? 3 : 2, significant) };
}
