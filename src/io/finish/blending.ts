import type { BufferGeometry, Mesh, MeshStandardMaterial } from 'three';
import { mayHaveAlpha } from '../images/alpha.js';
import { materialsOf } from '../objects/materials.js';

/** Exporters mark solid surfaces as blended or masked; where nothing can lower their alpha, they become opaque. */
export async function settleBlending(users: Map<BufferGeometry, Mesh[]>): Promise<void> {
  const all = new Set<MeshStandardMaterial>();
  const withVertexAlpha = new Set<MeshStandardMaterial>();
  for (const [geometry, objects] of users) {
    const { color } = geometry.attributes;
    const hasAlpha = color?.itemSize === 4 && color.array.some((value, at) => at % 4 === 3 && value < 1);
    for (const material of objects.flatMap(materialsOf) as MeshStandardMaterial[]) {
      all.add(material);
      if (hasAlpha && material.vertexColors) withVertexAlpha.add(material);
    }
  }
  for (const material of all) {
    const { transparent, alphaTest, opacity, map, alphaMap } = material;
    if ((!transparent && alphaTest === 0) || alphaTest > 1 || opacity < 1 || alphaMap || withVertexAlpha.has(material))
      continue;
    if (!map || !(await mayHaveAlpha(map))) Object.assign(material, { transparent: false, alphaTest: 0 });
  }
}
