import { LINE_KINDS } from '../spec/lines.js';
import { orderForPlotting } from './chain/order.js';
import { isClosed, lengthPx } from './chain/path.js';
import { straighten } from './chain/simplify.js';
import { TrueCurves } from './curves/true-curves.js';
import { Kind } from './kinds.js';
import type { Stroke } from './types.js';
import { samePointPx, type ViewMap } from './view-map.js';

/** A view map's chains as strokes, in the order for a pen, and on their true curves where those stray by no more than this. */
export function strokesOf({ view, chains }: ViewMap, mostStrayPx: number): Stroke[] {
  const paths = orderForPlotting(
    chains.filter((path) => isClosed(path) || lengthPx(path) > samePointPx(view)).map((path) => straighten(path, view)),
  );
  // Where white and black lines meet, the black one stays whole.
  paths.sort((a, b) => Number(b.kind === Kind.highlight) - Number(a.kind === Kind.highlight));
  const curves = new TrueCurves(paths, view, mostStrayPx);
  return paths.map((path) => {
    const { points: placed, arcs } = curves.follow(path);
    const closed = isClosed(path);
    const count = placed.length / 3 - Number(closed);
    const points = new Float64Array(2 * count);
    const depths = new Float32Array(count);
    for (let point = 0; point < count; point++) {
      points[2 * point] = placed[3 * point];
      points[2 * point + 1] = placed[3 * point + 1];
      depths[point] = view.depthAt(placed[3 * point + 2]);
    }
    const stroke = { kind: LINE_KINDS[path.kind], hidden: path.hidden, part: path.part, points, depths, closed };
    return arcs.length > 0 ? { ...stroke, arcs } : stroke;
  });
}
