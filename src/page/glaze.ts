import type { Rgba } from '../spec/parameters.js';
import type { Gradient, Point } from './types.js';

type Stop = Gradient['stops'][number];

const GLAZE_ERROR = 1.5 / 255;
const MOST_HALVINGS = 4;

/**
 * The faintest colour that turns `under` into `color` when it is laid over it. Being faint, it holds little of either's
 * hue, and so shades any other colour alike. It is worked out in the bytes in which renderers blend, or the roundings of
 * many glazes would add up to a cast.
 */
export function glazeOf(color: Rgba, under: Rgba): Rgba {
  const [to, from] = [color, under].map((own) =>
    [0, 1, 2].map((k) => Math.round(255 * Math.min(Math.max(own[k], 0), 1))),
  );
  const needed = to.map((byte, k) => (byte - from[k]) / (byte < from[k] ? -from[k] : 255 - from[k]) || 0);
  const alpha = Math.max(0, Math.ceil(255 * Math.max(...needed) - 1e-6));
  const [red, green, blue] = to.map((byte, k) =>
    alpha > 0 ? (byte - Math.round((from[k] * (255 - alpha)) / 255)) / alpha : byte / 255,
  );
  return [red, green, blue, alpha / 255];
}

/** The same for a gradient. Readers blend colour and alpha apart, so stops are added where that would stray. */
export function glazedStops(stops: Gradient['stops'], under: Rgba): Gradient['stops'] {
  const upTo = (from: Stop, to: Stop, halvings: number): Stop[] => {
    const [first, last] = [glazeOf(from.color, under), glazeOf(to.color, under)];
    const stray = Math.max(...[0, 1, 2].map((k) => Math.abs((first[k] - last[k]) * (first[3] - last[3])) / 4));
    if (stray <= GLAZE_ERROR || halvings === MOST_HALVINGS) return [{ offset: to.offset, color: last }];
    const middle = { offset: (from.offset + to.offset) / 2, color: mix(from.color, to.color, 0.5) };
    return [...upTo(from, middle, halvings + 1), ...upTo(middle, to, halvings + 1)];
  };
  const rest = stops.slice(1).flatMap((stop, before) => upTo(stops[before], stop, 0));
  return [{ offset: stops[0].offset, color: glazeOf(stops[0].color, under) }, ...rest];
}

/** Scaled about the origin, and then moved. */
export function placeGradient({ from, to, stops }: Gradient, scale: number, x: number = 0, y: number = 0): Gradient {
  const place = (point: Point): Point => [point[0] * scale + x, point[1] * scale + y];
  return { from: place(from), to: place(to), stops };
}

export function gradientAt({ from, to, stops }: Gradient, x: number, y: number): Rgba {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const offset = Math.min(Math.max(((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy), 0), 1);
  let next = 1;
  while (next < stops.length - 1 && stops[next].offset < offset) next++;
  const [before, after] = [stops[next - 1], stops[next]];
  return mix(before.color, after.color, (offset - before.offset) / (after.offset - before.offset));
}

export function mix(from: Rgba, to: Rgba, share: number): Rgba {
  const rest = 1 - share;
  return [rest * from[0] + share * to[0], rest * from[1] + share * to[1], rest * from[2] + share * to[2], 1];
}
