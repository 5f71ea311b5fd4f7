import { type Box3, Vector3 } from 'three';
import type { Hole } from '../../../cad/features/types.js';
import type { DrawingViewSpec } from '../../../spec/drawing.js';
import { isHollow } from '../bores.js';
import { boxOf, levelSeen, weigher } from '../dimensions/faces.js';
import { bestOf, isAlong, isSquareTo, sumOf } from '../directions.js';
import type { Numbers } from '../measure.js';
import type { Subject } from '../subject.js';
import { savedPoint } from '../wording/context.js';
import { type SheetView, savedDirection } from './view.js';

/** A cutting plane, which may be looked at from either side. */
export interface Cut {
  normal: Vector3;
  at: number;
}

/** Something inside the part that is worth showing cut. */
interface Interior {
  worth: number;
  /** Planes that would show it well. */
  cuts: Cut[];
  isShownBy(cut: Cut): boolean;
  /** A note says all about it, so it is worth no second section. */
  isNoted?: boolean;
}

const WORTH = { bore: 5, hiddenFace: 1.5, grooved: 2, recessed: 1, pocket: 1, blind: 0.3, through: 0.02 };
/** What the first section must show, and each further one. */
const LEAST_WORTH = [1, 1.5];

/** The planes that show the most of what `outside`, the six views, do not. */
export function chooseCuts(subject: Subject, outside: readonly SheetView[]): Cut[] {
  const { right, up, back } = outside[0].basis;
  let interiors = interiorsOf(subject, outside, [right, up, back]);
  const cuts: Cut[] = [];
  for (const least of LEAST_WORTH) {
    const worthOf = (cut: Cut): number =>
      sumOf(interiors, (one) => (one.isShownBy(cut) && (cuts.length === 0 || !one.isNoted) ? one.worth : 0));
    const offMiddle = ({ normal, at }: Cut): number => Math.abs(at - subject.sight.middle.dot(normal)) / subject.size;
    // A cut that is parallel to the front has no cutting line there, and one that is upright leaves a turned part level.
    const best = bestOf(
      interiors.flatMap((one) => one.cuts),
      (cut) =>
        worthOf(cut) * (cut.normal === back ? 0.7 : 1) +
        (cut.normal === right ? (subject.features.turned ? 2 : 0.01) : 0) -
        0.005 * offMiddle(cut),
    );
    if (!best || worthOf(best) < least) break;
    cuts.push(best);
    interiors = interiors.filter((one) => !one.isShownBy(best));
  }
  return cuts;
}

function interiorsOf(subject: Subject, outside: readonly SheetView[], normals: Vector3[]): Interior[] {
  const { features, size } = subject;
  const { frame, turned, holeSets, pockets, slots, levels, tolerance } = features;
  const along = (worth: number, lines: { entry: Vector3; axis: Vector3 }[]): Interior => ({
    worth,
    cuts: lines
      .slice(0, 64)
      .flatMap(({ entry, axis }) =>
        normals.filter((normal) => isSquareTo(normal, axis)).map((normal) => ({ normal, at: entry.dot(normal) })),
      ),
    isShownBy: ({ normal, at }) =>
      lines.some(({ entry, axis }) => isSquareTo(normal, axis) && Math.abs(entry.dot(normal) - at) < 100 * tolerance),
  });
  const across = (worth: number, axis: Vector3, points: Vector3[], box: Box3 = boxOf(points, subject)): Interior => {
    const inWorld = ({ x, y, z }: Vector3): Vector3 =>
      new Vector3().addScaledVector(frame[0], x).addScaledVector(frame[1], y).addScaledVector(frame[2], z);
    const rangeAlong = (normal: Vector3): number[] =>
      [box.min, box.max].map((corner) => inWorld(corner).dot(normal)).sort((a, b) => a - b);
    return {
      ...along(worth, [{ entry: inWorld(box.getCenter(new Vector3())), axis }]),
      isShownBy({ normal, at }) {
        const [low, high] = rangeAlong(normal);
        return isSquareTo(normal, axis) && at > low + 0.005 * size && at < high - 0.005 * size;
      },
    };
  };
  const worthOf = ({ grooves, near, far, isThrough, taperedFrom }: Hole): number => {
    const counterbores = [...near, ...far].filter(({ type }) => type === 'counterbore').length;
    if (grooves.length > 0 || counterbores > 1) return WORTH.grooved;
    if (counterbores > 0 || taperedFrom) return WORTH.recessed;
    return isThrough && near.length + far.length === 0 ? WORTH.through : WORTH.blind;
  };
  const weightOf = weigher(subject);
  const hidden = levels.filter(
    (level) =>
      !level.isOutermost &&
      weightOf(level.area) > 0 &&
      outside.every((view) => levelSeen(level, view, subject).length === 0),
  );
  return [
    ...(turned && isHollow(subject.features) ? [along(WORTH.bore, [{ entry: turned.origin, axis: turned.axis }])] : []),
    ...holeSets.map(({ holes }) => ({ ...along(worthOf(holes[0]), holes), isNoted: holes[0].grooves.length === 0 })),
    ...hidden.map(({ axis, points }) => across(WORTH.hiddenFace, frame[axis], points)),
    ...pockets
      .filter(({ isThrough }) => !isThrough)
      .map(({ centre, axis, along: long, length, width, shape }) => {
        const [half, side] = [
          long.clone().setLength(length / 2),
          axis
            .clone()
            .cross(long)
            .setLength((shape === 'ring' ? length : width) / 2),
        ];
        return across(
          WORTH.pocket,
          axis,
          [half, side].flatMap((one) => [centre.clone().add(one), centre.clone().sub(one)]),
        );
      }),
    ...slots
      .filter(({ isThrough }) => !isThrough)
      .map(({ ends, axis }) =>
        along(
          WORTH.blind,
          ends.map((entry) => ({ entry, axis })),
        ),
      ),
  ];
}

/** As `x=10` where the plane is square to an axis of the model. */
export function sectionSpec({ normal, at }: Cut, { sight }: Subject, numbers: Numbers): DrawingViewSpec['section'] {
  const fine = { ...numbers, decimals: numbers.decimals + 2 };
  const point = savedPoint(sight.middle.clone().addScaledVector(normal, at - sight.middle.dot(normal)), fine);
  const index = normal.toArray().findIndex((part) => Math.abs(part) > 1 - 1e-12);
  if (index < 0) return { at: point, normal: savedDirection(normal) };
  return {
    axis: (['x', 'y', 'z'] as const)[index],
    at: point[index],
    removes: normal.getComponent(index) > 0 ? 'greater' : 'lesser',
  };
}

export const isEdgeOnIn = ({ normal }: Cut, { basis }: SheetView): boolean => !isAlong(normal, basis.back);
