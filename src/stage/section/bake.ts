import { BufferAttribute, BufferGeometry, Matrix3, type Matrix4, type Mesh, type SkinnedMesh, Vector3 } from 'three';
import { brepOf, transformBrep } from '../../mesh/brep.js';
import { floatsOf } from '../../mesh/read-attribute.js';

/** A mesh's geometry as it is now posed, moved by `matrix`, vertex for vertex. It shares all that does not change. */
export function bake(mesh: Mesh, matrix: Matrix4): BufferGeometry {
  const { attributes, index, groups } = mesh.geometry;
  const baked = Object.assign(new BufferGeometry(), { index, groups });
  for (const [name, attribute] of Object.entries(attributes)) {
    if (name !== 'skinIndex' && name !== 'skinWeight') baked.setAttribute(name, attribute);
  }
  const { position, normal, tangent } = attributes;
  const [positions, normals] = [new Float32Array(3 * position.count), new Float32Array(3 * position.count)];
  const tangents = tangent && floatsOf(tangent).slice();
  const normalMatrix = new Matrix3().getNormalMatrix(matrix);
  const vector = new Vector3();
  for (let vertex = 0; vertex < position.count; vertex++) {
    mesh
      .getVertexPosition(vertex, vector)
      .applyMatrix4(matrix)
      .toArray(positions, 3 * vertex);
    if (normal)
      skinDirection(mesh, vertex, morphedNormal(mesh, vertex, vector))
        .applyNormalMatrix(normalMatrix)
        .toArray(normals, 3 * vertex);
    if (tangents) {
      const at = tangent.itemSize * vertex;
      skinDirection(mesh, vertex, vector.fromArray(tangents, at)).transformDirection(matrix).toArray(tangents, at);
    }
  }
  baked.setAttribute('position', new BufferAttribute(positions, 3));
  if (normal) baked.setAttribute('normal', new BufferAttribute(normals, 3));
  if (tangents) baked.setAttribute('tangent', new BufferAttribute(tangents, tangent.itemSize));
  const brep = brepOf(mesh.geometry);
  if (brep) baked.userData = { brep: transformBrep(brep, matrix) };
  return baked;
}

const [rest, change] = [new Vector3(), new Vector3()];

function morphedNormal({ geometry, morphTargetInfluences }: Mesh, vertex: number, result: Vector3): Vector3 {
  result.copy(rest.fromBufferAttribute(geometry.attributes.normal, vertex));
  geometry.morphAttributes.normal?.forEach((target, i) => {
    change.fromBufferAttribute(target, vertex);
    result.addScaledVector(geometry.morphTargetsRelative ? change : change.sub(rest), morphTargetInfluences?.[i] ?? 0);
  });
  return result;
}

/** A vertex's bones move all of space alike, so a direction moves as its tip does less its tail. */
function skinDirection(mesh: Mesh, vertex: number, direction: Vector3): Vector3 {
  const skin = mesh as SkinnedMesh;
  if (!skin.isSkinnedMesh) return direction;
  return skin.applyBoneTransform(vertex, direction).sub(skin.applyBoneTransform(vertex, change.set(0, 0, 0)));
}
