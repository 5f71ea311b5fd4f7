import type { Vector3 } from 'three';
import type { Path } from '../../../page/curves.js';
import { arcPath, circle, polyline } from '../../../page/paths.js';
import { distance, moved, towards } from '../../../page/plane.js';
import type { Point } from '../../../page/types.js';
import { isMouthSeen, liesInCut, pitchCirclesOf, widestOf } from '../dimensions/holes.js';
import { isAlong, isSquareTo, offsetBy } from '../directions.js';
import type { Projection } from '../projection.js';
import type { Subject } from '../subject.js';
import type { SheetView } from '../views/view.js';
import type { Wording } from '../wording/context.js';
import { facingEnd, hasOwnSides, topOf } from '../wording/cuts.js';
import { goesAllRound } from '../wording/holes.js';

/** In millimetres of paper: how far a centre line runs past its feature, and the longest that is not a chain. */
const OVERSHOOT_MM = 2;
const LONGEST_PLAIN_MM = 9;
const ARC_MARK_MM = 1.5;

/** Centre marks on circles, centre lines on holes and shafts that are seen from the side, and pitch circles. */
export function centresOf(
  view: SheetView,
  subject: Subject,
  wording: Wording,
  { project }: Projection,
  mmPerUnit: number,
): { plain: Path[]; chain: Path[] } {
  const { features, sight } = subject;
  const { back } = view.basis;
  const paths = { plain: [] as Path[], chain: [] as Path[] };
  if (view.isPictorial) return paths;
  const keyOf = (...points: Point[]): string =>
    points
      .flat()
      .map((value) => Math.round(value * 10))
      .join();
  const marks = new Map<string, { at: Point; radius: number }>();
  const mark = (centre: Vector3, radius: number): void => {
    const at = project(centre);
    marks.set(keyOf(at), { at, radius: Math.max(radius * mmPerUnit, marks.get(keyOf(at))?.radius ?? 0) });
  };
  const drawn = new Set<string>();
  const segment = (from: Point, to: Point): void => {
    if (drawn.has(keyOf(from, to)) || distance(from, to) < 0.1) return;
    drawn.add(keyOf(from, to)).add(keyOf(to, from));
    paths[distance(from, to) > LONGEST_PLAIN_MM ? 'chain' : 'plain'].push(polyline(...from, ...to));
  };
  const centreLine = (start: Vector3, end: Vector3): void => {
    const [from, to] = [project(start), project(end)];
    segment(moved(from, towards(from, to), -OVERSHOOT_MM), moved(to, towards(from, to), OVERSHOOT_MM));
  };
  const shows = (point: Vector3): boolean => sight.of(view).shows(point);
  const isDashed = view.spec.hiddenLines === 'dashed';

  const { turned } = features;
  if (turned && isAlong(turned.axis, back))
    mark(turned.origin, Math.max(...turned.outside.flatMap(({ diameters }) => diameters)) / 2);
  else if (turned && isSquareTo(turned.axis, back))
    centreLine(turned.origin, offsetBy(turned.origin, turned.axis, turned.length));

  for (const set of features.holeSets) {
    const seen = new Set(
      set.holes.filter(
        (hole) =>
          Math.abs(hole.axis.dot(back)) > 0.15 &&
          ((isDashed && isAlong(hole.axis, back)) || isMouthSeen(hole, view, subject)),
      ),
    );
    for (const ring of pitchCirclesOf(set)) {
      if (!isAlong(ring.axis, back) || !ring.holes.some((hole) => seen.has(hole))) continue;
      const centre = project(ring.centre);
      const radius = (ring.diameter / 2) * mmPerUnit;
      const spokes = ring.holes.map(({ entry }) => towards(centre, project(entry)));
      const reach = (widestOf(ring.holes[0]) / 2) * mmPerUnit + OVERSHOOT_MM;
      // Angles on the page run clockwise.
      const sign = -Math.sign(ring.axis.dot(back));
      const sweepRad = ((spokes.length - 1) * (ring.pitchDeg ?? 0) * Math.PI) / 180 + (2 * reach) / radius;
      const startRad = Math.atan2(spokes[0][1], spokes[0][0]) - (sign * reach) / radius;
      paths.chain.push(
        goesAllRound(ring) || !ring.pitchDeg
          ? circle(...centre, radius)
          : arcPath(...centre, radius, startRad, sign * sweepRad),
      );
      mark(ring.centre, ring.diameter / 2 + widestOf(ring.holes[0]) / 2);
      for (const spoke of spokes.filter(([x, y]) => Math.abs(x * y) > 1e-3)) {
        paths.plain.push(polyline(...moved(centre, spoke, radius - reach), ...moved(centre, spoke, radius + reach)));
      }
      for (const hole of ring.holes) seen.delete(hole);
    }
    for (const hole of seen) mark(hole.entry, (isAlong(hole.axis, back) ? widestOf(hole) : 0) / 2);
    for (const hole of set.holes) {
      const isDrawn = liesInCut(hole, view) || (isDashed && isSquareTo(hole.axis, back));
      if (isDrawn && !hole.isBore)
        centreLine(
          hole.entry,
          offsetBy(hole.entry, hole.axis, hole.depth + (hole.pointAngleDeg ? 0.3 * hole.diameter : 0)),
        );
    }
  }
  for (const boss of features.bosses.filter(
    (one) => shows(topOf(one)) || shows(offsetBy(topOf(one), back, one.diameter / 2)),
  )) {
    if (isAlong(boss.axis, back)) mark(boss.base, boss.diameter / 2);
    else if (isSquareTo(boss.axis, back)) centreLine(boss.base, topOf(boss));
  }
  for (const slot of features.slots.filter(
    (one) => isAlong(one.axis, back) && shows(facingEnd(one.ends[0], one, back)),
  )) {
    for (const end of slot.ends.slice(0, slot.isOpen ? 1 : 2)) mark(end, slot.width / 2);
    if (!slot.arc) segment(project(slot.ends[0]), project(slot.ends[1]));
  }
  for (const pocket of features.pockets.filter((one) => isAlong(one.axis, back) && !hasOwnSides(one, wording))) {
    if (shows(facingEnd(offsetBy(pocket.centre, pocket.along, 0.49 * pocket.length), pocket, back)))
      mark(pocket.centre, pocket.shape === 'rectangle' ? 0 : pocket.length / 2);
  }

  for (const { at, radius } of marks.values()) {
    const reach = Math.max(ARC_MARK_MM, radius + Math.min(OVERSHOOT_MM, radius));
    for (const [x, y] of [
      [1, 0],
      [0, 1],
    ]) {
      // Chains start from the centre, so that they cross on long dashes.
      if (reach > LONGEST_PLAIN_MM) for (const sign of [1, -1]) segment(at, moved(at, [x, y], sign * reach));
      else paths.plain.push(polyline(...moved(at, [x, y], -reach), ...moved(at, [x, y], reach)));
    }
  }
  return paths;
}
