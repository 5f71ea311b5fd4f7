import { Vector3 } from 'three';
import { nextCorner } from '../../../topology/half-edges.js';
import { type FittedCircle, fitCircle, liesOn } from '../../curves/circle-fit.js';
import type { Facets } from '../facets.js';
import { COARSEST_STEP_RAD, type MeasuredMesh, stepOf } from '../measured-mesh.js';

const LEAST_CHORDS = 3;
/** No rim runs through the hub of a larger fan, and going all round it for each of its edges would take long. */
const MOST_FAN = 48;
/** In tolerances: how far each chord turns from the last at least, and how far it may miss its expected end. */
const LEAST_SWERVE = 4;
const CHORD_SLACK = 6;
/** The chord of the coarsest step on a circle of radius 1: also how far one unit chord differs from the last. */
const MOST_SWERVE = 2 * Math.sin(COARSEST_STEP_RAD / 2);

/** Half-edges in a row that divide an arc of a circle evenly, as tessellators do. */
export interface Arc extends FittedCircle {
  edges: number[];
}

const [first, second, expected, other] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];

/** Finds the arcs among the outlines of facets. Each edge is in one at most. */
export class Arcs {
  private readonly taken: Uint8Array;

  constructor(
    private readonly mesh: MeasuredMesh,
    private readonly facets: Facets,
  ) {
    this.taken = new Uint8Array(mesh.twins.length);
  }

  /** The arc that runs on from a half-edge, and back from it, unless it was given before. */
  through(edge: number): Arc | undefined {
    const { mesh, taken } = this;
    const { twins, lengths, tolerance } = mesh;
    if (taken[edge]) return undefined;
    for (let next = nextCorner(edge), count = 0; count < MOST_FAN && next !== twins[edge]; count++) {
      if (Math.abs(lengths[next] - lengths[edge]) <= 2 * tolerance && !taken[next] && this.facets.isOutline(next)) {
        const swerve = stepOf(mesh, edge, first).distanceTo(stepOf(mesh, next, second));
        const arc =
          swerve > LEAST_SWERVE * tolerance && swerve < MOST_SWERVE * lengths[edge] && this.arcFrom(edge, next);
        if (arc) return arc;
      }
      if (twins[next] < 0) break;
      next = nextCorner(twins[next]);
    }
    return undefined;
  }

  private arcFrom(edge: number, next: number): Arc | undefined {
    const { positions, triangles, twins, tolerance } = this.mesh;
    const ahead = this.follow(edge, next);
    const isClosed = triangles[nextCorner(ahead[ahead.length - 1])] === triangles[edge];
    const behind = isClosed || twins[edge] < 0 || twins[next] < 0 ? [] : this.follow(twins[next], twins[edge]).slice(2);
    if (ahead.length + behind.length < LEAST_CHORDS) return undefined;
    const edges = behind
      .map((half) => twins[half])
      .filter((half) => half >= 0)
      .reverse()
      .concat(ahead);
    const corners = isClosed ? edges : [...edges, nextCorner(edges[edges.length - 1])];
    const points = corners.map((corner) => new Vector3().fromArray(positions, 3 * triangles[corner]));
    const circle = fitCircle(points);
    for (const half of edges) {
      this.taken[half] = 1;
      if (twins[half] >= 0) this.taken[twins[half]] = 1;
    }
    return points.every((point) => liesOn(circle, point, 2 * tolerance)) ? { ...circle, edges } : undefined;
  }

  /** Two chords and those that follow. Each is the last but one, mirrored about the last. */
  private follow(start: number, then: number): number[] {
    const { mesh } = this;
    const { triangles, twins, tolerance } = mesh;
    const edges = [start, then];
    for (let last = then; triangles[nextCorner(last)] !== triangles[start] && edges.length < twins.length; ) {
      stepOf(mesh, edges[edges.length - 2], expected).reflect(stepOf(mesh, last, other).normalize());
      let next = nextCorner(last);
      for (let count = 0; stepOf(mesh, next, other).add(expected).length() > CHORD_SLACK * tolerance; count++) {
        if (twins[next] < 0 || next === twins[last] || count === MOST_FAN) return edges;
        next = nextCorner(twins[next]);
      }
      if (this.taken[next]) break;
      edges.push(next);
      last = next;
    }
    return edges;
  }
}
