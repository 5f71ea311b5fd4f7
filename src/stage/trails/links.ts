import { Vector3 } from 'three';

/** A straight stretch of a trail in the world, on its way from one body to another. */
export interface Segment {
  from: Vector3;
  to: Vector3;
  body: number;
  other: number;
  /** Set for each leg of a dog-leg. */
  isBent?: boolean;
}

/** A point of a seated body that a trail runs through. */
export interface Stop {
  body: number;
  point: Vector3;
  /** How far from there, along the trail, it comes out of the body. */
  reach: number;
  /** How far to each side the part that goes in fills it. */
  filled?: number;
}

/** Directions within about two degrees of each other. */
const PARALLEL_COSINE = 0.9994;
/** Stops are in line when they stand aside by less than this share of their distance. */
const IN_LINE = 0.02;
/** A dog-leg that must double back runs on past each part by this share of its sidestep. */
const OVERRUN = 0.12;

export const isParallel = (a: Vector3, b: Vector3): boolean => Math.abs(a.dot(b)) > PARALLEL_COSINE;

/**
 * Joins stops that lie on one line when they are seated. `direction` points from the last toward the first. Those that
 * have moved along it are joined straight, and those that have moved aside by a dog-leg.
 */
export function linksOf(
  stops: readonly Stop[],
  direction: Vector3,
  offsets: readonly (Vector3 | undefined)[],
): Segment[] {
  const moves = stops.map(({ body }) => offsets[body] ?? new Vector3());
  if (moves.every((move) => move.equals(moves[0]))) return [];
  const runs: Stop[][] = [];
  for (const [at, stop] of stops.entries()) {
    const moved = { ...stop, point: stop.point.clone().add(moves[at]) };
    const run = runs.find(([{ point }]) => {
      const apart = moved.point.clone().sub(point);
      return apart.clone().projectOnPlane(direction).length() <= IN_LINE * (apart.length() + stop.reach);
    });
    if (run) run.push(moved);
    else runs.push([moved]);
  }
  for (const run of runs) run.sort((a, b) => b.point.dot(direction) - a.point.dot(direction));
  return runs.flatMap((run, at) => [
    ...run.slice(1).map(({ point, body }, k) => ({ from: run[k].point, to: point, body: run[k].body, other: body })),
    ...(at + 1 < runs.length ? dogLeg(run[run.length - 1], runs[at + 1][0], direction) : []),
  ]);
}

/** It leaves `start` and enters `end` against `direction`, as the straight trail would. */
function dogLeg(start: Stop, end: Stop, direction: Vector3): Segment[] {
  const aside = end.point.clone().sub(start.point).projectOnPlane(direction);
  const free = start.point.clone().sub(end.point).dot(direction) - start.reach - end.reach;
  const overrun = free > 0 ? free / 2 : OVERRUN * aside.length();
  const out = start.point.clone().addScaledVector(direction, -start.reach - overrun);
  const into = end.point.clone().addScaledVector(direction, end.reach + overrun);
  const back = free > 0 ? [] : [out.clone().addScaledVector(aside, 0.5), into.clone().addScaledVector(aside, -0.5)];
  return bentThrough([start.point, out, ...back, into, end.point], start.body, end.body);
}

export function bentThrough(points: readonly Vector3[], body: number, other: number): Segment[] {
  return points.slice(1).map((to, leg) => ({ from: points[leg], to, body, other, isBent: true }));
}
