import { MathUtils, Vector3 } from 'three';
import { nextCorner, triangleOf } from '../../../topology/half-edges.js';
import { isSoft, type MeasuredMesh, stepOf } from '../measured-mesh.js';
import { CurvatureJumps } from './curvature-jumps.js';

/** A chain that ends on lines needs this many edges. One that ends in the open needs more, and this share of the size. */
const LEAST_EDGES = { anchored: 4, loose: 16 };
const LEAST_LOOSE_LENGTH = 0.1;
const LEAST_MEAN_WORTH = 0.7;
/** A trace gains credit on good edges, up to this much, and spends it to cross doubtful ones. */
const MOST_CREDIT = 3;
/** How far the next edge may be from where the curve was heading, and how much of that its worth makes up for. */
const MOST_SWERVE_RAD = 22 * MathUtils.DEG2RAD;
const WORTH_RAD = 10 * MathUtils.DEG2RAD;
const MOST_FAN = 64;

type End = 'line' | 'closed' | 'lost';

const [heading, expected, candidate] = [new Vector3(), new Vector3(), new Vector3()];

/**
 * The borders between free-form faces, such as a rolling ball's fillet and a loft. No single edge proves one, so it
 * must be a smooth chain of edges with a jump in curvature. `owners` is negative for each free triangle.
 */
export function blendBorders(mesh: MeasuredMesh, owners: Int32Array): number[] {
  return new Tracer(mesh, owners).traceAll();
}

class Tracer {
  private readonly jumps: CurvatureJumps;
  /** For each half-edge: twice its worth plus one, or 0 until it is asked for; and the last chain that held it. */
  private readonly worths: Uint8Array;
  private readonly chains: Uint32Array;
  private chainCount = 0;
  private readonly isOnLine: Uint8Array;

  constructor(
    private readonly mesh: MeasuredMesh,
    private readonly owners: Int32Array,
  ) {
    this.jumps = new CurvatureJumps(mesh);
    this.worths = new Uint8Array(mesh.twins.length);
    this.chains = new Uint32Array(mesh.twins.length);
    this.isOnLine = new Uint8Array(mesh.positions.length / 3);
    for (let edge = 0; edge < mesh.twins.length; edge++)
      if (!this.isOpen(edge)) this.isOnLine[mesh.triangles[edge]] = 1;
  }

  traceAll(): number[] {
    const { mesh, chains, isOnLine } = this;
    const { triangles, twins, lengths, size } = mesh;
    const found: number[] = [];
    const take = (chain: number[]): void => {
      for (const edge of chain) {
        isOnLine[triangles[edge]] = isOnLine[triangles[nextCorner(edge)]] = 1;
        found.push(edge);
      }
    };
    const short: number[] = [];
    for (let edge = 0; edge < twins.length; edge++) {
      if (twins[edge] < edge || chains[edge] || !this.isOpen(edge) || this.worthOf(edge) < 1) continue;
      const { chain, isAnchored } = this.traceFrom(edge);
      if (!this.isLikely(chain)) continue;
      const isLong =
        chain.length >= LEAST_EDGES.loose &&
        chain.reduce((sum, own) => sum + lengths[own], 0) > LEAST_LOOSE_LENGTH * size;
      if (isAnchored || isLong) take(chain);
      else short.push(edge);
    }
    // These may end on a chain that was found after them.
    for (const edge of short) {
      const { chain, isAnchored } = this.traceFrom(edge);
      if (isAnchored && this.isLikely(chain)) take(chain);
    }
    return found;
  }

  private isLikely(chain: number[]): boolean {
    const worth = chain.reduce((sum, edge) => sum + this.worthOf(edge), 0);
    return chain.length >= LEAST_EDGES.anchored && worth >= LEAST_MEAN_WORTH * chain.length;
  }

  private traceFrom(seed: number): { chain: number[]; isAnchored: boolean } {
    const { twins } = this.mesh;
    this.chains[seed] = this.chains[twins[seed]] = ++this.chainCount;
    const chain = [seed];
    const ahead = this.follow(seed, chain);
    const behind = ahead === 'closed' ? ahead : this.follow(twins[seed], chain);
    return { chain, isAnchored: ahead !== 'lost' && behind !== 'lost' };
  }

  /** Adds to the chain up to its last good edge, or to where it ends on a line. */
  private follow(seed: number, chain: number[]): End {
    const { mesh, chains, isOnLine } = this;
    let sure = chain.length;
    expected.copy(stepOf(mesh, seed, heading).normalize());
    for (let edge = seed, credit = MOST_CREDIT; !isOnLine[mesh.triangles[nextCorner(edge)]]; ) {
      edge = this.onwardFrom(edge);
      if (edge === seed) return 'closed';
      const worth = edge < 0 ? 0 : this.worthOf(edge);
      credit = Math.min(MOST_CREDIT, credit + 1.5 * worth - 1);
      if (edge < 0 || chains[edge] === this.chainCount || credit <= 0) {
        for (const dropped of chain.splice(sure)) chains[dropped] = chains[mesh.twins[dropped]] = 0;
        return 'lost';
      }
      chains[edge] = chains[mesh.twins[edge]] = this.chainCount;
      chain.push(edge);
      if (worth === 1) sure = chain.length;
      // The next edge should turn as much again: the last heading, mirrored about this one.
      stepOf(mesh, edge, candidate).normalize();
      expected.copy(heading).reflect(candidate).negate();
      heading.copy(candidate);
    }
    return 'line';
  }

  /** Of the half-edges that leave this one's end, the one that best goes on straight, or turning as before. */
  private onwardFrom(edge: number): number {
    const { mesh } = this;
    let best = -1;
    let leastCost = Infinity;
    for (let other = nextCorner(edge), count = 0; count < MOST_FAN && other !== mesh.twins[edge]; count++) {
      stepOf(mesh, other, candidate).normalize();
      const swerve = Math.acos(Math.min(1, Math.max(candidate.dot(expected), candidate.dot(heading))));
      const cost = swerve < MOST_SWERVE_RAD ? swerve - WORTH_RAD * this.worthOf(other) : Infinity;
      if (cost < leastCost) {
        best = other;
        leastCost = cost;
      }
      other = nextCorner(mesh.twins[other]);
    }
    return best;
  }

  private isOpen(edge: number): boolean {
    const { mesh, owners } = this;
    return isSoft(mesh, edge) && owners[triangleOf(edge)] < 0 && owners[triangleOf(mesh.twins[edge])] < 0;
  }

  private worthOf(edge: number): number {
    const { worths } = this;
    if (worths[edge] === 0) worths[edge] = worths[this.mesh.twins[edge]] = 2 * this.jumps.worthOf(edge) + 1;
    return (worths[edge] - 1) / 2;
  }
}
