import { Box3, type Camera, type LineSegments, MathUtils, type Mesh, type Plane } from 'three';
import { type InkOptions, inkOptionsOf } from '../../spec/part.js';
import { arrangeCaps, regionsOf } from '../section/caps.js';
import { hatchGuideOf } from '../section/guide.js';
import { hatchingOf, hatchViewOf } from '../section/hatch.js';
import { CapMesh } from './cap-mesh.js';
import { CutSolid, type LiveCaps } from './cut-solid.js';
import { IN_PLANE, type SectionFrame } from './planes.js';
import { crossedSolids } from './solids.js';

/** One solid's caps, ready to draw but for their material. */
export interface DrawnCaps {
  caps: LiveCaps;
  mesh: CapMesh;
  hatching?: LineSegments;
}

/**
 * The caps and hatching of a live section. The surfaces themselves are clipped by the GPU, so that only the rims are
 * worked out here, and only for the solids that have moved against the planes.
 */
export class Cutaway {
  /** Where the surfaces are to be clipped: a hair into the kept side, since a face that lay in a plane would flicker. */
  clippingPlanes: Plane[] = [];
  #solids = new Map<string, CutSolid>();
  #drawn = new Map<string, DrawnCaps>();
  #hatchedFor = '';

  /** `crossed` are those of `all` that the planes pass through. */
  update(frame: SectionFrame, crossed: readonly Mesh[], all: readonly Mesh[], camera: Camera): DrawnCaps[] {
    const before = this.#solids;
    const bounds = new Box3();
    this.#solids = new Map();
    for (const solid of crossedSolids(frame, crossed, all)) {
      const known = before.get(solid.key);
      const cut = known?.isStill(solid) ? known : new CutSolid(solid);
      this.#solids.set(solid.key, cut);
      bounds.union(cut.box);
    }
    // It goes in steps, so that one moving solid does not have all the others cut again.
    const depth = bounds.isEmpty() ? 0 : IN_PLANE * MathUtils.floorPowerOfTwo(bounds.min.distanceTo(bounds.max));
    this.clippingPlanes = frame.worldPlanes.map((plane) =>
      Object.assign(plane.clone(), { constant: plane.constant - depth }),
    );

    let hasChanged = before.size !== this.#solids.size;
    for (const solid of this.#solids.values()) hasChanged = solid.cut(frame.planes, depth) || hasChanged;
    const caps = [...this.#solids.values()].flatMap((solid) => solid.caps);
    for (const own of caps) {
      const isMerged = Boolean(optionsOf(own).merge);
      hasChanged ||= isMerged !== own.isMerged;
      own.isMerged = isMerged;
    }
    if (hasChanged) this.#arrange(caps, frame, bounds);
    this.#hatch(caps, frame, camera);
    return [...this.#drawn.values()];
  }

  dispose(): void {
    for (const { mesh } of this.#drawn.values()) mesh.geometry.dispose();
    this.#drawn.clear();
    this.#solids.clear();
  }

  #arrange(all: LiveCaps[], { worldFromFrame }: SectionFrame, bounds: Box3): void {
    arrangeCaps(all, bounds);
    const before = this.#drawn;
    this.#drawn = new Map();
    for (const caps of all) {
      const mesh = before.get(caps.key)?.mesh ?? new CapMesh();
      mesh.show(caps, worldFromFrame);
      this.#drawn.set(caps.key, { caps, mesh });
    }
    for (const [key, { mesh }] of before) if (!this.#drawn.has(key)) mesh.geometry.dispose();
    this.#hatchedFor = '';
  }

  #hatch(all: LiveCaps[], { frameFromWorld, worldFromFrame }: SectionFrame, camera: Camera): void {
    const hatched = all.filter((own) => own.isCut && optionsOf(own).hatch !== false);
    const { matrixWorld, projectionMatrix } = camera;
    const hatchedFor = [
      matrixWorld.elements,
      projectionMatrix.elements[0],
      projectionMatrix.elements[5],
      hatched.map(({ key }) => key),
    ].join();
    if (hatchedFor === this.#hatchedFor) return;
    this.#hatchedFor = hatchedFor;
    for (const drawn of this.#drawn.values()) drawn.hatching = undefined;
    const view = hatchViewOf(camera, frameFromWorld);
    for (const region of regionsOf(hatched)) {
      const ends = hatchingOf(region, view);
      if (ends.length === 0) continue;
      const hatching = hatchGuideOf(region[0].mesh, ends);
      hatching.updateMatrix();
      hatching.matrixWorld.multiplyMatrices(worldFromFrame, hatching.matrix);
      (this.#drawn.get(region[0].key) as DrawnCaps).hatching = hatching;
    }
  }
}

const optionsOf = ({ mesh }: LiveCaps): InkOptions => inkOptionsOf(mesh) || {};
