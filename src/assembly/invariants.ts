import { type BufferGeometry, type Matrix3, Vector3 } from 'three';
import { DisjointSets } from '../mesh/disjoint-sets.js';
import { addTo, grouped } from '../mesh/grouped.js';
import { BORDER, nextCorner, triangleOf } from '../mesh/topology/half-edges.js';
import { topologyOf } from '../mesh/topology/topology.js';

/** A lesser bend is a facet of a curved face. No regular polygon bends by this much, and a chamfer bends by more. */
const SHARP_RAD = (42 * Math.PI) / 180;

/** A connected set of sharp edges, such as the rim of a hole. */
export interface Rim {
  /** Of the curve that the edges stand for. */
  length: number;
  /** How much of that the edges, as its chords, fall short by. */
  shortfall: number;
  middle: Vector3;
}

/** What a solid keeps however it is tessellated, and however small a share of its area it takes. */
export interface Invariants {
  /** Vertices - edges + triangles: each hole right through takes 2 off. */
  eulerCharacteristic: number;
  /** In order of length. */
  rims: Rim[];
  /** The furthest that a facet lies from the curved face that it stands for. */
  sag: number;
}

type Edge = [start: number, end: number];

/** Of a geometry after `linear` has acted on it. */
export function invariantsOf(geometry: BufferGeometry, linear: Matrix3): Invariants {
  const { positions, triangles, twins } = topologyOf(geometry);
  const pointOf = (vertex: number, result: Vector3 = new Vector3()): Vector3 =>
    result.fromArray(positions, 3 * vertex).applyMatrix3(linear);
  const [start, along, near, far] = [0, 1, 2, 3].map(() => new Vector3());
  /** Square to the edge and to its triangle, and as long as the triangle is high. */
  const riseOver = (edge: number, result: Vector3): Vector3 =>
    pointOf(triangles[nextCorner(nextCorner(edge))], result)
      .sub(start)
      .cross(along);

  const sharp: Edge[] = [];
  let [sag, edgeCount] = [0, 0];
  for (let edge = 0; edge < twins.length; edge++) {
    const twin = twins[edge];
    edgeCount += twin === BORDER ? 1 : 0.5;
    if (twin >= 0 && triangleOf(twin) < triangleOf(edge)) continue;
    const ends: Edge = [triangles[edge], triangles[nextCorner(edge)]];
    pointOf(ends[1], along).sub(pointOf(ends[0], start)).normalize();
    const bend = twin < 0 ? Math.PI : Math.PI - riseOver(edge, near).angleTo(riseOver(twin, far));
    if (bend > SHARP_RAD) sharp.push(ends);
    // A chord of length w that turns by θ at each end lies wθ/8 from its arc.
    else sag = Math.max(sag, (bend * Math.min(near.length(), far.length())) / 8);
  }
  const sets = new DisjointSets(positions.length / 3);
  for (const [from, to] of sharp) sets.join(from, to);
  return {
    eulerCharacteristic: new Set(triangles).size - edgeCount + triangles.length / 3,
    rims: [...grouped(sharp, ([from]) => sets.leaderOf(from)).values()]
      .map((edges) => rimOf(edges, pointOf))
      .sort((a, b) => a.length - b.length),
    sag,
  };
}

function rimOf(edges: Edge[], pointOf: (vertex: number) => Vector3): Rim {
  const spokes = new Map<number, Vector3[]>();
  const middle = new Vector3();
  let [length, shortfall] = [0, 0];
  for (const [from, to] of edges) {
    const chord = pointOf(to).sub(pointOf(from));
    addTo(spokes, from, chord);
    addTo(spokes, to, chord.clone().negate());
    length += chord.length();
    middle.addScaledVector(pointOf(from).addScaledVector(chord, 0.5), chord.length());
  }
  for (const [one, other, third] of spokes.values()) {
    const turn = other && !third ? Math.PI - one.angleTo(other) : Math.PI;
    // An arc of angle θ is longer than its chord by θ²/24 of it.
    if (turn < SHARP_RAD) shortfall += (Math.min(one.length(), other.length()) * turn ** 2) / 24;
  }
  return { length: length + shortfall, shortfall, middle: middle.divideScalar(length || 1) };
}
