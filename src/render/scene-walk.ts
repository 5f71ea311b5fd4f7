import {
  type BatchedMesh,
  type Camera,
  Frustum,
  type InstancedMesh,
  type LOD,
  Matrix4,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
  type Sphere,
} from 'three';
import { type InkOptions, inkOptionsOf } from '../spec/part.js';
import { isEmphasis } from '../stage/live/emphasised.js';
import { checkInkKeys } from './settings.js';

/** The G-buffer has 20 bits for a part; past that, numbers come round again. */
const PART_NUMBERS = 2 ** 20 - 1;

/** An object that may show. `part` is set for a mesh that is ours to draw. */
export interface Met {
  object: Object3D;
  options: InkOptions | false;
  part?: number;
}

/** Kept from frame to frame, since a wide world would otherwise make a megabyte of garbage in each. */
const buffersByCamera = new WeakMap<Camera, { spheres: Float64Array; parts: Uint32Array }>();

/**
 * The one walk over a scene that a frame takes. It numbers the meshes and culls them, by the same test as three's, and
 * looks no closer at those that it culls. There may be very many, so this is a hot loop.
 */
export class SceneWalk {
  readonly met: Met[] = [];
  /** In view or not. */
  readonly meshes: Mesh[] = [];
  readonly culled: Mesh[] = [];
  /** For each culled mesh, its bounding sphere in the world, and its number. */
  spheres: Float64Array;
  parts: Uint32Array;
  hasCulledCasters = false;
  /** Whether anything is highlighted or ghosted. */
  hasEmphasis = false;
  readonly #planes: Float64Array;
  #partCount = 0;
  #mergedPart = 0;

  constructor(
    roots: readonly Object3D[],
    private readonly camera: Camera,
  ) {
    const buffers = buffersByCamera.get(camera);
    this.spheres = buffers?.spheres ?? new Float64Array(4 * 64);
    this.parts = buffers?.parts ?? new Uint32Array(64);
    const clipFromWorld = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    const { planes } = new Frustum().setFromProjectionMatrix(clipFromWorld);
    this.#planes = Float64Array.from(planes.flatMap(({ normal, constant }) => [...normal, constant]));
    for (const root of roots) this.#visit(root, inkOptionsOf(root));
  }

  #visit(object: Object3D, inherited: InkOptions | false): void {
    if (!object.visible) return;
    let options = inherited;
    if (object.userData.ink !== undefined) {
      checkInkKeys(object);
      options = inkOptionsOf(object);
      this.hasEmphasis ||= options !== false && isEmphasis(options);
    }
    if ((object.layers.mask & this.camera.layers.mask) !== 0) {
      if (options !== false && (object as Mesh).isMesh) this.#meet(object as Mesh, options);
      else {
        if ((object as LOD).isLOD && (object as LOD).autoUpdate) (object as LOD).update(this.camera);
        this.met.push({ object, options });
      }
    }
    const { children } = object;
    for (let at = 0; at < children.length; at++) this.#visit(children[at], options);
  }

  #meet(mesh: Mesh, options: InkOptions): void {
    const { isInstancedMesh, isBatchedMesh } = mesh as InstancedMesh & BatchedMesh;
    // Meshes out of view are counted too, so that a part keeps its number as the camera turns.
    let part = 1 + (this.#partCount % PART_NUMBERS);
    this.#partCount += isInstancedMesh ? mesh.count : isBatchedMesh ? (mesh as BatchedMesh).maxInstanceCount : 1;
    // Merged parts share a number, so that the detector finds no line between them.
    if (options.merge && !isInstancedMesh && !isBatchedMesh) part = this.#mergedPart ||= part;
    this.meshes.push(mesh);
    // A skin's bounds are those of some earlier pose.
    if (mesh.frustumCulled && !(mesh as SkinnedMesh).isSkinnedMesh) {
      const bounded = isInstancedMesh || isBatchedMesh ? (mesh as InstancedMesh) : mesh.geometry;
      if (bounded.boundingSphere === null) bounded.computeBoundingSphere();
      if (this.#culls(mesh, bounded.boundingSphere as Sphere, part)) return;
    }
    this.met.push({ object: mesh, options, part });
  }

  #culls(mesh: Mesh, { center, radius: ownRadius }: Sphere, part: number): boolean {
    const m = mesh.matrixWorld.elements;
    const x = m[0] * center.x + m[4] * center.y + m[8] * center.z + m[12];
    const y = m[1] * center.x + m[5] * center.y + m[9] * center.z + m[13];
    const z = m[2] * center.x + m[6] * center.y + m[10] * center.z + m[14];
    const radius = ownRadius * mesh.matrixWorld.getMaxScaleOnAxis();
    const planes = this.#planes;
    let at = 0;
    while (at < 24 && !(planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] < -radius)) at += 4;
    if (at === 24) return false;

    const index = this.culled.push(mesh) - 1;
    if (index === this.parts.length) this.#grow();
    const { spheres } = this;
    spheres[4 * index] = x;
    spheres[4 * index + 1] = y;
    spheres[4 * index + 2] = z;
    spheres[4 * index + 3] = radius;
    this.parts[index] = part;
    if (mesh.castShadow) this.hasCulledCasters = true;
    return true;
  }

  #grow(): void {
    const buffers = {
      spheres: new Float64Array(2 * this.spheres.length),
      parts: new Uint32Array(2 * this.parts.length),
    };
    buffers.spheres.set(this.spheres);
    buffers.parts.set(this.parts);
    buffersByCamera.set(this.camera, buffers);
    Object.assign(this, buffers);
  }
}
