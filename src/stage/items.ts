import type { InstancedMesh } from 'three';
import type { Part } from './actors.js';
import type { StagedPart } from './types.js';

/** One entry for each part and each instance, numbered so that identical ones agree. */
export function listParts(parts: readonly Part[]): StagedPart[] {
  const items = new Map<unknown, number>();
  return parts.flatMap(({ name, path, model, object: mesh, rule }) => {
    const item = items.get(mesh.geometry) ?? items.size + 1;
    items.set(mesh.geometry, item);
    const part = {
      name,
      path,
      model,
      mesh,
      item,
      label: rule.label,
      hidden: Boolean(rule.hidden),
      ghost: Boolean(rule.ghost),
    };
    const { isInstancedMesh, count } = mesh as InstancedMesh;
    return isInstancedMesh ? Array.from({ length: count }, (_, instance) => ({ ...part, instance })) : [part];
  });
}
