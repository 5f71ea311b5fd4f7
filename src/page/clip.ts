import { type EllipticArc, type Path, pointOnArc, segmentCount } from './curves.js';

/** How far a point lies inside a region; negative outside. It may understate the distance, but never overstate it. */
export type Region = (x: number, y: number) => number;

const HALVINGS = 40;

/**
 * The pieces of a path of lines and arcs that lie in a region. Arcs stay arcs. Each segment is walked in steps of its
 * distance from the border (sphere tracing), so a piece that is shorter than `leastStep` may be missed.
 */
export function clipPath(path: Path, region: Region, leastStep: number): Path[] {
  const { points } = path;
  const pieces: Required<Path>[] = [];
  let [isWhole, isJoined, startsInside] = [true, false, false];
  for (let segment = 0; segment < segmentCount(path); segment++) {
    const arc = path.curves?.[segment] as EllipticArc | undefined;
    const [x0, y0, x1, y1] = [0, 1, 2, 3].map((k) => points[(2 * segment + k) % points.length]);
    const at = (share: number): [number, number] =>
      arc ? pointOnArc(arc, arc.startRad + share * arc.sweepRad) : [x0 + share * (x1 - x0), y0 + share * (y1 - y0)];
    const length = arc ? arc.radiusX * Math.abs(arc.sweepRad) : Math.hypot(x1 - x0, y1 - y0);
    const spans = spansInside((share) => region(...at(share)) / (length || 1), leastStep / length);
    isWhole &&= spans[0]?.[0] === 0 && spans[0][1] === 1;
    if (segment === 0) startsInside = spans[0]?.[0] === 0;
    for (const [from, to] of spans) {
      if (from > 0 || !isJoined) pieces.push({ points: at(from), closed: false, curves: [] });
      const piece = pieces[pieces.length - 1];
      piece.curves.push(
        arc && { ...arc, startRad: arc.startRad + from * arc.sweepRad, sweepRad: (to - from) * arc.sweepRad },
      );
      piece.points.push(...at(to));
    }
    isJoined = spans.at(-1)?.[1] === 1;
  }
  if (isWhole) return [path];
  if (path.closed && isJoined && startsInside && pieces.length > 1) {
    const last = pieces.pop() as Required<Path>;
    const [{ points, curves }] = pieces;
    pieces[0] = { ...last, points: last.points.concat(points.slice(2)), curves: last.curves.concat(curves) };
  }
  return pieces.map((piece) => (piece.curves.some(Boolean) ? piece : { points: piece.points, closed: false }));
}

/** The stretches from 0 to 1 where `depthAt`, which changes no faster than its argument, is not negative. */
function spansInside(depthAt: (share: number) => number, leastStep: number): [number, number][] {
  const spans: [number, number][] = [];
  let depth = depthAt(0);
  if (depth >= 0) spans.push([0, 1]);
  for (let share = 0; share < 1; ) {
    const wasInside = depth >= 0;
    let before = share;
    share = Math.min(1, share + Math.max(Math.abs(depth), leastStep));
    depth = depthAt(share);
    if (depth >= 0 === wasInside) continue;
    let after = share;
    for (let halving = 0; halving < HALVINGS; halving++) {
      const middle = (before + after) / 2;
      if (depthAt(middle) >= 0 === wasInside) before = middle;
      else after = middle;
    }
    if (wasInside) spans[spans.length - 1][1] = after;
    else spans.push([after, 1]);
  }
  return spans;
}
