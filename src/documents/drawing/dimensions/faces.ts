import { Box3, Vector3 } from 'three';
import type { Level } from '../../../cad/features/types.js';
import { keyedBoreOf } from '../bores.js';
import { offsetBy } from '../directions.js';
import type { Subject } from '../subject.js';
import type { SheetView } from '../views/view.js';
import { type Plan, type Station, showsTrue, type Want } from './plan.js';

/** A part with no more flat faces than this has them all located, however small. */
const FEW_FACES = 24;
/** Else those below this share of its longest times its shortest side are lettering, or the like. */
const TINY = 0.002;
/** A share of the part's size. */
const TICK = 0.015;
/** Points of an outline that are looked at. */
const SAMPLES = 64;

/** In the axes of the frame. */
export const boxOf = (points: Vector3[], { features: { frame } }: Subject): Box3 =>
  new Box3().setFromPoints(points.map((point) => new Vector3(...frame.map((axis) => point.dot(axis)))));

/** From 0 for a face that does not matter, to 3. */
export function weigher({ features, size }: Subject): (area: number) => number {
  const { levels, slants, sheet, extents } = features;
  const side = size * (sheet?.thickness ?? Math.min(...extents.map(([least, most]) => most - least)));
  const isFew = levels.length + slants.length <= FEW_FACES;
  return (area) => (!isFew && area < TINY * side ? 0 : (isFew ? 2 : 0.6) + Math.min(1, Math.sqrt(area / side)));
}

/** The points of a level that a view shows, if it shows a stretch of it edge on. */
export function levelSeen(
  { axis, points }: Level,
  view: SheetView,
  { features, sight, size }: Subject,
): { points: Vector3[]; length: number } {
  const normal = features.frame[axis];
  if (!showsTrue(view, normal)) return { points: [], length: 0 };
  const stride = Math.ceil(points.length / SAMPLES);
  const seen = sight.of(view);
  const shown = points.filter((point, at) => at % stride === 0 && seen.shows(point));
  const along = normal.clone().cross(view.basis.back);
  const places = shown.map((point) => point.dot(along));
  const length = Math.max(...places) - Math.min(...places);
  return length > 1e-3 * size ? { points: shown, length } : { points: [], length: 0 };
}

/** The faces square to the frame that no note locates. */
export function faceWants(subject: Subject): Want[] {
  const { features, sight, size } = subject;
  const weightOf = weigher(subject);
  const given: { level: Level; station: Station; box: Box3 }[] = [];
  const near = 10 * features.tolerance;

  /** Two faces with one outline are the sides of a notch or a tab, and those of a sheet are its thickness apart. */
  const linkOpposite = (own: (typeof given)[0], plan: Plan): void => {
    for (const other of given) {
      if (other.level.axis !== own.level.axis || other.level.facing === own.level.facing) continue;
      const gap = (own.level.at - other.level.at) * own.level.facing;
      const isTwin = [own.box.min.clone().sub(other.box.min), own.box.max.clone().sub(other.box.max)].every(
        (apart) => apart.setComponent(own.level.axis, 0).length() < near,
      );
      const link = { from: other.station, to: own.station };
      if (Math.abs(gap - (features.sheet?.thickness ?? Infinity)) < near) plan.links.push({ ...link, kind: 'known' });
      else if (
        isTwin &&
        other.station.view === own.station.view &&
        Math.abs(gap) < size / 2 &&
        !other.level.isOutermost &&
        !own.level.isOutermost
      ) {
        plan.links.push({ ...link, kind: 'optional' });
      }
    }
    given.push(own);
  };

  return (subject.isAssembly ? [] : features.levels).map((level): Want => {
    const weight = level.isOutermost ? 0 : weightOf(level.area);
    return {
      kind: 'flat faces',
      weight,
      fitness(view) {
        if (level.isOutermost) return Number(showsTrue(view, features.frame[level.axis]));
        const { points, length } = weight > 0 ? levelSeen(level, view, subject) : { points: [], length: 0 };
        if (length === 0) return 0;
        // A step is best read where it is part of the outline, and else where much of it is seen.
        const normal = features.frame[level.axis].clone().multiplyScalar(level.facing);
        const middle = points.reduce((sum, point) => sum.addScaledVector(point, 1 / points.length), new Vector3());
        const isOutline = [middle, points[0].clone().lerp(middle, 0.2)].some((point) =>
          sight.of(view).isBareBeside(point, normal),
        );
        // On the edge of a sheet, a face is a mere tick.
        const isTick = length < 1.5 * (features.sheet?.thickness ?? 0) && length < TICK * size;
        return (
          (isTick ? 0.6 : isOutline ? 0.98 : 0.75) + (0.01 * length) / size + (view.cutAt === undefined ? 0.005 : 0)
        );
      },
      give(view, plan) {
        const { points } = level.isOutermost ? level : levelSeen(level, view, subject);
        const station = plan.station(view, level.axis, points, weight);
        linkOpposite({ level, station, box: boxOf(level.points, subject) }, plan);
        linkKeyway(level, station, plan);
      },
    };
  });
}

/** A keyway's floor is measured from the far side of its bore, as a calliper takes it. */
function linkKeyway({ axis, facing }: Level, floor: Station, plan: Plan): void {
  const { features } = plan.subject;
  const [{ turned, frame }, bore] = [features, keyedBoreOf(features)];
  if (!turned || !bore?.gap || facing * bore.gap.dot(frame[axis]) > -0.999) return;
  const { view, weight, points } = floor;
  const centre = offsetBy(turned.origin, turned.axis, points[0].clone().sub(turned.origin).dot(turned.axis));
  if (points[0].clone().sub(centre).dot(bore.gap) < 0) return;
  const [middle, farSide] = [0, bore.diameters[0] / 2].map((reach) =>
    plan.station(view, axis, [offsetBy(centre, frame[axis], facing * reach)], weight),
  );
  plan.links.push({ from: middle, to: farSide, kind: 'known' }, { from: farSide, to: floor, kind: 'size' });
}
