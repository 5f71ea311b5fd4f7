import { Vector3 } from 'three';
import type { DisjointSets } from '../../mesh/disjoint-sets.js';
import { grouped } from '../../mesh/grouped.js';
import { BORDER, unpairedEdges } from '../../mesh/topology/half-edges.js';
import type { Space } from '../contacts/space.js';

/** Two meshes are one surface when this share of the shorter border lies on the other, to this share of the whole. */
const SEAM = 0.2;
const SAME_POINT = 1e-3;

/** Exporters split one surface into several meshes, by material or by size. Those meet along their borders. */
export function joinSeams({ solids, size }: Space, sets: DisjointSets): void {
  const owners = new Map<string, number>();
  const point = new Vector3();
  const borders = solids.map(({ form: { positions, triangles, twins }, worldFromForm }) =>
    [...new Set(unpairedEdges(twins, BORDER).map((edge) => triangles[edge]))].map((vertex) =>
      point
        .fromArray(positions, 3 * vertex)
        .applyMatrix4(worldFromForm)
        .divideScalar(SAME_POINT * size)
        .round()
        .toArray()
        .join(),
    ),
  );
  for (const [body, keys] of borders.entries()) {
    for (const [owner, shared] of grouped(keys, (key) => owners.get(key))) {
      if (owner !== undefined && shared.length >= SEAM * Math.min(keys.length, borders[owner].length))
        sets.join(body, owner);
    }
    for (const key of keys) owners.set(key, body);
  }
}
