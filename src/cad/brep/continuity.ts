import { MathUtils, Vector3 } from 'three';
import type { Continuity } from '../../mesh/brep.js';
import type { TrueCurve } from '../geometry/curves.js';
import type { TrueSurface } from '../geometry/surfaces.js';

/** Where an edge is looked at, as shares of its range. Its ends may be tips and poles, which have no normal. */
const SAMPLES = [0.5, 0.21, 0.79];
/** How far normals and curvatures may differ, and be the same. Free-form faces only approximate what was meant. */
const SAME = {
  planes: { angleRad: 0.1 * MathUtils.DEG2RAD, curvatureShare: 0 },
  elementary: { angleRad: 1 * MathUtils.DEG2RAD, curvatureShare: 0.01 },
  freeform: { angleRad: 4 * MathUtils.DEG2RAD, curvatureShare: 0.2 },
};
/** A surface that turns by fewer radians than this over the edge's length is straight. */
const STRAIGHT_RAD = 1e-3;
/** Of the edge's length: the step to each side by which curvature is measured. */
const STEP = 1e-3;
/** Of the edge's length: a point further from a surface was not found on it. */
const OFF_SURFACE = 0.05;

/** Compares the two surfaces' normals along the edge, and where those agree, their normal curvatures across it. */
export function continuityOf(curve: TrueCurve, near: TrueSurface, far: TrueSurface): Continuity {
  const types = [near.form.type, far.form.type];
  const isPlanes = types.every((type) => type === 'plane');
  const same = SAME[isPlanes ? 'planes' : types.includes('freeform') ? 'freeform' : 'elementary'];
  const range = curve.breaks[curve.breaks.length - 1];
  let [touching, kinked, isSmooth] = [0, 0, true];
  for (const share of SAMPLES) {
    const point = curve.at(share * range);
    const along = curve.at((share + STEP) * range).sub(point);
    const step = along.length();
    const feet = [near.footOf(point), far.footOf(point)];
    if (!feet.every(({ distance }) => Math.abs(distance) < (OFF_SURFACE * step) / STEP)) continue;
    const [normal, other] = feet.map((foot) => foot.normal);
    // The faces of a sheet may point either way.
    const side = normal.dot(other) < 0 ? -1 : 1;
    if (!(side * normal.dot(other) > Math.cos(same.angleRad))) {
      // A slight kink between free-form faces often fades out along its edge, and drawn it would be a scratch.
      if (same !== SAME.freeform || Math.abs(normal.dot(other)) < Math.cos(2 * same.angleRad)) return 'sharp';
      kinked++;
      continue;
    }
    touching++;
    if (!isSmooth || isPlanes) continue;
    const across = new Vector3().crossVectors(normal, along).setLength(step);
    const [a, b] = [turnOf(near, point, across), side * turnOf(far, point, across)];
    isSmooth = Math.abs(a - b) <= same.curvatureShare * Math.max(Math.abs(a), Math.abs(b)) + STRAIGHT_RAD * STEP;
  }
  return kinked >= touching ? 'sharp' : isSmooth ? 'smooth' : 'tangent';
}

/** By how many radians the normal turns over this step. */
function turnOf({ footOf }: TrueSurface, point: Vector3, step: Vector3): number {
  const [ahead, behind] = [1, -1].map((way) => footOf(point.clone().addScaledVector(step, way)).normal.dot(step));
  return (ahead - behind) / (2 * step.length());
}
