import { Vector3 } from 'three';
import { leftTurn, moved } from '../../../page/plane.js';
import type { Point } from '../../../page/types.js';
import type { Measure } from '../measure.js';
import type { Block } from './block.js';
import { OnInk } from './on-ink.js';

/** How far beside the end of a dimension the view's lines are felt for, in millimetres. */
const FEEL_MM = 0.5;

/** The diameters in a section whose plane misses their axis, so that their extension lines end on no edge. */
export function unseenDiametersIn({ view, drawn, picture }: Block, tolerance: number): Measure[] {
  const { cutAt, basis } = view;
  if (cutAt === undefined || view.spec.detail) return [];
  const offPlane = [...drawn].flatMap(([measure, { flat }]) => {
    if (measure.type !== 'length' || flat.type !== 'length') return [];
    const isDiameter = measure.spec.diameter || measure.spec.prefix === 'Ø';
    const isOff = Math.abs(new Vector3(...measure.from).dot(basis.back) - cutAt) > 10 * tolerance;
    return isDiameter && isOff ? { measure, flat } : [];
  });
  if (offPlane.length === 0) return [];
  const ink = new OnInk(picture);
  const sidesInked = (end: Point, way: Point): number =>
    [-FEEL_MM, FEEL_MM].filter((reach) => ink.holds(moved(end, way, reach))).length;
  // The line of a face that only passes through the end marks no diameter.
  const isMarked = (end: Point, along: Point): boolean =>
    ink.holds(end) && (sidesInked(end, leftTurn(along)) > 0 || sidesInked(end, along) < 2);
  return offPlane
    .filter(({ flat: { from, to, along } }) => !isMarked(from, along) && !isMarked(to, along))
    .map(({ measure }) => measure);
}
