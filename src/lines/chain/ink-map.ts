import { Grid } from '../grid.js';
import { withRoom } from '../grow.js';
import { Kind } from '../kinds.js';
import type { Spans } from '../spans.js';
import type { View } from '../view.js';
import { distancePx, orderByPart, type Path } from './path.js';

/** What counts as lying along a line that is already drawn. */
export interface Closeness {
  /** Between the two lines' centres. */
  distancePx: number;
  /** The same, where the drawn line is the heavier outline. */
  outlineDistancePx: number;
  /** The sine of the widest angle between them. */
  mostSin: number;
  /** Whether two segments must be close wherever they run side by side, so that a slow crossing does not count. */
  throughout: boolean;
}

/** Roughly parallel, and within this distance. */
export function alongside(distancePx: number, outlineDistancePx: number = distancePx): Closeness {
  return { distancePx, outlineDistancePx, mostSin: 0.6, throughout: false };
}

const LEAST_CELLS = 10_000;
const CELLS_PER_PATH = 8;
const SEGMENTS_PER_PATH = 12;
const SHAPE = 8;
const BLOCK = 8;

const entryBefore = (entries: Int32Array, entry: number): number =>
  entry % BLOCK === 1 ? entries[entry - 1] : entry - 1;

/** The segments drawn so far, by place. */
export class InkMap {
  private readonly grid: Grid;
  /** For each cell, its latest entry, or 0. */
  private readonly heads: Int32Array;
  /** A cell's segments lie together in blocks, each of which starts with the last entry of the cell's block before. */
  private entries: Int32Array;
  private blockCount = 0;
  /**
   * For each segment: x, y of its start, its unit direction, its length, its place in its path, 1 if it is outline, and
   * the last search that came across it. They lie together since searches jump about the picture.
   */
  private shapes: Float64Array;
  private readonly owners: Path[] = [];
  private search = 0;
  private readonly ends = new Float64Array(4);

  /** No search may reach further than `searchPx`. */
  constructor({ width, height }: View, searchPx: number, pathCount: number) {
    const cells = LEAST_CELLS + CELLS_PER_PATH * pathCount;
    const cellPx = Math.max(searchPx, Math.sqrt((width * height) / cells), (width + height) / cells);
    this.grid = new Grid({ left: -1, top: -1, right: width + 1, bottom: height + 1 }, cellPx, searchPx / 2);
    this.heads = new Int32Array(this.grid.size);
    // Room that is never written costs no memory.
    const room = SEGMENTS_PER_PATH * (pathCount + 64);
    this.shapes = new Float64Array(SHAPE * room);
    this.entries = new Int32Array(BLOCK * room);
  }

  static of(paths: Path[], view: View, searchPx: number): InkMap {
    const ink = new InkMap(view, searchPx, paths.length);
    ink.addPaths(paths);
    return ink;
  }

  addPaths(paths: Path[]): void {
    for (const number of orderByPart(paths).order) this.addPath(paths[number]);
  }

  addPath(path: Path): void {
    for (let at = 0; at < path.points.length - 3; at += 3) this.add(path, at);
  }

  /** Adds the segment of the path that starts at `at`. */
  add(path: Path, at: number): void {
    const { points } = path;
    const length = distancePx(points, at, at + 3);
    if (length === 0) return;
    const segment = this.owners.push(path) - 1;
    if (SHAPE * (segment + 1) > this.shapes.length) this.shapes = withRoom(this.shapes, SHAPE * (segment + 1));
    const { shapes } = this;
    shapes[SHAPE * segment] = points[at];
    shapes[SHAPE * segment + 1] = points[at + 1];
    shapes[SHAPE * segment + 2] = (points[at + 3] - points[at]) / length;
    shapes[SHAPE * segment + 3] = (points[at + 4] - points[at + 1]) / length;
    shapes[SHAPE * segment + 4] = length;
    shapes[SHAPE * segment + 5] = at / 3;
    shapes[SHAPE * segment + 6] = Number(path.kind === Kind.outline);
    const cellCount = this.findCells(points, at, at + 3);
    const room = BLOCK * (this.blockCount + cellCount);
    if (room > this.entries.length) this.entries = withRoom(this.entries, room);
    for (let k = 0; k < cellCount; k++) {
      const cell = this.grid.found[k];
      let entry = this.heads[cell];
      if (entry === 0 || entry % BLOCK === BLOCK - 1) {
        this.entries[BLOCK * this.blockCount] = entry;
        entry = BLOCK * this.blockCount++;
      }
      this.heads[cell] = ++entry;
      this.entries[entry] = segment;
    }
  }

  /** Adds to `spans` where the segment that starts at `at` lies along drawn ones. */
  cover(points: number[], at: number, closeness: Closeness, spans: Spans): void {
    const { shapes, entries, grid } = this;
    const search = ++this.search;
    const dx = points[at + 3] - points[at];
    const dy = points[at + 4] - points[at + 1];
    const mostDrift = closeness.mostSin * Math.sqrt(dx * dx + dy * dy);
    for (let k = this.findCells(points, at, at + 3) - 1; k >= 0; k--) {
      for (let entry = this.heads[grid.found[k]]; entry > 0; entry = entryBefore(entries, entry)) {
        const shape = SHAPE * entries[entry];
        if (shapes[shape + 7] === search) continue;
        shapes[shape + 7] = search;
        const ux = shapes[shape + 2];
        const uy = shapes[shape + 3];
        const drift = ux * dy - uy * dx;
        if (Math.abs(drift) > mostDrift) continue;
        const x = points[at] - shapes[shape];
        const y = points[at + 1] - shapes[shape + 1];
        const along = ux * x + uy * y;
        const advance = ux * dx + uy * dy;
        let start = Math.max(0, ((advance > 0 ? 0 : shapes[shape + 4]) - along) / advance);
        let end = Math.min(1, ((advance > 0 ? shapes[shape + 4] : 0) - along) / advance);
        if (!(end > start)) continue;
        const limit = shapes[shape + 6] ? closeness.outlineDistancePx : closeness.distancePx;
        const off = ux * y - uy * x;
        if (Math.abs(off + start * drift) > limit || Math.abs(off + end * drift) > limit) {
          if (closeness.throughout || drift === 0) continue;
          start = Math.max(start, ((drift > 0 ? -limit : limit) - off) / drift);
          end = Math.min(end, ((drift > 0 ? limit : -limit) - off) / drift);
          if (end <= start) continue;
        }
        spans.add(start, end);
        if (spans.covers(0, 1)) return;
      }
    }
  }

  /**
   * Visits the segments within a distance of the point that starts at `at`, with the nearest place along their path.
   * Stops at a visit that gives true, and tells whether one did.
   */
  visitNear(
    points: number[],
    at: number,
    withinPx: number,
    visit: (owner: Path, place: number, distancePx: number) => unknown,
  ): boolean {
    const { shapes, entries, grid } = this;
    for (let k = this.findCells(points, at, at) - 1; k >= 0; k--) {
      for (let entry = this.heads[grid.found[k]]; entry > 0; entry = entryBefore(entries, entry)) {
        const shape = SHAPE * entries[entry];
        const x = points[at] - shapes[shape];
        const y = points[at + 1] - shapes[shape + 1];
        const along = Math.max(0, Math.min(shapes[shape + 4], shapes[shape + 2] * x + shapes[shape + 3] * y));
        const squared = (x - along * shapes[shape + 2]) ** 2 + (y - along * shapes[shape + 3]) ** 2;
        if (squared > withinPx * withinPx) continue;
        const place = shapes[shape + 5] + along / shapes[shape + 4];
        if (visit(this.owners[entries[entry]], place, Math.sqrt(squared)) === true) return true;
      }
    }
    return false;
  }

  /** As `Grid.cover`, which is quicker for seeing one kind of array only. */
  private findCells(points: number[], from: number, to: number): number {
    const { ends } = this;
    ends[0] = points[from];
    ends[1] = points[from + 1];
    ends[2] = points[to];
    ends[3] = points[to + 1];
    return this.grid.cover(ends, 0, 2, 2);
  }
}

export function isMostlyCovered(
  { points }: Path,
  length: number,
  ink: InkMap,
  closeness: Closeness,
  spans: Spans,
  share: number,
): boolean {
  let sparePx = (1 - share) * length;
  for (let at = 0; at < points.length - 3 && sparePx >= 0; at += 3) {
    spans.reset(0);
    ink.cover(points, at, closeness, spans);
    sparePx -= (1 - spans.total()) * distancePx(points, at, at + 3);
  }
  return sparePx >= 0;
}
