import type { Box3, Vector3 } from 'three';
import type { CutPlane } from '../../mesh/cut/cut.js';
import { spansOver } from '../../mesh/cut/spans.js';
import { grouped } from '../../mesh/grouped.js';

/** The cut faces of one part. */
export interface Capped {
  /** The assembled place of the point from which the planes and caps are measured. */
  origin: Vector3;
  /** Its move in an exploded view. */
  offset: Vector3;
  planes: CutPlane[];
  /** For each plane, triangles: two coordinates a corner, along the two axes after the plane's. */
  caps: number[][];
  isMerged: boolean;
  /** Picks the hatching's angle. */
  pattern?: number;
  /** How many caps, one on another, lie under it. */
  level?: number;
  /** The parts whose caps lie over this one's. */
  coveredBy: Set<Capped>;
}

/** Caps are neighbours when they come within about this share of the model's size. */
const CELL = 1 / 300;
/** Bounds the grid when some cap lies far outside the model's bounds. */
const MOST_CELLS_ACROSS = 1000;
/** Bounds the work in a pile. */
export const MOST_LEVELS = 8;
/** Keeps the grid off the round numbers at which parts meet. */
const PHASE = 0.382;

export function capArea(triangles: readonly number[]): number {
  let area = 0;
  for (let at = 0; at < triangles.length; at += 6) {
    const [x, y] = [triangles[at], triangles[at + 1]];
    area += Math.abs(
      (triangles[at + 2] - x) * (triangles[at + 5] - y) - (triangles[at + 3] - y) * (triangles[at + 4] - x),
    );
  }
  return area / 2;
}

/** What is hatched as one: a part's caps, or those of all merged parts that have moved alike. */
export function regionsOf<T extends Capped>(cuts: Iterable<T>): T[][] {
  return [...grouped(cuts, (cut) => (cut.isMerged ? cut.offset.toArray().join() : cut)).values()];
}

/** The caps of these parts in one of the planes, measured from another origin. */
export function capsFrom(origin: Vector3, cuts: readonly Capped[], plane: number): number[] {
  if (cuts.length === 1 && cuts[0].origin === origin) return cuts[0].caps[plane];
  const corners: number[] = [];
  for (const cut of cuts) {
    const flat = cut.caps[plane];
    const [x, y] = [1, 2]
      .map((k) => (cut.planes[plane].axis + k) % 3)
      .map((axis) => cut.origin.getComponent(axis) - origin.getComponent(axis));
    for (let at = 0; at < flat.length; at += 2) corners.push(flat[at] + x, flat[at + 1] + y);
  }
  return corners;
}

/**
 * Gives each cut part a pattern that its neighbours lack. Where parts overlap, as a screw does with the hole drilled
 * for it, the smaller cap gets the higher level, and covers the other.
 */
export function arrangeCaps(cuts: readonly Capped[], bounds: Box3): void {
  const largestFirst = regionsOf(cuts)
    .map((region) => {
      const caps = region[0].planes.map((_, plane) => capsFrom(bounds.min, region, plane));
      return { region, caps, area: caps.reduce((sum, flat) => sum + capArea(flat), 0) };
    })
    .filter(({ area }) => area > 0)
    .sort((a, b) => b.area - a.area);
  if (largestFirst.length === 0) return;
  const grid = new CapGrid(
    largestFirst.map(({ caps }) => caps),
    CELL * bounds.min.distanceTo(bounds.max),
  );
  /** For each cell, a bit for each pattern that reaches it. */
  const patterns = new Int32Array(grid.cellCount);
  /** For each cell, the latest link of a list of the regions that cover it, counted from 1. */
  const lastLinks = new Int32Array(grid.cellCount);
  const links = { regions: [0], previous: [0] };
  for (const [number, { region, caps }] of largestFirst.entries()) {
    const { covered, touched } = grid.cellsOf(caps);
    const free = ~touched.reduce((taken, cell) => taken | patterns[cell], 0);
    const pattern = region[0].pattern ?? Math.max(0, 31 - Math.clz32(free & -free));
    for (const cell of touched) patterns[cell] |= 1 << pattern;

    const beneath = new Set<number>();
    for (const cell of covered) {
      for (
        let link = lastLinks[cell], depth = 0;
        link > 0 && depth < MOST_LEVELS;
        link = links.previous[link], depth++
      ) {
        beneath.add(links.regions[link]);
      }
      links.previous.push(lastLinks[cell]);
      lastLinks[cell] = links.regions.push(number) - 1;
    }
    let level = 0;
    for (const [other] of [...beneath].map((own) => largestFirst[own].region)) {
      level = Math.max(level, Math.min((other.level ?? 0) + 1, MOST_LEVELS));
      for (const member of region) other.coveredBy.add(member);
    }
    const coveredBy = new Set<Capped>();
    for (const member of region) Object.assign(member, { pattern, level, coveredBy });
  }
}

/** A square grid over each plane, just large enough for the caps. */
class CapGrid {
  readonly cellCount: number;
  readonly #cell: number;
  readonly #first: number[];
  readonly #columns: number;
  readonly #rows: number;

  /** `regions` hold triangles for each plane. */
  constructor(regions: readonly number[][][], cell: number) {
    const [least, most] = [
      [Infinity, Infinity],
      [-Infinity, -Infinity],
    ];
    for (const flat of regions.flat()) {
      for (let at = 0; at < flat.length; at++) {
        if (flat[at] < least[at & 1]) least[at & 1] = flat[at];
        if (flat[at] > most[at & 1]) most[at & 1] = flat[at];
      }
    }
    this.#cell = Math.max(cell, (most[0] - least[0]) / MOST_CELLS_ACROSS, (most[1] - least[1]) / MOST_CELLS_ACROSS);
    this.#first = least.map((value) => Math.floor(value / this.#cell) - 1);
    [this.#columns, this.#rows] = most.map((value, k) => Math.ceil(value / this.#cell) - this.#first[k] + 3);
    this.cellCount = regions[0].length * this.#columns * this.#rows;
  }

  /** The points of the grid that lie in a region's caps, and the squares that the caps reach, some more than once. */
  cellsOf(caps: readonly number[][]): Record<'covered' | 'touched', number[]> {
    const covered: number[] = [];
    const touched: number[] = [];
    const columns = this.#columns;
    for (const [plane, flat] of caps.entries()) {
      const start = plane * columns * this.#rows;
      const touch = (cell: number): number => touched.push(cell, cell + 1, cell + columns, cell + columns + 1);
      const inCells = flat.map((value, at) => value / this.#cell + PHASE - this.#first[at & 1]);
      for (let at = 0; at < flat.length; at += 2)
        touch(start + Math.round(inCells[at + 1]) * columns + Math.round(inCells[at]));
      for (const [row, spans] of spansOver(inCells, 0, 1, 0)) {
        for (const [from, to] of spans) {
          for (let column = Math.round(from); column <= Math.round(to); column++) {
            touch(start + row * columns + column);
            if (column > from && column < to) covered.push(start + row * columns + column);
          }
        }
      }
    }
    return { covered, touched };
  }
}
