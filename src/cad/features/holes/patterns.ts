import { Vector3 } from 'three';
import {
  across,
  bestOf,
  clustered,
  isParallel,
  type Line,
  pointAt,
  radiusOf,
  stationOf,
  sumOf,
} from '../solid/lines.js';
import { degreesOf, protractorOf, TURN } from '../solid/sweep.js';
import { SAME_PITCH_RAD } from '../thresholds.js';
import type { Frame, Hole, Pattern } from '../types.js';

type Circle = Extract<Pattern, { diameter: number }>;
type Basis = [Vector3, Vector3];

/** Among more equal holes than this, which is a perforated sheet, no bolt circle is looked for off the turned axis. */
const MOST_SEARCHED = 400;

/** Of equal, parallel holes. The more holes a rule explains, and the fewer numbers it takes, the sooner it is tried. */
export function patternsOf(holes: Hole[], frame: Frame, tolerance: number, turned?: Line): Pattern[] {
  const axis = holes[0].axis.clone().negate();
  const basis = across(axis, frame);
  const isTurned = turned && isParallel(turned.axis, axis);
  const patterns: Pattern[] = [];
  let left = holes;
  const take = (found: Pattern[]): void => {
    const taken = new Set(found.flatMap((pattern) => pattern.holes));
    patterns.push(...found);
    left = left.filter((hole) => !taken.has(hole));
  };
  const isAll = (pattern: Pattern): boolean => pattern.holes.length === left.length;
  const latticesOf = (own: Basis): Pattern[] => [
    ...gridsOf(left, own, tolerance),
    ...own.flatMap((along) => rowsOf(left, along, tolerance)),
  ];

  if (left.length > 4) take(latticesOf(basis).filter(isAll).slice(0, 1));
  if (left.length > 4) take(wholeCircleOf(left, axis, tolerance));
  if (isTurned) take(circlesAbout(left, { origin: turned.origin, axis }, basis, tolerance));
  if (left.length <= MOST_SEARCHED) take(freeCirclesOf(left, axis, basis, tolerance));
  take(gridsOf(left, basis, tolerance));
  for (const along of basis) take(rowsOf(left, along, tolerance));
  if (left.length > 2) {
    const [nearest] = nearestTo(left[0], left, axis);
    const slanted = nearest.offset.normalize();
    take(
      latticesOf([slanted, axis.clone().cross(slanted)])
        .filter(isAll)
        .slice(0, 1),
    );
  }
  return patterns;
}

/** The holes in order about a line, starting after the widest gap between them. */
export function ringOf(holes: Hole[], line: Line): Circle {
  const { angleOf } = protractorOf(line);
  const sorted = holes.toSorted((a, b) => angleOf(a.entry) - angleOf(b.entry));
  const gaps = sorted.map(
    (hole, at) => (angleOf(hole.entry) - angleOf((sorted.at(at - 1) as Hole).entry) + TURN) % TURN,
  );
  const first = gaps.findIndex((gap) => gap > Math.max(...gaps) - SAME_PITCH_RAD);
  const pitches = gaps.filter((_, at) => at !== first);
  const pitch = sumOf(pitches, (own) => own) / pitches.length;
  return {
    type: 'circle',
    holes: [...sorted.slice(first), ...sorted.slice(0, first)],
    centre: pointAt(line, stationOf(line, sorted[first].entry)),
    axis: line.axis.clone(),
    diameter: (2 * sumOf(holes, ({ entry }) => radiusOf(line, entry))) / holes.length,
    ...(pitches.every((own) => Math.abs(own - pitch) < SAME_PITCH_RAD) && { pitchDeg: degreesOf(pitch) }),
  };
}

const goesRound = ({ pitchDeg = 0, holes }: Circle): boolean => Math.abs(pitchDeg * holes.length - 360) < 0.5;

function circlesAbout(holes: Hole[], line: Line, basis: Basis, tolerance: number): Circle[] {
  return clustered(holes, ({ entry }) => radiusOf(line, entry), tolerance)
    .filter((ring) => ring.length > (holes.length > 2 ? 2 : 1) && radiusOf(line, ring[0].entry) > tolerance)
    .map((ring) => ringOf(ring, line))
    .filter((ring) => goesRound(ring) || (ring.holes.length > 2 && !isOneGrid(ring.holes, basis, tolerance)));
}

const isOneGrid = (holes: Hole[], basis: Basis, tolerance: number): boolean =>
  gridsOf(holes, basis, tolerance)[0]?.holes.length === holes.length;

/** The others, nearest first, as they are seen along the axis. */
function nearestTo(hole: Hole, holes: Hole[], axis: Vector3): { offset: Vector3; distance: number }[] {
  return holes
    .filter((other) => other !== hole)
    .map(({ entry }) => entry.clone().sub(hole.entry).projectOnPlane(axis))
    .map((offset) => ({ offset, distance: offset.length() }))
    .sort((a, b) => a.distance - b.distance);
}

/** Five holes or more are not all on one circle by chance, however they are spaced. */
function wholeCircleOf(holes: Hole[], axis: Vector3, tolerance: number): Circle[] {
  const offsets = nearestTo(holes[0], holes, axis).map(({ offset }) => offset);
  const a = offsets[offsets.length - 1];
  const b = bestOf(offsets, (own) => own.clone().cross(a).length()) as Vector3;
  const normal = a.clone().cross(b);
  const spoke = b
    .clone()
    .multiplyScalar(a.lengthSq())
    .addScaledVector(a, -b.lengthSq())
    .cross(normal)
    .divideScalar(2 * normal.lengthSq());
  const line = { origin: spoke.clone().add(holes[0].entry), axis };
  // A row is on any circle that is large enough.
  const isOn = ({ entry }: Hole): boolean => Math.abs(radiusOf(line, entry) - spoke.length()) < 2 * tolerance;
  return spoke.length() < 2 * a.length() && holes.every(isOn) ? [ringOf(holes, line)] : [];
}

/** A hole of a bolt circle has its two nearest equally far off, and the three give the circle. */
function freeCirclesOf(holes: Hole[], axis: Vector3, basis: Basis, tolerance: number): Circle[] {
  const circles: Circle[] = [];
  const left = new Set(holes);
  for (const hole of holes.length > 2 ? left : []) {
    const [a, b, c] = nearestTo(hole, holes, axis);
    const normal = a.offset.clone().cross(b.offset);
    const isBetween = b.distance - a.distance < tolerance && !(c && c.distance - a.distance < tolerance);
    if (!isBetween || normal.length() < 2 * tolerance * a.distance) continue;
    // The circumcentre lies on the bisector, at a² / (2 h) from the apex of a triangle of height h.
    const height = a.offset.clone().lerp(b.offset, 0.5);
    const radius = a.distance ** 2 / (2 * height.length());
    const line = { origin: height.setLength(radius).add(hole.entry), axis };
    const on = [...left].filter(({ entry }) => Math.abs(radiusOf(line, entry) - radius) < 4 * tolerance);
    if (on.length < 3) continue;
    const ring = ringOf(on, line);
    // Any three holes in a V are on some arc, and a square that is square to the part is a grid.
    if (!(goesRound(ring) || (ring.pitchDeg && on.length > 4)) || isOneGrid(on, basis, tolerance)) continue;
    circles.push(goesRound(ring) ? ringOf(on, { origin: centroidOf(on), axis }) : ring);
    for (const own of on) left.delete(own);
  }
  return circles;
}

const centroidOf = (holes: Hole[]): Vector3 =>
  holes.reduce((sum, { entry }) => sum.add(entry), new Vector3()).divideScalar(holes.length);

function pitchOf(places: number[], tolerance: number): number | undefined {
  const pitch = (places[places.length - 1] - places[0]) / (places.length - 1);
  const isEven = pitch > tolerance && places.every((place, at) => Math.abs(place - places[0] - at * pitch) < tolerance);
  return isEven ? pitch : undefined;
}

/** The holes on each line that runs along a direction, in order. */
function linesOf(holes: Hole[], along: Vector3, side: Vector3, tolerance: number): Hole[][] {
  return clustered(holes, ({ entry }) => entry.dot(side), tolerance).map((line) =>
    line.sort((a, b) => a.entry.dot(along) - b.entry.dot(along)),
  );
}

function gridsOf(holes: Hole[], [u, v]: Basis, tolerance: number): Pattern[] {
  const placesOf = (line: Hole[]): number[] => line.map(({ entry }) => entry.dot(u));
  const isLike = (a: Hole[], b: Hole[]): boolean =>
    a.length === b.length && a.every(({ entry }, at) => Math.abs(entry.dot(u) - b[at].entry.dot(u)) < tolerance);
  return clustered(linesOf(holes, u, v, tolerance), () => 0, 0, isLike).flatMap((lines): Pattern[] => {
    const along = pitchOf(placesOf(lines[0]), tolerance);
    const apart = pitchOf(
      lines.map(([{ entry }]) => entry.dot(v)),
      tolerance,
    );
    if (!along || !apart) return [];
    const counts: [number, number] = [lines[0].length, lines.length];
    return [{ type: 'grid', holes: lines.flat(), directions: [u, v], pitches: [along, apart], counts }];
  });
}

function rowsOf(holes: Hole[], direction: Vector3, tolerance: number): Pattern[] {
  if (holes.length < 3) return [];
  const rows: Pattern[] = [];
  for (const line of linesOf(holes, direction, holes[0].axis.clone().cross(direction), tolerance)) {
    const places = line.map(({ entry }) => entry.dot(direction));
    for (let start = 0, end = 2; end < line.length; end = start + 2) {
      const step = places[start + 1] - places[start];
      while (end < line.length && Math.abs(places[end] - places[end - 1] - step) < tolerance) end++;
      const pitch = end - start > 2 ? pitchOf(places.slice(start, end), tolerance) : undefined;
      if (pitch) rows.push({ type: 'row', holes: line.slice(start, end), direction, pitch });
      start = pitch ? end : start + 1;
    }
  }
  return rows;
}
