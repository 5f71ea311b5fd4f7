import { Triangle, Vector3 } from 'three';
import { JUNCTION, nextCorner, previousCorner } from './half-edges.js';
import type { WeldedMesh } from './weld.js';

const SMOOTH_COS = Math.cos(Math.PI / 6);

/**
 * A sheet that is stored once for each of its sides has four triangles at an edge. Where these make two layers that
 * each run on smoothly, pairs them so, in place.
 */
export function pairLayers({ positions, triangles }: WeldedMesh, twins: Int32Array): void {
  const junctions = new Map<number, number[]>();
  for (let edge = twins.indexOf(JUNCTION); edge >= 0; edge = twins.indexOf(JUNCTION, edge + 1)) {
    const a = triangles[edge];
    const b = triangles[nextCorner(edge)];
    const key = Math.min(a, b) * positions.length + Math.max(a, b);
    junctions.get(key)?.push(edge) ?? junctions.set(key, [edge]);
  }
  const triangle = new Triangle();
  const normalOf = (edge: number): Vector3 => {
    triangle.a.fromArray(positions, 3 * triangles[edge]);
    triangle.b.fromArray(positions, 3 * triangles[nextCorner(edge)]);
    triangle.c.fromArray(positions, 3 * triangles[previousCorner(edge)]);
    return triangle.getNormal(new Vector3());
  };
  for (const edges of junctions.values()) {
    if (edges.length !== 4) continue;
    const normals = edges.map(normalOf);
    const runOn = (a: number, b: number): boolean =>
      triangles[edges[a]] !== triangles[edges[b]] && normals[a].dot(normals[b]) > SMOOTH_COS;
    const partner = [1, 2, 3].find((other) => runOn(0, other));
    const [third, fourth] = [1, 2, 3].filter((other) => other !== partner);
    if (partner === undefined || !runOn(third, fourth) || normals[0].dot(normals[third]) > -SMOOTH_COS) continue;
    for (const [a, b] of [
      [0, partner],
      [third, fourth],
    ]) {
      twins[edges[a]] = edges[b];
      twins[edges[b]] = edges[a];
    }
  }
}
