import type { Rgba } from '../spec/parameters.js';
import type { Gradient, Point } from './types.js';

type Stop = Gradient['stops'][number];

const GLAZE_ERROR = 1.5 / 255;
const MOST_HALVINGS = 4;

/**
 * The faintest colour that turns `under` into `color` when it is laid over it. Being faint, it holds little of either's
 * hue, and so shades any other colour alike. Its alpha is a whole number of 255ths, which is all that renderers keep.
 */
export function glazeOf(color: Rgba, under: Rgba): Rgba {
  const needed = [0, 1, 2].map((k) => (color[k] - under[k]) / (color[k] < under[k] ? -under[k] : 1 - under[k]) || 0);
  const alpha = Math.min(1, Math.ceil(255 * Math.max(...needed) - 1e-6) / 255);
  const [red, green, blue] = [0, 1, 2].map((k) => under[k] + (alpha > 0 ? (color[k] - under[k]) / alpha : 0));
  return [red, green, blue, Math.max(alpha, 0)];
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
  const mixed = (k: number): number => from[k] + share * (to[k] - from[k]);
  return [mixed(0), mixed(1), mixed(2), 1];
}
