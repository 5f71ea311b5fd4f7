import { DisjointSets } from '../disjoint-sets.js';
import { grouped } from '../grouped.js';
import { nextCorner, triangleOf } from '../topology/half-edges.js';
import type { Topology } from '../topology/topology.js';
import { Edge } from './edge.js';
import type { ShellShapes } from './shell-shapes.js';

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
/** On a smooth shell, a ring of fewer edges is a few folded triangles. */
const LEAST_SMOOTH_RING = 16;
/** In a mesh of few triangles, the facets are the design. */
const HARD_IF_LOW_POLY = 1.25;
const LOW_POLY_TRIANGLES = 3000;

/**
 * On organic shells, replaces the scattered creases by the ridges that are long and steep, with their gaps filled. A smooth
 * shell that is unlike CAD keeps only its long hard rings, as its ridges are found from its curvature. Gives the edges that
 * it would otherwise have kept.
 */
export function keepRidges(
  topology: Topology,
  kinds: Uint8Array,
  cosines: Float32Array,
  { organic, smooth, likeCad, scans }: ShellShapes,
  creaseRad: number,
): number[] {
  const { twins, shells } = topology;
  const faintCos = Math.cos(FAINT * creaseRad);
  const seeds = creasesOn(topology, kinds, organic);
  if (seeds.length === 0) return [];
  const wasCrease = kinds.slice();
  const excessOf = (edge: number): number =>
    Math.min(Math.acos(Math.max(-1, cosines[edge])) / creaseRad - 1, wasCrease[edge] ? MOST_EXCESS : 0);
  for (const edge of seeds) kinds[edge] = kinds[twins[edge]] = Edge.smooth;
  const hardCos = Math.cos(
    Math.min(Math.PI, (shells.length < LOW_POLY_TRIANGLES ? HARD_IF_LOW_POLY : HARD) * creaseRad),
  );
  const hard = seeds.filter((edge) => cosines[edge] < hardCos && !scans[shells[triangleOf(edge)]]);
  const folds: number[] = [];
  const keep = (edges: number[], isFold: boolean): void => {
    for (const edge of edges) {
      if (isFold) folds.push(edge);
      else kinds[edge] = kinds[twins[edge]] = Edge.crease;
    }
  };
  for (const ring of ringsAmong(topology, hard)) {
    keep(ring, ring.length < LEAST_SMOOTH_RING && smooth[shells[triangleOf(ring[0])]] === 1);
  }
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
    const shell = shells[triangleOf(seed)];
    const isFold = smooth[shell] === 1 && (!likeCad[shell] || topology.isNonWatertight);
    keep(ridge.slice(excesses.findIndex(isSteep), excesses.findLastIndex(isSteep) + 1), isFold);
  }
  return folds;
}

/** One half of each crease on the shells that have a 1. */
function creasesOn({ twins, shells }: Topology, kinds: Uint8Array, isWanted: Uint8Array): number[] {
  const creases: number[] = [];
  for (let triangle = 0; triangle < shells.length; triangle++) {
    if (!isWanted[shells[triangle]]) continue;
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      if (kinds[edge] === Edge.crease && twins[edge] > edge) creases.push(edge);
    }
  }
  return creases;
}

/** What is left of the edges when those with a loose end are peeled off again and again, in connected sets. */
function ringsAmong({ triangles, sourceVertices }: Topology, edges: number[]): Iterable<number[]> {
  if (edges.length === 0) return [];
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
  const sets = new DisjointSets(left.length && sourceVertices.length);
  for (const edge of left) sets.join(triangles[edge], triangles[nextCorner(edge)]);
  return grouped(left, (edge) => sets.leaderOf(triangles[edge])).values();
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
