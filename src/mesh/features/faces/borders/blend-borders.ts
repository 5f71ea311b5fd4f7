import { MathUtils, Vector3 } from 'three';
import { nextCorner, previousCorner, triangleOf } from '../../../topology/half-edges.js';
import { heightAbove, isSoft, type MeasuredMesh, stepOf } from '../measured-mesh.js';
import { CurvatureJumps } from './curvature-jumps.js';

/** A chain that ends on lines needs this many edges. One that ends in the open needs more, and this share of the size. */
const LEAST_EDGES = { anchored: 4, loose: 16 };
const LEAST_LOOSE_LENGTH = 0.1;
const LEAST_MEAN_WORTH = 0.7;
/** A trace gains credit on good edges, the more the longer it is, and spends it to cross doubtful ones. */
const CREDIT = { least: 3, perEdge: 0.2, most: 12 };
/** How far the next edge may be from where the curve was heading, and how much of that its worth and unevenness make up for. */
const MOST_SWERVE_RAD = 22 * MathUtils.DEG2RAD;
const WORTH_RAD = 10 * MathUtils.DEG2RAD;
const UNEVEN_RAD = 4 * MathUtils.DEG2RAD;
/** As a multiple of the height of its triangles. */
const LONG_EDGE = 3;
/** A mesh with less than this share of its area on primitives was modelled, and has no faces. */
const LEAST_FITTED = 0.03;
/** Of about this many edges, the share that may show a jump in a mesh of smooth faces. */
const SAMPLES = 300;
const MOST_JUMPING = 0.35;
/** The finer a mesh, the longer its chains, so traces start from about this many edges in a line across it. */
const SEEDS_ACROSS = 30;
const GOLDEN = (Math.sqrt(5) - 1) / 2;
const MOST_FAN = 64;

type End = 'line' | 'closed' | 'lost';

const [heading, expected, candidate] = [new Vector3(), new Vector3(), new Vector3()];

/**
 * The borders between free-form faces, such as a rolling ball's fillet and a loft. No single edge proves one, so it
 * must be a smooth chain of edges with a jump in curvature. `owners` is negative for each free triangle.
 */
export function blendBorders(mesh: MeasuredMesh, owners: Int32Array): number[] {
  const { areas } = mesh;
  let fitted = 0;
  let whole = 0;
  for (let triangle = 0; triangle < areas.length; triangle++) {
    whole += areas[triangle];
    if (owners[triangle] >= 0) fitted += areas[triangle];
  }
  if (fitted === whole || fitted < LEAST_FITTED * whole) return [];
  const tracer = new Tracer(mesh, owners);
  return tracer.isNoisy() ? [] : tracer.traceAll();
}

class Tracer {
  private readonly jumps: CurvatureJumps;
  /** For each half-edge: twice its worth plus one, or 0 until it is asked for; and the last chain that held it. */
  private readonly worths: Uint8Array;
  private readonly chains: Uint32Array;
  private chainCount = 0;
  private readonly isOnLine: Uint8Array;
  /** The edges between two free triangles. */
  private readonly open: number[] = [];

  constructor(
    private readonly mesh: MeasuredMesh,
    private readonly owners: Int32Array,
  ) {
    this.jumps = new CurvatureJumps(mesh);
    this.worths = new Uint8Array(mesh.twins.length);
    this.chains = new Uint32Array(mesh.twins.length);
    this.isOnLine = new Uint8Array(mesh.positions.length / 3);
    for (let edge = 0; edge < mesh.twins.length; edge++) {
      if (!this.isOpen(edge)) this.isOnLine[mesh.triangles[edge]] = 1;
      else if (edge < mesh.twins[edge]) this.open.push(edge);
    }
  }

  /** Whether the curvature jumps all over, as on a scan or a decimated mesh. */
  isNoisy(): boolean {
    const { open } = this;
    const sample = open.filter((_, k) => (k * GOLDEN) % 1 < SAMPLES / open.length);
    return (
      sample.length > SAMPLES / 4 &&
      sample.filter((edge) => this.worthOf(edge) > 0).length > MOST_JUMPING * sample.length
    );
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
    const { open } = this;
    const stride = Math.ceil(Math.sqrt(open.length) / SEEDS_ACROSS);
    for (let k = 0; k < open.length; k++) {
      const edge = open[k];
      const isSeed = (k * GOLDEN) % 1 < 1 / stride || isOnLine[triangles[edge]] !== isOnLine[triangles[twins[edge]]];
      if (!isSeed || chains[edge] || this.worthOf(edge) < 1) continue;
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
    for (const edge of open) if (this.spansFaces(edge) && this.jumps.differBeside(edge)) take([edge]);
    return found;
  }

  /** A straight border is one edge from line to line. No other edge is so long with inner vertices close beside it. */
  private spansFaces(edge: number): boolean {
    const { mesh, isOnLine } = this;
    const { triangles, twins } = mesh;
    if (!isOnLine[triangles[edge]] || !isOnLine[triangles[nextCorner(edge)]] || !this.isOpen(edge)) return false;
    return this.isThinOver(edge) && this.isThinOver(twins[edge]);
  }

  private isThinOver(edge: number): boolean {
    const { mesh, isOnLine } = this;
    return !isOnLine[mesh.triangles[previousCorner(edge)]] && mesh.lengths[edge] > LONG_EDGE * heightAbove(mesh, edge);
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
    return { chain, isAnchored: ahead !== 'lost' && behind !== 'lost' && !this.isDetour(chain) };
  }

  /** Whether a chain runs through the fans of thin triangles beside a straight border. */
  private isDetour(chain: number[]): boolean {
    const { twins, lengths } = this.mesh;
    const isBesideSpan = (edge: number): boolean =>
      [nextCorner(edge), previousCorner(edge)].some((side) => lengths[side] > lengths[edge] && this.spansFaces(side));
    const longest = chain.reduce((most, edge) => (lengths[edge] > lengths[most] ? edge : most));
    return isBesideSpan(longest) || isBesideSpan(twins[longest]);
  }

  /** Adds to the chain up to its last good edge, or to where it ends on a line. */
  private follow(seed: number, chain: number[]): End {
    const { mesh, chains, isOnLine } = this;
    let sure = chain.length;
    expected.copy(stepOf(mesh, seed, heading).normalize());
    for (let edge = seed, credit = CREDIT.least; !isOnLine[mesh.triangles[nextCorner(edge)]]; ) {
      edge = this.onwardFrom(edge);
      if (edge === seed) return 'closed';
      const worth = edge < 0 ? 0 : this.worthOf(edge);
      credit = Math.min(CREDIT.least + CREDIT.perEdge * chain.length, CREDIT.most, credit + 1.5 * worth - 1);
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
      const cost =
        swerve < MOST_SWERVE_RAD
          ? swerve - WORTH_RAD * this.worthOf(other) - UNEVEN_RAD * this.unevennessOf(other)
          : Infinity;
      if (cost < leastCost) {
        best = other;
        leastCost = cost;
      }
      other = nextCorner(mesh.twins[other]);
    }
    return best;
  }

  /** From 0 to 1. Each face is meshed to its own curvature, so the triangles on a border differ in size. */
  private unevennessOf(edge: number): number {
    const { areas, twins } = this.mesh;
    const [own, other] = [areas[triangleOf(edge)], areas[triangleOf(twins[edge])]];
    return 1 - Math.min(own, other) / Math.max(own, other);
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
