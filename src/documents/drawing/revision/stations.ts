import type { Features } from '../../../cad/features/types.js';
import { GAP_COST, MOST_LISTED } from '../author/thresholds.js';
import { isAlong, offsetBy } from '../directions.js';

export const diagonalOf = ({ extents }: Features): number =>
  Math.hypot(...extents.map(([least, greatest]) => greatest - least));

/** For each axis of the frame, in order: where the model's ends, flat faces and shoulders lie along it. */
export function stationsOf({ frame, extents, levels, slants, turned, tolerance }: Features): number[][] {
  const largest = <T extends { area: number }>(faces: T[], most: number): T[] =>
    faces.toSorted((a, b) => b.area - a.area).slice(0, most);
  return frame.map((direction, axis) => {
    const points = largest(slants, MOST_LISTED / 4).flatMap(({ from, to, edgeOn }) =>
      edgeOn === undefined || edgeOn === axis ? [] : [from, to],
    );
    if (turned && isAlong(turned.axis, direction)) {
      const stations = [...turned.outside, ...turned.inside, ...turned.flats].flatMap(({ from, to }) => [from, to]);
      points.push(...stations.map((station) => offsetBy(turned.origin, turned.axis, station)));
    } else if (turned) {
      const flats = turned.flats.filter(({ normal }) => isAlong(normal, direction));
      const sides = flats.flatMap(({ normal, distance, across }) =>
        [distance, distance - across].map((reach) => offsetBy(turned.origin, normal, reach)),
      );
      points.push(turned.origin, ...sides);
    }
    const planes = largest(
      levels.filter((level) => level.axis === axis),
      MOST_LISTED,
    ).map(({ at }) => at);
    return [...extents[axis], ...planes, ...points.map((point) => point.dot(direction))]
      .sort((a, b) => a - b)
      .filter((at, index, all) => index === 0 || at - all[index - 1] > tolerance);
  });
}

/** What became of the stations along one axis. */
export class StationMap {
  /** Each old station, with the new one or else nothing. */
  readonly #pairs: [number, number | undefined][];
  readonly #kept: [number, number][];

  constructor(
    before: number[],
    after: number[],
    private readonly slack: number,
  ) {
    const matches = align(before, after, slack);
    this.#pairs = before.map((at, index) => [at, matches[index]]);
    this.#kept = this.#pairs.filter((pair): pair is [number, number] => pair[1] !== undefined);
  }

  /** Unset if there was no station here. `to` is unset if it has gone. */
  at(place: number): { to?: number } | undefined {
    const pair = this.#pairs.find(([at]) => Math.abs(at - place) < this.slack);
    return pair && { to: pair[1] };
  }

  /** Whether an old station has come to this place. */
  leadsTo(place: number): boolean {
    return this.#kept.some(([, to]) => Math.abs(to - place) < this.slack);
  }

  /** As if it kept its distance from the nearest station. */
  carried(place: number): number {
    const [from, to] = this.#kept.reduce(
      (a, b) => (Math.abs(b[0] - place) < Math.abs(a[0] - place) ? b : a),
      this.#kept[0] ?? [0, 0],
    );
    return place + to - from;
  }

  /** As if it kept its share of the way between two. */
  stretched(place: number): number {
    const next = this.#kept.findIndex(([at]) => at > place);
    if (next < 1) return this.carried(place);
    const [[low, newLow], [high, newHigh]] = this.#kept.slice(next - 1);
    return newLow + ((place - low) * (newHigh - newLow)) / (high - low);
  }
}

/**
 * Needleman and Wunsch's alignment, with the ends fixed. A station that stayed, or moved as an end did, costs nothing.
 * Gives the new place of each old station.
 */
function align(before: number[], after: number[], slack: number): (number | undefined)[] {
  const [rows, columns] = [before.length - 1, after.length - 1];
  if (rows < 1 || columns < 1) return before.map(() => after[0]);
  const shifts = [0, after[0] - before[0], after[columns] - before[rows]];
  const costOf = (row: number, column: number): number => {
    const miss = Math.min(...shifts.map((shift) => Math.abs(after[column] - before[row] - shift)));
    return miss < slack ? 0 : 1 + miss / (after[columns] - after[0]);
  };
  const costs = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => (row + column) * GAP_COST),
  );
  const waysTo = (row: number, column: number): number[] => [
    costs[row - 1][column - 1] + costOf(row, column),
    costs[row - 1][column] + GAP_COST,
    costs[row][column - 1] + GAP_COST,
  ];
  for (let row = 1; row < rows; row++)
    for (let column = 1; column < columns; column++) costs[row][column] = Math.min(...waysTo(row, column));
  const matches: (number | undefined)[] = [after[0]];
  matches[rows] = after[columns];
  for (let [row, column] = [rows - 1, columns - 1]; row > 0 && column > 0; ) {
    const way = waysTo(row, column).indexOf(costs[row][column]);
    if (way === 0) matches[row] = after[column];
    if (way !== 2) row--;
    if (way !== 1) column--;
  }
  return matches;
}
