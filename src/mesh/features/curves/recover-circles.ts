import type { Topology } from '../../topology/topology.js';
import { roundingOf } from '../fillets/measured-mesh.js';
import { ArcFinder } from './arc-finder.js';
import { chainEdges, type EdgeChain } from './edge-chains.js';
import type { Circle } from './space-curve.js';

/** The widest step of a circle, which is the coarsest that CAD programs export. Twelve sides or fewer are meant. */
const COARSEST_STEP_RAD = 0.505;

/** The circles among some half-edges of a mesh. A chain is searched when first asked about, since most are never seen. */
export class RecoveredCircles {
  /** Undefined once searched. Numbers count from 1, so that 0 is no chain. */
  private readonly chains: (EdgeChain | undefined)[];
  private readonly chainOfEdge: Uint32Array;
  private readonly chainOfVertex: Uint32Array;
  private readonly ofEdge = new Map<number, Circle>();
  private readonly ofVertex = new Map<number, Circle>();
  private readonly mostStepRad: number;
  private tolerance?: number;

  /** A polygon whose sides bend by more than `creaseRad` has lines at its corners, and so is no circle. */
  constructor(
    private readonly topology: Topology,
    edges: readonly number[],
    creaseRad: number,
  ) {
    this.mostStepRad = Math.min(COARSEST_STEP_RAD, creaseRad);
    this.chains = [
      undefined,
      ...chainEdges(topology, edges, this.mostStepRad).filter(({ edges }) => edges.length >= 3),
    ];
    this.chainOfEdge = new Uint32Array(topology.twins.length);
    this.chainOfVertex = new Uint32Array(topology.sourceVertices.length);
    for (const [number, chain] of this.chains.entries()) {
      for (const edge of chain?.edges ?? []) this.chainOfEdge[edge] = number;
      for (const vertex of chain?.vertices ?? []) this.chainOfVertex[vertex] = number;
    }
  }

  along(edge: number): Circle | undefined {
    this.search(this.chainOfEdge[edge]);
    return this.ofEdge.get(edge);
  }

  through(vertex: number): Circle | undefined {
    this.search(this.chainOfVertex[vertex]);
    return this.ofVertex.get(vertex);
  }

  private search(number: number): void {
    const chain = this.chains[number];
    if (!chain) return;
    this.chains[number] = undefined;
    this.tolerance ??= roundingOf(this.topology.positions);
    for (const arc of new ArcFinder(this.topology.positions, chain, this.tolerance, this.mostStepRad).findAll()) {
      for (const edge of arc.edges) this.ofEdge.set(edge, arc.circle);
      for (const vertex of arc.vertices)
        if (this.chainOfVertex[vertex] === number) this.ofVertex.set(vertex, arc.circle);
    }
  }
}
