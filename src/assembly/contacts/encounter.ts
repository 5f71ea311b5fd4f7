import type { Vector3 } from 'three';
import type { Direction } from './directions.js';
import { newSpans, type Probe } from './probe.js';
import type { Solid } from './solid.js';

/** What one solid meets of another when it moves one way. */
export interface Encounter {
  /** How far it goes before it is stopped, or Infinity. */
  room: number;
  /** The area, across the way, that stops it. */
  blocked: number;
  /** The area that it presses on from the start. */
  pressed: number;
  /** The least gap between the two along any line, either way: 0 where they touch or overlap. */
  gap: number;
  /** The area in which they touch or overlap, either way. */
  contact: number;
  /** The longest stretch of a line that lies in both. */
  overlap: number;
  /** The middle of the contact, as `u`, `v` and depth. */
  middle?: number[];
}

export interface Probed {
  solid: Solid;
  probe: Probe;
}

/** As shares of the smaller solid's size: the least and most slack, and the gap that still counts as touching. */
const LEAST_SLACK = 1e-3;
const MOST_SLACK = 0.015;
const TOUCH = 4e-3;
/** Slack stays under this share of a wall's thickness, so that a thin sheet still blocks edge on. */
const WALL_SLACK = 0.25;
/** Steps of a sequence that covers a square evenly. */
const EVEN_STEPS = [0.7548776662466927, 0.5698402909980532];
const AROUND = [0.3, 0.3 + (2 * Math.PI) / 3, 0.3 + (4 * Math.PI) / 3].map((turn) => [Math.cos(turn), Math.sin(turn)]);

export const NOTHING: Encounter = { room: Infinity, blocked: 0, pressed: 0, gap: Infinity, contact: 0, overlap: 0 };

/** Two meshes of one cylinder cut into each other. What is narrower than about twice this does not block. */
export function slackBetween(a: Solid, b: Solid): number {
  const size = Math.min(a.size, b.size);
  const sag = Math.max(a.scale * a.form.sag, b.scale * b.form.sag);
  const wall = Math.min(a.scale * a.form.thickness, b.scale * b.form.thickness);
  return Math.min(LEAST_SLACK * size + sag, MOST_SLACK * size, WALL_SLACK * wall);
}

export const touchBetween = (a: Solid, b: Solid): number => TOUCH * Math.min(a.size, b.size) + slackBetween(a, b);

const [own, others] = [newSpans(), newSpans()];
/** Of the last line: the room forward and back, the least gap, the depth of that, and the longest overlap. */
const line = new Float64Array(5);

/**
 * For the mover going forward, and going back, from its seat or from an offset. Lines are sent through both where their
 * outlines overlap: `count` evenly spread, which measure areas, and as many along the rims of each.
 */
export function encounter(
  mover: Probed,
  other: Probed,
  forward: Direction,
  { count, slack, offset }: { count: number; slack: number; offset?: Vector3 },
): Encounter[] {
  const [du, dv, depth] = offset
    ? [offset.dot(forward.u), offset.dot(forward.v), offset.dot(forward.vector)]
    : [0, 0, 0];
  const [a, b] = [mover.solid.extentAlong(forward), other.solid.extentAlong(forward)];
  const [left, right] = [Math.max(a[0] + du, b[0]), Math.min(a[1] + du, b[1])];
  const [bottom, top] = [Math.max(a[2] + dv, b[2]), Math.min(a[3] + dv, b[3])];
  const touch = touchBetween(mover.solid, other.solid);
  const meets = (u: number, v: number): boolean => {
    const ownCount = mover.probe.spans(u - du, v - dv, own);
    const otherCount = ownCount && other.probe.spans(u, v, others);
    if (otherCount) compareSpans(ownCount, otherCount, depth, slack);
    return otherCount > 0;
  };
  const found = [{ ...NOTHING }, { ...NOTHING }];
  const middle = [0, 0, 0];
  const rooms = [0, 0];
  let [gap, contact, overlap, touches] = [Infinity, 0, 0, 0];
  const look = (u: number, v: number, area: number): void => {
    if (!meets(u, v)) return;
    gap = Math.min(gap, line[2]);
    overlap = Math.max(overlap, line[4]);
    if (line[2] < touch) {
      contact += area;
      middle[0] += u;
      middle[1] += v;
      middle[2] += line[3];
      touches++;
    }
    rooms[0] = line[0];
    rooms[1] = line[1];
    for (let side = 0; side < 2; side++) {
      const room = rooms[side];
      if (room === Infinity) continue;
      found[side].blocked += area;
      if (room < touch) found[side].pressed += area;
      if (room >= found[side].room - slack) continue;
      if (AROUND.every(([x, y]) => meets(u + slack * x, v + slack * y) && line[side] < Infinity))
        found[side].room = room;
    }
  };
  const cell = ((right - left) * (top - bottom)) / count;
  for (let k = 1; k <= count; k++)
    look(left + (right - left) * ((k * EVEN_STEPS[0]) % 1), bottom + (top - bottom) * ((k * EVEN_STEPS[1]) % 1), cell);
  for (const [{ probe }, shiftU, shiftV] of [
    [mover, du, dv],
    [other, 0, 0],
  ] as const) {
    let remaining = count;
    probe.alongOutline(1.2 * slack, (x, y) => {
      const u = x + shiftU;
      const v = y + shiftV;
      if (u < left || u > right || v < bottom || v > top) return true;
      // A rim that the even lines miss still has some area.
      look(u, v, cell / count);
      return --remaining > 0;
    });
  }
  const shared = { gap, contact, overlap, middle: touches > 0 ? middle.map((sum) => sum / touches) : undefined };
  return found.map((side) => (side.room < Infinity ? { ...side, ...shared } : { ...NOTHING, ...shared }));
}

/** A span is stopped by one that it would sink further into. An overlap that only shrinks does not stop it. */
function compareSpans(ownCount: number, otherCount: number, shift: number, slack: number): void {
  line[0] = line[1] = line[2] = Infinity;
  line[4] = 0;
  for (let i = 0; i < ownCount; i += 2) {
    const low = own[i] + shift;
    const high = own[i + 1] + shift;
    for (let j = 0; j < otherCount; j += 2) {
      const ahead = others[j] - high;
      const behind = low - others[j + 1];
      if (others[j] - low > slack && others[j + 1] - high > slack) line[0] = Math.min(line[0], Math.max(0, ahead));
      if (low - others[j] > slack && high - others[j + 1] > slack) line[1] = Math.min(line[1], Math.max(0, behind));
      line[4] = Math.max(line[4], Math.min(high, others[j + 1]) - Math.max(low, others[j]));
      const gap = Math.max(0, ahead, behind);
      if (gap >= line[2]) continue;
      line[2] = gap;
      line[3] = (Math.max(low, others[j]) + Math.min(high, others[j + 1])) / 2;
    }
  }
}
