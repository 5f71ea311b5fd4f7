import type { Vector2 } from 'three';
import { addTo } from '../grouped.js';
import type { RimEdge, RimPoint } from './rim.js';

/** Edges that meet nearer than this share of their length to an end only touch. */
const TOUCH = 1e-6;

/** A place along an edge at which it hands over to another. */
interface Junction {
  share: number;
  arrives: RimPoint;
  leaves: RimPoint;
}

/**
 * The rim of a solid that passes through itself, as loops that no longer cross: at each crossing, the two edges swap
 * their onward halves (Seifert's smoothing). What was inside out becomes a clockwise loop, and gets no cap.
 */
export function uncross(edges: readonly RimEdge[], addPoint: (place: Vector2) => RimPoint): RimEdge[] {
  const junctions = new Map<RimEdge, Junction[]>();
  const spans = edges
    .map((edge) => ({ edge, left: Math.min(edge[0].x, edge[1].x), right: Math.max(edge[0].x, edge[1].x) }))
    .sort((a, b) => a.left - b.left);
  for (const [index, { edge, right }] of spans.entries()) {
    for (let next = index + 1; next < spans.length && spans[next].left < right; next++) {
      const other = spans[next].edge;
      const [share, otherShare] = [shareAlong(edge, other), shareAlong(other, edge)];
      if (!(Math.min(share, otherShare) > TOUCH && Math.max(share, otherShare) < 1 - TOUCH)) continue;
      const [first, second] = [0, 1].map(() => addPoint(edge[0].clone().lerp(edge[1], share)));
      addTo(junctions, edge, { share, arrives: first, leaves: second });
      addTo(junctions, other, { share: otherShare, arrives: second, leaves: first });
    }
  }
  return edges.flatMap((edge) => {
    const along = junctions.get(edge)?.sort((a, b) => a.share - b.share) ?? [];
    const starts = [edge[0], ...along.map(({ leaves }) => leaves)];
    return starts.map((start, at): RimEdge => [start, along[at]?.arrives ?? edge[1]]);
  });
}

/** Where an edge meets the line through another, from 0 at its start to 1 at its end. */
function shareAlong([from, to]: RimEdge, [a, b]: RimEdge): number {
  const sideOf = ({ x, y }: Vector2): number => (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
  return sideOf(from) / (sideOf(from) - sideOf(to));
}
