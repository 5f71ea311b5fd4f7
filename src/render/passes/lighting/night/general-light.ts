import { MathUtils, type Sphere } from 'three';
import { generalStrengthOf, strengthOf, type ViewLights } from '../view-lights.js';

/** In shares of daylight at a scene's usual distance from a lamp: it makes a pool, and it lights the whole place. */
const FLOODING = [0.35, 0.7] as const;
/** In shares of daylight: the eye begins to adapt to a dull day, and has. */
const ADAPTING = [1 / 3, 0.65] as const;

/** The light that is everywhere, as a share of daylight. `exposure` makes such a share of a light's strength. */
export function generalShareOf(lights: ViewLights, exposure: number, flood: number): number {
  const share = exposure * generalStrengthOf(lights);
  return MathUtils.lerp(share, Math.max(share, 1), Math.max(MathUtils.smoothstep(share, ...ADAPTING), flood));
}

/** Whether a scene's only direct light is from lamps, of which one may be what it is lit by. */
export function mayBeFlooded({ direct }: ViewLights): boolean {
  return direct.length > 0 && !direct.some(({ isParallel }) => isParallel);
}

/**
 * From 0 to 1: how far one point light is the general light of a scene with no sun or moon, as a ceiling lamp is of its
 * room. The eye adapts to such a light, and sees neither night nor a pool. `bounds` is in the lights' space.
 */
export function floodOf(lights: ViewLights, { center, radius: size }: Sphere, exposure: number): number {
  if (!mayBeFlooded(lights)) return 0;
  let strongest = 0;
  for (const { position, color, radius, decay, cone } of lights.direct) {
    const away = position.distanceTo(center);
    if (cone || away + size >= radius) continue;
    // The mean square of the distance to the walls and the floor.
    const squared = away ** 2 + size ** 2 / 2;
    const outward = squared / radius ** 2;
    const window = (1 - outward * (decay === undefined ? 1 : outward)) ** 2;
    strongest = Math.max(strongest, (strengthOf(color) * window) / Math.max(squared ** (0.5 * (decay ?? 0)), 0.01));
  }
  return MathUtils.smoothstep(strongest * exposure, ...FLOODING);
}
