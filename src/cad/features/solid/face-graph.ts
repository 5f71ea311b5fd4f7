import { Triangle, Vector3 } from 'three';
import { DisjointSets } from '../../../mesh/disjoint-sets.js';
import { addTo } from '../../../mesh/grouped.js';
import { nextCorner, previousCorner, triangleOf } from '../../../mesh/topology/half-edges.js';
import { TANGENT_RAD } from '../thresholds.js';
import { alignAxes, shareAxes } from './alignment.js';
import { type Border, type Face, middleOf, outwardAt } from './face.js';
import { isParallel, sumOf } from './lines.js';
import { isSameShape, normalOf } from './shape.js';
import type { Tables } from './tables.js';

/** About so many of a face's triangles, or of a border's edges, say which way it faces or turns. */
const SAMPLES = 7;

function sampled<T>(items: T[]): T[] {
  const count = Math.min(SAMPLES, items.length);
  return Array.from({ length: count }, (_, at) => items[Math.floor(((at + 0.5) * items.length) / count)]);
}

/** The faces, with borders that are convex, concave or tangent: Joshi and Chang's attributed adjacency graph. */
export function faceGraphOf(tables: Tables, tolerance: number): { faces: Face[]; faceOfTriangle: Face[] } {
  const { shapes, idOfTriangle, corners, points } = tables;
  const sets = new DisjointSets(shapes.length);
  for (const [own, other, [edge]] of edgesBetween(tables, idOfTriangle))
    if (isSameShape(shapes[own], shapes[other], points[corners[edge]], tolerance)) sets.join(own, other);
  const leaders = idOfTriangle.map((id) => sets.leaderOf(id));
  const members = new Map<number, number[]>();
  for (let triangle = 0; triangle < leaders.length; triangle++) addTo(members, leaders[triangle], triangle);
  const faceOf: Face[] = [];
  const listedIn = new Int32Array(points.length).fill(-1);
  const faces = [...members].map(([leader, triangles]) => {
    faceOf[leader] = faceFrom(tables, leader, triangles, listedIn);
    return faceOf[leader];
  });
  alignAxes(faces, tolerance);
  if (tables.rounding > 0) shareAxes(faces, tables.rounding);
  for (const [own, other, edges] of edgesBetween(tables, leaders)) {
    const border = borderAlong(tables, edges, faceOf[own], faceOf[other]);
    faceOf[own].borders.push(border);
    faceOf[other].borders.push({ ...border, face: faceOf[own] });
  }
  return { faces, faceOfTriangle: Array.from(leaders, (leader) => faceOf[leader]) };
}

/** For each pair of numbers that meet, the half-edges on the side of the lesser. */
function edgesBetween({ twins, shapes: { length } }: Tables, numberOf: Uint32Array): [number, number, number[]][] {
  const pairs = new Map<number, number[]>();
  for (let edge = 0; edge < twins.length; edge++) {
    if (twins[edge] < 0) continue;
    const own = numberOf[triangleOf(edge)];
    const other = numberOf[triangleOf(twins[edge])];
    if (own < other) addTo(pairs, own * length + other, edge);
  }
  return [...pairs].map(([key, edges]) => [Math.floor(key / length), key % length, edges]);
}

/** `listedIn` holds, for each vertex, the last face that took it. */
function faceFrom(tables: Tables, leader: number, numbers: number[], listedIn: Int32Array): Face {
  const { shapes, idOfTriangle, corners, points, isReversed } = tables;
  const shape = shapes[leader];
  const face: Face = { ids: [], shape, isConvex: true, triangles: [], points: [], area: 0, borders: [] };
  const ids = new Set<number>();
  for (const at of numbers) {
    const turn = isReversed(at) ? 1 : 0;
    const triangle = new Triangle(
      points[corners[3 * at]],
      points[corners[3 * at + 1 + turn]],
      points[corners[3 * at + 2 - turn]],
    );
    face.triangles.push(triangle);
    face.area += triangle.getArea();
    ids.add(idOfTriangle[at]);
    for (let corner = 3 * at; corner < 3 * at + 3; corner++) {
      if (listedIn[corners[corner]] !== leader) face.points.push(points[corners[corner]]);
      listedIn[corners[corner]] = leader;
    }
  }
  face.ids = [...ids];
  const agreement = (own: Triangle): number =>
    own.getArea() * own.getNormal(new Vector3()).dot(normalOf(shape, middleOf(own)));
  if (shape.type === 'freeform' || sumOf(sampled(face.triangles), agreement) > 0) return face;
  if (shape.type === 'plane') shape.axis.negate();
  else face.isConvex = false;
  return face;
}

function borderAlong({ corners, twins, points, isReversed }: Tables, edges: number[], face: Face, other: Face): Border {
  const wayOf = (edge: number): number => (isReversed(triangleOf(edge)) ? -1 : 1);
  const stepOf = (edge: number): Vector3 => points[corners[nextCorner(edge)]].clone().sub(points[corners[edge]]);
  const normalAt = (own: Face, edge: number, point: Vector3): Vector3 =>
    own.shape.type === 'freeform'
      ? stepOf(previousCorner(edge)).cross(stepOf(edge)).setLength(wayOf(edge))
      : outwardAt(own, point);
  const turns = sampled(edges).map((edge) => {
    const step = stepOf(edge);
    const middle = points[corners[edge]].clone().addScaledVector(step, 0.5);
    const [near, far] = [normalAt(face, edge, middle), normalAt(other, twins[edge], middle)];
    const [cos, weight] = [near.dot(far), step.length()];
    return { weight, angle: Math.atan2((wayOf(edge) * near.cross(far).dot(step)) / weight, cos) };
  });
  const kink = sumOf(turns, ({ weight, angle }) => weight * Math.abs(angle)) / sumOf(turns, ({ weight }) => weight);
  const isExact = face.shape.type !== 'freeform' && other.shape.type !== 'freeform';
  const isConvex = sumOf(turns, ({ weight, angle }) => weight * angle) > 0;
  const own = new Set<Vector3>();
  for (const edge of edges) own.add(points[corners[edge]]).add(points[corners[nextCorner(edge)]]);
  const direction = stepOf(edges[0]).normalize();
  return {
    face: other,
    turn: kink < TANGENT_RAD[isExact ? 'exact' : 'freeform'] ? 'tangent' : isConvex ? 'convex' : 'concave',
    points: [...own],
    length: sumOf(edges, (edge) => points[corners[edge]].distanceTo(points[corners[nextCorner(edge)]])),
    direction: edges.every((edge) => isParallel(stepOf(edge).normalize(), direction)) ? direction : undefined,
  };
}
