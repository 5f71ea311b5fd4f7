import { TriangleSides } from '../measure/triangle-sides.js';
import { junctionsOf, triangleOf } from './half-edges.js';
import type { WeldedMesh } from './weld.js';

const SMOOTH_COS = Math.cos(Math.PI / 6);

const [first, second] = [new TriangleSides(), new TriangleSides()];

/**
 * A sheet that is stored once for each of its sides has four triangles at an edge. Where these make two layers that
 * each run on smoothly, pairs them so, in place.
 */
export function pairLayers({ positions, triangles }: WeldedMesh, twins: Int32Array): void {
  const cosineOf = (a: number, b: number): number => {
    first.read(positions, triangles, triangleOf(a));
    second.read(positions, triangles, triangleOf(b));
    return (first.nx * second.nx + first.ny * second.ny + first.nz * second.nz) / (first.twiceArea * second.twiceArea);
  };
  const runOn = (a: number, b: number): boolean => triangles[a] !== triangles[b] && cosineOf(a, b) > SMOOTH_COS;
  for (const edges of junctionsOf(triangles, twins)) {
    if (edges.length !== 4) continue;
    const own = edges[0];
    const partner = edges.find((other) => runOn(own, other));
    if (partner === undefined) continue;
    const [third, fourth] = edges.filter((other) => other !== own && other !== partner);
    if (!runOn(third, fourth) || cosineOf(own, third) > -SMOOTH_COS) continue;
    twins[own] = partner;
    twins[partner] = own;
    twins[third] = fourth;
    twins[fourth] = third;
  }
}
