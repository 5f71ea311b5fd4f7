import type { Path } from '../../page/curves.js';
import { flatten } from '../../page/curves.js';
import { placeGradient } from '../../page/glaze.js';
import { leavesOf } from '../../page/items.js';
import { outlinesOf } from '../../page/text/text.js';
import type { Gradient, Layer } from '../../page/types.js';
import type { Rgba } from '../../spec/parameters.js';

const FLATNESS_PX = 0.02;

/** One stroke or fill as polylines in pixels. Plain data, which needs no font, and can be sent to a page or a worker. */
export interface Mark {
  polylines: number[][];
  color: Rgba;
  /** In pixels. It takes the place of the colour. */
  gradient?: Gradient;
  /** Unset for a fill. */
  widthPx?: number;
  dashPx?: readonly number[];
  /** The rows that it may touch. */
  top: number;
  bottom: number;
}

/** Images are left out: pixels are painted straight over those that an image would hold. */
export function marksOf(layers: readonly Pick<Layer, 'items'>[], pxPerMm: number): Mark[] {
  const marks: Mark[] = [];
  const add = (paths: Path[], look: Omit<Mark, 'polylines' | 'top' | 'bottom'>): void => {
    let [top, bottom] = [Infinity, -Infinity];
    const polylines = paths.map((path) => flatten(path, FLATNESS_PX / pxPerMm).map((mm) => mm * pxPerMm));
    for (const points of polylines) {
      for (let at = 1; at < points.length; at += 2) {
        top = Math.min(top, points[at]);
        bottom = Math.max(bottom, points[at]);
      }
    }
    const padding = (look.widthPx ?? 0) / 2 + 1;
    if (top <= bottom) marks.push({ ...look, polylines, top: top - padding, bottom: bottom + padding });
  };
  for (const item of leavesOf(layers)) {
    if (item.type === 'text') add(outlinesOf(item), { color: item.color });
    if (item.type !== 'shape') continue;
    const { paths, fill, gradient, pen } = item;
    if (fill) add(paths, { color: fill, gradient: gradient && placeGradient(gradient, pxPerMm) });
    if (pen)
      add(paths, { color: pen.color, widthPx: pen.width * pxPerMm, dashPx: pen.dash?.map((mm) => mm * pxPerMm) });
  }
  return marks;
}
