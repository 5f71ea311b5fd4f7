import { Box3, Sphere, type Vector3, Vector4 } from 'three';
import { ambientFlowOf, CAMERA_KEY, strengthAt, strengthOf, type ViewLights } from '../lighting/view-lights.js';
import type { Bounded } from './casters.js';

/** The one light that casts a shadow, in view space. */
export interface KeyLight<T = Bounded> {
  /** Its place or, with a w of 0, the direction toward it. */
  place: Vector4;
  /** Against the way that it shines. */
  backward: Vector3;
  /** The tangent of the widest angle from there at which it casts a shadow. */
  widest: number;
  casters: T[];
}

const WIDEST_COSINE = Math.cos(1.3);

/**
 * The strongest directional or spot light, or a point light outside the model that outshines all others together.
 * If some have `castShadow`, it is one of those. Where no light has a direction, it is the camera's. Among many point
 * lights there is none.
 */
export function keyLightOf<T extends Pick<Bounded, 'corners'>>(
  lights: ViewLights,
  surfaces: readonly T[],
  castersAmong: (all: readonly T[], light: Vector4) => T[],
): KeyLight<T> | undefined {
  const parallel = (backward: Vector3): KeyLight<T> => {
    const place = new Vector4(...backward, 0);
    return { place, backward, widest: Infinity, casters: castersAmong(surfaces, place) };
  };
  if (lights.direct.length === 0) {
    return parallel(strengthOf(lights.ambient) > 0 ? ambientFlowOf(lights).normalize() : CAMERA_KEY);
  }

  const middle = sphereAround(surfaces).center;
  const marked = lights.direct.filter(({ castsShadow }) => castsShadow);
  const ranked = (marked.length > 0 ? marked : lights.direct)
    .map((light) => ({ light, strength: strengthAt(light, middle) }))
    .sort((a, b) => b.strength - a.strength);
  const total = ranked.reduce((sum, { strength }) => sum + strength, 0);
  for (const { light, strength } of ranked) {
    if (light.isParallel) return parallel(light.position);
    if (!light.cone && strength <= total / 2) continue;
    const place = new Vector4(...light.position, 1);
    const casters = castersAmong(surfaces, place);
    const { center, radius } = sphereAround(casters);
    if (!light.cone && radius > light.position.distanceTo(center) * Math.sqrt(1 - WIDEST_COSINE ** 2)) continue;
    const cosine = Math.max(light.cone?.outerCosine ?? 0, WIDEST_COSINE);
    const backward = light.cone?.axis ?? light.position.clone().sub(center).normalize();
    return { place, backward, widest: Math.tan(Math.acos(cosine)), casters };
  }
  return undefined;
}

export function sphereAround(surfaces: readonly Pick<Bounded, 'corners'>[]): Sphere {
  return new Box3().setFromPoints(surfaces.flatMap(({ corners }) => corners)).getBoundingSphere(new Sphere());
}
