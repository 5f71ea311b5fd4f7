import { type Extent, extentOf } from '../../measure/extent.js';
import { roundingOf } from '../faces/rounding.js';
import { ArcFinder } from './arc-finder.js';
import { chainThrough, type EdgeGraph } from './edge-chains.js';
import type { Circle } from './space-curve.js';

/** Between two vertices of a circle. A polygon of twelve sides or fewer is meant as one. */
const WIDEST_STEP_RAD = 0.505;

/** The circles among some edges. Each is looked for when first asked about, since most are never seen. */
export class RecoveredCircles {
  private readonly known = new Map<number, Circle | undefined>();
  private readonly mostStepRad: number;
  private tolerance?: number;
  private extent?: Extent;

  /** A polygon whose sides bend by more than `creaseRad` has lines at its corners, and so is no circle. */
  constructor(
    private readonly graph: EdgeGraph,
    creaseRad: number,
  ) {
    this.mostStepRad = Math.min(WIDEST_STEP_RAD, creaseRad);
  }

  along(edge: number): Circle | undefined {
    if (!this.known.has(edge)) this.searchFrom(edge);
    return this.known.get(edge);
  }

  private searchFrom(first: number): void {
    const { graph, known, mostStepRad } = this;
    const chain = chainThrough(graph, first, Math.cos(mostStepRad));
    for (const edge of chain.edges) known.set(edge, undefined);
    if (chain.edges.length < 3) return;
    this.extent ??= extentOf(graph.positions);
    this.tolerance ??= roundingOf(graph.positions, this.extent);
    const finder = new ArcFinder(graph.positions, chain, this.tolerance, mostStepRad, this.extent.size);
    for (const { edges, circle } of finder.findAll()) {
      for (const edge of edges) known.set(edge, circle);
    }
  }
}
