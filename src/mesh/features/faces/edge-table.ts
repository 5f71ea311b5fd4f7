import { Vector3 } from 'three';
import type { BrepEdge, Continuity, Curve } from '../../brep.js';
import { addTo } from '../../grouped.js';
import { nextCorner, triangleOf } from '../../topology/half-edges.js';
import { type FittedCircle, fitCircle, liesOn, roundestCircle } from '../curves/circle-fit.js';
import { Joint } from './borders/joint.js';
import type { Primitive } from './fit/primitive.js';
import { COARSEST_STEP_RAD, type MeasuredMesh } from './measured-mesh.js';
import type { Segmentation } from './segmentation.js';

/** In tolerances: how far a CAD program's edges may lie off their faces. */
const SLACK = 40;

/** The borders between faces, and the rims of sheets. Each runs from one corner to the next, or is closed. */
export function edgeTable(mesh: MeasuredMesh, { faceOfTriangle, primitives, joints }: Segmentation): BrepEdge[] {
  const { positions, triangles, twins } = mesh;
  const facesOf = (edge: number): [number, number] => [
    faceOfTriangle[triangleOf(edge)],
    twins[edge] < 0 ? -1 : faceOfTriangle[triangleOf(twins[edge])],
  ];
  const leaving = new Map<number, number[]>();
  const degrees = new Uint32Array(positions.length / 3);
  const borders = Array.from(twins.keys()).filter((edge) => {
    const own = faceOfTriangle[triangleOf(edge)];
    return twins[edge] < 0 || own < faceOfTriangle[triangleOf(twins[edge])];
  });
  for (const edge of borders) {
    addTo(leaving, triangles[edge], edge);
    degrees[triangles[edge]]++;
    degrees[triangles[nextCorner(edge)]]++;
  }
  const after = (edge: number): number | undefined => {
    const vertex = triangles[nextCorner(edge)];
    const [next] = leaving.get(vertex) ?? [];
    return degrees[vertex] === 2 && next !== undefined && `${facesOf(next)}` === `${facesOf(edge)}` ? next : undefined;
  };
  const following = new Map(borders.map((edge) => [edge, after(edge)]));
  const isInner = new Set(following.values());
  const table: BrepEdge[] = [];
  // Open chains from their starts, then what is left, which is closed.
  for (const first of [...borders.filter((edge) => !isInner.has(edge)), ...borders]) {
    if (!following.has(first)) continue;
    const all = [triangles[first]];
    for (let edge: number | undefined = first; edge !== undefined && following.has(edge); ) {
      const next = following.get(edge);
      following.delete(edge);
      all.push(triangles[nextCorner(edge)]);
      edge = next;
    }
    const faces = facesOf(first);
    const vertices = withoutChordPoints(mesh, all);
    const points = vertices.map((vertex) => new Vector3().fromArray(positions, 3 * vertex));
    const curve = curveOf(
      mesh,
      vertices,
      points,
      faces.flatMap((face) => primitives[face] ?? []),
    );
    const path = curve.type === 'line' ? [points[0], points[points.length - 1]] : points;
    table.push({ curve, faces, continuity: continuityOf(joints[first]), path: path.map((point) => point.toArray()) });
  }
  return table;
}

/** An open chain keeps its ends, and a closed one stays closed. */
function withoutChordPoints({ chordPoints }: MeasuredMesh, chain: number[]): number[] {
  const last = chain.length - 1;
  const isClosed = chain[0] === chain[last];
  const kept = chain.filter((vertex, k) =>
    k === 0 || k === last ? !isClosed || (k === 0 && !chordPoints.splits(vertex)) : !chordPoints.splits(vertex),
  );
  return !isClosed ? kept : kept.length > 2 ? [...kept, kept[0]] : chain;
}

const continuityOf = (joint: number): Continuity =>
  joint === Joint.smooth ? 'smooth' : joint === Joint.tangent ? 'tangent' : 'sharp';

function curveOf(mesh: MeasuredMesh, vertices: number[], points: Vector3[], primitives: Primitive[]): Curve {
  const slack = SLACK * mesh.tolerance;
  const circleOf = ({ centre, axis, radius }: FittedCircle): Curve => ({
    type: 'circle',
    centre: centre.toArray(),
    axis: axis.toArray(),
    radius,
  });
  for (const primitive of primitives) {
    const parallel = parallelThrough(mesh, vertices, primitive);
    if (parallel) return circleOf(parallel);
  }
  const chord = points[points.length - 1].clone().sub(points[0]);
  const isOnChord = (point: Vector3): boolean =>
    point.clone().sub(points[0]).cross(chord).length() < slack * chord.length();
  if (points.every(isOnChord)) return { type: 'line' };
  if (points.length < 4) return { type: 'freeform' };
  const circle = fitCircle(points);
  const longest = 2 * circle.radius * Math.sin(COARSEST_STEP_RAD / 2);
  const isOn = (point: Vector3, k: number): boolean =>
    liesOn(circle, point, 3 * mesh.tolerance) && (k === 0 || point.distanceTo(points[k - 1]) < longest);
  return points.every(isOn) ? circleOf(roundestCircle(circle, points, mesh.tolerance)) : { type: 'freeform' };
}

/** The circle about a primitive's axis that the vertices lie on. It is truer than one fitted to a short arc. */
function parallelThrough(
  { positions, tolerance }: MeasuredMesh,
  vertices: number[],
  primitive: Primitive,
): FittedCircle | undefined {
  if (primitive.type === 'plane' || primitive.type === 'sphere') return undefined;
  const places = vertices.map((vertex) => {
    primitive.measure(positions, vertex);
    return { radial: primitive.radial, axial: primitive.axial };
  });
  const radius = places.reduce((sum, { radial }) => sum + radial, 0) / places.length;
  const height = places.reduce((sum, { axial }) => sum + axial, 0) / places.length;
  const ends = [vertices[0], vertices[1]].map((vertex) => new Vector3().fromArray(positions, 3 * vertex));
  const slack = Math.min(SLACK * tolerance, 0.01 * ends[0].distanceTo(ends[1]) + tolerance);
  if (!places.every(({ radial, axial }) => Math.hypot(radial - radius, axial - height) < slack)) return undefined;
  const { origin, axis, type, offset } = primitive;
  return { centre: origin.clone().addScaledVector(axis, height), axis, radius: type === 'cylinder' ? offset : radius };
}
