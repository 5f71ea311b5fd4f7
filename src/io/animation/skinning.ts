import { type Bone, Matrix4, type Mesh, type Object3D, Skeleton, SkinnedMesh } from 'three';
import { damaged } from '../../spec/faults.js';
import type { Pool } from '../objects/polygon-mesh.js';

/** A skinned mesh in the likeness of a plain one whose geometry has joints and weights. */
export function asSkinned({ name, geometry, material }: Mesh): SkinnedMesh {
  const mesh = new SkinnedMesh(geometry, material);
  mesh.name = name;
  mesh.normalizeSkinWeights();
  return mesh;
}

/** A vertex ends in the world at `joint.matrixWorld × jointFromMesh × position`, whatever the mesh's own place. */
export function bindSkin(mesh: SkinnedMesh, joints: Object3D[], jointsFromMesh: Matrix4[]): void {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  for (let at = 0; at < skinIndex.array.length; at++) {
    if (joints[skinIndex.array[at]]) continue;
    if (skinWeight.array[at] !== 0) throw damaged(`${mesh.name || 'a mesh'} is bound to a joint that does not exist`);
    skinIndex.array[at] = 0;
  }
  mesh.bind(new Skeleton(joints as Bone[], jointsFromMesh), new Matrix4());
  // Its bounds change with every pose.
  mesh.frustumCulled = false;
}

/** The four strongest joints of each vertex, gathered one influence at a time. */
export class Influences {
  readonly #joints: Float32Array;
  readonly #weights: Float32Array;

  constructor(vertexCount: number) {
    this.#joints = new Float32Array(4 * vertexCount);
    this.#weights = new Float32Array(4 * vertexCount);
  }

  add(vertex: number, joint: number, weight: number): void {
    let weakest = 4 * vertex;
    for (let at = weakest + 1; at < 4 * vertex + 4; at++) if (this.#weights[at] < this.#weights[weakest]) weakest = at;
    if (!(weight > this.#weights[weakest])) return;
    this.#joints[weakest] = joint;
    this.#weights[weakest] = weight;
  }

  /** Vertices that nothing moves go to `restJoint`. */
  pools(restJoint: number): { skinIndex: Pool; skinWeight: Pool } {
    for (let at = 0; at < this.#weights.length; at += 4) if (this.#weights[at] === 0) this.add(at / 4, restJoint, 1);
    return { skinIndex: { itemSize: 4, values: this.#joints }, skinWeight: { itemSize: 4, values: this.#weights } };
  }
}
