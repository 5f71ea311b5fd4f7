import { Vector3 } from 'three';
import { PARALLEL_RAD } from '../thresholds.js';
import type { Range } from '../types.js';

/** An endless line. A point's station is how far along it that lies, and its radius how far off. */
export interface Line {
  origin: Vector3;
  axis: Vector3;
}

const scratch = new Vector3();

export const stationOf = ({ origin, axis }: Line, point: Vector3): number => point.dot(axis) - origin.dot(axis);

export const pointAt = ({ origin, axis }: Line, station: number): Vector3 =>
  origin.clone().addScaledVector(axis, station);

export const radiusOf = ({ origin, axis }: Line, point: Vector3): number =>
  scratch.subVectors(point, origin).cross(axis).length();

/** The shortest way from the line to the point. */
export const offsetFrom = (line: Line, point: Vector3): Vector3 =>
  point.clone().sub(pointAt(line, stationOf(line, point)));

/** Either way. */
export const isParallel = (a: Vector3, b: Vector3): boolean => scratch.crossVectors(a, b).length() < PARALLEL_RAD;

export const isSquare = (a: Vector3, b: Vector3): boolean => Math.abs(a.dot(b)) < PARALLEL_RAD;

/** Of a direction and its opposite, the one that is mostly positive. Ties go to z, then y. */
export function positive(direction: Vector3): Vector3 {
  const { x, y, z } = direction;
  const lead = [y, x].reduce((most, own) => (Math.abs(own) > Math.abs(most) + PARALLEL_RAD ? own : most), z);
  return direction.clone().multiplyScalar(Math.sign(lead));
}

const WORLD = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

/** Two directions that make a right-handed frame with `axis` third. The first is the nearest to one of `axes`. */
export function across(axis: Vector3, axes: Vector3[] = WORLD): [Vector3, Vector3] {
  const lean = (own: Vector3): number => Math.abs(own.dot(axis));
  const nearest = axes.reduce((best, own) => (lean(own) < lean(best) - PARALLEL_RAD ? own : best));
  const first = nearest.clone().projectOnPlane(axis).normalize();
  return [first, axis.clone().cross(first)];
}

export function rangeOf<T>(items: Iterable<T>, measure: (item: T) => number): Range {
  let [least, greatest] = [Infinity, -Infinity];
  for (const item of items) {
    const value = measure(item);
    if (value < least) least = value;
    if (value > greatest) greatest = value;
  }
  return [least, greatest];
}

/** Negative for the gap between them. */
export const overlapOf = (a: Range, b: Range): number => Math.min(a[1], b[1]) - Math.max(a[0], b[0]);

export const sumOf = <T>(items: readonly T[], measure: (item: T) => number): number =>
  items.reduce((sum, item) => sum + measure(item), 0);

/** The first of those that score highest. */
export function bestOf<T>(items: Iterable<T>, scoreOf: (item: T) => number): T | undefined {
  let [best, highest]: [T | undefined, number] = [undefined, -Infinity];
  for (const item of items) {
    const score = scoreOf(item);
    if (score > highest) [best, highest] = [item, score];
  }
  return best;
}

/** Groups of items that are like their group's first. Only those whose keys lie within `tolerance` are compared. */
export function clustered<T>(
  items: readonly T[],
  keyOf: (item: T) => number,
  tolerance: number,
  isLike: (first: T, item: T) => boolean = () => true,
): T[][] {
  const groups: { key: number; items: T[] }[] = [];
  for (const { item, key } of items.map((item) => ({ item, key: keyOf(item) })).sort((a, b) => a.key - b.key)) {
    let at = groups.length - 1;
    while (at >= 0 && key - groups[at].key <= tolerance && !isLike(groups[at].items[0], item)) at--;
    if (at >= 0 && key - groups[at].key <= tolerance) groups[at].items.push(item);
    else groups.push({ key, items: [item] });
  }
  return groups.map((group) => group.items);
}

/** Runs of items whose ranges overlap or come within `tolerance`, in order. */
export function chained<T>(items: readonly T[], rangeOfItem: (item: T) => Range, tolerance: number): T[][] {
  const runs: T[][] = [];
  let end = -Infinity;
  for (const item of items.toSorted((a, b) => rangeOfItem(a)[0] - rangeOfItem(b)[0])) {
    const [from, to] = rangeOfItem(item);
    if (from > end + tolerance) runs.push([]);
    runs[runs.length - 1].push(item);
    end = Math.max(end, to);
  }
  return runs;
}
