import { Box3, Vector3 } from 'three';
import type { Assembly } from '../assembly.js';
import { isFastener, type Unit } from '../types.js';

/** How much lying lowest counts for, against size and load. */
const LOWNESS = 1.5;
/** A part stands on the floor when it comes within this share of the height of it. */
const FLOOR = 0.03;
const ON_FLOOR = 1.3;

/** What a build starts from: large, carrying much, and low, such as a housing, or the shaft of a gear train. */
export function baseAmong(units: readonly Unit[], assembly: Assembly, isHandheld: boolean): Unit {
  const { up, space, bodies } = assembly;
  const own = new Set(units);
  const parts = units.filter((unit) => !isFastener(unit));
  const upwards = space.directions.of(up);
  const spanOf = (unit: Unit): number[] => space.solids[unit.bodies[0]].spanOf(upwards);
  const [floor, ceiling] = parts
    .map(spanOf)
    .reduce(([low, high], [from, to]) => [Math.min(low, from), Math.max(high, to)], [Infinity, -Infinity]);
  const middle = units.reduce((box, unit) => box.union(unit.box), new Box3()).getCenter(new Vector3());
  const meritOf = (unit: Unit): number => {
    const size = Math.sqrt(assembly.sizeOf(unit) * Math.sqrt(space.solids[unit.bodies[0]].area));
    const carried = [...assembly.linksOf(unit)].filter((other) => own.has(other));
    const load = carried.reduce((sum, other) => sum + Math.min(1, assembly.sizeOf(other) / assembly.sizeOf(unit)), 1);
    const [low, high] = spanOf(unit).map((height) => (height - floor) / (ceiling - floor || 1));
    const stance = isHandheld ? 1 : Math.exp((-LOWNESS * (low + high)) / 2) * (low < FLOOR ? ON_FLOOR : 1);
    const isRuled = bodies[unit.bodies[0]].direction !== undefined;
    // Among equals, the most central.
    const away = unit.box.getCenter(new Vector3()).distanceTo(middle) / (space.size || 1);
    return size * load ** (isHandheld ? 1 : 0.5) * stance * (isRuled ? 1e-3 : 1) * (1 - 1e-3 * away) || 0;
  };
  return (parts.length > 0 ? parts : units)
    .map((unit) => ({ unit, merit: meritOf(unit) }))
    .reduce((best, own) => (own.merit > best.merit ? own : best)).unit;
}
