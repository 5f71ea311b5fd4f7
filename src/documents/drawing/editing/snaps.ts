import { Vector3 } from 'three';
import type { Circle } from '../../../cad/features/types.js';
import { grouped } from '../../../mesh/grouped.js';
import { distance, minus, moved } from '../../../page/plane.js';
import type { Point } from '../../../page/types.js';
import { edgesOf } from '../author/snap.js';
import { bestOf, isSquareTo, offsetBy } from '../directions.js';
import { rimOf } from '../projection.js';
import type { Block } from '../sheet/block.js';
import { OnInk } from '../sheet/on-ink.js';
import type { Subject } from '../subject.js';
import { arcsSeen } from '../wording/edges.js';
import type { Snap } from './types.js';

/** In millimetres of paper: what is shorter cannot be pointed at, and a line is tested for ink at this step. */
const LEAST_MM = 0.5;
const STEP_MM = 1;
const SAMPLES = { line: { least: 4, most: 60 }, circle: 48 };
/** Outlines are sought between each two circles on an axis, for at most this many. */
const MOST_COAXIAL = 64;

const keyOf = (...numbers: number[]): string => numbers.map((mm) => Math.round(20 * mm)).join();

/** The corners, centres, edges and circles that a view draws. Of those in one place, it keeps the nearest to the viewer. */
export function snapsOf({ view, projection, picture, mmPerUnit }: Block, { parts, features }: Subject): Snap[] {
  const {
    basis: { back },
    cutAt = Infinity,
  } = view;
  const { project } = projection;
  const ink = new OnInk(picture);
  const all = parts.map(edgesOf);
  const isLeft = (point: Vector3): boolean => point.dot(back) < cutAt + features.tolerance;
  const nearestOf = <T>(items: T[], pointOf: (item: T) => Vector3, placeOf: (item: T) => string): T[] => {
    const nearestFirst = items.toSorted((a, b) => pointOf(b).dot(back) - pointOf(a).dot(back));
    return [...grouped(nearestFirst, placeOf).values()].map(([first]) => first);
  };
  const runsBetween = (start: Vector3, end: Vector3): Point[][] => {
    const [from, to] = [project(start), project(end)];
    if (distance(from, to) < LEAST_MM) return [];
    const count = Math.min(SAMPLES.line.most, Math.max(SAMPLES.line.least, Math.ceil(distance(from, to) / STEP_MM)));
    const samples = Array.from({ length: count + 1 }, (_, at) => moved(from, minus(to, from), at / count));
    return ink.runsOf(samples).map((run) => [run[0], run[run.length - 1]]);
  };
  const edgeOf = (start: Vector3, end: Vector3, keys: Partial<Snap> = {}): Snap[] => {
    const runs = runsBetween(start, end);
    const middle = start.clone().lerp(end, 0.5).toArray();
    if (runs.length === 0) return [];
    const at = moved(runs[0][0], minus(runs[0][1], runs[0][0]), 0.5);
    return [{ kind: 'edge', at, runs, point: middle, on: middle, ends: [start.toArray(), end.toArray()], ...keys }];
  };

  const lines = nearestOf(
    all.flatMap(({ lines }) => lines).filter(({ start, end }) => isLeft(start) || isLeft(end)),
    (line) => line.getCenter(new Vector3()),
    ({ start, end }) =>
      [start, end]
        .map((point) => keyOf(...project(point)))
        .sort()
        .join(),
  ).flatMap(({ start, end }) => edgeOf(start, end));

  // A round face seen from the side has outlines that are no edges of the model.
  const circles = all.flatMap(({ circles }) => circles);
  const rimsOf = ({ centre, axis, radius }: Circle): Vector3[] => {
    const spoke = axis.clone().cross(back).normalize();
    return [-radius, radius].map((reach) => offsetBy(centre, spoke, reach));
  };
  const edgeOn = circles.filter(({ axis }) => isSquareTo(axis, back));
  const outlined = new Set<Circle>();
  const outlines = [...grouped(edgeOn, (circle) => axisKeyOf(circle, mmPerUnit)).values()].flatMap((coaxial) =>
    coaxial.slice(0, MOST_COAXIAL).flatMap((first, at, some) =>
      some.slice(at + 1).flatMap((other) => {
        if (Math.abs(first.centre.dot(first.axis) - other.centre.dot(first.axis)) < features.tolerance) return [];
        const ends = rimsOf({ ...other, axis: first.axis });
        return rimsOf(first).flatMap((start, side) => {
          const isWhole = isOnArc(first, start) && isOnArc(other, ends[side]) && isLeft(start);
          if (
            !isWhole ||
            ![0.1, 0.3, 0.5, 0.7, 0.9].every((share) => ink.holds(project(start.clone().lerp(ends[side], share))))
          )
            return [];
          outlined.add(first).add(other);
          return edgeOf(start, ends[side], { point: start.toArray(), about: first.centre.toArray() });
        });
      }),
    ),
  );
  const rims = [...outlined].filter((circle) => rimsOf(circle).every((rim) => isOnArc(circle, rim)));
  const shoulders = rims.flatMap((circle) => {
    const [start, end] = rimsOf(circle);
    return edgeOf(start, end, { on: start.toArray(), about: circle.centre.toArray() });
  });

  const blends = features.rounds
    .flatMap((round) => arcsSeen(round, back))
    .map(
      (arc): Circle => ({ centre: new Vector3(...arc.centre), axis: back, radius: arc.radius, points: [rimOf(arc)] }),
    );
  const rounds = [...circles.filter(({ axis }) => !isSquareTo(axis, back)), ...blends].flatMap((circle): Snap[] => {
    const { centre, axis, radius, points } = circle;
    const drawn = points.filter((point) => isLeft(point) && ink.holds(project(point)));
    const mean = drawn.reduce((sum, point) => sum.addScaledVector(point, 1 / drawn.length), new Vector3());
    const on = bestOf(drawn, (point) => -point.distanceTo(mean));
    if (!on || 2 * radius * mmPerUnit < LEAST_MM) return [];
    const round = { centre: centre.toArray(), axis: axis.toArray(), radius, on: on.toArray() };
    const turns = Array.from({ length: SAMPLES.circle + 1 }, (_, at) => Math.PI * ((2 * at) / SAMPLES.circle - 1));
    const samples = turns.map((turnRad) => project(rimOf(round, turnRad)));
    const runs = ink.runsOf(samples);
    const keys = { point: round.centre, on: round.on, about: round.centre };
    return runs.some((run) => run.includes(samples[SAMPLES.circle / 2]))
      ? [{ kind: 'circle', at: project(on), runs, ...keys }]
      : [];
  });

  const pointIn = ({ point }: Snap): Vector3 => new Vector3(...point);
  const radiusOf = (snap: Snap): number =>
    pointIn(snap).distanceTo(new Vector3(...(snap.on ?? snap.point))) * mmPerUnit;
  const distinct = nearestOf(rounds, pointIn, (snap) => keyOf(...project(pointIn(snap)), radiusOf(snap)));
  const corners = [
    ...all.flatMap(({ corners }) => corners),
    ...[...outlined].flatMap((circle) => rimsOf(circle).filter((rim) => isOnArc(circle, rim))),
  ]
    .filter((point) => isLeft(point) && ink.holds(project(point)))
    .map((point): Snap => ({ kind: 'corner', at: project(point), runs: [], point: point.toArray() }));
  const centres = [...distinct.toSorted((a, b) => radiusOf(a) - radiusOf(b)), ...shoulders].map(
    (snap): Snap => ({ ...snap, kind: 'centre', at: project(pointIn(snap)), runs: [], ends: undefined }),
  );
  const places = (snap: Snap): string => keyOf(...snap.at);
  return [
    ...[...grouped(centres, places).values()].map(([smallest]) => smallest),
    ...nearestOf(corners, pointIn, places),
    ...distinct,
    ...outlines,
    ...lines,
    ...shoulders,
  ].filter(({ at }) => !view.spec.detail || distance(at, [0, 0]) <= view.spec.detail.radius * mmPerUnit);
}

/** An arc has a vertex near each of its points. */
const isOnArc = ({ points, radius }: Circle, point: Vector3): boolean =>
  points.some((vertex) => vertex.distanceTo(point) < radius / 3);

/** The same for circles on one axis. */
function axisKeyOf({ centre, axis }: Circle, mmPerUnit: number): string {
  const { x, y, z } = axis;
  const foot = centre.clone().projectOnPlane(axis).multiplyScalar(mmPerUnit);
  return keyOf(...foot.toArray(), ...[x * x, y * y, x * y, y * z, z * x].map((part) => 5 * part));
}
