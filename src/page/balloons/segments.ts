import type { Vector2Like } from 'three';

export interface Segment {
  from: Vector2Like;
  to: Vector2Like;
}

export function distance(a: Vector2Like, b: Vector2Like): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

export function dot(a: Vector2Like, b: Vector2Like): number {
  return a.x * b.x + a.y * b.y;
}

export function between(a: Vector2Like, b: Vector2Like, share: number): Vector2Like {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

export function distanceToSegment(point: Vector2Like, { from, to }: Segment): number {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const share = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  return distance(point, between(from, to, Math.min(Math.max(share, 0), 1)));
}

/** A balloon is all that lies within its radius of this. */
export function spineOf({ x, y, stretch }: Vector2Like & { stretch: number }): Segment {
  return { from: { x: x - stretch, y }, to: { x: x + stretch, y } };
}

/** A quick test: true only when their bounds are more than `gap` apart. */
export function areApart(a: Segment, b: Segment, gap: number): boolean {
  const reachX = (Math.abs(a.from.x - a.to.x) + Math.abs(b.from.x - b.to.x)) / 2 + gap;
  const reachY = (Math.abs(a.from.y - a.to.y) + Math.abs(b.from.y - b.to.y)) / 2 + gap;
  return (
    Math.abs(a.from.x + a.to.x - b.from.x - b.to.x) > 2 * reachX ||
    Math.abs(a.from.y + a.to.y - b.from.y - b.to.y) > 2 * reachY
  );
}

/** 0 when they cross. */
export function distanceBetweenSegments(a: Segment, b: Segment): number {
  if (straddles(a, b) && straddles(b, a)) return 0;
  return Math.min(
    distanceToSegment(a.from, b),
    distanceToSegment(a.to, b),
    distanceToSegment(b.from, a),
    distanceToSegment(b.to, a),
  );
}

/** Whether the ends of `segment` lie on opposite sides of `line`. */
function straddles(segment: Segment, { from, to }: Segment): boolean {
  const side = ({ x, y }: Vector2Like): number => (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
  return side(segment.from) * side(segment.to) < 0;
}
