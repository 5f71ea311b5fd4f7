import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  MathUtils,
  type Matrix4,
  Mesh,
  Sphere,
  Vector3,
} from 'three';
import type { LiveCaps } from './cut-solid.js';

/** What a cap takes from a vertex of its solid. */
const DONATED = ['color', 'uv', 'uv1', 'uv2', 'uv3'];
const LEAST_CORNERS = 96;

/** Draws one solid's caps. Its buffers are written over as the planes move, and replaced only to grow. */
export class CapMesh extends Mesh {
  #shows?: LiveCaps;
  #donor?: BufferGeometry;

  constructor() {
    super();
    this.matrixAutoUpdate = false;
  }

  show(live: LiveCaps, worldFromFrame: Matrix4): void {
    if (live === this.#shows) return;
    this.#shows = live;
    const { caps, planes, origin, donor } = live;
    const count = caps.reduce((sum, { length }) => sum + length / 2, 0);
    if (!(this.geometry.attributes.position?.count >= count) || donor.geometry !== this.#donor)
      this.#grow(count, donor.geometry);
    const { geometry } = this;
    const [positions, normals] = ['position', 'normal'].map((name) => geometry.attributes[name].array.fill(0));
    let at = 0;
    for (const [index, { axis, at: height, sign }] of planes.entries()) {
      const flat = caps[index];
      for (let corner = 0; corner < flat.length; corner += 2, at += 3) {
        // It faces the side that is cut away.
        const from = sign > 0 ? corner : flat.length - 2 - corner;
        positions[at + axis] = height;
        positions[at + ((axis + 1) % 3)] = flat[from];
        positions[at + ((axis + 2) % 3)] = flat[from + 1];
        normals[at + axis] = sign;
      }
    }
    for (const [name, attribute] of Object.entries(geometry.attributes)) {
      attribute.needsUpdate = true;
      if (!DONATED.includes(name)) continue;
      const given = donor.geometry.attributes[name];
      const values = [given.getX, given.getY, given.getZ, given.getW].map((get) => get.call(given, donor.vertex));
      for (let k = 0; k < count * given.itemSize; k++) attribute.array[k] = values[k % given.itemSize];
    }
    geometry.setDrawRange(0, count);
    geometry.boundingBox = new Box3().setFromArray(positions.subarray(0, 3 * count));
    geometry.boundingSphere = geometry.boundingBox.getBoundingSphere(new Sphere());
    this.matrix.copy(worldFromFrame).setPosition(new Vector3().copy(origin).applyMatrix4(worldFromFrame));
    this.matrixWorld.copy(this.matrix);
  }

  #grow(count: number, donor: BufferGeometry): void {
    const room = 3 * MathUtils.ceilPowerOfTwo(Math.max(count, LEAST_CORNERS) / 3);
    const donated = DONATED.filter((name) => donor.hasAttribute(name));
    const sizes = {
      position: 3,
      normal: 3,
      ...Object.fromEntries(donated.map((name) => [name, donor.attributes[name].itemSize])),
    };
    this.geometry.dispose();
    this.geometry = new BufferGeometry();
    for (const [name, size] of Object.entries(sizes)) {
      this.geometry.setAttribute(
        name,
        new BufferAttribute(new Float32Array(room * size), size).setUsage(DynamicDrawUsage),
      );
    }
    this.#donor = donor;
  }
}
