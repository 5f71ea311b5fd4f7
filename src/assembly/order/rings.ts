import type { Axis, Unit } from '../types.js';
import { offAxis } from '../units/bought.js';
import { unitsIn } from './pieces.js';
import type { Remains } from './remains.js';
import type { Removal } from './removal.js';

/** A ring lies on a shaft's axis, or in a seat, to this share of its radius. */
const PLAY = 0.15;

/** Whether a removal draws a shaft out of a spacer or a nut that stays, and that nothing else keeps in place. */
export function dropsRing({ main, taken }: Removal, remains: Remains): boolean {
  const { space, unitOf, jointOf } = remains.assembly;
  const gone = new Set(taken.flatMap(({ piece }) => unitsIn(piece)));
  const isSeated = (ring: Unit): boolean => {
    const { direction, radius } = ring.axis as Axis;
    const { u, v } = space.directions.of(direction);
    const stays = (body: number): boolean => remains.isThere(body) && unitOf[body] !== ring && !gone.has(unitOf[body]);
    const limit = PLAY * radius;
    return space.directions.bothWays([u, v]).some((side) => space.firstObstacle(ring.bodies, side, stays, { limit }));
  };
  return unitsIn(main).some((shaft) =>
    [...remains.assembly.linksOf(shaft)].some(
      (ring) =>
        remains.isFree(ring) &&
        !gone.has(ring) &&
        !jointOf.has(ring) &&
        liesOn(ring, shaft, remains) &&
        !isSeated(ring),
    ),
  );
}

function liesOn({ axis: ring }: Unit, shaft: Unit, { assembly }: Remains): boolean {
  const { axis, form, scale } = assembly.space.solids[shaft.bodies[0]];
  if (!ring || !axis || !form.profile || Math.abs(ring.direction.dot(axis.direction)) < 0.99) return false;
  const { stations } = form.profile;
  const share = ring.point.clone().sub(axis.point).dot(axis.direction) / axis.length + 0.5;
  const station = stations[Math.floor(share * stations.length)];
  return station !== undefined && scale * station.outer < ring.radius && offAxis(ring.point, axis) < PLAY * ring.radius;
}
