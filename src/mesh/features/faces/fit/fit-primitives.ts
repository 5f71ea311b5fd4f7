import { triangleOf } from '../../../topology/half-edges.js';
import type { Facets } from '../facets.js';
import { heightAbove, type MeasuredMesh } from '../measured-mesh.js';
import { Pieces } from '../pieces.js';
import { type Arc, Arcs } from './arcs.js';
import { isProven } from './evidence.js';
import { Grower, type Patch } from './grower.js';
import { Primitive } from './primitive.js';
import { refine } from './refine.js';
import { NEARLY, type Seed, Seeds } from './seeds.js';

/** After a seed fails, the next lies this many times as far along its arc. */
const STRIDE_GROWTH = 3;
/** A facet of more triangles is no cell of a sphere or torus, and seldom a strip that a cylinder must be found by. */
const MOST_TRIANGLES = { round: 3, ruled: 24 };
/** A lone triangle is tried for a cylinder only along a side that is this many times its height. */
const LONG_SIDE = 3;
/** In tolerances: how far the simpler of two primitives may miss, and be the one that was meant. */
const SIMPLER_SLACK = 3;

/** Finds the spheres, tori, cones and cylinders of a mesh. The first two come first, as each of their rings is a cone. */
export function fitPrimitives(mesh: MeasuredMesh, facets: Facets): Pieces {
  const fitter = new Fitter(mesh, facets);
  const arcs = fitter.claimRound();
  // A longer arc gives a truer axis.
  for (const arc of arcs.sort((a, b) => b.edges.length - a.edges.length)) fitter.claimBeside(arc, 'ruled');
  fitter.claimAlongRulings();
  return fitter.pieces;
}

class Fitter {
  readonly pieces: Pieces;
  private readonly seeds: Seeds;
  private readonly grower: Grower;

  constructor(
    private readonly mesh: MeasuredMesh,
    private readonly facets: Facets,
  ) {
    this.pieces = new Pieces(mesh);
    this.seeds = new Seeds(mesh, this.pieces.owners);
    this.grower = new Grower(mesh, facets, this.pieces.owners);
  }

  /** Gives the arcs that it has met on the way. */
  claimRound(): Arc[] {
    const { twins } = this.mesh;
    const { owners } = this.pieces;
    const { of } = this.facets;
    const finder = new Arcs(this.mesh, this.facets);
    const arcs: Arc[] = [];
    for (let edge = 0; edge < twins.length; edge++) {
      const twin = twins[edge];
      if (twin > edge) continue;
      const own = of[(edge / 3) | 0];
      const other = twin < 0 ? own : of[(twin / 3) | 0];
      if ((twin >= 0 && own === other) || (owners[own] >= 0 && owners[other] >= 0)) continue;
      // An arc of three chords has a middle one, from which it runs on either way.
      const arc = finder.through(edge);
      if (!arc) continue;
      arcs.push(arc);
      this.claimBeside(arc, 'round');
    }
    return arcs;
  }

  claimBeside(arc: Arc, kind: 'round' | 'ruled'): void {
    const { facets, seeds } = this;
    const { owners } = this.pieces;
    for (let side = 0; side < 2; side++) {
      for (let at = 0, stride = 1; at < arc.edges.length; at++) {
        const edge = side ? this.mesh.twins[arc.edges[at]] : arc.edges[at];
        if (edge < 0 || owners[triangleOf(edge)] >= 0) continue;
        const mayBeCurved = !facets.exceeds(facets.at(edge), MOST_TRIANGLES[kind]);
        if (mayBeCurved && this.claim(kind === 'round' ? seeds.roundFrom(edge, arc) : seeds.ruledFrom(edge, arc), edge))
          continue;
        at += stride - 1;
        stride *= STRIDE_GROWTH;
      }
    }
  }

  claimAlongRulings(): void {
    const { mesh, facets, seeds } = this;
    const { owners } = this.pieces;
    for (let facet = 0; facet < owners.length; facet++) {
      if (owners[facet] >= 0 || facets.of[facet] !== facet || facets.exceeds(facet, MOST_TRIANGLES.ruled)) continue;
      const leastRatio = facets.isOneTriangle(facet) ? LONG_SIDE : 0;
      for (let triangle = facet; triangle >= 0; triangle = facets.next[triangle]) {
        for (let edge = 3 * triangle; edge < 3 * triangle + 3 && owners[facet] < 0; edge++) {
          if (facets.isOutline(edge) && mesh.lengths[edge] > leastRatio * heightAbove(mesh, edge))
            this.claim(seeds.alongRuling(edge), edge);
        }
      }
    }
  }

  private claim(seed: Seed | undefined, edge: number): boolean {
    const { mesh, facets } = this;
    const patch = seed && this.grower.grow(seed, facets.at(edge));
    if (!patch || !isProven(mesh, facets, patch)) return false;
    this.pieces.add(simplest(mesh, patch), facets.trianglesOf(patch.facets));
    return true;
  }
}

/** A cone that hardly widens is a cylinder, and a torus whose ring has hardly any size is a sphere. */
function simplest({ positions, tolerance }: MeasuredMesh, { primitive, vertices }: Patch): Primitive {
  const { type, origin, axis, offset, slant, ringRadius } = primitive;
  const isNearly =
    type === 'cone' ? Math.abs(slant) < NEARLY : type === 'torus' && Math.abs(ringRadius) < NEARLY * offset;
  if (!isNearly) return primitive;
  const simpler = new Primitive(type === 'cone' ? 'cylinder' : 'sphere', origin, axis);
  simpler.offset = offset;
  return refine(simpler, positions, vertices, tolerance) < SIMPLER_SLACK * tolerance ? simpler : primitive;
}
