import { Color, type InstancedMesh, Matrix4, Mesh, Vector3 } from 'three';
import { bodiesOf } from '../geometry/bodies.js';
import { grouped } from '../geometry/grouped.js';
import { cornersOf, floatsOf } from '../geometry/read-attribute.js';
import { GeometryRebuilder } from '../geometry/rebuild.js';
import { InkwrightError } from '../spec/errors.js';
import { LIMITS } from '../spec/limits.js';
import type { Part } from './actors.js';
import { isDeformed } from './reach.js';

export const copiesOf = ({ object }: Part): number =>
  (object as InstancedMesh).isInstancedMesh ? (object as InstancedMesh).count : 1;

/** Makes each instance a mesh of its own, which can be cut or moved alone. */
export function separateInstances(parts: readonly Part[]): Part[] {
  requireFew(parts.reduce((count, part) => count + copiesOf(part), 0));
  return parts.flatMap((part) => {
    const instanced = part.object as InstancedMesh;
    if (!instanced.isInstancedMesh) return [part];
    return Array.from({ length: instanced.count }, (_, instance) => {
      const copy = { ...withGeometry(part, instanced.geometry, part.name), nodeFromObject: new Matrix4() };
      instanced.getMatrixAt(instance, copy.nodeFromObject);
      copy.object.morphTargetInfluences = instanced.morphTargetInfluences;
      if (instanced.instanceColor) copy.tint = new Color().fromBufferAttribute(instanced.instanceColor, instance);
      return copy;
    });
  });
}

/** A model that is one rigid mesh becomes a part for each of its bodies, numbered after the mesh's name. */
export function separateBodies(parts: Part[]): Part[] {
  const [part] = parts;
  if (parts.length !== 1 || 'isInstancedMesh' in part.object || isDeformed(part.object)) return parts;
  const { geometry } = part.object;
  const { topology, bodyOf, count } = bodiesOf(geometry);
  if (count < 2) return parts;
  requireFew(count);
  const corners = cornersOf(geometry);
  const positions = floatsOf(geometry.attributes.position, 3);
  return [...grouped(bodyOf.keys(), (triangle) => bodyOf[triangle]).values()].map((triangles, i) => {
    const rebuilder = new GeometryRebuilder(geometry);
    for (const triangle of new Set(triangles.map((piece) => topology.sourceTriangles[piece]))) {
      const vertices = corners.subarray(3 * triangle, 3 * triangle + 3);
      rebuilder.addTriangle(vertices, vertices, triangle);
    }
    return {
      ...withGeometry(part, rebuilder.build(positions), `${part.name} ${i + 1}`),
      path: [...part.path, part.name],
    };
  });
}

function withGeometry(part: Part, geometry: Mesh['geometry'], name: string): Part {
  const object = Object.assign(new Mesh(geometry, part.object.material), { name });
  return { ...part, object, name, offset: new Vector3(), rule: { ...part.rule } };
}

function requireFew(count: number): void {
  if (count <= LIMITS.separateParts) return;
  throw new InkwrightError(
    `The model has ${count} parts, but at most ${LIMITS.separateParts} can be cut, exploded or numbered one by one.`,
  );
}
