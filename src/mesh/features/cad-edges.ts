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
  const chord = new Line3();
  for (let edge = 0; edge < twins.length; edge++) {
    const twin = twins[edge];
    if (twin >= 0 && faceOf(edge) >= faceOf(twin)) continue;
    // A rim, or a line on which several solids meet, has only its own face to go by.
    const candidates = twin >= 0 ? byPair.get(pairOf(faceOf(edge), faceOf(twin))) : byFace.get(faceOf(edge));
    if (candidates?.length === 1 && twin >= 0) brepEdges[edge] = candidates[0];
    else if (candidates) {
      chord.start.fromArray(positions, 3 * triangles[edge]);
      chord.end.fromArray(positions, 3 * triangles[nextCorner(edge)]);
      brepEdges[edge] = finderOf(candidates)(chord, twin >= 0);
    }
    if (twin < 0) continue;
    brepEdges[twin] = brepEdges[edge];
    const continuity = cosines[edge] < FOLDED_COS ? undefined : edges[brepEdges[edge]]?.continuity;
    kinds[edge] = kinds[twin] = Edge[continuity ?? 'sharp'];
  }
  return brepEdges;
}

/** Finds the candidate that a chord lies on. If it lies on none, that is -1, or the nearest when `mustBeOne`. */
function edgeFinder(edges: BrepEdge[], candidates: number[]): (chord: Line3, mustBeOne: boolean) => number {
  const shapes = candidates.map((place) => new EdgeShape(edges[place]));
  const tree = new BoxTree(Float32Array.from(shapes.flatMap(({ box }) => [...box.min, ...box.max])));
  const root = tree.addNode(0, shapes.length);
  const middle = new Vector3();
  return (chord, mustBeOne) => {
    const { x, y, z } = chord.getCenter(middle);
    let [best, leastMiss] = [-1, mustBeOne ? Infinity : 1];
    const tryShape = (item: number): void => {
      const miss = shapes[item].missOf(chord, middle);
      if (miss < leastMiss) [best, leastMiss] = [candidates[item], miss];
    };
    const holdsMiddle = (boxes: Float32Array, at: number): boolean =>
      boxes[at] <= x &&
      boxes[at + 1] <= y &&
      boxes[at + 2] <= z &&
      boxes[at + 3] >= x &&
      boxes[at + 4] >= y &&
      boxes[at + 5] >= z;
    tree.search(root, holdsMiddle, tryShape);
    if (mustBeOne && leastMiss > 1) shapes.forEach((_, item) => void tryShape(item));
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

  /** Below 1 for a chord that lies on the edge. An edge of which nothing is known loses only to one that fits. */
  missOf({ start, end }: Line3, middle: Vector3): number {
    if (!this.#conic && this.#steps.length === 0) return 1.5;
    let miss = 0;
    for (const point of [start, middle, end]) miss = Math.max(miss, this.#offPath(point), this.#offConic(point));
    return miss;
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
    const [u, v] = axes.map((axis) => offset.dot(axis) / axis.lengthSq());
    const reach = Math.hypot(u, v);
    const off = offset.addScaledVector(axes[0], -u / reach).addScaledVector(axes[1], -v / reach);
    return reach > 0 ? off.length() / (CHORD_SAG * axes[0].length()) : 1 / CHORD_SAG;
  }
}
