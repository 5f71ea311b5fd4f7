import { triangleOf } from '../topology/half-edges.js';
import type { Topology } from '../topology/topology.js';
import type { Measures } from './measures.js';

/** Two facets that bend by less than this are one plane. Beyond `FINE_TRIANGLES` it shrinks with their size. */
const FLAT_RAD = (0.2 * Math.PI) / 180;
const FINE_TRIANGLES = 100_000;
const TIGHT_COS = Math.cos((12 * Math.PI) / 180);
const STEEP_COS = Math.cos((30 * Math.PI) / 180);
/** Designed shapes are full of flat pairs of triangles; scans and sculpture have hardly any. */
const MOST_FLAT_SHARE = 0.2;
const LEAST_CURVED_SHARE = 0.3;
const LEAST_TIGHT_SHARE = 0.01;
const LEAST_SCAN_EDGES = 30_000;
/** With fewer, the facets are the design. */
const LEAST_SMOOTH_EDGES = 3000;
/** CAD has planes, by their share of the area, or else slivers, by their share of the triangles. */
const MOST_PLANE_SHARE = 0.15;
const MOST_SLIVER_SHARE = 0.1;
/** A sliver is this many times as long as it is wide. */
const SLIVER = 8;

/** Each holds 1 or 0 for each shell. */
export interface ShellShapes {
  /** Curved all over, so that the bend at one edge says little about its shape. */
  organic: Uint8Array;
  /** Organic, scanned or sculpted, and fine enough that its facets only approximate it. */
  smooth: Uint8Array;
  /** With the planes or the slivers of CAD, whose creases are meant. It may be a decimated scan all the same. */
  likeCad: Uint8Array;
  /** Smooth and dense, with some tight curves. */
  scans: Uint8Array;
}

/** What is summed for each shell: its edges, those within each bend, and then its triangles. */
const Sum = {
  edges: 0,
  flat: 1,
  gentle: 2,
  notSteep: 3,
  triangles: 4,
  slivers: 5,
  area: 6,
  planeArea: 7,
  size: 8,
} as const;

/** A non-watertight mesh is judged as a whole, since cracks break it into shells by chance. */
export function judgeShells(topology: Topology, measures: Measures): ShellShapes {
  const { closedShells, isNonWatertight } = topology;
  const sums = sumShells(topology, measures);
  const [organic, smooth, likeCad, scans] = [0, 1, 2, 3].map(() => new Uint8Array(closedShells.length));
  for (let shell = 0; shell < closedShells.length; shell++) {
    const at = isNonWatertight ? 0 : Sum.size * shell;
    const [all, flat, gentle, notSteep, triangles, slivers, area, planeArea] = sums.subarray(at, at + Sum.size);
    if (flat >= MOST_FLAT_SHARE * all || notSteep - flat <= LEAST_CURVED_SHARE * all) continue;
    const isDense = all > LEAST_SCAN_EDGES;
    const isLikeCad = planeArea > MOST_PLANE_SHARE * area || slivers > MOST_SLIVER_SHARE * triangles;
    organic[shell] = 1;
    likeCad[shell] = Number(isLikeCad);
    smooth[shell] = Number(isDense || (all > LEAST_SMOOTH_EDGES && !isLikeCad));
    scans[shell] = Number(isDense && all - gentle > LEAST_TIGHT_SHARE * all);
  }
  return { organic, smooth, likeCad, scans };
}

function sumShells(
  { shells, closedShells, isNonWatertight }: Topology,
  { areas, lengths, cosines, unpaired }: Measures,
): Float64Array {
  const sums = new Float64Array(Sum.size * closedShells.length);
  const flatCos = Math.cos(FLAT_RAD * Math.min(1, Math.sqrt(FINE_TRIANGLES / shells.length)));
  const stride = isNonWatertight ? 0 : Sum.size;
  // Each side of a triangle is half an edge.
  for (let triangle = 0; triangle < shells.length; triangle++) {
    const at = stride * shells[triangle];
    const a = cosines[3 * triangle];
    const b = cosines[3 * triangle + 1];
    const c = cosines[3 * triangle + 2];
    const flatSides = countAbove(flatCos, a, b, c);
    sums[at + Sum.edges] += 1.5;
    sums[at + Sum.flat] += flatSides / 2;
    sums[at + Sum.gentle] += countAbove(TIGHT_COS, a, b, c) / 2;
    sums[at + Sum.notSteep] += countAbove(STEEP_COS, a, b, c) / 2;
    const area = areas[triangle];
    const longest = Math.max(lengths[3 * triangle], lengths[3 * triangle + 1], lengths[3 * triangle + 2]);
    sums[at + Sum.triangles]++;
    sums[at + Sum.slivers] += Number(2 * SLIVER * area < longest * longest);
    sums[at + Sum.area] += area;
    sums[at + Sum.planeArea] += Number(flatSides > 1) * area;
  }
  for (const edge of unpaired) sums[stride * shells[triangleOf(edge)] + Sum.edges] -= 0.5;
  return sums;
}

function countAbove(least: number, a: number, b: number, c: number): number {
  return Number(a > least) + Number(b > least) + Number(c > least);
}
