import { hashOfThree } from '../../mesh/topology/weld.js';
import { isGuide, Kind } from '../kinds.js';
import { groupOf } from '../visibility/pieces.js';
import { distancePx, isClosed, orderByPart, type Path, PLAIN_EDGE, pathWith, type ViewEdge } from './path.js';

export interface JoinRule {
  /** The widest gap that is bridged. */
  gapPx: number;
  /** The cosine of the sharpest turn. */
  leastCos: number;
  /** Ends nearer than this become one point. */
  samePx: number;
  /** How far in from an end its direction is measured. */
  lookBackPx: number;
  /** Whether the end that starts at `at` takes part. Default: all do. */
  mayJoin?: (path: Path, at: number) => boolean;
}

const ROUNDS = 3;
const CELL_IN_GAPS = 4;
/** Ends are paired for whole parts with about this many paths at a time, which keeps the tables small. */
const PATHS_PER_BATCH = 2048;

/** Joins paths of one kind and part end to end. Where several meet, the nearest and straightest go together. */
export function joinPaths(paths: Path[], rule: JoinRule): Path[] {
  return chain(paths, pairEnds(paths, rule), rule.samePx);
}

function chain(paths: Path[], partners: Int32Array, samePx: number): Path[] {
  const isTaken = new Uint8Array(paths.length);
  const joined: Path[] = [];
  // End 2p is the start of path p, and 2p + 1 its end. Starts come first, so that outlines keep their direction; loops last.
  for (let pass = 0; pass < 3; pass++) {
    for (let end = pass & 1; end < partners.length; end += 2) {
      if (isTaken[end >> 1] || (pass < 2 && partners[end] >= 0)) continue;
      const path = follow(paths, partners, isTaken, end, samePx);
      if (path.points.length > 3) joined.push(path);
    }
  }
  return joined;
}

function follow(paths: Path[], partners: Int32Array, isTaken: Uint8Array, first: number, samePx: number): Path {
  const path = paths[first >> 1];
  if (partners[first] < 0 && partners[first ^ 1] < 0) {
    isTaken[first >> 1] = 1;
    return path;
  }
  const joined = pathWith(path, [], []);
  let end = first;
  for (; end >= 0 && !isTaken[end >> 1]; end = partners[end ^ 1]) {
    isTaken[end >> 1] = 1;
    append(joined, paths[end >> 1], (end & 1) === 1, samePx);
  }
  if (end === first) close(joined, samePx);
  return joined;
}

function close({ points, edges }: Path, samePx: number): void {
  if (distancePx(points, 0, points.length - 3) <= samePx) points.length -= 3;
  else edges.push(bridge(edges[edges.length - 1], edges[0]));
  points.push(points[0], points[1], points[2]);
}

function append(joined: Path, { points, edges, isThinOutline }: Path, backwards: boolean, samePx: number): void {
  const target = joined.points;
  const step = backwards ? -3 : 3;
  let at = backwards ? points.length - 3 : 0;
  const last = target.length - 3;
  if (last >= 0) {
    if ((target[last] - points[at]) ** 2 + (target[last + 1] - points[at + 1]) ** 2 <= samePx * samePx) at += step;
    else joined.edges.push(bridge(joined.edges[last / 3 - 1], edges[backwards ? edges.length - 1 : 0]));
  }
  for (; at >= 0 && at < points.length; at += step) target.push(points[at], points[at + 1], points[at + 2]);
  for (let k = 0; k < edges.length; k++) joined.edges.push(edges[backwards ? edges.length - 1 - k : k]);
  joined.isThinOutline ||= isThinOutline;
}

/** A gap in a true curve is bridged along it. */
const bridge = (before: ViewEdge, after: ViewEdge): ViewEdge => (before.curve === after.curve ? before : PLAIN_EDGE);

/** For each end, the one that it goes on into, or -1. Two ends pair when each is the other's best. */
function pairEnds(paths: Path[], rule: JoinRule): Int32Array {
  const partners = new Int32Array(2 * paths.length);
  const { order, starts } = orderByPart(paths);
  let start = 0;
  for (const end of starts) {
    if (end - start < PATHS_PER_BATCH && end < paths.length) continue;
    const numbers = order.subarray(start, end);
    const batch: Path[] = [];
    for (const number of numbers) batch.push(paths[number]);
    const own = pairEndsOfBatch(batch, rule);
    for (let at = 0; at < own.length; at++)
      partners[2 * numbers[at >> 1] + (at & 1)] = own[at] < 0 ? -1 : 2 * numbers[own[at] >> 1] + (own[at] & 1);
    start = end;
  }
  return partners;
}

function pairEndsOfBatch(paths: Path[], rule: JoinRule): Int32Array {
  const ends = new Ends(2 * paths.length, rule);
  let free: Int32Array = new Int32Array(2 * paths.length);
  free = free.subarray(0, ends.enterAll(paths, rule.mayJoin, free));
  for (let round = 0; round < ROUNDS; round++) {
    ends.findBest(free);
    free = ends.pairBest(free);
  }
  return ends.partners;
}

/** Bits that restrict an end: to one of the other sort, to one that it touches, and to one of another path. */
const Way = { directed: 1, touching: 2, notItself: 4 } as const;

/** The ends of paths, hashed by place, kind and part. */
class Ends {
  readonly partners: Int32Array;
  private readonly best: Int32Array;
  /** x, y and the unit direction out of the path. */
  private readonly shapes: Float64Array;
  private readonly groups: Int32Array;
  private readonly ways: Uint8Array;
  private readonly heads: Int32Array;
  private readonly links: Int32Array;
  private readonly shift: number;

  constructor(
    count: number,
    private readonly rule: JoinRule,
  ) {
    this.partners = new Int32Array(count).fill(-1);
    this.best = new Int32Array(count);
    this.shapes = new Float64Array(4 * count);
    this.groups = new Int32Array(count);
    this.ways = new Uint8Array(count);
    this.links = new Int32Array(count);
    this.shift = Math.clz32(count + 1) - 1;
    this.heads = new Int32Array(2 ** (32 - this.shift)).fill(-1);
  }

  /** Lists in `free` the ends that take part, and gives their number. */
  enterAll(paths: Path[], mayJoin: JoinRule['mayJoin'], free: Int32Array): number {
    let count = 0;
    for (let end = 0; end < free.length; end++) {
      const path = paths[end >> 1];
      if (isClosed(path) || (mayJoin && !mayJoin(path, end & 1 ? path.points.length - 3 : 0))) continue;
      this.enter(end, path);
      free[count++] = end;
    }
    return count;
  }

  findBest(free: Int32Array): void {
    for (let k = 0; k < free.length; k++) this.best[free[k]] = this.bestOf(free[k]);
  }

  /** Gives the ends that may yet find a partner. */
  pairBest(free: Int32Array): Int32Array {
    const { best, partners } = this;
    let count = 0;
    for (let k = 0; k < free.length; k++) {
      const end = free[k];
      if (best[end] < 0) continue;
      if (best[best[end]] === end) partners[end] = best[end];
      else free[count++] = end;
    }
    return free.subarray(0, count);
  }

  private enter(end: number, { kind, hidden, part, points }: Path): void {
    const { shapes, rule } = this;
    const cellPx = CELL_IN_GAPS * rule.gapPx;
    const tip = (end & 1) * (points.length - 3);
    const otherTip = points.length - 3 - tip;
    const step = end & 1 ? -3 : 3;
    let inner = tip;
    let length: number;
    do {
      inner += step;
      length = distancePx(points, tip, inner);
    } while (length <= rule.lookBackPx && inner !== otherTip);
    shapes[4 * end] = points[tip];
    shapes[4 * end + 1] = points[tip + 1];
    shapes[4 * end + 2] = (points[tip] - points[inner]) / (length || 1);
    shapes[4 * end + 3] = (points[tip + 1] - points[inner + 1]) / (length || 1);
    const group = groupOf(part, kind, hidden);
    const slot =
      hashOfThree(Math.floor(points[tip] / cellPx), Math.floor(points[tip + 1] / cellPx), group) >>> this.shift;
    this.groups[end] = group;
    this.ways[end] =
      Number(kind === Kind.outline) * Way.directed +
      Number(isGuide(kind)) * Way.touching +
      Number(points.length < 12) * Way.notItself;
    this.links[end] = this.heads[slot];
    this.heads[slot] = end;
  }

  private bestOf(end: number): number {
    const { shapes, groups, links, partners, rule } = this;
    const { gapPx, leastCos } = rule;
    const coveredPx = Math.max(rule.samePx, rule.lookBackPx);
    const cellPx = CELL_IN_GAPS * gapPx;
    const x = shapes[4 * end];
    const y = shapes[4 * end + 1];
    const way = this.ways[end];
    const limit = way & Way.touching ? rule.samePx : gapPx;
    const barred = end ^ (way & Way.notItself ? 1 : 0);
    let best = -1;
    let bestCost = Infinity;
    for (let row = Math.floor((y - gapPx) / cellPx); row * cellPx <= y + gapPx; row++) {
      for (let column = Math.floor((x - gapPx) / cellPx); column * cellPx <= x + gapPx; column++) {
        for (
          let other = this.heads[hashOfThree(column, row, groups[end]) >>> this.shift];
          other >= 0;
          other = links[other]
        ) {
          if (other === end || other === barred || partners[other] >= 0 || groups[other] !== groups[end]) continue;
          if ((other & 1) === (end & 1) && way & Way.directed) continue;
          const gap = Math.sqrt((shapes[4 * other] - x) ** 2 + (shapes[4 * other + 1] - y) ** 2);
          const cosine = -(shapes[4 * end + 2] * shapes[4 * other + 2] + shapes[4 * end + 3] * shapes[4 * other + 3]);
          const cost = gap / gapPx - cosine;
          if (gap > limit || cosine < leastCos || cost > bestCost || (other > best && cost === bestCost)) continue;
          // A bridge that the ink of its ends does not cover must itself go the way of both.
          const ahead = Math.min(heading(shapes, end, other), heading(shapes, other, end));
          if (ahead < leastCos * gap && gap > coveredPx) continue;
          best = other;
          bestCost = cost;
        }
      }
    }
    return best;
  }
}

/** How far ahead of one end another lies. */
function heading(ends: Float64Array, from: number, to: number): number {
  return (
    (ends[4 * to] - ends[4 * from]) * ends[4 * from + 2] + (ends[4 * to + 1] - ends[4 * from + 1]) * ends[4 * from + 3]
  );
}
