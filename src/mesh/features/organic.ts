import { nextCorner, triangleOf } from '../topology/half-edges.js';
import type { Topology } from '../topology/topology.js';
import { Edge } from './edge.js';

/** Two facets that bend by less than 0.2 degrees are one plane. */
const FLAT_COS = 0.999994;
const TIGHT_COS = Math.cos((12 * Math.PI) / 180);
const STEEP_COS = Math.cos((30 * Math.PI) / 180);
/** Designed shapes are full of flat pairs of triangles; scans and sculpture have hardly any. */
const MOST_FLAT_SHARE = 0.2;
const LEAST_CURVED_SHARE = 0.3;
const LEAST_TIGHT_SHARE = 0.01;
const LEAST_SCAN_EDGES = 30_000;
/** A ridge runs on through edges that bend by this share of the crease angle, */
const FAINT = 0.6;
/** as long as it turns by less than 45 degrees at each vertex. */
const STRAIGHT_COS = 0.7;
/** It is a line when its bends exceed the crease angle by this many crease angles in all. */
const LEAST_STRENGTH = 5;
/** So that no single folded triangle makes a line, a bend counts for no more than this many crease angles. */
const MOST_EXCESS = 1;

/** Edges that bend by this many crease angles and close into rings are modelled on purpose, whatever their corners. */
const HARD = 2;
const PEELINGS = 8;
/** In a mesh of few triangles, the facets are the design. */
const HARD_IF_LOW_POLY = 1.25;
const LOW_POLY_TRIANGLES = 3000;

/** Each holds 1 or 0 for each shell. */
export interface ShellShapes {
  /** Curved all over, so that the bend at one edge says little about its shape. */
  organic: Uint8Array;
  /** Organic and dense, with some tight curves. */
  scans: Uint8Array;
}

/** A non-watertight mesh is judged as a whole, since cracks break it into shells by chance. */
export function judgeShells(
  { twins, shells, closedShells, isNonWatertight }: Topology,
  cosines: Float32Array,
): ShellShapes {
  /** For each shell: its flat, gentle, tight and steep edges. */
  const counts = new Uint32Array(4 * closedShells.length);
  for (let edge = 0; edge < twins.length; edge++) {
    if (twins[edge] < edge) continue;
    const cosine = cosines[edge];
    const grade = cosine > FLAT_COS ? 0 : cosine > TIGHT_COS ? 1 : cosine > STEEP_COS ? 2 : 3;
    counts[(isNonWatertight ? 0 : 4 * shells[triangleOf(edge)]) + grade]++;
  }
  const organic = new Uint8Array(closedShells.length);
  const scans = new Uint8Array(closedShells.length);
  for (let shell = 0; shell < closedShells.length; shell++) {
    const at = isNonWatertight ? 0 : 4 * shell;
    const all = counts[at] + counts[at + 1] + counts[at + 2] + counts[at + 3];
    if (counts[at] >= MOST_FLAT_SHARE * all || counts[at + 1] + counts[at + 2] <= LEAST_CURVED_SHARE * all) continue;
    organic[shell] = 1;
    if (all > LEAST_SCAN_EDGES && counts[at + 2] + counts[at + 3] > LEAST_TIGHT_SHARE * all) scans[shell] = 1;
  }
  return { organic, scans };
}

/** On organic shells, replaces the scattered creases by the ridges that are long and steep, with their gaps filled. */
export function keepRidges(
  topology: Topology,
  kinds: Uint8Array,
  cosines: Float32Array,
  isOrganic: Uint8Array,
  creaseRad: number,
): void {
  const { twins, shells } = topology;
  const faintCos = Math.cos(FAINT * creaseRad);
  const seeds: number[] = [];
  for (let edge = kinds.indexOf(Edge.crease); edge >= 0; edge = kinds.indexOf(Edge.crease, edge + 1)) {
    if (twins[edge] > edge && isOrganic[shells[triangleOf(edge)]]) seeds.push(edge);
  }
  const wasCrease = kinds.slice();
  const excessOf = (edge: number): number =>
    Math.min(Math.acos(Math.max(-1, cosines[edge])) / creaseRad - 1, wasCrease[edge] ? MOST_EXCESS : 0);
  for (const edge of seeds) kinds[edge] = kinds[twins[edge]] = Edge.smooth;
  const hardCos = Math.cos(
    Math.min(Math.PI, (shells.length < LOW_POLY_TRIANGLES ? HARD_IF_LOW_POLY : HARD) * creaseRad),
  );
  const hard = twins.length < 2 * LEAST_SCAN_EDGES ? seeds.filter((edge) => cosines[edge] < hardCos) : [];
  for (const edge of ringsAmong(topology, hard)) kinds[edge] = kinds[twins[edge]] = Edge.crease;
  const isTaken = new Uint8Array(twins.length);
  const follow = (start: number, ridge: number[]): void => {
    for (let edge = start; ; ) {
      edge = onwards(topology, edge, cosines, faintCos);
      if (edge < 0 || isTaken[edge]) return;
      isTaken[edge] = isTaken[twins[edge]] = 1;
      ridge.push(edge);
    }
  };
  for (const seed of seeds) {
    if (isTaken[seed]) continue;
    isTaken[seed] = isTaken[twins[seed]] = 1;
    const ridge = [seed];
    follow(twins[seed], ridge);
    follow(seed, ridge.reverse());
    if (ridge.length * MOST_EXCESS < LEAST_STRENGTH) continue;
    const excesses = ridge.map(excessOf);
    if (strongestRun(excesses) < LEAST_STRENGTH) continue;
    const isSteep = (excess: number): boolean => excess > 0;
    for (const edge of ridge.slice(excesses.findIndex(isSteep), excesses.findLastIndex(isSteep) + 1)) {
      kinds[edge] = kinds[twins[edge]] = Edge.crease;
    }
  }
}

/** What is left of the edges when those with a loose end are peeled off again and again. */
function ringsAmong({ triangles, sourceVertices }: Topology, edges: number[]): number[] {
  const counts = new Uint32Array(sourceVertices.length);
  let left = edges;
  for (let before = Infinity, peeling = 0; left.length < before && peeling < PEELINGS; peeling++) {
    before = left.length;
    counts.fill(0);
    for (const edge of left) {
      counts[triangles[edge]]++;
      counts[triangles[nextCorner(edge)]]++;
    }
    left = left.filter((edge) => counts[triangles[edge]] > 1 && counts[triangles[nextCorner(edge)]] > 1);
  }
  return left;
}

/** Of the bent half-edges that leave the end of this one, the best by straightness and then by bend; or -1. */
function onwards(
  { positions, triangles, twins }: Topology,
  edge: number,
  cosines: Float32Array,
  faintCos: number,
): number {
  const from = 3 * triangles[edge];
  const via = 3 * triangles[nextCorner(edge)];
  const x = positions[via] - positions[from];
  const y = positions[via + 1] - positions[from + 1];
  const z = positions[via + 2] - positions[from + 2];
  let best = -1;
  let bestScore = -Infinity;
  // Goes once round the vertex, or as far as the first border.
  for (let out = nextCorner(edge); twins[out] >= 0 && twins[out] !== edge; out = nextCorner(twins[out])) {
    if (3 * triangles[out] !== via) break;
    if (cosines[out] >= faintCos) continue;
    const to = 3 * triangles[nextCorner(out)];
    const u = positions[to] - positions[via];
    const v = positions[to + 1] - positions[via + 1];
    const w = positions[to + 2] - positions[via + 2];
    const straightness = (x * u + y * v + z * w) / Math.sqrt((x * x + y * y + z * z) * (u * u + v * v + w * w));
    const score = 2 * straightness - Math.max(0, cosines[out]);
    if (straightness > STRAIGHT_COS && score > bestScore) {
      best = out;
      bestScore = score;
    }
  }
  return best;
}

/** The greatest sum of consecutive values. */
function strongestRun(values: number[]): number {
  let run = 0;
  let best = 0;
  for (const value of values) {
    run = Math.max(0, run + value);
    best = Math.max(best, run);
  }
  return best;
}
