import { Edge } from '../../mesh/features/edge.js';
import { measuresOf } from '../../mesh/features/measures.js';
import { BORDER, JUNCTION } from '../../mesh/topology/half-edges.js';
import type { Topology } from '../../mesh/topology/topology.js';
import { has, Kind } from '../kinds.js';
import type { Settings } from '../options.js';
import { THRESHOLDS } from '../tidy/thresholds.js';
import type { MeshSource } from './gather.js';

/** The rim of a chamfer bends by more than this. */
const STEEP_COS = Math.cos((40 * Math.PI) / 180);

const cache = new WeakMap<Topology, Uint8Array>();

/**
 * Whether a closed part is so small on screen that any line within its contour would only fill it with ink. Its
 * vertices are in `screen`, from `firstVertex` on.
 */
export function isSmallPart(
  { placement: { topology }, isMerged }: MeshSource,
  screen: Float64Array,
  firstVertex: number,
  { plainSmallParts, lineWidthPx, hidden, kinds }: Settings,
): boolean {
  if (!plainSmallParts || lineWidthPx === 0 || hidden || isMerged || !has(kinds, Kind.silhouette)) return false;
  const largestPx = THRESHOLDS.smallParts.largest * lineWidthPx;
  const end = 3 * (firstVertex + topology.sourceVertices.length);
  for (let axis = 0; axis < 2; axis++) {
    let least = Infinity;
    let greatest = -Infinity;
    for (let at = 3 * firstVertex + axis; at < end; at += 3) {
      least = Math.min(least, screen[at]);
      greatest = Math.max(greatest, screen[at]);
      if (!(greatest - least < largestPx)) return false;
    }
  }
  return !topology.twins.includes(BORDER) && !topology.twins.includes(JUNCTION);
}

/** A small part needs no faces fitted: of its edges, only a steep one can be its border with a part that it lies flush in. */
export function steepEdgesOf(topology: Topology): Uint8Array {
  let kinds = cache.get(topology);
  if (kinds) return kinds;
  const { cosines } = measuresOf(topology);
  kinds = new Uint8Array(cosines.length);
  for (let edge = 0; edge < kinds.length; edge++) kinds[edge] = cosines[edge] < STEEP_COS ? Edge.crease : Edge.smooth;
  cache.set(topology, kinds);
  return kinds;
}
