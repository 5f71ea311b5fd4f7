import { type Camera, Frustum, type InstancedMesh, Matrix4, type Mesh, type SkinnedMesh, Sphere } from 'three';
import type { DrawnMesh, UnseenMeshes } from './passes/frame.js';

/** Is kept from frame to frame, since a wide world would otherwise make a megabyte of garbage in each. */
const spheresByCamera = new WeakMap<Camera, Float64Array>();
const sphere = new Sphere();

/** Frustum culling, by the same test as three's. It keeps what it culls, since that may still cast a shadow. */
export class Unseen implements UnseenMeshes {
  readonly meshes: Mesh[] = [];
  spheres: Float64Array;
  hasMarkedCasters = false;
  readonly #parts: number[] = [];
  readonly #frustum = new Frustum();

  constructor(
    private readonly camera: Camera,
    private readonly describe: (mesh: Mesh, part: number) => DrawnMesh,
  ) {
    this.spheres = spheresByCamera.get(camera) ?? new Float64Array(256);
    this.#frustum.setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
  }

  /** Takes the mesh if it lies outside the view, and tells whether it did. */
  takes(mesh: Mesh, part: number): boolean {
    // A skin's bounds are those of some earlier pose.
    if (!mesh.frustumCulled || (mesh as SkinnedMesh).isSkinnedMesh) return false;
    const bounded = (mesh as InstancedMesh).boundingSphere === undefined ? mesh.geometry : (mesh as InstancedMesh);
    if (bounded.boundingSphere === null) bounded.computeBoundingSphere();
    sphere.copy(bounded.boundingSphere as Sphere).applyMatrix4(mesh.matrixWorld);
    if (this.#frustum.intersectsSphere(sphere)) return false;

    const at = 4 * this.meshes.length;
    if (at === this.spheres.length) this.#grow();
    sphere.center.toArray(this.spheres, at);
    this.spheres[at + 3] = sphere.radius;
    this.meshes.push(mesh);
    this.#parts.push(part);
    this.hasMarkedCasters ||= mesh.castShadow;
    return true;
  }

  surfaceAt(index: number): DrawnMesh {
    return this.describe(this.meshes[index], this.#parts[index]);
  }

  #grow(): void {
    const grown = new Float64Array(2 * this.spheres.length);
    grown.set(this.spheres);
    this.spheres = grown;
    spheresByCamera.set(this.camera, grown);
  }
}
