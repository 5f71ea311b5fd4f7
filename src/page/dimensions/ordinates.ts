import { dot, moved } from '../plane.js';
import type { Point } from '../types.js';
import { readable } from './dimension-line.js';
import type { Draft } from './draft.js';
import { SAME_MM, SIZES } from './sizes.js';
import type { FlatOrdinate } from './types.js';

/** From one number to the next. */
const PITCH_MM = SIZES.text + 2 * SIZES.clearance + 0.1;
/** The straight end of a line that is jogged, and the least depth of the jog. */
const STUB_MM = 2;
/** A jog runs no flatter than this, in depth for each unit sideways, so that neighbours stay apart. */
const LEAST_SLOPE = 0.6;
/** So heavy that numbers give way to it. */
const WALL_WEIGHT = 1e6;

/**
 * Stands ordinates side by side, with a zero for each datum, and jogs their lines where the numbers would touch. The
 * jogs start at the distance `start` along `outward`. They keep off `walls`, the places along the side of other
 * extension lines. Gives how far the numbers reach, and what found no room.
 */
export function placeOrdinates(
  draft: Draft,
  ordinates: readonly FlatOrdinate[],
  outward: Point,
  start: number,
  walls: readonly number[],
): { end: number; unplaced: FlatOrdinate[] } {
  const across: Point = [Math.abs(outward[1]), Math.abs(outward[0])];
  const zeros = ordinates
    .filter(
      (one, at) =>
        ordinates.findIndex(({ from }) => Math.abs(dot(from, across) - dot(one.from, across)) < SAME_MM) === at,
    )
    .filter(({ from }) => walls.every((wall) => Math.abs(wall - dot(from, across)) > SAME_MM))
    .map((one): FlatOrdinate => ({ ...one, to: one.from, text: '0' }));
  const all = [...zeros, ...ordinates.filter(({ text }) => text !== '0')].sort(
    (a, b) => dot(a.to, across) - dot(b.to, across),
  );
  const wanted = all.map(({ to }) => dot(to, across));
  const things = [
    ...wanted.map((place) => ({ place, weight: 1 })),
    ...[...new Set(walls)].map((place) => ({ place, weight: WALL_WEIGHT })),
  ].sort((a, b) => a.place - b.place);
  const places = spread(things, PITCH_MM).filter((_, at) => things[at].weight === 1);
  const jog = Math.max(STUB_MM, ...places.map((place, at) => LEAST_SLOPE * Math.abs(place - wanted[at])));
  const pointAt = (side: number, level: number): Point => moved(moved([0, 0], across, side), outward, level);
  const level = start + jog + STUB_MM;
  const unplaced: FlatOrdinate[] = [];
  let end = level;
  for (const [at, ordinate] of all.entries()) {
    const { to: feature, text } = ordinate;
    const width = draft.widthOf(text);
    const middle = pointAt(places[at], level + SIZES.textLift + width / 2);
    const label = draft.label(text, middle, readable(outward));
    const [knee, ankle, leaderEnd] = [
      pointAt(wanted[at], start),
      pointAt(places[at], start + jog),
      pointAt(places[at], level),
    ];
    const isBlocked = !draft.isFree(label.bar) || draft.toll(knee, ankle) + draft.toll(ankle, leaderEnd) === Infinity;
    if (isBlocked && ordinate.offset === undefined) {
      unplaced.push(ordinate);
      continue;
    }
    draft.extension(feature, knee, outward, 0);
    draft.line('extension', knee, ankle, leaderEnd);
    draft.write(label);
    draft.finish('ordinate', { of: ordinate, grip: knee });
    end = Math.max(end, level + SIZES.textLift + width);
  }
  return { end, unplaced };
}

/** The nearest places, by least squares, that keep their order and are `pitch` apart: pooling adjacent violators. */
export function spread(things: readonly { place: number; weight: number }[], pitch: number): number[] {
  const pools: { sum: number; weight: number; count: number }[] = [];
  for (const [at, { place, weight }] of things.entries()) {
    const pool = { sum: weight * (place - at * pitch), weight, count: 1 };
    for (let last = pools.at(-1); last && last.sum / last.weight > pool.sum / pool.weight; last = pools.at(-1)) {
      pool.sum += last.sum;
      pool.weight += last.weight;
      pool.count += last.count;
      pools.pop();
    }
    pools.push(pool);
  }
  return pools
    .flatMap(({ sum, weight, count }) => Array<number>(count).fill(sum / weight))
    .map((base, at) => base + at * pitch);
}
