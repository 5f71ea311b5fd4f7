import { Color, Plane, SRGBColorSpace, Triangle, Vector3 } from 'three';
import type { MaskedTriangle } from '../cutouts/cutout.js';

/** Convex, in the world. */
export type Polygon = Vector3[];

/** As a share of a segment's length: a point this near to its line is on it. */
const ON_LINE = 1e-6;

/** The convex pieces of a cut-out's triangle that are there. */
export function maskedPieces(corners: Polygon, masked: MaskedTriangle): Polygon[] {
  const normal = Triangle.getNormal(corners[0], corners[1], corners[2], new Vector3());
  const pieces: Polygon[] = [];
  const pending = [{ polygon: corners, rims: masked.rims() }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { polygon, rims } = next;
    if (polygon.length < 3) continue;
    if (rims.length === 0) {
      const middle = polygon.reduce((sum, point) => sum.addScaledVector(point, 1 / polygon.length), new Vector3());
      let share = 0;
      masked.findCover(masked.uvAt(middle), masked.uvAt(middle.clone().lerp(polygon[0], 0.01)), (start, end) => {
        share += end - start;
      });
      if (share > 0.5) pieces.push(polygon);
      continue;
    }
    const [[from, to]] = rims.splice(rims.length >> 1, 1);
    const plane = new Plane().setFromNormalAndCoplanarPoint(to.clone().sub(from).cross(normal).normalize(), from);
    const slack = ON_LINE * from.distanceTo(to);
    for (const side of [1, -1]) {
      const heightOf = (point: Vector3): number => side * plane.distanceToPoint(point);
      const reaching = rims.filter((rim) => rim.some((end) => heightOf(end) > slack));
      pending.push({ polygon: above(polygon, heightOf), rims: reaching.map((rim) => endsAbove(rim, heightOf)) });
    }
  }
  return pieces;
}

/** Cuts a polygon wherever a channel of its linear colour passes a multiple of `step` in sRGB. */
export function colorPieces(corners: Polygon, colorAt: (point: Vector3) => Vector3, step: number): Polygon[] {
  let pieces = [corners];
  for (let channel = 0; channel < 3; channel++) {
    pieces = pieces.flatMap((whole) => {
      const channelAt = (point: Vector3): number => colorAt(point).getComponent(channel);
      const [least, most] = [Math.min, Math.max].map((pick) => srgbOf(pick(...whole.map(channelAt))) / step);
      const strips: Polygon[] = [];
      let rest = whole;
      for (let level = Math.floor(least + 1e-3) + 1; level < most - 1e-3; level++) {
        const { r: limit } = new Color().setRGB(level * step, 0, 0, SRGBColorSpace);
        strips.push(above(rest, (point) => limit - channelAt(point)));
        rest = above(rest, (point) => channelAt(point) - limit);
      }
      return [...strips, rest].filter(({ length }) => length > 2);
    });
  }
  return pieces;
}

export const srgbOf = (linear: number): number => new Color(linear, 0, 0).convertLinearToSRGB().r;

function above(polygon: Polygon, heightOf: (point: Vector3) => number): Polygon {
  const heights = polygon.map(heightOf);
  return polygon.flatMap((point, k) => {
    const next = (k + 1) % polygon.length;
    const kept = heights[k] >= 0 ? [point] : [];
    if (!(heights[k] * heights[next] < 0)) return kept;
    return [...kept, point.clone().lerp(polygon[next], heights[k] / (heights[k] - heights[next]))];
  });
}

function endsAbove([from, to]: Vector3[], heightOf: (point: Vector3) => number): Vector3[] {
  const [start, end] = [heightOf(from), heightOf(to)];
  if (start >= 0 && end >= 0) return [from, to];
  return [start > 0 ? from : to, from.clone().lerp(to, start / (start - end))];
}
