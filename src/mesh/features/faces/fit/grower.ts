import { Vector3 } from 'three';
import { nextCorner, triangleOf } from '../../../topology/half-edges.js';
import type { Facets } from '../facets.js';
import { COARSEST_STEP_RAD, isSoft, type MeasuredMesh } from '../measured-mesh.js';
import type { Primitive } from './primitive.js';
import { refine } from './refine.js';
import type { Seed } from './seeds.js';

/** In tolerances: a vertex that misses by no more may yet fit, once the primitive is fitted to it too. */
const NEAR_MISS = 12;
/** In tolerances: a primitive that no vertex misses by more is not fitted again. */
const TRUE_ENOUGH = 0.2;
/** The diagonal of a coarse cell on a sphere or torus turns by more than its sides do. */
const MOST_TURN_COS = { ruled: Math.cos(COARSEST_STEP_RAD), round: Math.cos(1.5 * COARSEST_STEP_RAD) };
/** In tolerances: a facet of several triangles that sags this far is a cap on a sphere, and no cell of it. */
const CAP_SAG = 8;
/** A flat on a shaft has its corners on the cylinder too, but is this many times as wide as its even strips. */
const WIDE_FLAT = 1.6;
const EVEN = 1.02;

/** Connected facets whose vertices all lie on one primitive. */
export interface Patch {
  primitive: Primitive;
  facets: number[];
  vertices: number[];
}

interface Flood {
  /** The facets that do not fit yet, and the one of them that misses least: -1 if none comes near. */
  refused: number[];
  nearest: number;
  /** Of the facets that were taken. */
  worstMiss: number;
}

const [normal, outward] = [new Vector3(), new Vector3()];

/** Grows a seed over all the free facets that it reaches and fits. */
export class Grower {
  /** Marks for the present patch: on facets that were offered, and on its vertices. */
  private readonly offered: Uint32Array;
  private readonly joined: Uint32Array;
  private mark = 0;
  /** Marks for the present fit, on the vertices whose measures are noted. */
  private readonly measured: Uint32Array;
  private fitMark = 0;
  /** For each vertex: its distance, negated if it is that of its chord's ends, and the unit vectors from the axis and of the normal, which are NaN on the axis. */
  private readonly measures: Float32Array;
  /** For each facet that was offered to a cylinder or cone, the angle that it spans about the axis. */
  private readonly spans: Float32Array;

  constructor(
    private readonly mesh: MeasuredMesh,
    private readonly facets: Facets,
    private readonly owners: Int32Array,
  ) {
    const vertexCount = mesh.positions.length / 3;
    this.offered = new Uint32Array(owners.length);
    this.spans = new Float32Array(owners.length);
    this.joined = new Uint32Array(vertexCount);
    this.measured = new Uint32Array(vertexCount);
    this.measures = new Float32Array(7 * vertexCount);
  }

  grow(seed: Seed, first: number): Patch {
    const patch = this.spread(seed, first);
    if (patch.primitive.type !== 'cylinder' || patch.facets.length < 4) return patch;
    const spans = patch.facets.map((facet) => this.spans[facet]).sort((a, b) => a - b);
    const step = spans[Math.floor(0.75 * spans.length) - 1];
    if (step > EVEN * spans[spans.length >> 3]) return patch;
    const isStrip = (facet: number): boolean =>
      this.spans[facet] < WIDE_FLAT * step || this.facets.isOneTriangle(facet);
    return { ...patch, facets: patch.facets.filter(isStrip) };
  }

  private spread(seed: Seed, first: number): Patch {
    const { positions, tolerance } = this.mesh;
    const patch: Patch = { primitive: seed.primitive, facets: [], vertices: [] };
    this.offered[first] = ++this.mark;
    for (let waiting = [first], fitted = 0; ; ) {
      this.fitMark++;
      const { refused, nearest, worstMiss } = this.flood(patch, waiting);
      waiting = refused;
      const isTrue = worstMiss < TRUE_ENOUGH * tolerance || patch.vertices.length <= 2 * fitted;
      if (patch.facets.length === 0 || (nearest < 0 && isTrue)) return patch;
      const vertices = seed.vertices.concat(patch.vertices);
      const isGrown = patch.vertices.length > fitted;
      fitted = patch.vertices.length;
      // With nothing new to fit, the nearest miss is given a say.
      if (!isGrown) this.listCorners(patch.primitive, nearest, vertices);
      const primitive = patch.primitive.clone();
      if (refine(primitive, positions, vertices, tolerance) <= tolerance) patch.primitive = primitive;
      else if (!isGrown) return patch;
      if (!isGrown && !this.takesNow(patch, nearest)) return patch;
    }
  }

  private takesNow(patch: Patch, facet: number): boolean {
    this.fitMark++;
    return this.missOf(patch, facet) <= this.mesh.tolerance;
  }

  /** Takes the facets that fit. */
  private flood(patch: Patch, queue: number[]): Flood {
    const { mesh, facets, offered, joined, owners, mark } = this;
    const refused: number[] = [];
    let nearest = -1;
    let leastMiss = NEAR_MISS * mesh.tolerance;
    let worstMiss = 0;
    for (let at = 0; at < queue.length; at++) {
      const facet = queue[at];
      const miss = this.missOf(patch, facet);
      if (miss > mesh.tolerance) {
        if (miss < Infinity) refused.push(facet);
        if (miss < leastMiss) nearest = facet;
        leastMiss = Math.min(leastMiss, miss);
        continue;
      }
      patch.facets.push(facet);
      worstMiss = Math.max(worstMiss, miss);
      for (let triangle = facet; triangle >= 0; triangle = facets.next[triangle]) {
        for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
          const vertex = mesh.triangles[edge];
          if (joined[vertex] !== mark) this.list(patch.primitive, vertex, patch.vertices);
          joined[vertex] = mark;
          if (!isSoft(mesh, edge)) continue;
          const other = facets.of[triangleOf(mesh.twins[edge])];
          if (offered[other] !== mark && owners[other] < 0) queue.push(other);
          offered[other] = mark;
        }
      }
    }
    return { refused, nearest, worstMiss };
  }

  private listCorners(primitive: Primitive, facet: number, vertices: number[]): void {
    for (let triangle = facet; triangle >= 0; triangle = this.facets.next[triangle]) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
        this.list(primitive, this.mesh.triangles[edge], vertices);
    }
  }

  /** Lists a vertex to be fitted, unless it only splits a chord. */
  private list(primitive: Primitive, vertex: number, vertices: number[]): void {
    if (this.measures[this.measure(primitive, vertex)] >= 0) vertices.push(vertex);
  }

  /** How far a facet's vertices are from the primitive. It is infinite if the facet cuts across it, as a cap does. */
  private missOf({ primitive }: Patch, facet: number): number {
    const { measures, facets } = this;
    const { triangles, normals, tolerance } = this.mesh;
    let miss = 0;
    let aboutAxis = 1;
    let turn = 1;
    let facing = 0;
    let count = 0;
    for (let triangle = facet; triangle >= 0; triangle = facets.next[triangle], count++) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const a = this.measure(primitive, triangles[edge]);
        const b = this.measure(primitive, triangles[nextCorner(edge)]);
        miss = Math.max(miss, Math.abs(measures[a]));
        if (!(miss <= NEAR_MISS * tolerance)) return miss || Infinity;
        aboutAxis = Math.min(aboutAxis, cosineOf(measures, a + 1, b + 1));
        turn = Math.min(turn, cosineOf(measures, a + 4, b + 4));
        const at = 3 * facet;
        const cosine =
          measures[a + 4] * normals[at] + measures[a + 5] * normals[at + 1] + measures[a + 6] * normals[at + 2];
        if (Math.abs(cosine) > facing) facing = Math.abs(cosine);
      }
    }
    if (facing < MOST_TURN_COS.round) return Infinity;
    if (!primitive.isRuled) {
      const isCap = primitive.type === 'sphere' && count > 2 && (1 - turn) * primitive.offset > CAP_SAG * tolerance;
      const least = primitive.type === 'sphere' ? turn : Math.min(turn, aboutAxis);
      return isCap || least < MOST_TURN_COS.round ? Infinity : miss;
    }
    this.spans[facet] = Math.acos(aboutAxis);
    // A cone's triangles may span any angle close to its tip.
    return (primitive.type === 'cone' && count === 1 ? turn : aboutAxis) < MOST_TURN_COS.ruled ? Infinity : miss;
  }

  /** Gives the place of the vertex's measures. */
  private measure(primitive: Primitive, vertex: number): number {
    const { measures, measured, mesh } = this;
    const at = 7 * vertex;
    if (measured[vertex] === this.fitMark) return at;
    measured[vertex] = this.fitMark;
    measures[at] = Math.abs(primitive.measure(mesh.positions, vertex));
    if (primitive.type !== 'sphere' && primitive.radial < NEAR_MISS * mesh.tolerance)
      measures.fill(NaN, at + 1, at + 7);
    else {
      outward.copy(primitive.outward);
      primitive.normal(normal);
      measures[at + 1] = outward.x;
      measures[at + 2] = outward.y;
      measures[at + 3] = outward.z;
      measures[at + 4] = normal.x;
      measures[at + 5] = normal.y;
      measures[at + 6] = normal.z;
    }
    if (measures[at] > mesh.tolerance && mesh.chordPoints.splits(vertex)) {
      const miss = chordMissOf(mesh, primitive, vertex);
      if (miss < measures[at]) measures[at] = -miss - 1e-30;
    }
    return at;
  }
}

/** It is 1 if either vector is not a number. */
function cosineOf(vectors: Float32Array, a: number, b: number): number {
  const cosine = vectors[a] * vectors[b] + vectors[a + 1] * vectors[b + 1] + vectors[a + 2] * vectors[b + 2];
  return Number.isNaN(cosine) ? 1 : cosine;
}

/** How far the ends of the chord that a vertex splits are from the primitive. It is infinite if that is no step of it. */
function chordMissOf({ positions, chordPoints }: MeasuredMesh, primitive: Primitive, vertex: number): number {
  const start = primitive.measure(positions, chordPoints.endOf(vertex, 0));
  primitive.normal(normal);
  outward.copy(primitive.outward);
  const end = primitive.measure(positions, chordPoints.endOf(vertex, 1));
  const turn = Math.min(
    primitive.type === 'sphere' ? 1 : outward.dot(primitive.outward),
    primitive.normal(outward).dot(normal),
  );
  return turn < MOST_TURN_COS.ruled ? Infinity : Math.max(Math.abs(start), Math.abs(end));
}
