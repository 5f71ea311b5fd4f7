import { hashOfThree } from '../geometry/weld.js';
import { isGuide, Kind } from './kinds.js';
import { distancePx, isClosed, type Path, pathWith } from './path.js';

export interface JoinRule {
  /** The widest gap that is bridged. */
  gapPx: number;
  /** The cosine of the sharpest turn. */
  leastCos: number;
  /** Ends nearer than this become one point. */
  samePx: number;
  /** How far in from an end its direction is measured. */
  reachPx: number;
  /** Whether the end that starts at `at` takes part. Default: all do. */
  mayJoin?: (path: Path, at: number) => boolean;
}

const ROUNDS = 3;

/** Joins paths of one kind and part end to end. Where several meet, the nearest and straightest go together. */
export function joinPaths(paths: Path[], rule: JoinRule): Path[] {
  const partners = pairEnds(paths, rule);
  const isTaken = new Uint8Array(paths.length);
  const joined: Path[] = [];
  // End 2p is the start of path p, and 2p + 1 its end.
  const follow = (first: number): void => {
    const path = paths[first >> 1];
    if (partners[first] < 0 && partners[first ^ 1] < 0) {
      isTaken[first >> 1] = 1;
      joined.push(path);
      return;
    }
    const points: number[] = [];
    let end = first;
    for (; end >= 0 && !isTaken[end >> 1]; end = partners[end ^ 1]) {
      isTaken[end >> 1] = 1;
      append(points, paths[end >> 1].points, (end & 1) === 1, rule.samePx);
    }
    if (end === first) {
      if (distancePx(points, 0, points.length - 3) <= rule.samePx) points.length -= 3;
      points.push(points[0], points[1], points[2]);
    }
    if (points.length > 3) joined.push(pathWith(path, points));
  };
  // Starts come first, so that outlines keep their direction.
  for (const side of [0, 1]) {
    for (let end = side; end < partners.length; end += 2) if (partners[end] < 0 && !isTaken[end >> 1]) follow(end);
  }
  for (let path = 0; path < paths.length; path++) if (!isTaken[path]) follow(2 * path);
  return joined;
}

function append(target: number[], points: number[], backwards: boolean, samePx: number): void {
  const step = backwards ? -3 : 3;
  let at = backwards ? points.length - 3 : 0;
  const last = target.length - 3;
  if (last >= 0 && (target[last] - points[at]) ** 2 + (target[last + 1] - points[at + 1]) ** 2 <= samePx * samePx)
    at += step;
  for (; at >= 0 && at < points.length; at += step) target.push(points[at], points[at + 1], points[at + 2]);
}

/** For each end, the one that it goes on into, or -1. Two ends pair when each is the other's best. */
function pairEnds(paths: Path[], rule: JoinRule): Int32Array {
  const ends = new Ends(paths, rule);
  let free = ends.enterAll();
  for (let round = 0; round < ROUNDS; round++) {
    ends.findBest(free);
    free = ends.pairBest(free);
  }
  return ends.partners;
}

/** The ends of paths, hashed by place, kind and part. */
class Ends {
  readonly partners: Int32Array;
  private readonly best: Int32Array;
  /** x, y and the unit direction out of the path. */
  private readonly shapes: Float64Array;
  private readonly groups: Int32Array;
  private readonly heads: Int32Array;
  private readonly links: Int32Array;
  private readonly shift: number;
  private readonly cellPx: number;

  constructor(
    private readonly paths: Path[],
    private readonly rule: JoinRule,
  ) {
    const count = 2 * paths.length;
    this.partners = new Int32Array(count).fill(-1);
    this.best = new Int32Array(count);
    this.shapes = new Float64Array(4 * count);
    this.groups = new Int32Array(count);
    this.links = new Int32Array(count);
    this.shift = Math.clz32(count + 1) - 1;
    this.heads = new Int32Array(2 ** (32 - this.shift)).fill(-1);
    this.cellPx = 4 * rule.gapPx;
  }

  /** Gives the ends that take part. */
  enterAll(): Int32Array {
    const free = new Int32Array(this.partners.length);
    let count = 0;
    for (let end = 0; end < free.length; end++) if (this.enter(end)) free[count++] = end;
    return free.subarray(0, count);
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

  /** Tells whether the end takes part. */
  private enter(end: number): boolean {
    const { shapes, cellPx, rule } = this;
    const path = this.paths[end >> 1];
    if (isClosed(path) || rule.mayJoin?.(path, end & 1 ? path.points.length - 3 : 0) === false) return false;
    describeEnd(path.points, (end & 1) === 1, rule.reachPx, shapes, 4 * end);
    const group = 32 * path.part + 2 * path.kind + Number(path.hidden);
    const slot =
      hashOfThree(Math.floor(shapes[4 * end] / cellPx), Math.floor(shapes[4 * end + 1] / cellPx), group) >>> this.shift;
    this.groups[end] = group;
    this.links[end] = this.heads[slot];
    this.heads[slot] = end;
    return true;
  }

  private bestOf(end: number): number {
    const { shapes, groups, links, partners, cellPx } = this;
    const { gapPx, leastCos, samePx, reachPx } = this.rule;
    const x = shapes[4 * end];
    const y = shapes[4 * end + 1];
    const { kind, points } = this.paths[end >> 1];
    const limit = isGuide(kind) ? samePx : gapPx;
    const isDirected = kind === Kind.outline;
    const barred = points.length < 12 ? end ^ 1 : end;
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
          if (isDirected && (other & 1) === (end & 1)) continue;
          const gap = Math.sqrt((shapes[4 * other] - x) ** 2 + (shapes[4 * other + 1] - y) ** 2);
          const cosine = -(shapes[4 * end + 2] * shapes[4 * other + 2] + shapes[4 * end + 3] * shapes[4 * other + 3]);
          const cost = gap / gapPx - cosine;
          if (gap > limit || cosine < leastCos || cost > bestCost || (cost === bestCost && other > best)) continue;
          // A bridge that the ink of its ends does not cover must itself go the way of both.
          const ahead = Math.min(heading(shapes, end, other), heading(shapes, other, end));
          if (gap > Math.max(reachPx, samePx) && ahead < leastCos * gap) continue;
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

function describeEnd(points: number[], isLast: boolean, reachPx: number, target: Float64Array, at: number): void {
  const tip = isLast ? points.length - 3 : 0;
  const otherTip = points.length - 3 - tip;
  const step = isLast ? -3 : 3;
  let inner = tip + step;
  while (inner !== otherTip && distancePx(points, tip, inner) <= reachPx) inner += step;
  const length = distancePx(points, tip, inner) || 1;
  target[at] = points[tip];
  target[at + 1] = points[tip + 1];
  target[at + 2] = (points[tip] - points[inner]) / length;
  target[at + 3] = (points[tip + 1] - points[inner + 1]) / length;
}
