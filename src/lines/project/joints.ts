import { Box3, Vector3 } from 'three';
import { RayTarget } from '../../mesh/rays.js';
import { bodiesOf } from '../../mesh/topology/bodies.js';
import type { Spans } from '../spans.js';
import type { MeshSource } from './gather.js';

/** As shares of the merged parts' size: the widest gap that is no gap, and the highest step that is flush. */
const GAP = 2e-4;
const STEP = 0.874e-5;

/** Of the four probes round a line, as bits: both on one side of the face, or both on the other; and all. */
const FLUSH = [0b0011, 0b1100];
const BURIED = 0b1111;

/**
 * Finds the lines of merged parts that their union does not have. Four probes run beside a line, over and under each
 * of its faces and that face's plane beyond the line. Where only the two on one side are in material, the surface runs on.
 */
export class Joints {
  private readonly target: RayTarget;
  private readonly origin: Vector3;
  private readonly size: number;

  constructor(merged: readonly MeshSource[]) {
    const corners = merged.flatMap(solidCornersOf);
    const box = new Box3().setFromPoints(corners);
    this.origin = box.getCenter(new Vector3());
    this.size = box.getSize(new Vector3()).length();
    const positions = new Float32Array(3 * corners.length);
    for (const [k, corner] of corners.entries()) corner.sub(this.origin).toArray(positions, 3 * k);
    this.target = new RayTarget(positions, Uint32Array.from(corners.keys()));
  }

  /** Adds to `gaps` where a line is buried, or, if it `isFold`, where one of the faces with these normals runs on. */
  findGaps(from: Vector3, to: Vector3, normals: Vector3[], isFold: boolean, gaps: Spans): void {
    const along = to.clone().sub(from);
    const changes: { share: number; probe: number; step: number }[] = [];
    const depths = new Int32Array(4 * normals.length);
    for (let probe = 0; probe < depths.length; probe++) {
      const normal = normals[probe >> 2];
      const start = normal
        .clone()
        .cross(along)
        .setLength((probe & 1 ? GAP : -GAP) * this.size)
        .addScaledVector(normal, (probe & 2 ? STEP : -STEP) * this.size);
      this.target.cast(start.add(from).sub(this.origin), along, (_, share, leaves) => {
        // A ray ends outside, so it starts in as many solids as it leaves more than it enters.
        depths[probe] += leaves ? 1 : -1;
        if (share < 1) changes.push({ share, probe, step: leaves ? -1 : 1 });
      });
    }
    changes.sort((a, b) => a.share - b.share).push({ share: 1, probe: 0, step: 0 });
    let start = 0;
    for (const { share, probe, step } of changes) {
      const patterns = normals.map((_, face) =>
        [0, 1, 2, 3].reduce((bits, k) => bits | (Number(depths[4 * face + k] > 0) << k), 0),
      );
      const isFlush = isFold && patterns.some((bits) => FLUSH.includes(bits));
      if (share > start && (isFlush || patterns.every((bits) => bits === BURIED))) gaps.add(start, share);
      depths[probe] += step;
      start = share;
    }
    // At a corner, the probes meet the next face a little before the line does.
    gaps.tidy(Math.min(0.5, (2 * GAP * this.size) / along.length()));
  }
}

/** Three to a triangle, in the world, facing out of the material. */
function solidCornersOf({ geometry, placement: { worldFromLocal } }: MeshSource): Vector3[] {
  const { topology, bodyOf, solid, inward } = bodiesOf(geometry);
  const isMirrored = worldFromLocal.determinant() < 0;
  return [...bodyOf.keys()]
    .filter((triangle) => solid[bodyOf[triangle]])
    .flatMap((triangle) =>
      (Boolean(inward[triangle]) === isMirrored ? [0, 1, 2] : [0, 2, 1]).map((k) =>
        new Vector3()
          .fromArray(topology.positions, 3 * topology.triangles[3 * triangle + k])
          .applyMatrix4(worldFromLocal),
      ),
    );
}
