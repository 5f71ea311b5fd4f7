import type { Vector2Like } from 'three';
import type { Rectangle } from '../types.js';
import { between, distance, dot } from './segments.js';

/** The points whose dot product with `normal` is at most `offset`. */
interface HalfPlane {
  normal: Vector2Like;
  offset: number;
}

/** A convex polygon around the drawing. Leaders stay inside it and balloons outside, so neither meets the other. */
export type Ring = HalfPlane[];

/** A place on the ring that a balloon touches from outside. */
export interface Port extends Vector2Like {
  normal: Vector2Like;
}

/** Every 15°, so that balloons line up along the edges of a straight or an isometric view. */
const NORMALS = Array.from({ length: 24 }, (_, step) => {
  const angle = (step * Math.PI) / 12;
  return { x: +Math.cos(angle).toFixed(12), y: +Math.sin(angle).toFixed(12) };
});

/** The ring that keeps `gap` from the outline, except where it would leave `limits`. */
export function ringAround(outline: Vector2Like[], gap: number, limits: Rectangle): Ring {
  const supportOf = (points: Vector2Like[], normal: Vector2Like): number =>
    points.reduce((most, point) => Math.max(most, dot(point, normal)), -Infinity);
  const corners = cornersOf(limits);
  return NORMALS.map((normal) => ({
    normal,
    offset: Math.min(supportOf(outline, normal) + gap, supportOf(corners, normal)),
  }));
}

/** How far inside the ring a point is; negative outside. */
export function depthInRing(ring: Ring, point: Vector2Like): number {
  return ring.reduce((least, { normal, offset }) => Math.min(least, offset - dot(point, normal)), Infinity);
}

/** The middle of a balloon that touches the ring at this port. A shorter balloon lies within a longer one. */
export function balloonCentre({ x, y, normal }: Port, radius: number, stretch: number): Vector2Like {
  return { x: x + normal.x * radius + Math.sign(normal.x) * stretch, y: y + normal.y * radius };
}

/** As many ports as there is room for, when balloons of this size keep `spacing` between them. */
export function portsOn(ring: Ring, radius: number, stretch: number, spacing: number): Port[] {
  const ports: Port[] = [];
  const centres: Vector2Like[] = [];
  for (const { normal, from, to } of sidesOf(ring)) {
    const steps = Math.ceil((8 * distance(from, to)) / radius);
    for (let step = 0; step < steps; step++) {
      const port = { ...between(from, to, step / steps), normal };
      const centre = balloonCentre(port, radius, stretch);
      const isTooNear = ({ x, y }: Vector2Like): boolean =>
        Math.hypot(Math.max(0, Math.abs(x - centre.x) - 2 * stretch), y - centre.y) < 2 * radius + spacing;
      if (centres.findLast(isTooNear)) continue;
      ports.push(port);
      centres.push(centre);
    }
  }
  return ports;
}

/** What the other half-planes leave of each one's border. */
function sidesOf(ring: Ring): { normal: Vector2Like; from: Vector2Like; to: Vector2Like }[] {
  return ring.flatMap(({ normal, offset }) => {
    const foot = { x: normal.x * offset, y: normal.y * offset };
    const along = { x: -normal.y, y: normal.x };
    let [start, end] = [-Infinity, Infinity];
    for (const other of ring) {
      const rate = dot(along, other.normal);
      const room = other.offset - dot(foot, other.normal);
      if (rate > 1e-9) end = Math.min(end, room / rate);
      else if (rate < -1e-9) start = Math.max(start, room / rate);
    }
    const at = (length: number): Vector2Like => ({ x: foot.x + along.x * length, y: foot.y + along.y * length });
    return end - start > 1e-6 ? [{ normal, from: at(start), to: at(end) }] : [];
  });
}

function cornersOf({ x, y, width, height }: Rectangle): Vector2Like[] {
  return [x, x + width].flatMap((cornerX) => [y, y + height].map((cornerY) => ({ x: cornerX, y: cornerY })));
}
