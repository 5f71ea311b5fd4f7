import { type Facets, STRIDE } from './facets.js';
import type { Subdivision } from './subdivision.js';

/** In snaps: a border this near to a facet's side runs along it. */
const ALONG = 2;
const NO_SIDE = -1;

/**
 * A cut runs on through facets that nothing hides. This makes one cell of each such facet again, which leaves a third of
 * the cells and corners to shade. `cells` are sorted by facet, and so are those that it gives.
 */
export function healFacets(subdivision: Subdivision, cells: number[], facets: Facets, snapPx: number): number[] {
  const { owners } = subdivision;
  const healer = new Healer(subdivision, facets, ALONG * snapPx);
  const healed: number[] = [];
  for (let from = 0, to = 0; from < cells.length; from = to) {
    while (to < cells.length && owners[cells[to]] === owners[cells[from]]) to++;
    const whole = to - from > 1 ? healer.unite(cells, from, to) : -1;
    if (whole >= 0) healed.push(whole);
    else for (let at = from; at < to; at++) healed.push(cells[at]);
  }
  subdivision.straighten(healed);
  return healed;
}

class Healer {
  /** The border in hand, and the side of the facet that each of its half-edges runs along. */
  private readonly border: number[] = [];
  private readonly sides: number[] = [];

  constructor(
    private readonly subdivision: Subdivision,
    private readonly facets: Facets,
    private readonly alongPx: number,
  ) {}

  /** Gives a half-edge of the one cell, or -1 if these are not the whole of their facet. */
  unite(cells: number[], from: number, to: number): number {
    const { border, sides, subdivision } = this;
    const { owners, nexts, runsOn } = subdivision;
    const facet = owners[cells[from]];
    let first = -1;
    let count = 0;
    for (let at = from; at < to; at++) {
      let edge = cells[at];
      do {
        if (owners[edge ^ 1] !== facet) {
          first = edge;
          count++;
        }
        edge = nexts[edge];
      } while (edge !== cells[at]);
    }
    let length = 0;
    let side = 0;
    let seen = 0;
    let edge = first;
    do {
      side = this.sideOf(edge, facet, side);
      if (side === NO_SIDE) return -1;
      seen |= 1 << side;
      border[length] = edge;
      sides[length++] = side;
      edge = nexts[edge];
      while (owners[edge ^ 1] === facet) edge = nexts[edge ^ 1];
    } while (edge !== first);
    // With a hole in it, some of the border is left over.
    if (length < count || seen !== 0b111) return -1;
    for (let before = length - 1, at = 0; at < length; before = at++) {
      subdivision.link(border[before], border[at]);
      runsOn[border[at]] = Number(sides[before] === sides[at]);
    }
    return first;
  }

  /** Tries the likely one first. */
  private sideOf(edge: number, facet: number, likely: number): number {
    const { numbers } = this.facets;
    const { points, origins } = this.subdivision;
    const start = 2 * origins[edge];
    const end = 2 * origins[edge ^ 1];
    for (let side = likely, tries = 0; tries < 3; side = (side + 1) % 3, tries++) {
      const from = STRIDE * facet + 3 * side;
      const to = side === 2 ? from - 6 : from + 3;
      const dx = numbers[to] - numbers[from];
      const dy = numbers[to + 1] - numbers[from + 1];
      const level = dx * numbers[from + 1] - dy * numbers[from];
      const limit = this.alongPx * (Math.abs(dx) + Math.abs(dy));
      const isAlong =
        Math.abs(dx * points[start + 1] - dy * points[start] - level) <= limit &&
        Math.abs(dx * points[end + 1] - dy * points[end] - level) <= limit;
      if (isAlong) return side;
    }
    return NO_SIDE;
  }
}
