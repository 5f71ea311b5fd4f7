import { Kind } from '../kinds.js';
import { NO_VERTEX } from '../project/segments.js';
import { isHiddenGroup, kindOfGroup, type Pieces, partOfGroup } from '../visibility/pieces.js';
import { type Path, SMOOTH_COS, type ViewEdge } from './path.js';

/** No line runs through the hub of a fan, and trying all pairs there would take long. */
const MOST_TRIED = 16;

/**
 * Chains pieces through the vertices that they share, however small they are on screen. A chain turns any corner at
 * which it is alone; where it branches, the smoothest way goes on.
 */
export function connect(pieces: Pieces, vertexCount: number, edgeOf: (piece: number) => ViewEdge): Path[] {
  const partners = pairEnds(pieces, vertexCount);
  const { ends, groups } = pieces;
  const isTaken = new Uint8Array(pieces.count);
  const paths: Path[] = [];
  // Most paths are a piece or two, so each gets just the room that it needs, as a copy from these.
  const points: number[] = [];
  const edges: ViewEdge[] = [];
  // Starts come first, so that outlines keep their direction; loops last.
  for (let pass = 0; pass < 3; pass++) {
    for (let first = pass & 1; first < partners.length; first += 2) {
      if (isTaken[first >> 1] || (pass < 2 && partners[first] >= 0)) continue;
      const group = groups[first >> 1];
      points[0] = ends[3 * first];
      points[1] = ends[3 * first + 1];
      points[2] = ends[3 * first + 2];
      let count = 0;
      for (let end = first; end >= 0 && !isTaken[end >> 1]; end = partners[end ^ 1]) {
        isTaken[end >> 1] = 1;
        const at = 3 * (partners[end ^ 1] === first ? first : end ^ 1);
        edges[count++] = edgeOf(end >> 1);
        for (let axis = 0; axis < 3; axis++) points[3 * count + axis] = ends[at + axis];
      }
      paths.push({
        kind: kindOfGroup(group),
        hidden: isHiddenGroup(group),
        part: partOfGroup(group),
        points: points.slice(0, 3 * count + 3),
        edges: edges.slice(0, count),
        isLoop: pass === 2,
        isThinOutline: undefined,
      });
    }
  }
  return paths;
}

/** For each end, the one that it goes on into, or -1. Two ends pair when each is the other's straightest. */
function pairEnds({ count, ends, vertices, groups }: Pieces, vertexCount: number): Int32Array {
  const latestAt = new Int32Array(vertexCount).fill(-1);
  const earlier = new Int32Array(2 * count);
  const best = new Int32Array(2 * count).fill(-1);
  const cosines = new Float32Array(2 * count).fill(-2);
  const rivals = new Uint8Array(2 * count);
  for (let end = 0; end < 2 * count; end++) {
    if (vertices[end] === NO_VERTEX) continue;
    earlier[end] = latestAt[vertices[end]];
    latestAt[vertices[end]] = end;
    const group = groups[end >> 1];
    for (let other = earlier[end], tried = 0; other >= 0 && tried < MOST_TRIED; other = earlier[other], tried++) {
      if (groups[other >> 1] !== group) continue;
      rivals[end]++;
      rivals[other]++;
      // An outline runs with the background on its left.
      if (kindOfGroup(group) === Kind.outline && (other & 1) === (end & 1)) continue;
      const cosine = Math.fround(turnCosine(ends, end, other));
      if (cosine > cosines[end]) {
        cosines[end] = cosine;
        best[end] = other;
      }
      if (cosine > cosines[other]) {
        cosines[other] = cosine;
        best[other] = end;
      }
    }
  }
  return best.map((other, end) =>
    best[other] === end && (rivals[end] === 1 || cosines[end] >= SMOOTH_COS) ? other : -1,
  );
}

function turnCosine(ends: Float64Array, a: number, b: number): number {
  const ax = ends[3 * a] - ends[3 * (a ^ 1)];
  const ay = ends[3 * a + 1] - ends[3 * (a ^ 1) + 1];
  const bx = ends[3 * (b ^ 1)] - ends[3 * b];
  const by = ends[3 * (b ^ 1) + 1] - ends[3 * b + 1];
  return (ax * bx + ay * by) / Math.sqrt((ax * ax + ay * ay) * (bx * bx + by * by));
}
