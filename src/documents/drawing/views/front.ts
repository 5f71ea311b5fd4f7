import type { Vector3 } from 'three';
import type { DrawingViewSpec } from '../../../spec/drawing.js';
import { VIEW_NAMES } from '../../../spec/views.js';
import { basisLookingFrom, upVector, type ViewBasis, viewBasis } from '../../../stage/camera/views.js';
import { isHollow } from '../bores.js';
import { pitchCirclesOf } from '../dimensions/holes.js';
import type { Want } from '../dimensions/plan.js';
import { bestOf, isAlong, isSquareTo, offsetBy, sumOf } from '../directions.js';
import { isOrganic, type Subject } from '../subject.js';
import { type SheetView, savedDirection, viewOf } from './view.js';

/** A part that is this much taller than wide is laid on its side, to suit the paper. */
const MOST_UPRIGHT = 1.35;
/** How much more the model's own front is worth, any view of it standing, and its top or right than their opposites. */
const BONUS = { front: 1.08, standing: 1.04, usual: 1.02 };

/** The view that shows the most: the largest silhouette, with the most features seen true. */
export function chooseFront(wants: readonly Want[], subject: Subject): SheetView {
  const { features, sight, isAssembly } = subject;
  const { frame, turned, holeSets } = features;
  const upright = upVector(subject.up);
  const usual = viewBasis('front', subject.up);
  const staysUpright = isAssembly || isOrganic(features);
  const directions = frame.flatMap((axis) => [axis.clone(), axis.clone().negate()]);
  const lengthAlong = (direction: Vector3): number =>
    features.farthest(direction).dot(direction) - features.farthest(direction.clone().negate()).dot(direction);

  let backs = directions;
  if (turned) {
    const hasBoltCircle = holeSets.some((set) => pitchCirclesOf(set).some(({ axis }) => isAlong(axis, turned.axis)));
    const isDisc = turned.outside.some(({ diameters }) => diameters[0] > turned.length);
    // A section along the axis needs an end view for its cutting line.
    const isEndOn = isHollow(subject.features) || (isDisc && hasBoltCircle);
    backs = directions.filter((back) => isAlong(back, turned.axis) === isEndOn);
  }
  const candidates = backs.map((back) => {
    const ups = directions.filter((up) => isSquareTo(up, back));
    const natural = isAlong(back, upright) ? usual.back.clone().multiplyScalar(-back.dot(upright)) : upright;
    const scoreOf = (up: Vector3): number => {
      const right = up.clone().cross(back);
      if (turned && !isAlong(back, turned.axis))
        return 2 * Math.abs(right.dot(turned.axis)) + Number(heavyEnd(subject).dot(right) < 0);
      const isTall = lengthAlong(up) > MOST_UPRIGHT * lengthAlong(right);
      return up.dot(natural) + 0.1 * up.dot(usual.right) - (isTall && !staysUpright ? 3 : 0);
    };
    const up = bestOf(ups, scoreOf) as Vector3;
    return viewOf(
      specOf(basisLookingFrom(back, turned && isAlong(back, turned.axis) ? rolledToHole(up, subject) : up), subject),
      [],
      subject,
    );
  });

  const total = sumOf(wants, ({ weight }) => weight) || 1;
  return bestOf(candidates, (view) => {
    const { back } = view.basis;
    const told = sumOf(wants, (want) => want.weight * want.fitness(view)) / total;
    const bonus =
      (back.dot(usual.back) > 0.99 ? BONUS.front : back.dot(usual.up) + back.dot(usual.right) > 0.5 ? BONUS.usual : 1) *
      (isSquareTo(back, upright) ? BONUS.standing : 1);
    const stance = staysUpright && !isSquareTo(back, upright) ? 0.6 : 1;
    // A profile fills little of its box, and tells much.
    const { area, columns, rows, cell } = sight.of(view).map;
    return (area * columns * rows * cell ** 2) ** 0.25 * (0.5 + told) * (staysUpright ? bonus ** 3 : bonus) * stance;
  }) as SheetView;
}

/** The direction of the end that a lathe would hold, which is drawn on the left. */
function heavyEnd({ features: { turned, frame, farthest } }: Subject): Vector3 {
  const { origin, axis, length } = turned as NonNullable<typeof turned>;
  const side = frame.find((one) => isSquareTo(one, axis)) ?? frame[0];
  // The two ends of its widest stretch.
  const [start, end] = [-1e-3, 1e-3].map((lean) =>
    farthest(offsetBy(side, axis, lean).normalize())
      .clone()
      .sub(origin)
      .dot(axis),
  );
  return axis.clone().multiplyScalar(start + end > length ? 1 : -1);
}

/** A part that is round but for one ring of holes is rolled until a hole is at the top, where a section will cut it. */
function rolledToHole(up: Vector3, { features }: Subject): Vector3 {
  const { turned, holeSets, slots, pockets, bosses, slants, levels } = features;
  const sets = holeSets.filter(({ holes }) => !holes[0].isBore);
  const [ring] = sets.length === 1 ? pitchCirclesOf(sets[0]) : [];
  const others = [
    slots,
    pockets,
    bosses,
    slants,
    turned?.flats ?? [],
    levels.filter(({ axis }) => isAlong(features.frame[axis], up) || !isAlong(features.frame[axis], ring?.axis ?? up)),
  ];
  if (!ring || ring.holes.length < sets[0].holes.length || others.some(({ length }) => length > 0)) return up;
  const spokes = ring.holes.map(({ entry }) => entry.clone().sub(ring.centre).projectOnPlane(ring.axis).normalize());
  const spoke = bestOf(spokes, (one) => one.dot(up)) as Vector3;
  return isAlong(spoke, up) ? up : spoke;
}

/** By a standard view's name where it has one. */
function specOf({ back, up }: ViewBasis, subject: Subject): DrawingViewSpec {
  const agree = (a: Vector3, b: Vector3): boolean => a.dot(b) > 1 - 1e-12;
  const named = VIEW_NAMES.find((name) => agree(viewBasis(name, subject.up).back, back));
  const isUsual = named && agree(viewBasis(named, subject.up).up, up);
  return { name: 'front', view: named ?? savedDirection(back), ...(!isUsual && { up: savedDirection(up) }) };
}
