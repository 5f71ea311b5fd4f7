import { Vector3 } from 'three';
import type { Hole, HoleSet } from '../../../cad/features/types.js';
import { grouped } from '../../../mesh/grouped.js';
import { bestOf, isAlong, isSquareTo, offsetBy } from '../directions.js';
import type { Subject } from '../subject.js';
import type { SheetView } from '../views/view.js';
import {
  goesAllRound,
  holeNote,
  isPlacedByAngles,
  mouthOf,
  pitchCircleNote,
  type Ring,
  stepOf,
} from '../wording/holes.js';
import { angleOf } from '../wording/lengths.js';
import { ESSENTIAL, type Plan, type Station, type Want } from './plan.js';

/** How well a note serves, where it is not on the round mouth that the hole is drilled from. */
const FITNESS = { farSide: 0.87, aslant: 0.6, cut: 0.3, hidden: 0.05 };
/** Holes of a set that are looked at. */
const SAMPLES = 24;

export const widestOf = ({ diameter, taperedFrom = 0, near, far }: Hole): number =>
  Math.max(diameter, taperedFrom, ...[...near, ...far].map((recess) => recess.diameter));

export const liesInCut = ({ entry, axis, diameter }: Hole, { basis, cutAt }: SheetView): boolean =>
  cutAt !== undefined && isSquareTo(axis, basis.back) && Math.abs(entry.dot(basis.back) - cutAt) < diameter / 10;

export function isMouthSeen(hole: Hole, view: SheetView, { sight }: Subject): boolean {
  const { back } = view.basis;
  let mouth = mouthOf(hole, back);
  if (Math.abs(hole.axis.dot(back)) < 0.15 || (mouth === hole.entry && hole.axis.dot(back) > 0)) return false;
  // A plain hole is as round in a cut as at its mouth.
  const beyond = mouth.dot(back) - (view.cutAt ?? Infinity);
  if (
    beyond > 0 &&
    beyond < hole.depth &&
    hole.isThrough &&
    widestOf(hole) === hole.diameter &&
    isAlong(hole.axis, back)
  ) {
    mouth = offsetBy(mouth, back, -beyond);
  }
  const seen = sight.of(view);
  const spoke = (isAlong(hole.axis, back) ? view.basis.up.clone() : hole.axis.clone().cross(back)).setLength(
    hole.diameter / 2,
  );
  const rim = [0, 1, 2, 3].map((quarter) =>
    spoke
      .clone()
      .applyAxisAngle(hole.axis, (quarter * Math.PI) / 2)
      .add(mouth),
  );
  return [mouth, ...rim].filter((point) => seen.shows(point)).length >= 3;
}

/** The bolt circles that are given by their diameter. */
export const pitchCirclesOf = ({ patterns }: HoleSet): Ring[] =>
  patterns.filter(
    (pattern): pattern is Ring =>
      pattern.type === 'circle' && (stepOf(pattern) !== undefined || isPlacedByAngles(pattern)),
  );

export function holeWant(set: HoleSet, subject: Subject): Want {
  const stride = Math.ceil(set.holes.length / SAMPLES);
  const holes = set.holes.filter((_, at) => at % stride === 0);
  const isRadial = set.patterns.some(({ type }) => type === 'radial');
  const fitnessOf = (hole: Hole, view: SheetView): number => {
    const facing = -hole.axis.dot(view.basis.back);
    const isRound = isAlong(hole.axis, view.basis.back);
    if (!isMouthSeen(hole, view, subject)) {
      return liesInCut(hole, view)
        ? FITNESS.cut
        : view.cutAt === undefined
          ? FITNESS.hidden * (Math.abs(facing) + 0.01)
          : 0;
    }
    const [seen, unseen] = facing > 0 ? [hole.near, hole.far] : [hole.far, hole.near];
    return (isRound ? 1 : FITNESS.aslant * Math.abs(facing)) * (unseen.length > seen.length ? FITNESS.farSide : 1);
  };
  return {
    kind: 'holes',
    weight: ESSENTIAL,
    fitness(view) {
      const each = holes.map((hole) => fitnessOf(hole, view));
      const best = Math.max(...each);
      return (
        (isRadial ? best : (best + each.reduce((sum, one) => sum + one) / each.length) / 2) *
        (view.cutAt === undefined ? 1 : 0.95)
      );
    },
    give(view, plan) {
      plan.measures.push(holeNote(set, plan.wordingIn(view)));
      locateHoles(set, view, plan);
    },
  };
}

function locateHoles(set: HoleSet, view: SheetView, plan: Plan): void {
  const { features } = plan.subject;
  const { back } = view.basis;
  const loose = new Set(set.holes);
  for (const ring of pitchCirclesOf(set).filter(({ axis }) => isAlong(axis, back))) {
    for (const hole of ring.holes) loose.delete(hole);
    plan.measures.push(pitchCircleNote(ring, plan.wordingIn(view)));
    plan.locate(view, ring.centre, ESSENTIAL);
    clockRing(ring, view, plan);
  }
  for (const ring of set.patterns) {
    if (ring.type !== 'radial' || ring.pitchDeg === undefined) continue;
    const facing = bestOf(ring.holes, ({ axis }) => -axis.dot(back));
    for (const hole of ring.holes) if (hole !== facing) loose.delete(hole);
  }
  for (const axis of plan.axesIn(view)) {
    const direction = features.frame[axis];
    const mouths = [...loose].filter((hole) => !isAlong(hole.axis, direction)).map((hole) => mouthOf(hole, back));
    const stations = [
      ...grouped(mouths, (mouth) => Math.round(mouth.dot(direction) / (10 * features.tolerance) + 0.123)).values(),
    ]
      .map((points) => plan.station(view, axis, points, ESSENTIAL, true))
      .sort((a, b) => a.at - b.at);
    linkPitches(stations, plan);
  }
}

/** A pair is given its centre distance, and each run of equal steps its pitch. */
function linkPitches(stations: Station[], plan: Plan): void {
  const near = 5 * plan.subject.features.tolerance;
  if (stations.length === 2) plan.links.push({ from: stations[0], to: stations[1], kind: 'optional' });
  for (let first = 0; first + 2 < stations.length; ) {
    const pitch = stations[first + 1].at - stations[first].at;
    let last = first + 1;
    while (
      last + 1 < stations.length &&
      Math.abs(stations[last + 1].at - stations[first].at - (last + 1 - first) * pitch) < near
    )
      last++;
    if (last - first >= Math.min(3, stations.length - 1)) {
      plan.links.push({
        from: stations[first],
        to: stations[last],
        kind: 'pitch',
        between: stations.slice(first + 1, last),
      });
    }
    first = last;
  }
}

/** Gives the angle from a centre line of one hole of a ring, or of each if they are uneven. One on that line needs none. */
function clockRing(ring: Ring, view: SheetView, plan: Plan): void {
  const { right, up, back } = view.basis;
  const sides = [right, up, right.clone().negate(), up.clone().negate()];
  const spokeOf = ({ entry }: Hole): Vector3 => entry.clone().sub(ring.centre).projectOnPlane(back).normalize();
  const candidates =
    goesAllRound(ring) || !ring.pitchDeg ? ring.holes : [ring.holes[0], ring.holes[ring.holes.length - 1]];
  for (const holes of isPlacedByAngles(ring) ? ring.holes.map((hole) => [hole]) : [candidates]) {
    const pairs = holes.flatMap((hole) => sides.map((side) => ({ hole, side })));
    const { hole, side } = bestOf(pairs, (pair) => spokeOf(pair.hole).dot(pair.side)) ?? pairs[0];
    if (isAlong(side, spokeOf(hole))) continue;
    const mouth = mouthOf(hole, back);
    const centre = offsetBy(ring.centre, back, new Vector3().subVectors(mouth, ring.centre).dot(back));
    plan.measures.push(angleOf(centre, offsetBy(centre, side, ring.diameter / 2), mouth, plan.wordingIn(view)));
  }
}
