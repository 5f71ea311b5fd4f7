import { roundingOf } from '../fillets/measured-mesh.js';
import { ArcFinder } from './arc-finder.js';
import { chainEdges, type EdgeChain, type EdgeList } from './edge-chains.js';
import type { Circle } from './space-curve.js';

/** The widest step of a circle, which is the coarsest that CAD programs export. Twelve sides or fewer are meant. */
const COARSEST_STEP_RAD = 0.505;

/** The circles among some edges. A chain is searched when first asked about, since most are never seen. */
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
    private readonly list: EdgeList,
    creaseRad: number,
  ) {
    this.mostStepRad = Math.min(COARSEST_STEP_RAD, creaseRad);
    this.chains = [undefined, ...chainEdges(list, this.mostStepRad).filter(({ edges }) => edges.length >= 3)];
    this.chainOfEdge = new Uint32Array((list.edges.at(-1) ?? 0) + 1);
    this.chainOfVertex = new Uint32Array(list.positions.length / 3);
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
    this.tolerance ??= roundingOf(this.list.positions);
    for (const arc of new ArcFinder(this.list.positions, chain, this.tolerance, this.mostStepRad).findAll()) {
      for (const edge of arc.edges) this.ofEdge.set(edge, arc.circle);
      for (const vertex of arc.vertices)
        if (this.chainOfVertex[vertex] === number) this.ofVertex.set(vertex, arc.circle);
    }
  }
}
