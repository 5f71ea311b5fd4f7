import type { Material } from 'three';
import { Role } from '../project/projected-triangles.js';
import type { Projection } from './projection.js';
import { shownMaterials } from './sides.js';

/** The triangles of one part that have one material. */
export interface Coat {
  part: number;
  material: Material;
  isGlass: boolean;
  /** Of two that coincide, the one of higher rank shows. */
  rank: number;
}

/**
 * The coats of a projection, and which one each triangle has: -1 for one that cannot show. Of coincident surfaces, such
 * as an inlay and its plate, the smaller shows, and of equals the first. A polygon offset overrules that, as in pixels.
 */
export function coatsOf(projection: Projection): { coats: Coat[]; coatOfTriangle: Int32Array } {
  const { count, roles, screen, triangles, sources } = projection.surfaces;
  const coats: Coat[] = [];
  const firstCoats = projection.meshes.map(({ part, materialRoles }) => {
    for (const materialRole of materialRoles) {
      coats.push({
        part,
        material: materialRole?.material as Material,
        isGlass: materialRole?.role === Role.seeThrough,
        rank: 0,
      });
    }
    return coats.length - materialRoles.length;
  });
  const shownMaterialsOf = projection.meshes.map((mesh) => shownMaterials(mesh, projection.view));
  const coatOfTriangle = new Int32Array(count).fill(-1);
  const areas = new Float64Array(coats.length);
  for (let triangle = 0; triangle < count; triangle++) {
    if (roles[triangle] === Role.none) continue;
    const { part } = projection.meshOf(triangle);
    const materialRole = shownMaterialsOf[part](sources[triangle]);
    if (materialRole < 0) continue;
    const coat = firstCoats[part] + materialRole;
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    areas[coat] += Math.abs(
      (screen[b] - screen[a]) * (screen[c + 1] - screen[a + 1]) -
        (screen[b + 1] - screen[a + 1]) * (screen[c] - screen[a]),
    );
    coatOfTriangle[triangle] = coat;
  }
  const offsetOf = ({ material }: Coat): number => (material?.polygonOffset ? material.polygonOffsetUnits : 0);
  const order = [...coats.keys()].sort(
    (a, b) => offsetOf(coats[b]) - offsetOf(coats[a]) || Math.fround(areas[b]) - Math.fround(areas[a]) || b - a,
  );
  for (const [rank, coat] of order.entries()) coats[coat].rank = rank;
  return { coats, coatOfTriangle };
}
