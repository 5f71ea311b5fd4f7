import { Vector3 } from 'three';
import { nextCorner, triangleOf } from '../../topology/half-edges.js';
import type { Evidence } from './evidence.js';
import { cosineBetween, isBare, lengthOf } from './measured-mesh.js';
import type { Network } from './network.js';
import { Sign } from './sign.js';

const LEAST_EDGES = 3;
const LEAST_MEAN_WORTH = 0.75;
/** A trace gains credit on good edges, up to this much, and spends it to cross doubtful ones. */
const MOST_CREDIT = 2;
/** A curve goes on along an edge whose cosine to the expected direction, after small corrections, is above this. */
const LEAST_MATCH = 0.8;
const MOST_FAN = 64;
/** The angle between two faces changes gradually along their border. */
const MOST_BEND_CHANGE_RAD = (25 * Math.PI) / 180;
const LEAST_KINK_COS = Math.cos((1 * Math.PI) / 180);

/**
 * Finds borders between two curved faces, such as the circle where a shaft meets its rounded end. No single edge proves
 * one, so it must be a smooth chain of likely edges that closes, or that runs from one line to another.
 */
export class CurveTracer {
  private readonly tried: Uint8Array;
  private readonly heading = new Vector3();
  private readonly expected = new Vector3();
  private readonly candidate = new Vector3();
  private readonly start = new Vector3();

  constructor(
    private readonly evidence: Evidence,
    private readonly network: Network,
  ) {
    this.tried = new Uint8Array(evidence.surface.twins.length);
  }

  /** `seed` is a half-edge on the straighter side. */
  traceFrom(seed: number): void {
    if (this.tried[seed] || this.network.has(seed) || this.worthOf(seed) < 1) return;
    this.tried[seed] = 1;
    const chain = [seed];
    const end = this.follow(seed, false, chain);
    if (end === 'lost' || (end === 'line' && this.follow(seed, true, chain) !== 'line')) return;
    const worth = chain.reduce((sum, edge) => sum + this.worthOf(edge), 0);
    if (chain.length < LEAST_EDGES || worth < LEAST_MEAN_WORTH * chain.length) return;
    for (const edge of chain) this.network.add(edge);
  }

  private follow(seed: number, backward: boolean, chain: number[]): 'line' | 'closed' | 'lost' {
    const { triangles, twins } = this.evidence.surface;
    let edge = backward ? twins[seed] : seed;
    this.expected.copy(this.directionOf(edge, this.heading));
    for (let credit = MOST_CREDIT; !this.network.touches(triangles[nextCorner(edge)]); ) {
      const bendBefore = this.bendOf(edge);
      edge = this.onwardFrom(edge);
      if (edge === seed) return 'closed';
      if (edge < 0 || Math.abs(this.bendOf(edge) - bendBefore) > MOST_BEND_CHANGE_RAD) return 'lost';
      const own = backward ? twins[edge] : edge;
      credit = Math.min(MOST_CREDIT, credit + 1.5 * this.worthOf(own) - 1);
      if (this.tried[own] || credit <= 0) return 'lost';
      this.tried[own] = 1;
      chain.push(own);
      // The next edge should turn as much again: the last heading, mirrored about this one.
      const direction = this.directionOf(edge, this.candidate);
      this.expected.copy(this.heading).reflect(direction).negate();
      this.heading.copy(direction);
    }
    return 'line';
  }

  /** Of the half-edges that leave this one's end, the one most like it in length and nearest the expected direction. */
  private onwardFrom(edge: number): number {
    const { surface, facets } = this.evidence;
    const length = lengthOf(surface, edge);
    let best = -1;
    let bestMatch = LEAST_MATCH;
    let other = nextCorner(edge);
    for (let count = 0; count < MOST_FAN && other !== surface.twins[edge] && isBare(surface, other); count++) {
      const alignment = this.directionOf(other, this.candidate).dot(this.expected);
      if (alignment > LEAST_MATCH && facets.isBend(other)) {
        const unlikeness = Math.abs(Math.log(lengthOf(surface, other) / length));
        const worth = Math.max(this.worthOf(other), this.worthOf(surface.twins[other]));
        const match = alignment - 0.1 * unlikeness + 0.05 * worth;
        if (match > bestMatch) {
          best = other;
          bestMatch = match;
        }
      }
      other = nextCorner(surface.twins[other]);
    }
    return best;
  }

  /** From 0 to 1: how much a half-edge looks like the end of a face that is straight on its own side. */
  private worthOf(edge: number): number {
    const { surface, facets } = this.evidence;
    const sign = this.evidence.signOf(edge);
    if (sign === Sign.tangent || sign === Sign.wideTangent)
      return this.evidence.signAcross(edge) === Sign.chord ? 0.5 : 1;
    if (sign === Sign.hint || sign === Sign.offCylinder || sign === Sign.besideCylinder) return 0.5;
    if (sign !== Sign.kink) return 0;
    const twin = surface.twins[edge];
    const width = facets.widthFrom(edge);
    const widthAcross = facets.widthFrom(twin);
    const isBetweenLongStrips =
      this.evidence.signAcross(edge) === Sign.kink &&
      cosineBetween(surface, triangleOf(edge), triangleOf(twin)) < LEAST_KINK_COS &&
      Math.max(width, widthAcross) > 1.5 * lengthOf(surface, edge);
    return isBetweenLongStrips || width > 3 * widthAcross ? 1 : 0;
  }

  private bendOf(edge: number): number {
    const { surface } = this.evidence;
    return Math.acos(Math.min(1, cosineBetween(surface, triangleOf(edge), triangleOf(surface.twins[edge]))));
  }

  private directionOf(edge: number, target: Vector3): Vector3 {
    const { positions, triangles } = this.evidence.surface;
    target.fromArray(positions, 3 * triangles[nextCorner(edge)]);
    return target.sub(this.start.fromArray(positions, 3 * triangles[edge])).normalize();
  }
}
