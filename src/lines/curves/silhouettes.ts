import { Vector3, type Vector4 } from 'three';
import type { Surface } from '../../mesh/brep.js';
import { circleAbout, type SpaceCurve } from '../../mesh/features/curves/space-curve.js';

/** A view is along or square to an axis when it is this close, in radians. */
const ALIGNED_RAD = 1e-6;

/**
 * The lines and circles along which a surface turns away from the eye, where its normal n at a point p has
 * n · (e - w p) = 0. The eye (e, w) is homogeneous, with w = 0 in a parallel view.
 */
export function silhouettesOf(surface: Surface, eye: Vector4): SpaceCurve[] {
  if (surface.type === 'plane' || surface.type === 'freeform') return [];
  const origin = new Vector3(...surface.origin);
  const toEye = new Vector3(eye.x, eye.y, eye.z).addScaledVector(origin, -eye.w);
  const { radius } = surface;
  if (surface.type === 'sphere') {
    const height = (eye.w * radius ** 2) / toEye.length();
    const axis = toEye.normalize();
    return height < radius
      ? [circleAbout(origin.addScaledVector(axis, height), axis, Math.sqrt(radius ** 2 - height ** 2))]
      : [];
  }
  const axis = new Vector3(...surface.axis);
  const level = toEye.clone().projectOnPlane(axis);
  const sideways = axis.clone().cross(level).normalize();
  const isAlongAxis = level.length() < ALIGNED_RAD * toEye.length();
  if (surface.type === 'torus') {
    if (eye.w !== 0) return [];
    const { tubeRadius } = surface;
    if (isAlongAxis) return [-1, 1].map((side) => circleAbout(origin, axis, Math.abs(radius + side * tubeRadius)));
    if (Math.abs(toEye.normalize().dot(axis)) > ALIGNED_RAD) return [];
    return [-1, 1].flatMap((side) => [
      circleAbout(origin.clone().addScaledVector(sideways, side * radius), toEye, tubeRadius),
      circleAbout(origin.clone().addScaledVector(axis, side * tubeRadius), axis, radius),
    ]);
  }
  const slope = surface.type === 'cone' ? Math.tan(surface.halfAngleRad) : 0;
  const cosine = (slope * toEye.dot(axis) + eye.w * radius) / level.length();
  // Seen from its end, all of a cylinder is edge-on, and the mesh's facets tilt either way.
  if (isAlongAxis && surface.type === 'cylinder' && eye.w === 0) return [circleAbout(origin, axis, radius)];
  if (isAlongAxis || !(Math.abs(cosine) < 1)) return [];
  return [-1, 1].map((side) => {
    const outward = level
      .clone()
      .setLength(cosine)
      .addScaledVector(sideways, side * Math.sqrt(1 - cosine ** 2));
    return {
      point: origin.clone().addScaledVector(outward, radius),
      direction: axis.clone().addScaledVector(outward, slope),
    };
  });
}
