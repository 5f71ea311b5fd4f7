import { nextCorner } from '../../mesh/topology/half-edges.js';
import { once } from '../../spec/once.js';
import { PLAIN_EDGE, pathWith, type ViewEdge } from '../chain/path.js';
import { cornersOf, throughCorners } from '../chain/simplify.js';
import { CurveProjector } from '../curves/curve-projector.js';
import { TrueCurves } from '../curves/true-curves.js';
import { PartEdges } from '../curves/view-edges.js';
import type { MeshSource } from '../project/gather.js';
import type { Stroke } from '../types.js';
import { ACROSS_CELL, type Loop } from './loops.js';
import type { Facets } from './partition/facets.js';
import { NO_FACET, type Subdivision } from './partition/subdivision.js';
import type { Projection } from './projection.js';

export type Outline = Pick<Stroke, 'points' | 'closed' | 'arcs'>;

export interface Precision {
  /** How far an outline may stray from its loop where it has no true curve. */
  strayPx: number;
  /** A true curve that is nearer than this to its chord is not worth an arc. */
  leastBulgePx: number;
  /** Smaller loops are left out. */
  leastAreaPx: number;
}

/** A triangle's side, and how far its true curve lies from its middle. */
interface Side {
  viewEdge: ViewEdge;
  strayPx: number;
}

const PLAIN_SIDE: Side = { viewEdge: PLAIN_EDGE, strayPx: 0 };

/** In tolerances: a border this near to a triangle's side runs along it. */
const ALONG = 2;
/** In tolerances: a loop that is no wider than this bounds nothing. */
const THINNEST = 2;
/** As a share of its lesser radius, so that an ellipse keeps enough points to tell which way it runs. */
const ON_CHORD = 0.01;

/** Moves borders from the meshes' chords onto the true curves, where the strokes over them lie. */
export class Outliner {
  private readonly curves: TrueCurves;
  private readonly edgesOf: (mesh: MeshSource) => PartEdges;
  /** By three times the triangle plus its side. */
  private readonly sides = new Map<number, Side>();
  /** By pair of half-edges. */
  private readonly sidesUnder = new Map<number, Side>();
  private readonly ends = new Float64Array(6);

  constructor(
    private readonly projection: Projection,
    private readonly facets: Facets,
    private readonly subdivision: Subdivision,
  ) {
    const { view, settings } = projection;
    const projector = settings.curveStrayPx > 0 ? new CurveProjector(view) : undefined;
    this.curves = new TrueCurves([], view, Infinity);
    this.edgesOf = once((mesh: MeshSource) => new PartEdges(mesh, settings, view, projector));
  }

  outlinesOf(loops: Loop[], precision: Precision): Outline[] {
    const thinnestPx = THINNEST * this.projection.view.tolerancePx;
    return loops.flatMap((loop) => {
      if (isSpeck(loop.points, thinnestPx, precision.leastAreaPx)) return [];
      const outline = this.follow([...loop.points, loop.points[0], loop.points[1]], loop.edges, precision);
      // A sliver between two meshes of one true curve closes up.
      return isSpeck(outline.points, thinnestPx, 0) ? [] : [outline];
    });
  }

  /** Along `edges`, through `points`, of which there is one more. */
  follow(points: number[], edges: number[], { strayPx, leastBulgePx }: Precision): Outline {
    const spatial: number[] = [];
    for (let at = 0; at < points.length; at += 2) spatial.push(points[at], points[at + 1], 0);
    const viewEdges = edges.map((edge) => {
      const side = edge === ACROSS_CELL ? PLAIN_SIDE : this.sideUnder(edge);
      return side.strayPx >= leastBulgePx ? side.viewEdge : PLAIN_EDGE;
    });
    const whole = pathWith({ kind: 0, hidden: false, part: 0 }, spatial, viewEdges);
    const path = throughCorners(whole, cornersOf(spatial, viewEdges, strayPx, ON_CHORD));
    const closed = points[0] === points.at(-2) && points[1] === points.at(-1);
    const { points: placed, arcs } = path.edges.some(({ curve }) => curve)
      ? this.curves.follow(path)
      : { points: path.points, arcs: [] };
    const flat = new Float64Array(2 * (placed.length / 3 - Number(closed)));
    for (let at = 0; at < flat.length; at++) flat[at] = placed[3 * (at >> 1) + (at & 1)];
    return { points: flat, closed, arcs };
  }

  /** The same from either side, so that neighbours keep one border. */
  private sideUnder(edge: number): Side {
    let side = this.sidesUnder.get(edge >> 1);
    if (side) return side;
    const { owners } = this.subdivision;
    side = this.sideAlong(Math.min(owners[edge], owners[edge ^ 1]), edge);
    if (!side.viewEdge.curve) side = this.sideAlong(Math.max(owners[edge], owners[edge ^ 1]), edge);
    this.sidesUnder.set(edge >> 1, side);
    return side;
  }

  private sideAlong(facet: number, edge: number): Side {
    if (facet === NO_FACET) return PLAIN_SIDE;
    const { projection, ends } = this;
    const { screen, triangles } = projection.surfaces;
    const { points, origins } = this.subdivision;
    const triangle = this.facets.triangles[facet];
    let nearestPx = ALONG * projection.view.tolerancePx;
    let side = -1;
    for (let corner = 0; corner < 3; corner++) {
      const from = 3 * triangles[3 * triangle + corner];
      const to = 3 * triangles[3 * triangle + ((corner + 1) % 3)];
      const dx = screen[to] - screen[from];
      const dy = screen[to + 1] - screen[from + 1];
      let offPx = 0;
      for (let end = 0; end < 2; end++) {
        const at = 2 * origins[edge ^ end];
        offPx = Math.max(offPx, Math.abs(dx * (points[at + 1] - screen[from + 1]) - dy * (points[at] - screen[from])));
      }
      offPx /= Math.sqrt(dx * dx + dy * dy);
      if (!(offPx < nearestPx)) continue;
      nearestPx = offPx;
      side = corner;
    }
    if (side < 0 || projection.isClipped(triangle)) return PLAIN_SIDE;
    let known = this.sides.get(3 * triangle + side);
    if (known) return known;
    const next = (side + 1) % 3;
    for (let axis = 0; axis < 3; axis++) {
      ends[axis] = screen[3 * triangles[3 * triangle + side] + axis];
      ends[3 + axis] = screen[3 * triangles[3 * triangle + next] + axis];
    }
    const from = projection.sourceCornerOf(triangle, side);
    const to = projection.sourceCornerOf(triangle, next);
    const viewEdge = this.edgesOf(projection.meshOf(triangle)).at(nextCorner(from) === to ? from : to, ends, 0);
    const strayPx = viewEdge.curve?.offsetOf((ends[0] + ends[3]) / 2, (ends[1] + ends[4]) / 2) ?? 0;
    known = { viewEdge, strayPx: Math.abs(strayPx) };
    this.sides.set(3 * triangle + side, known);
    return known;
  }
}

function isSpeck(points: ArrayLike<number>, thinnestPx: number, leastAreaPx: number): boolean {
  let [twiceArea, perimeter] = [0, 0];
  for (let from = points.length - 2, to = 0; to < points.length; from = to, to += 2) {
    twiceArea +=
      (points[from] - points[0]) * (points[to + 1] - points[1]) -
      (points[from + 1] - points[1]) * (points[to] - points[0]);
    perimeter += Math.abs(points[to] - points[from]) + Math.abs(points[to + 1] - points[from + 1]);
  }
  return !(Math.abs(twiceArea) > Math.max(thinnestPx * perimeter, 2 * leastAreaPx));
}
