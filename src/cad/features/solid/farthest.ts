import { Ray, Vector3 } from 'three';
import type { Face } from './face.js';
import { bestOf, isParallel, offsetFrom, pointAt, radiusOf, rangeOf, stationOf } from './lines.js';
import { centreUnder, radiusLevelWith } from './shape.js';
import type { Solid } from './solid.js';

/** Of its radius: no face bulges further past its vertices, even with facets of 60°. */
const MOST_BULGE = 0.3;

/** The support function of the true surfaces. The mesh's vertices lie on them, but seldom at a circle's very top. */
export function farthestOf(solid: Solid, direction: Vector3): Vector3 {
  const heightOf = (point: Vector3): number => point.dot(direction);
  const vertex = bestOf(solid.points, heightOf) ?? solid.centre;
  const mayPass = ({ shape: { type, radius, tubeRadius }, points }: Face): boolean =>
    type !== 'plane' &&
    type !== 'freeform' &&
    rangeOf(points, heightOf)[1] + MOST_BULGE * (Math.abs(radius) + tubeRadius) > heightOf(vertex);
  const bulges = solid.faces.filter(mayPass).flatMap((face) => bulgesOf(face, direction));
  return (bestOf([vertex, ...bulges], heightOf) as Vector3).clone();
}

/** Points of a curved face, between its vertices, at which it may reach furthest. */
function bulgesOf(face: Face, direction: Vector3): Vector3[] {
  const { shape, triangles } = face;
  if (shape.type === 'sphere') return crownOver(face, shape.origin, direction, shape.radius);
  if (isParallel(shape.axis, direction)) {
    if (shape.type !== 'torus') return [];
    const top = bestOf(face.points, (point) => point.dot(direction)) as Vector3;
    // A little to each side, since a ray along a triangle's edge may slip through.
    return [-1e-3, 1e-3].flatMap((angleRad) => {
      const beside = top.clone().sub(shape.origin).applyAxisAngle(shape.axis, angleRad).add(shape.origin);
      return crownOver(face, centreUnder(shape, beside), direction, shape.tubeRadius);
    });
  }
  // The furthest points of every circle about the axis lie in one half plane.
  const spoke = direction.clone().projectOnPlane(shape.axis).normalize();
  const side = shape.axis.clone().cross(spoke);
  const level = shape.origin.dot(side);
  const bulges: Vector3[] = [];
  for (const { a, b, c } of triangles) {
    for (const [from, to] of [
      [a, b],
      [b, c],
      [c, a],
    ]) {
      const [before, after] = [from.dot(side) - level, to.dot(side) - level];
      if (before * after >= 0) continue;
      const share = before / (before - after);
      const crossing = from.clone().lerp(to, share);
      if (offsetFrom(shape, crossing).dot(spoke) < 0) continue;
      const radius =
        shape.type === 'torus'
          ? radiusOf(shape, from) * (1 - share) + radiusOf(shape, to) * share
          : radiusLevelWith(shape, crossing);
      bulges.push(pointAt(shape, stationOf(shape, crossing)).addScaledVector(spoke, radius));
    }
  }
  if (shape.type !== 'torus') return bulges;
  const centre = shape.origin.clone().addScaledVector(spoke, shape.radius);
  return [...bulges, ...crownOver(face, centre, direction, shape.tubeRadius)];
}

function crownOver({ triangles, isConvex }: Face, centre: Vector3, direction: Vector3, radius: number): Vector3[] {
  const [ray, hit] = [new Ray(centre, direction), new Vector3()];
  const isCovered =
    isConvex &&
    triangles.some(
      ({ a, b, c }) => ray.intersectTriangle(a, b, c, false, hit) && hit.distanceTo(centre) < radius * 1.001,
    );
  return isCovered ? [ray.at(radius, hit)] : [];
}
