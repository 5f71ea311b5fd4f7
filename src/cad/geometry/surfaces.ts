import { Vector3 } from 'three';
import type { Surface } from '../../mesh/brep.js';
import type { Entity } from '../part21/file.js';
import { bSplineOf, isBSplineSurface } from './b-spline.js';
import { curveOf, DEEPEST_DEFINITION, type TrueCurve } from './curves.js';
import { type Foot, footFinder } from './nearest-point.js';
import { frameOf, pointOf, vectorOf } from './placement.js';
import type { Units } from './units.js';

/** A surface of the file, in millimetres. */
export interface TrueSurface {
  form: Surface;
  footOf(point: Vector3): Foot;
}

/** Surfaces that are a region of another, which they give first. */
const REGIONS = ['RECTANGULAR_TRIMMED_SURFACE', 'CURVE_BOUNDED_SURFACE'];
const FREEFORM: Surface = { type: 'freeform' };
/** Directions that differ by less, in radians, are parallel. */
const PARALLEL = 1e-8;
const TURN = [0, Math.PI, 2 * Math.PI];

export const isBoundedSurface = (entity: Entity): boolean => entity.is(...REGIONS) || isBSplineSurface(entity);

/** Undefined for a kind that is not read, or one that is damaged. */
export function surfaceOf(entity: Entity, units: Units, depth = 0): TrueSurface | undefined {
  if (depth > DEEPEST_DEFINITION) return undefined;
  if (entity.is(...REGIONS)) return surfaceOf(entity.entity(1), units, depth + 1);
  if (entity.type === 'OFFSET_SURFACE') {
    const basis = surfaceOf(entity.entity(1), units, depth + 1);
    return basis && offset(basis, entity.number(2) * units.mm);
  }
  if (entity.type === 'SURFACE_OF_LINEAR_EXTRUSION' || entity.type === 'SURFACE_OF_REVOLUTION') {
    const profile = curveOf(entity.entity(1), units);
    if (!profile) return undefined;
    if (entity.type === 'SURFACE_OF_LINEAR_EXTRUSION') return extruded(profile, vectorOf(entity.entity(2), units));
    return revolved(profile, pointOf(entity.entity(2).entity(1), units), frameOf(entity.entity(2), units).z);
  }
  if (isBSplineSurface(entity)) {
    const spline = bSplineOf(entity, units);
    const breaks = spline?.bases.map((basis) => basis.breaks) ?? [];
    return spline && { form: FREEFORM, footOf: footFinder(spline.at, breaks) };
  }
  const form = elementaryForm(entity, units);
  return form && elementary(form);
}

type Elementary = Exclude<Surface, { type: 'freeform' }>;

function elementaryForm(entity: Entity, units: Units): Elementary | undefined {
  const frame = frameOf(entity.entity(1), units);
  const [origin, axis] = [frame.origin.toArray(), frame.z.toArray()];
  const radius = entity.number(2) * units.mm;
  switch (entity.type) {
    case 'PLANE':
      return { type: 'plane', origin, axis };
    case 'CYLINDRICAL_SURFACE':
      return { type: 'cylinder', origin, axis, radius };
    case 'CONICAL_SURFACE':
      return cone(frame.origin, frame.z, radius, entity.number(3) * units.rad);
    case 'SPHERICAL_SURFACE':
      return { type: 'sphere', origin, radius };
    case 'TOROIDAL_SURFACE':
    case 'DEGENERATE_TOROIDAL_SURFACE':
      // SolidWorks and Creo write a negative radius for the inner sheet of a torus that passes through itself.
      return { type: 'torus', origin, axis, radius: Math.abs(radius), tubeRadius: entity.number(3) * units.mm };
    default:
      return undefined;
  }
}

function cone(origin: Vector3, axis: Vector3, radius: number, angleRad: number): Elementary {
  const widening = angleRad < 0 ? axis.clone().negate() : axis;
  return { type: 'cone', origin: origin.toArray(), axis: widening.toArray(), radius, halfAngleRad: Math.abs(angleRad) };
}

function elementary(form: Elementary): TrueSurface {
  const origin = new Vector3(...form.origin);
  const axis = form.type === 'sphere' ? new Vector3() : new Vector3(...form.axis);
  const footOf = (point: Vector3): Foot => {
    const outward = point.clone().sub(origin);
    const height = outward.dot(axis);
    if (form.type === 'plane') return { normal: axis, distance: height };
    const fromAxis = outward.addScaledVector(axis, -height).length();
    outward.normalize();
    if (form.type === 'cylinder' || form.type === 'sphere')
      return { normal: outward, distance: fromAxis - form.radius };
    if (form.type === 'cone') {
      const [cos, sin] = [Math.cos(form.halfAngleRad), Math.sin(form.halfAngleRad)];
      const radius = form.radius + (height * sin) / cos;
      const normal = outward.multiplyScalar(cos).addScaledVector(axis, radius < 0 ? sin : -sin);
      return { normal, distance: (fromAxis - Math.abs(radius)) * cos };
    }
    // The tube's nearer side may be the one whose middle lies across the axis.
    const [near, far] = [fromAxis - form.radius, fromAxis + form.radius];
    const miss = (across: number): number => Math.hypot(across, height) - form.tubeRadius;
    const across = Math.abs(miss(far)) < Math.abs(miss(near)) ? far : near;
    return { normal: outward.multiplyScalar(across).addScaledVector(axis, height).normalize(), distance: miss(across) };
  };
  return { form, footOf };
}

function offset(basis: TrueSurface, distanceMm: number): TrueSurface {
  const footOf = (point: Vector3): Foot => {
    const { normal, distance } = basis.footOf(point);
    return { normal, distance: Math.abs(distance) - Math.abs(distanceMm) };
  };
  return { form: FREEFORM, footOf };
}

function extruded({ form, at, breaks }: TrueCurve, step: Vector3): TrueSurface {
  const along = step.clone().normalize();
  if (form.type === 'circle' && new Vector3(...form.axis).cross(along).length() < PARALLEL) {
    return elementary({ type: 'cylinder', origin: form.centre, axis: form.axis, radius: form.radius });
  }
  if (form.type === 'line') {
    const [from, to] = [at(breaks[0] ?? 0), at(breaks.at(-1) ?? 1)];
    return elementary({ type: 'plane', origin: from.toArray(), axis: to.sub(from).cross(along).normalize().toArray() });
  }
  return { form: FREEFORM, footOf: footFinder((u, v) => at(u).addScaledVector(along, v), [breaks, []]) };
}

function revolved({ form, at, breaks }: TrueCurve, origin: Vector3, axis: Vector3): TrueSurface {
  if (form.type === 'line') {
    const ends = [at(breaks[0] ?? 0), at(breaks.at(-1) ?? 1)].map((end) => end.sub(origin));
    const along = ends[1].clone().sub(ends[0]).normalize();
    const [outward] = ends.map((end) => end.clone().projectOnPlane(axis)).sort((a, b) => b.length() - a.length());
    outward.normalize();
    const [rise, flare] = [along.dot(axis), along.dot(outward)];
    const centre = origin.clone().addScaledVector(axis, ends[0].dot(axis));
    const place = { origin: centre.toArray(), axis: axis.toArray() };
    const radius = ends[0].dot(outward);
    if (Math.abs(rise) < PARALLEL) return elementary({ type: 'plane', ...place });
    // A line that is skew to the axis sweeps a hyperboloid.
    if (Math.abs(along.dot(outward.cross(axis))) < PARALLEL && radius >= 0) {
      if (Math.abs(flare) < PARALLEL) return elementary({ type: 'cylinder', ...place, radius });
      return elementary(cone(centre, axis, radius, Math.atan(flare / rise)));
    }
  }
  const turned = (u: number, v: number): Vector3 => at(v).sub(origin).applyAxisAngle(axis, u).add(origin);
  return { form: FREEFORM, footOf: footFinder(turned, [TURN, breaks]) };
}
