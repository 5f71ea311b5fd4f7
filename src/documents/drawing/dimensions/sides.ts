import { Vector3 } from 'three';
import { grouped } from '../../../mesh/grouped.js';
import type { Side } from '../../../spec/drawing.js';
import { bestOf, isAlong, offsetBy, sumOf } from '../directions.js';
import type { Measure } from '../measure.js';
import { lengthOf } from '../wording/lengths.js';
import type { Span } from './link.js';
import type { Plan } from './plan.js';

/** In extension lines that run right across the view. */
const PRICES = { crossing: 2.5, row: 0.22, chain: -0.25, upperOrRight: 0.05 };

/** As shares of the view's sides. */
const MUCH_NEARER = 0.2;
const NEAR_END = 0.06;

type Interval = [low: number, high: number];

/** Gives each span the side of its view where its extension lines are short and cross no dimension line. */
export function measuresOf(spans: Span[], plan: Plan): { measure: Measure; weight: number }[] {
  const { features, size } = plan.subject;
  const near = 10 * features.tolerance;
  return [...grouped(spans, ({ view, axis }) => `${axis} ${view.name}`).values()].flatMap((own) => {
    const [{ view, axis }] = own;
    const along = features.frame[axis];
    const isLevel = isAlong(along, view.basis.right);
    const outward = isLevel ? view.basis.up : view.basis.right;
    const sides: Side[] = isLevel ? ['bottom', 'top'] : ['left', 'right'];
    const directions = [outward.clone().negate(), outward];
    const edges = directions.map((direction) => features.farthest(direction).dot(direction));
    const nearest = (points: Vector3[], side: number): Vector3 =>
      bestOf(points, (point) => point.dot(directions[side])) ?? points[0];
    const gapOf = (points: Vector3[], side: number): number =>
      (edges[side] - nearest(points, side).dot(directions[side])) / Math.max(edges[0] + edges[1], size / 4);
    const intervalOf = (from: Vector3, to: Vector3): Interval =>
      [from.dot(along), to.dot(along)].sort((a, b) => a - b) as Interval;

    const lengthAlong = ({ from, to }: Span): number => Math.abs(from[0].dot(along) - to[0].dot(along));

    // Diameters have their sides already. One that runs across the part blocks a point of the side that it ends on.
    const taken = sides.map((side) =>
      plan.measures.flatMap((one) =>
        one.type === 'length' && one.spec.in === view.name && one.spec.side === side
          ? [intervalOf(new Vector3(...one.from), new Vector3(...one.to))]
          : [],
      ),
    );
    const ordinates = own.filter(({ as }) => as === 'ordinate');
    const ordinateSide =
      ordinates.length > 0
        ? bestOf([0, 1], (side) => -sumOf(ordinates, ({ to }) => gapOf(to, side)) - 10 * taken[side].length)
        : undefined;
    // An ordinate goes to the far side if that is much nearer, and it keeps off the few lengths that stand there.
    const [least, most] = features.extents[axis];
    const lengths = own.filter(({ as }) => as !== 'ordinate').map(({ from, to }) => intervalOf(from[0], to[0]));
    const hasFreeSide = taken.flat().length === 0 && lengths.length <= 2;
    const ordinateSideOf = ({ to }: Span, usual: number): number => {
      const isHemmed = lengths.flat().some((end) => Math.abs(end - to[0].dot(along)) < NEAR_END * (most - least));
      return hasFreeSide && !isHemmed && gapOf(to, usual) - gapOf(to, 1 - usual) > MUCH_NEARER ? 1 - usual : usual;
    };
    const priceOf = ({ from, to }: Span, side: number): number => {
      const [low, high] = intervalOf(from[0], to[0]);
      const clashes = sumOf(taken[side], ([otherLow, otherHigh]) => {
        if (otherHigh < low + near || otherLow > high - near) {
          return Math.abs(otherHigh - low) < near || Math.abs(otherLow - high) < near ? PRICES.chain : 0;
        }
        const isNested =
          (otherLow > low - near && otherHigh < high + near) || (low > otherLow - near && high < otherHigh + near);
        return isNested && otherHigh - otherLow > near ? PRICES.row : PRICES.crossing;
      });
      return gapOf(from, side) + gapOf(to, side) + clashes + side * PRICES.upperOrRight;
    };

    return own
      .toSorted((a, b) => Number(!a.side) - Number(!b.side) || lengthAlong(a) - lengthAlong(b))
      .map((span) => {
        const free = span.side ? sides.indexOf(span.side) : (bestOf([0, 1], (side) => -priceOf(span, side)) ?? 0);
        const side =
          ordinateSide === undefined
            ? free
            : span.as === 'ordinate'
              ? ordinateSideOf(span, ordinateSide)
              : 1 - ordinateSide;
        // The points of one place agree only within a tolerance, and the first is the one that was measured.
        const level = (point: Vector3, [first]: Vector3[]): Vector3 =>
          offsetBy(point, along, first.dot(along) - point.dot(along));
        const from = level(nearest(span.from, side), span.from);
        const reached = [span.to, ...(span.through ?? [])].map((points) => nearest(points, side));
        const to = level(nearest(reached, 1 - side), span.to);
        taken[side].push(intervalOf(from, to));
        const measure = lengthOf(from, to, along, plan.wordingIn(view), span.as);
        return { measure: { ...measure, spec: { ...measure.spec, side: sides[side] } }, weight: span.weight };
      });
  });
}
