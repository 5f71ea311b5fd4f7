import { withRoom } from './grow.js';

/** A union of intervals along a line. `tidy` and `cut` take that to run from 0 to 1. */
export class Spans {
  count = 0;
  /** The start and end of each, in order. */
  bounds = new Float64Array(8);

  /** Intervals that come closer than `gap` are one. */
  constructor(private gap = 0) {}

  reset(gap: number): void {
    this.count = 0;
    this.gap = gap;
  }

  add(start: number, end: number): void {
    if (2 * this.count === this.bounds.length) this.bounds = withRoom(this.bounds, 2 * this.count + 2);
    const { bounds, gap, count } = this;
    const first = this.firstReaching(start - gap);
    let after = first;
    while (after < count && bounds[2 * after] <= end + gap) after++;
    const from = after > first ? Math.min(start, bounds[2 * first]) : start;
    const to = after > first ? Math.max(end, bounds[2 * after - 1]) : end;
    if (after < count && after !== first + 1) bounds.copyWithin(2 * first + 2, 2 * after, 2 * count);
    bounds[2 * first] = from;
    bounds[2 * first + 1] = to;
    this.count += first + 1 - after;
  }

  covers(start: number, end: number): boolean {
    const span = this.firstReaching(end);
    return span < this.count && this.bounds[2 * span] <= start;
  }

  /** Drops the intervals shorter than `least`, and stretches the others over what they leave of either end. */
  tidy(least: number): void {
    const { bounds } = this;
    let kept = 0;
    for (let span = 0; span < this.count; span++) {
      const start = bounds[2 * span];
      const end = bounds[2 * span + 1];
      if (end - start < least) continue;
      bounds[2 * kept] = start < least ? 0 : start;
      bounds[2 * kept + 1] = end > 1 - least ? 1 : end;
      kept++;
    }
    this.count = kept;
  }

  /** The intervals and the gaps around them make runs: run `k` goes from cut `k` to cut `k + 1`, and odd runs are covered. */
  cut(k: number): number {
    return k === 0 ? 0 : k > 2 * this.count ? 1 : this.bounds[k - 1];
  }

  total(): number {
    let total = 0;
    for (let span = 0; span < this.count; span++) total += this.bounds[2 * span + 1] - this.bounds[2 * span];
    return total;
  }

  /** The first interval that ends at this place or later. */
  firstReaching(place: number): number {
    let low = 0;
    let high = this.count;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.bounds[2 * middle + 1] < place) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
