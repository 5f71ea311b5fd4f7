import { withRoom } from '../../grow.js';
import type { Steps } from '../../steps.js';
import { Cell } from './cell.js';
import { type Facets, FLUSH, HEIGHT, SLOPE_X, SLOPE_Y, STRIDE } from './facets.js';
import { NO_FACET, type Subdivision } from './subdivision.js';

const CELLS_PER_STEP = 2 ** 14;
/** With no more facets than this left in a cell, any of them is as good to cut along as another. */
const FEW_FACETS = 2;
/** With more than this, a cell is simply halved, down to this size. */
const MANY_FACETS = 256;
const LEAST_HALF_PX = 8;
const SLIVER_SNAPS = 8;

/**
 * Cuts a window into convex cells that each show one facet or none: a random binary partition of the picture (after
 * Naylor 1992). A ray through a cell finds a facet that shows, the cell is cut along that facet's sides, and within them
 * all that lies behind it is dropped. So hardly a cut is spent on what is hidden.
 */
export class Partition {
  /** A half-edge of each finished cell. */
  readonly cells: number[] = [];
  /** Those of them that are only a few snaps wide. */
  readonly slivers: number[] = [];
  private readonly cell: Cell;
  /** The facets that may show in each waiting cell, and last those of the cell in hand, from `start` to `end`. */
  private lists: Int32Array;
  private start = 0;
  private end: number;
  /** The nearest facet so far that covers all of the cell in hand. */
  private cover = NO_FACET;
  /** The half-edge, start and cover of each waiting cell. */
  private readonly waiting: number[] = [0, 0, NO_FACET];
  private seed = 1;
  /** ax + by + c, as `takeSide` and `isBehindCover` leave it. */
  private a = Number.NaN;
  private b = Number.NaN;
  private c = Number.NaN;

  /** A point within `snapPx` of a line is on it. */
  constructor(
    private readonly subdivision: Subdivision,
    private readonly facets: Facets,
    candidates: Int32Array,
    private readonly snapPx: number,
  ) {
    this.cell = new Cell(subdivision);
    this.lists = withRoom(candidates, 4 * candidates.length);
    this.end = candidates.length;
  }

  *run(): Steps<void> {
    const total = this.end;
    while (this.waiting.length > 0) {
      for (let count = 0; count < CELLS_PER_STEP && this.waiting.length > 0; count++) this.finishNext();
      yield Math.max(0, 1 - this.end / total) || 0;
    }
  }

  private finishNext(): void {
    const { waiting, cell } = this;
    this.cover = waiting.pop() as number;
    this.start = waiting.pop() as number;
    cell.load(waiting.pop() as number);
    while (this.end - this.start > MANY_FACETS && this.halve());
    for (let facet = this.takeFacet(); facet !== NO_FACET; facet = this.takeFacet()) this.narrowTo(facet);
    this.subdivision.give(cell.edge, this.cover);
    this.cells.push(cell.edge);
    if (2 * cell.area() < SLIVER_SNAPS * this.snapPx * cell.perimeter()) this.slivers.push(cell.edge);
  }

  /** Across its longer side. Tells whether it was large enough. */
  private halve(): boolean {
    const { cell } = this;
    cell.measure(0, 1, 0);
    const heightPx = cell.most - cell.least;
    cell.measure(1, 0, 0);
    this.a = Number(cell.most - cell.least > heightPx);
    this.b = 1 - this.a;
    cell.measure(this.a, this.b, 0);
    if (cell.most - cell.least < 2 * LEAST_HALF_PX) return false;
    this.c = -(cell.most + cell.least) / 2;
    this.cut(this.snapPx);
    return true;
  }

  /** Takes one off the list that is likely to show in the cell. */
  private takeFacet(): number {
    const { lists, start } = this;
    while (this.end > start) {
      this.seed = (Math.imul(this.seed, 1664525) + 1013904223) | 0;
      let place = start + ((this.seed >>> 8) % (this.end - start));
      const mayShow = this.overlaps(lists[place]) && !this.isBehindCover(lists[place]);
      if (mayShow && this.end - start > FEW_FACETS) place = this.nearestOver(place);
      const facet = lists[place];
      lists[place] = lists[--this.end];
      if (mayShow) return facet;
    }
    return NO_FACET;
  }

  /** The place in the list of what a ray hits through the facet at this place, or else through the cell's middle. */
  private nearestOver(place: number): number {
    const { lists, facets, cell, cover } = this;
    let x = facets.middle(lists[place], 0);
    let y = facets.middle(lists[place], 1);
    if (!cell.contains(x, y)) {
      x = cell.middle(0);
      y = cell.middle(1);
    }
    let nearest = place;
    let nearestZ = cover === NO_FACET ? Infinity : facets.zAt(cover, x, y);
    for (let other = this.start; other < this.end; other++) {
      if (!facets.contains(lists[other], x, y)) continue;
      const z = facets.zAt(lists[other], x, y);
      if (z >= nearestZ) continue;
      nearestZ = z;
      nearest = other;
    }
    return nearest;
  }

  /** Leaves in hand the piece of the cell where the facet lies before the cover, and makes it the cover there. */
  private narrowTo(facet: number): void {
    const { cell, snapPx } = this;
    for (let side = 0; side < 9; side += 3) {
      if (!this.takeSide(facet, side)) return;
      if (cell.least < -snapPx && cell.most > snapPx) this.cut(snapPx);
    }
    if (this.cover !== NO_FACET) {
      if (this.isBehindCover(facet)) return;
      const flush = this.flushOf(facet);
      if (cell.least < -flush) this.cut(Math.min(flush, snapPx * (Math.abs(this.a) + Math.abs(this.b))));
    }
    this.cover = facet;
    this.dropCovered();
  }

  /** The cell's own sides have all had their turn at dividing the list. */
  private overlaps(facet: number): boolean {
    return this.takeSide(facet, 0) && this.takeSide(facet, 3) && this.takeSide(facet, 6);
  }

  /** Measures the cell against a facet's side, and tells whether it reaches inside. One that lies along it has one side. */
  private takeSide(facet: number, side: number): boolean {
    const { numbers } = this.facets;
    const from = STRIDE * facet + side;
    const to = side === 6 ? from - 6 : from + 3;
    const dx = numbers[to] - numbers[from];
    const dy = numbers[to + 1] - numbers[from + 1];
    const scale = 1 / (Math.abs(dx) + Math.abs(dy));
    this.a = -dy * scale;
    this.b = dx * scale;
    this.c = -this.a * numbers[from] - this.b * numbers[from + 1];
    this.cell.measure(this.a, this.b, this.c);
    return this.cell.most > this.snapPx || this.cell.most + this.cell.least > 0;
  }

  /** Measures how far the facet's plane lies before the cover's. */
  private isBehindCover(facet: number): boolean {
    const { cover, cell } = this;
    if (cover === NO_FACET) return false;
    const { numbers, ranks } = this.facets;
    this.a = numbers[STRIDE * cover + SLOPE_X] - numbers[STRIDE * facet + SLOPE_X];
    this.b = numbers[STRIDE * cover + SLOPE_Y] - numbers[STRIDE * facet + SLOPE_Y];
    this.c = numbers[STRIDE * cover + HEIGHT] - numbers[STRIDE * facet + HEIGHT];
    cell.measure(this.a, this.b, this.c);
    const flush = this.flushOf(facet);
    return cell.most <= flush && (cell.least < -flush || ranks[facet] <= ranks[cover]);
  }

  private flushOf(facet: number): number {
    const { numbers } = this.facets;
    return Math.min(numbers[STRIDE * facet + FLUSH], numbers[STRIDE * this.cover + FLUSH]);
  }

  /** Sets aside the negative half of the cell, with the facets that reach into it. */
  private cut(snap: number): void {
    const { a, b, c, start, end } = this;
    if (2 * end - start > this.lists.length) this.lists = withRoom(this.lists, 2 * end - start);
    const { lists } = this;
    const { numbers } = this.facets;
    const chord = this.subdivision.cut(this.cell.edge, a, b, c, snap);
    let outside = start;
    let inside = end;
    for (let place = start; place < end; place++) {
      const facet = lists[place];
      const at = STRIDE * facet;
      const first = a * numbers[at] + b * numbers[at + 1] + c;
      const second = a * numbers[at + 3] + b * numbers[at + 4] + c;
      const third = a * numbers[at + 6] + b * numbers[at + 7] + c;
      const isOutside = first < -snap || second < -snap || third < -snap;
      const isInside = first > snap || second > snap || third > snap;
      const half = isOutside && isInside ? this.halfOf(facet, chord) : 0;
      if (isOutside && half <= 0) lists[outside++] = facet;
      if (isInside && half >= 0) lists[inside++] = facet;
    }
    for (let place = end; place < inside; place++) lists[outside + place - end] = lists[place];
    this.waiting.push(chord ^ 1, start, this.cover);
    this.start = outside;
    this.end = outside + inside - end;
    this.cell.load(chord);
  }

  /**
   * A long facet may cross the line and yet pass by the chord. Gives a number with the sign of the one half that it then
   * reaches, where the cell's corner lies that is deepest within it; or else 0.
   */
  private halfOf(facet: number, chord: number): number {
    const { numbers } = this.facets;
    const { points, origins } = this.subdivision;
    const start = 2 * origins[chord];
    const end = 2 * origins[chord ^ 1];
    for (let from = STRIDE * facet + 6, to = from - 6, side = 0; side < 3; from = to, to += 3, side++) {
      const dx = numbers[to] - numbers[from];
      const dy = numbers[to + 1] - numbers[from + 1];
      const limit = dx * numbers[from + 1] - dy * numbers[from] - this.snapPx * (Math.abs(dx) + Math.abs(dy));
      if (dx * points[start + 1] - dy * points[start] >= limit || dx * points[end + 1] - dy * points[end] >= limit)
        continue;
      const { corners, count } = this.cell;
      let deepest = 0;
      for (let at = 2; at < 2 * count; at += 2) {
        if (dx * (corners[at + 1] - corners[deepest + 1]) > dy * (corners[at] - corners[deepest])) deepest = at;
      }
      return this.a * corners[deepest] + this.b * corners[deepest + 1] + this.c;
    }
    return 0;
  }

  private dropCovered(): void {
    const { lists, cover, facets } = this;
    const { numbers, ranks } = facets;
    let kept = this.start;
    for (let place = kept; place < this.end; place++) {
      const facet = lists[place];
      const at = STRIDE * facet;
      const first = facets.zAt(cover, numbers[at], numbers[at + 1]) - numbers[at + 2];
      const second = facets.zAt(cover, numbers[at + 3], numbers[at + 4]) - numbers[at + 5];
      const third = facets.zAt(cover, numbers[at + 6], numbers[at + 7]) - numbers[at + 8];
      const margin = ranks[facet] > ranks[cover] ? -this.flushOf(facet) : this.flushOf(facet);
      if (first > margin || second > margin || third > margin) lists[kept++] = facet;
    }
    this.end = kept;
  }
}
