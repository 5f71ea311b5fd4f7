import type { Vector3 } from 'three';
import type { Turned, TurnedStep } from '../../../cad/features/types.js';
import type { DimensionSpec } from '../../../spec/drawing.js';
import { isAlong, offsetBy } from '../directions.js';
import { type Measure, writeAngle } from '../measure.js';
import { savedPoint, type Wording, writerOf } from './context.js';

/** A step that surrounds its axis is sure to reach this far to each side of the point opposite its gap. */
const BESIDE_GAP_RAD = Math.PI / 2;
const AXES = ['x', 'y', 'z'] as const;

/** An axis of the model where there is one, since that holds in any view. */
export function alongOf(direction: Vector3, { basis }: Wording): DimensionSpec['along'] {
  const axis = AXES.find((name) => Math.abs(direction[name]) > 1 - 1e-9);
  return (
    axis ?? (isAlong(direction, basis.right) ? 'horizontal' : isAlong(direction, basis.up) ? 'vertical' : undefined)
  );
}

/** How many equal steps there are from one hole to another of its set, in a direction. 1 if they are not equal. */
function stepsBetween(from: Vector3, to: Vector3, along: Vector3, { features }: Wording): number {
  const near = 10 * features.tolerance;
  const [low, high] = [from.dot(along), to.dot(along)].sort((a, b) => a - b);
  const isOnAxis = (point: Vector3, { entry, axis }: { entry: Vector3; axis: Vector3 }): boolean =>
    point.clone().sub(entry).cross(axis).length() < near;
  const set = features.holeSets.find(({ holes }) =>
    [from, to].every((end) => holes.some((hole) => isOnAxis(end, hole))),
  );
  const places = (set?.holes ?? [])
    .map(({ entry }) => entry.dot(along))
    .filter((at) => at > low - near && at < high + near)
    .sort((a, b) => a - b)
    .filter((at, index, all) => index === 0 || at - all[index - 1] > near);
  const steps = places.length - 1;
  return steps > 1 && places.every((at, index) => Math.abs(at - low - (index * (high - low)) / steps) < near)
    ? steps
    : 1;
}

/** `along` has unit length. A pitch reads as in ISO 129-1: `4 × 20 (= 80)`. */
export function lengthOf(
  from: Vector3,
  to: Vector3,
  along: Vector3,
  wording: Wording,
  as?: DimensionSpec['as'],
): Measure {
  const { name, numbers } = wording;
  const write = writerOf(wording);
  const length = to.clone().sub(from).dot(along);
  const steps = as === 'pitch' ? stepsBetween(from, to, along, wording) : 1;
  return {
    type: as === 'ordinate' ? 'ordinate' : 'length',
    spec: {
      in: name,
      from: savedPoint(from, numbers),
      to: savedPoint(to, numbers),
      along: alongOf(along, wording),
      as,
    },
    from: from.toArray(),
    to: to.toArray(),
    along: along.toArray(),
    text: steps > 1 ? `${steps} × ${write(length / steps)} (= ${write(length)})` : write(length),
  };
}

/** A view square to the part gives the angle as it lies on the paper, and a pictorial one its true size. */
export function angleOf(vertex: Vector3, from: Vector3, to: Vector3, wording: Wording): Measure {
  const { name, numbers, basis, features } = wording;
  const [first, second] = [from, to].map((end) => end.clone().sub(vertex));
  if (features.frame.some((axis) => isAlong(axis, basis.back)))
    for (const arm of [first, second]) arm.projectOnPlane(basis.back);
  return {
    type: 'angle',
    spec: {
      in: name,
      vertex: savedPoint(vertex, numbers),
      from: savedPoint(from, numbers),
      to: savedPoint(to, numbers),
    },
    vertex: vertex.toArray(),
    from: from.toArray(),
    to: to.toArray(),
    text: writeAngle(first.angleTo(second)),
  };
}

/** The diameter of a turned step at a station of its axis: a length from the side, and a note from the end. */
export function stepDiameter(
  { origin, axis }: Pick<Turned, 'origin' | 'axis'>,
  step: Omit<TurnedStep, 'type' | 'faces'>,
  station: number,
  wording: Wording,
): Measure {
  const { name, basis, numbers } = wording;
  const share = Math.max(0, Math.min(1, (station - step.from) / (step.to - step.from || 1)));
  const radius = (step.diameters[0] + share * (step.diameters[1] - step.diameters[0])) / 2;
  const centre = offsetBy(origin, axis, step.from + share * (step.to - step.from));
  const isEndOn = isAlong(axis, basis.back);
  const along = isEndOn ? basis.up : axis.clone().cross(basis.back).normalize();
  const [from, to] = [-radius, radius].map((reach) => offsetBy(centre, along, reach));
  const spec = { in: name, diameter: savedPoint(to, numbers) };
  const text = `Ø${writerOf(wording)(2 * radius)}`;
  const { teeth } = step;
  const more = teeth ? [`${teeth.count} TEETH`, `ROOT Ø${writerOf(wording)(teeth.rootDiameter)}`] : [];
  if (!isEndOn)
    return {
      type: 'length',
      spec,
      from: from.toArray(),
      to: to.toArray(),
      along: along.toArray(),
      text: [text, ...more].join(', '),
    };
  // The leader must end on the round face itself, and not in a gap between teeth or over a flat.
  const circle = { centre: centre.toArray(), axis: axis.toArray(), radius };
  if (step.gap) {
    const on = offsetBy(centre, step.gap, -radius).toArray();
    const targets = [{ ...circle, on, halfSweepRad: BESIDE_GAP_RAD }];
    return { type: 'note', spec, lines: [text], targets, gives: 'diameter' };
  }
  const tips = [0, 1, 2, 3]
    .map((quarter) => wording.features.farthest(basis.up.clone().applyAxisAngle(axis, ((quarter + 0.5) * Math.PI) / 2)))
    .map((tip) => tip.clone().sub(centre).projectOnPlane(axis))
    .filter((spoke) => Math.abs(spoke.length() - radius) < 1e-3 * radius);
  const targets =
    tips.length > 0 ? tips.map((spoke) => ({ ...circle, on: spoke.add(centre).toArray(), halfSweepRad: 0 })) : [circle];
  return { type: 'note', spec, lines: [text, ...more], targets, gives: 'diameter' };
}
