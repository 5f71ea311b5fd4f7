import { endOf, WAYS } from './solid/ends.js';
import { idsOf } from './solid/face.js';
import { pointAt, radiusOf } from './solid/lines.js';
import type { Solid } from './solid/solid.js';
import type { Spindle } from './solid/spindles.js';
import { surrounds } from './solid/sweep.js';
import type { Boss } from './types.js';

export function bossesOn(solid: Solid, spindle: Spindle): Boss[] {
  return spindle.bands
    .filter((band) => band.shape.type === 'cylinder' && !band.isInner && surrounds(band))
    .filter(({ faces }) => !solid.claimed.has(faces[0]))
    .map(({ shape: { radius }, faces: walls }) => {
      const [low, high] = WAYS.map((way) => endOf(solid, spindle, walls, way, true));
      const isHanging = low.caps.length > 0 && !low.isFloor && (high.isFloor || high.caps.length === 0);
      const [foot, top] = isHanging ? [high, low] : [low, high];
      // Its height locates its top only if that is its own, and it stands on a face that is located.
      const tops = top.caps.filter(({ points }) =>
        points.every((own) => radiusOf(spindle, own) < radius + solid.tolerance),
      );
      const faces = [...walls, ...(foot.isFloor && !top.isFloor ? tops : [])];
      solid.claim(faces);
      return {
        base: pointAt(spindle, foot.station),
        axis: spindle.axis.clone().multiplyScalar(isHanging ? -1 : 1),
        diameter: solid.tidy(2 * radius),
        height: solid.tidy(high.station - low.station),
        faces: idsOf(faces),
      };
    });
}
