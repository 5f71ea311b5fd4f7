import { triangleOf } from '../topology/half-edges.js';
import type { Topology } from '../topology/topology.js';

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

/** What is summed for each shell: its edges by their bend, and then its triangles. */
const Sum = {
  flat: 0,
  gentle: 1,
  tight: 2,
  steep: 3,
  triangles: 4,
  slivers: 5,
  area: 6,
  planeArea: 7,
  size: 8,
} as const;

/** A non-watertight mesh is judged as a whole, since cracks break it into shells by chance. */
export function judgeShells(topology: Topology, cosines: Float32Array): ShellShapes {
  const { closedShells, isNonWatertight } = topology;
  const sums = sumShells(topology, cosines);
  const [organic, smooth, likeCad, scans] = [0, 1, 2, 3].map(() => new Uint8Array(closedShells.length));
  for (let shell = 0; shell < closedShells.length; shell++) {
    const at = isNonWatertight ? 0 : Sum.size * shell;
    const [flat, gentle, tight, steep, triangles, slivers, area, planeArea] = sums.subarray(at, at + Sum.size);
    const all = flat + gentle + tight + steep;
    if (flat >= MOST_FLAT_SHARE * all || gentle + tight <= LEAST_CURVED_SHARE * all) continue;
    const isDense = all > LEAST_SCAN_EDGES;
    const isLikeCad = planeArea > MOST_PLANE_SHARE * area || slivers > MOST_SLIVER_SHARE * triangles;
    organic[shell] = 1;
    likeCad[shell] = Number(isLikeCad);
    smooth[shell] = Number(isDense || (all > LEAST_SMOOTH_EDGES && !isLikeCad));
    scans[shell] = Number(isDense && tight + steep > LEAST_TIGHT_SHARE * all);
  }
  return { organic, smooth, likeCad, scans };
}

function sumShells(
  { positions: p, triangles, twins, shells, closedShells, isNonWatertight }: Topology,
  cosines: Float32Array,
): Float64Array {
  const sums = new Float64Array(Sum.size * closedShells.length);
  const flatCos = Math.cos(FLAT_RAD * Math.min(1, Math.sqrt(FINE_TRIANGLES / shells.length)));
  const squareOf = (a: number, b: number): number =>
    (p[3 * a] - p[3 * b]) ** 2 + (p[3 * a + 1] - p[3 * b + 1]) ** 2 + (p[3 * a + 2] - p[3 * b + 2]) ** 2;
  for (let first = 0; first < twins.length; first += 3) {
    const at = isNonWatertight ? 0 : Sum.size * shells[triangleOf(first)];
    let flatSides = 0;
    for (let edge = first; edge < first + 3; edge++) {
      const cosine = cosines[edge];
      if (cosine > flatCos) flatSides++;
      if (twins[edge] < edge) continue;
      sums[
        at +
          (cosine > flatCos ? Sum.flat : cosine > TIGHT_COS ? Sum.gentle : cosine > STEEP_COS ? Sum.tight : Sum.steep)
      ]++;
    }
    const ab = squareOf(triangles[first], triangles[first + 1]);
    const bc = squareOf(triangles[first + 1], triangles[first + 2]);
    const ca = squareOf(triangles[first + 2], triangles[first]);
    // Heron's formula, for twice the area.
    const area = Math.sqrt(Math.max(0, 4 * ab * bc - (ab + bc - ca) ** 2)) / 2;
    sums[at + Sum.triangles]++;
    sums[at + Sum.area] += area;
    if (SLIVER * area < Math.max(ab, bc, ca)) sums[at + Sum.slivers]++;
    if (flatSides > 1) sums[at + Sum.planeArea] += area;
  }
  return sums;
}
