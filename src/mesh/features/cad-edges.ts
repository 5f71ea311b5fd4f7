import { Box3, Line3, Vector3 } from 'three';
import { once } from '../../spec/once.js';
import { BoxTree } from '../box-tree.js';
import type { Brep, BrepEdge } from '../brep.js';
import { addTo } from '../grouped.js';
import { nextCorner } from '../topology/half-edges.js';
import type { Topology } from '../topology/topology.js';
import { Edge } from './edge.js';

/** Faces that are tangent but fold back on each other meet in a knife's edge, which is sharp. */
const FOLDED_COS = -0.5;
/** Of its radius: how far inside a circle the chords of a mesh lie, and so the vertices that a cut makes on them. */
const CHORD_SAG = 0.02;
/** Of one step along an edge's path: how far from the path a curve may lie, and a line. */
const PATH_SAG = { curve: 0.5, line: 1e-3 };
/** Of a coordinate's size: what 32 bits lose. */
const ROUNDING = 1e-6;
/** No more than this many are quicker to try in turn than to put in a tree. */
const FEW_EDGES = 8;

/**
 * Gives each border between faces the kind that the table states, or `sharp` if it states none. Returns the table's
 * edge for each half-edge. `cosines` holds each half-edge's bend.
 */
export function markBrepEdges(
  { twins, sourceCorners, triangles, positions }: Topology,
  kinds: Uint8Array,
  cosines: Float32Array,
  vertexFaces: Float32Array,
  { edges }: Brep,
): Int32Array {
  const faceOf = (corner: number): number => vertexFaces[sourceCorners[corner]];
  const pairOf = (a: number, b: number): number => Math.min(a, b) * 2 ** 26 + Math.max(a, b);
  const [byPair, byFace] = [new Map<number, number[]>(), new Map<number, number[]>()];
  for (const [place, { faces }] of edges.entries()) {
    if (faces[1] >= 0) addTo(byPair, pairOf(...faces), place);
    for (const face of faces) addTo(byFace, face, place);
  }
  const finderOf = once((candidates: number[]) => edgeFinder(edges, candidates));
  const brepEdges = new Int32Array(twins.length).fill(-1);
  const [middle, end] = [new Vector3(), new Vector3()];
  for (let edge = 0; edge < twins.length; edge++) {
    const twin = twins[edge];
    if (twin >= 0 && faceOf(edge) >= faceOf(twin)) continue;
    // A rim, or a line on which several solids meet, has only its own face to go by.
    const candidates = twin >= 0 ? byPair.get(pairOf(faceOf(edge), faceOf(twin))) : byFace.get(faceOf(edge));
    if (candidates?.length === 1 && twin >= 0) brepEdges[edge] = candidates[0];
    else if (candidates) {
      end.fromArray(positions, 3 * triangles[nextCorner(edge)]);
      middle.fromArray(positions, 3 * triangles[edge]).lerp(end, 0.5);
      brepEdges[edge] = finderOf(candidates)(middle, twin >= 0);
    }
    if (twin < 0) continue;
    brepEdges[twin] = brepEdges[edge];
    const continuity = cosines[edge] < FOLDED_COS ? undefined : edges[brepEdges[edge]]?.continuity;
    kinds[edge] = kinds[twin] = Edge[continuity ?? 'sharp'];
  }
  return brepEdges;
}

/** Finds the candidate on which the middle of a chord lies. If on none, that is -1, or the nearest when `mustBeOne`. */
function edgeFinder(edges: BrepEdge[], candidates: number[]): (middle: Vector3, mustBeOne: boolean) => number {
  const shapes = candidates.map((place) => new EdgeShape(edges[place]));
  const tree =
    shapes.length > FEW_EDGES && new BoxTree(Float32Array.from(shapes.flatMap(({ box }) => [...box.min, ...box.max])));
  const root = tree ? tree.addNode(0, shapes.length) : 0;
  const box = new Box3();
  return (middle, mustBeOne) => {
    let best = -1;
    let leastMiss = mustBeOne ? Infinity : 1;
    const tryShape = (item: number): void => {
      const miss = shapes[item].missOf(middle);
      if (!(miss < leastMiss)) return;
      best = candidates[item];
      leastMiss = miss;
    };
    const holdsMiddle = (boxes: Float32Array, at: number): boolean =>
      box.set(box.min.fromArray(boxes, at), box.max.fromArray(boxes, at + 3)).containsPoint(middle);
    if (tree) tree.search(root, holdsMiddle, tryShape);
    if (!tree || leastMiss > 1) for (let item = 0; item < shapes.length; item++) tryShape(item);
    return best;
  };
}

/** All that the table tells of where an edge lies. */
class EdgeShape {
  readonly box = new Box3();
  readonly #steps: Line3[] = [];
  readonly #pathSlack: number = 0;
  readonly #conic?: { centre: Vector3; axes: Vector3[] };
  readonly #scratch = new Vector3();

  constructor({ curve, path = [] }: BrepEdge) {
    const points = path.map((point) => new Vector3(...point));
    if (curve.type === 'circle') {
      const axis = new Vector3(...curve.axis);
      const major = new Vector3(...(Math.abs(axis.x) < 0.5 ? [1, 0, 0] : [0, 1, 0]))
        .cross(axis)
        .setLength(curve.radius);
      this.#conic = { centre: new Vector3(...curve.centre), axes: [major, axis.cross(major)] };
    } else if (curve.type === 'ellipse') {
      const [centre, ...axes] = [curve.centre, curve.major, curve.minor].map((own) => new Vector3(...own));
      this.#conic = { centre, axes };
    }
    if (points.length < 2) {
      this.box.expandByPoint(this.#scratch).expandByScalar(1e30);
      return;
    }
    this.#steps = points.slice(1).map((point, step) => new Line3(points[step], point));
    const longest = Math.max(...this.#steps.map((step) => step.distance()));
    this.#pathSlack = PATH_SAG[curve.type === 'line' ? 'line' : 'curve'] * longest + ROUNDING * points[0].length();
    this.box.setFromPoints(points).expandByScalar(this.#pathSlack);
  }

  /** Below 1 for a point on the edge. An edge of which nothing is known loses only to one that fits. */
  missOf(point: Vector3): number {
    if (!this.#conic && this.#steps.length === 0) return 1.5;
    return Math.max(this.#offPath(point), this.#offConic(point));
  }

  #offPath(point: Vector3): number {
    let least = this.#steps.length > 0 ? Infinity : 0;
    for (const step of this.#steps) {
      least = Math.min(least, step.closestPointToPoint(point, true, this.#scratch).distanceTo(point) / this.#pathSlack);
    }
    return least;
  }

  #offConic(point: Vector3): number {
    if (!this.#conic) return 0;
    const { centre, axes } = this.#conic;
    const offset = this.#scratch.subVectors(point, centre);
    const u = offset.dot(axes[0]) / axes[0].lengthSq();
    const v = offset.dot(axes[1]) / axes[1].lengthSq();
    const reach = Math.sqrt(u * u + v * v);
    const off = offset.addScaledVector(axes[0], -u / reach).addScaledVector(axes[1], -v / reach);
    return reach > 0 ? off.length() / (CHORD_SAG * axes[0].length()) : 1 / CHORD_SAG;
  }
}
