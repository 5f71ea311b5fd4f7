import {
  type BufferGeometry,
  Matrix3,
  Matrix4,
  type Mesh,
  type MeshStandardMaterial,
  type SkinnedMesh,
  Triangle,
  Vector3,
} from 'three';
import { floatsOf } from '../../mesh/read-attribute.js';
import { once } from '../../spec/once.js';
import type { MeshSource } from '../project/gather.js';
import type { Projection } from './projection.js';

/** A normal is posed as the step to a point this far along it, as a share of the mesh's size. */
const NORMAL_STEP = 1e-4;

interface MeshNormals {
  normals?: Float32Array;
  viewFromLocal: Matrix3;
}

/** The point of a projected triangle that lies at a point of the picture, in view space, as the G-buffer has it. */
export class Sampler {
  readonly position = new Vector3();
  /** On the side that is seen. */
  readonly normal = new Vector3();
  private triangle = -1;
  private readonly corners = new Triangle();
  private readonly normals = [new Vector3(), new Vector3(), new Vector3()];
  private readonly facing = new Vector3();
  /** For the second corner and then the third, ax + by + c gives its weight on screen. Then z at all three. */
  private readonly weights = new Float64Array(9);
  private readonly normalsOf: (mesh: MeshSource) => MeshNormals;
  private mesh?: MeshSource;
  private own?: MeshNormals;

  constructor(
    private readonly projection: Projection,
    objectOf: (part: number) => Mesh,
  ) {
    const atRest = once(({ attributes }: BufferGeometry) => attributes.normal && floatsOf(attributes.normal, 3));
    this.normalsOf = once(({ part, geometry, placement }: MeshSource) => {
      const viewFromLocal = new Matrix4().multiplyMatrices(
        projection.camera.matrixWorldInverse,
        placement.worldFromLocal,
      );
      const normals = atRest(geometry);
      const isPosed = normals && placement.positions !== placement.topology.positions;
      return {
        normals: isPosed ? posedNormals(objectOf(part), normals) : normals,
        viewFromLocal: new Matrix3().getNormalMatrix(viewFromLocal),
      };
    });
  }

  moveTo(triangle: number, x: number, y: number): void {
    if (triangle !== this.triangle) this.load(triangle);
    const { weights, corners, normals, normal } = this;
    // A cell may lie a hair outside a sliver.
    let second = Math.max(0, weights[0] * x + weights[1] * y + weights[2]);
    let third = Math.max(0, weights[3] * x + weights[4] * y + weights[5]);
    const first = Math.max(0, 1 - second - third) * weights[6];
    second *= weights[7];
    third *= weights[8];
    const scale = 1 / (first + second + third);
    blend(this.position, corners.a, corners.b, corners.c, first * scale, second * scale, third * scale);
    blend(normal, normals[0], normals[1], normals[2], first * scale, second * scale, third * scale);
    const length = normal.length();
    if (length > 1e-3) normal.multiplyScalar((normal.dot(this.facing) < 0 ? -1 : 1) / length);
    else normal.copy(this.facing);
  }

  private load(triangle: number): void {
    const { projection, corners, facing, weights, normals } = this;
    const { world, screen, triangles } = projection.surfaces;
    const { isPerspective } = projection.view;
    const { matrixWorldInverse } = projection.camera;
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    this.triangle = triangle;
    corners.a.fromArray(world, a).applyMatrix4(matrixWorldInverse);
    corners.b.fromArray(world, b).applyMatrix4(matrixWorldInverse);
    corners.c.fromArray(world, c).applyMatrix4(matrixWorldInverse);
    corners.getNormal(facing);
    if (isPerspective ? facing.dot(corners.a) > 0 : facing.z < 0) facing.negate();

    const scale =
      1 /
      ((screen[b] - screen[a]) * (screen[c + 1] - screen[a + 1]) -
        (screen[b + 1] - screen[a + 1]) * (screen[c] - screen[a]));
    weights[0] = (screen[c + 1] - screen[a + 1]) * scale;
    weights[1] = (screen[a] - screen[c]) * scale;
    weights[2] = -weights[0] * screen[a] - weights[1] * screen[a + 1];
    weights[3] = (screen[a + 1] - screen[b + 1]) * scale;
    weights[4] = (screen[b] - screen[a]) * scale;
    weights[5] = -weights[3] * screen[a] - weights[4] * screen[a + 1];
    // In perspective, it is values times z that are linear on screen.
    weights[6] = isPerspective ? screen[a + 2] : 1;
    weights[7] = isPerspective ? screen[b + 2] : 1;
    weights[8] = isPerspective ? screen[c + 2] : 1;

    const mesh = projection.meshOf(triangle);
    if (mesh !== this.mesh) [this.mesh, this.own] = [mesh, this.normalsOf(mesh)];
    const { own } = this;
    if (!own?.normals || (projection.materialRoleOf(triangle).material as MeshStandardMaterial).flatShading) {
      for (const normal of normals) normal.copy(facing);
      return;
    }
    projection.read(triangle, own.normals, normals);
    for (let corner = 0; corner < 3; corner++) normals[corner].applyNormalMatrix(own.viewFromLocal);
  }
}

function blend(
  result: Vector3,
  a: Vector3,
  b: Vector3,
  c: Vector3,
  first: number,
  second: number,
  third: number,
): void {
  result.x = first * a.x + second * b.x + third * c.x;
  result.y = first * a.y + second * b.y + third * c.y;
  result.z = first * a.z + second * b.z + third * c.z;
}

/** After morphs and skinning. */
function posedNormals(mesh: Mesh, atRest: Float32Array): Float32Array {
  const { geometry, morphTargetInfluences = [] } = mesh;
  const isSkinned = (mesh as SkinnedMesh).isSkinnedMesh && (mesh as SkinnedMesh).skeleton;
  if (!geometry.boundingSphere) geometry.computeBoundingSphere();
  const step = NORMAL_STEP * (geometry.boundingSphere?.radius ?? 1);
  const posed = new Float32Array(atRest.length);
  const [normal, rest, morphed, point] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
  for (let vertex = 0; 3 * vertex < atRest.length; vertex++) {
    normal.copy(rest.fromArray(atRest, 3 * vertex));
    for (const [target, morph] of (geometry.morphAttributes.normal ?? []).entries()) {
      morphed.fromBufferAttribute(morph, vertex);
      normal.addScaledVector(
        geometry.morphTargetsRelative ? morphed : morphed.sub(rest),
        morphTargetInfluences[target] ?? 0,
      );
    }
    if (isSkinned) {
      normal.multiplyScalar(step).add(point.fromBufferAttribute(geometry.attributes.position, vertex));
      (mesh as SkinnedMesh)
        .applyBoneTransform(vertex, normal)
        .sub((mesh as SkinnedMesh).applyBoneTransform(vertex, point));
    }
    normal.toArray(posed, 3 * vertex);
  }
  return posed;
}
