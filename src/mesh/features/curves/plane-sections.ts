import { Vector3 } from 'three';
import type { Surface } from '../../brep.js';
import { type Conic, circleAbout, type SpaceCurve } from './space-curve.js';

type Of<Type extends Surface['type']> = Extract<Surface, { type: Type }>;

/** Directions this close, in radians, are parallel or square. */
const ALIGNED_RAD = 1e-6;
/**
 * A plane this near an axis, as a share of the radius, passes through it. The curve then strays by half the square of
 * that share. A cut through the middle of a mesh's bounds is off by up to half a chord's height.
 */
const NEAR_AXIS = 2e-3;

/** The lines, circles and ellipses in which a plane meets a surface, about the point `near`. Other curves are left out. */
export function planeSections(plane: Of<'plane'>, surface: Surface, near: Vector3): SpaceCurve[] {
  if (surface.type === 'plane' || surface.type === 'freeform') return [];
  const normal = new Vector3(...plane.axis);
  const origin = new Vector3(...surface.origin);
  const height = new Vector3(...plane.origin).sub(origin).dot(normal);
  const cut = { normal, origin, height, foot: origin.clone().addScaledVector(normal, height) };
  if (surface.type === 'sphere') {
    const radius = Math.sqrt(surface.radius ** 2 - height ** 2);
    return radius > 0 ? [circleAbout(cut.foot, normal, radius)] : [];
  }
  const axis = new Vector3(...surface.axis);
  if (surface.type === 'torus') return torusSections(cut, axis, surface);
  return coneSections(cut, axis, surface.radius, surface.type === 'cone' ? Math.tan(surface.halfAngleRad) : 0, near);
}

/** Where a plane meets the face that an ellipse has swept along a line, which shows in two of its rims being equal. */
export function extrusionSections(plane: Of<'plane'>, [first, ...others]: Conic[]): Conic[] {
  const isSameAxis = (a: Vector3, b: Vector3): boolean =>
    Math.min(a.distanceTo(b), a.clone().add(b).length()) < ALIGNED_RAD * a.length();
  const twin = others.find(
    ({ centre, u, v }) => !centre.equals(first.centre) && isSameAxis(u, first.u) && isSameAxis(v, first.v),
  );
  const normal = new Vector3(...plane.axis);
  const sweep = twin?.centre.clone().sub(first.centre).normalize();
  if (!sweep || Math.abs(sweep.dot(normal)) < ALIGNED_RAD) return [];
  const intoPlane = (vector: Vector3): Vector3 =>
    vector.clone().addScaledVector(sweep, -vector.dot(normal) / sweep.dot(normal));
  const origin = new Vector3(...plane.origin);
  return [
    { centre: intoPlane(first.centre.clone().sub(origin)).add(origin), u: intoPlane(first.u), v: intoPlane(first.v) },
  ];
}

/** The plane lies `height` along its `normal` from the surface's `origin`, and `foot` is its point nearest to that. */
interface Cut {
  normal: Vector3;
  origin: Vector3;
  height: number;
  foot: Vector3;
}

/** A cylinder is a cone whose radius has no `slope`. */
function coneSections(cut: Cut, axis: Vector3, radius: number, slope: number, near: Vector3): SpaceCurve[] {
  const { normal, origin, height, foot } = cut;
  const cosine = normal.dot(axis);
  const across = normal.clone().cross(axis);
  const sine = across.length();
  across.normalize();
  if (Math.abs(cosine) < ALIGNED_RAD) {
    const along = near.clone().sub(origin).dot(axis);
    const radiusThere = radius + slope * along;
    const halfWidth = Math.sqrt(radiusThere ** 2 - height ** 2);
    if (!(halfWidth > 0) || (slope !== 0 && Math.abs(height) > NEAR_AXIS * radiusThere)) return [];
    return [-1, 1].map((side) => ({
      point: foot
        .clone()
        .addScaledVector(axis, along)
        .addScaledVector(across, side * halfWidth),
      direction: axis.clone().addScaledVector(across, side * slope),
    }));
  }
  const pierced = origin.clone().addScaledVector(axis, height / cosine);
  const radiusThere = Math.abs(radius + (slope * height) / cosine);
  if (sine < ALIGNED_RAD) return [circleAbout(pierced, axis, radiusThere)];
  // At s up the plane's slope and t across it, (s cos)² + t² = (r + s sin × slope)².
  const flare = sine * slope * Math.sign(radius + (slope * height) / cosine);
  const squeeze = cosine ** 2 - flare ** 2;
  if (squeeze < ALIGNED_RAD) return [];
  const uphill = axis.clone().projectOnPlane(normal).normalize();
  return [
    {
      centre: pierced.addScaledVector(uphill, (radiusThere * flare) / squeeze),
      u: uphill.multiplyScalar((radiusThere * Math.abs(cosine)) / squeeze),
      v: across.multiplyScalar((radiusThere * Math.abs(cosine)) / Math.sqrt(squeeze)),
    },
  ];
}

function torusSections(
  { normal, height, foot }: Cut,
  axis: Vector3,
  { radius, tubeRadius }: Of<'torus'>,
): SpaceCurve[] {
  const across = normal.clone().cross(axis);
  if (across.length() < ALIGNED_RAD) {
    const halfWidth = Math.sqrt(tubeRadius ** 2 - height ** 2);
    return halfWidth >= 0 ? [-1, 1].map((side) => circleAbout(foot, axis, Math.abs(radius + side * halfWidth))) : [];
  }
  if (Math.abs(normal.dot(axis)) > ALIGNED_RAD || Math.abs(height) > NEAR_AXIS * radius) return [];
  return [-1, 1].map((side) => circleAbout(foot.clone().addScaledVector(across, side * radius), normal, tubeRadius));
}
