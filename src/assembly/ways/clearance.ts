import type { Vector3 } from 'three';
import type { Direction } from '../contacts/directions.js';
import { newSpans } from '../contacts/probe.js';
import type { Extent } from '../contacts/solid.js';
import type { Space } from '../contacts/space.js';
import type { Piece } from '../types.js';
import type { Work } from './work.js';

/** Lines run this far outside a piece's rims, in shares of its width, at so many points of them. */
const MARGINS = [-0.05, 0.02, 0.08, 0.25];
const POINTS = 10;

const spans = newSpans();
const remembered = new WeakMap<Piece, Map<number, number>>();

/** Across a direction, and along it in its own sense. */
export function extentOf({ bodies }: Piece, direction: Direction, space: Space, offset?: Vector3): Extent {
  const extent: Extent = [Infinity, -Infinity, Infinity, -Infinity, Infinity, -Infinity];
  const shifts = [direction.u, direction.v, direction.vector].map((axis) => offset?.dot(axis) ?? 0);
  for (const body of bodies) {
    const solid = space.solids[body];
    const own = [...solid.extentAlong(direction).slice(0, 4), ...solid.spanOf(direction)];
    for (let k = 0; k < 6; k++) extent[k] = (k % 2 ? Math.max : Math.min)(extent[k], own[k] + shifts[k >> 1]);
  }
  return extent;
}

/** How far a lifted piece must go to be past all that lies close round it. */
export function clearanceOf(piece: Piece, direction: Direction, work: Work, offset?: Vector3): number {
  const { space } = work.assembly;
  const box = piece.box.clone().expandByScalar(0.25 * widthOf(extentOf(piece, direction, space)));
  const near = space.bodiesMeeting(offset ? box.translate(offset) : box).filter(work.isThere);
  return near.reduce((most, body) => Math.max(most, distancePast(piece, body, direction, space, offset)), 0);
}

/** How far a piece must go to be past what a body has beside it or behind it. Negative when it is past already. */
export function distancePast(piece: Piece, body: number, direction: Direction, space: Space, offset?: Vector3): number {
  if (offset) return measure(piece, body, direction, space, offset);
  const known = remembered.get(piece) ?? new Map<number, number>();
  const key = direction.id * space.solids.length + body;
  if (!known.has(key)) remembered.set(piece, known.set(key, measure(piece, body, direction, space)));
  return known.get(key) as number;
}

const widthOf = (extent: Extent): number => Math.sqrt((extent[1] - extent[0]) * (extent[3] - extent[2]));

function measure(piece: Piece, body: number, direction: Direction, space: Space, offset?: Vector3): number {
  const own = extentOf(piece, direction, space, offset);
  const [back, front, width] = [own[4], own[5], widthOf(own)];
  const other = space.solids[body].extentAlong(direction);
  const [near, far] = space.solids[body].spanOf(direction);
  const margin = 0.25 * width;
  const isBeside = [0, 2].every((k) => other[k] < own[k + 1] + margin && other[k + 1] > own[k] - margin);
  if (!isBeside || near > front - 1e-3 * width) return -Infinity;
  if ([0, 2].every((k) => other[k] > own[k] - margin && other[k + 1] < own[k + 1] + margin)) return far - back;

  const sign = direction === direction.forward ? 1 : -1;
  const [du, dv] = [offset?.dot(direction.u) ?? 0, offset?.dot(direction.v) ?? 0];
  const { probe } = space.probeOf(body, direction);
  let top = -Infinity;
  for (const mover of piece.bodies.slice(0, 3)) {
    for (const share of MARGINS) {
      let remaining = POINTS;
      space.probeOf(mover, direction).probe.alongOutline(-share * width, (u, v) => {
        const count = probe.spans(u + du, v + dv, spans);
        for (let at = 0; at < count; at += 2) {
          const [start, end] = sign > 0 ? [spans[at], spans[at + 1]] : [-spans[at + 1], -spans[at]];
          if (start < front - 1e-3 * width) top = Math.max(top, end);
        }
        return --remaining > 0;
      });
    }
  }
  return top - back;
}
