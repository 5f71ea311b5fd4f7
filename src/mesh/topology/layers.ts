import { Triangle, Vector3 } from 'three';
import { junctionsOf, nextCorner, previousCorner } from './half-edges.js';
import type { WeldedMesh } from './weld.js';

const SMOOTH_COS = Math.cos(Math.PI / 6);

/**
 * A sheet that is stored once for each of its sides has four triangles at an edge. Where these make two layers that
 * each run on smoothly, pairs them so, in place.
 */
export function pairLayers(mesh: WeldedMesh, twins: Int32Array): void {
  const { positions, triangles } = mesh;
  const triangle = new Triangle();
  const normalOf = (edge: number): Vector3 => {
    triangle.a.fromArray(positions, 3 * triangles[edge]);
    triangle.b.fromArray(positions, 3 * triangles[nextCorner(edge)]);
    triangle.c.fromArray(positions, 3 * triangles[previousCorner(edge)]);
    return triangle.getNormal(new Vector3());
  };
  for (const edges of junctionsOf(mesh.triangles, twins)) {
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
