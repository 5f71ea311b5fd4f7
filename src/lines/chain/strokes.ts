import { LINE_KINDS } from '../../spec/lines.js';
import { has, Kind } from '../kinds.js';
import type { Settings } from '../options.js';
import type { Traits } from '../project/projected-triangles.js';
import { fitIn } from '../smooth/fit-in.js';
import { smooth } from '../smooth/smooth.js';
import { type Steps, within } from '../steps.js';
import { limitDensity } from '../tidy/density.js';
import { thinOut } from '../tidy/near-duplicates.js';
import { lightenSlivers } from '../tidy/slivers.js';
import { settleLooseEnds } from '../tidy/specks.js';
import { pruneSpurs } from '../tidy/spurs.js';
import type { Stroke } from '../types.js';
import type { View } from '../view.js';
import { CRUMB } from '../visibility/visibility.js';
import { joinPaths } from './join.js';
import { orderForPlotting } from './order.js';
import { isClosed, lengthPx, type Path } from './path.js';
import { simplify, startAtCorner } from './simplify.js';

const SMOOTH_COS = Math.cos((50 * Math.PI) / 180);
/** A path that turned right back would be drawn twice. */
const CORNER_COS = -0.98;

/** Makes an illustrator's strokes out of exact pieces and the crests of scans. With no line width, only joins them. */
export function* makeStrokes(
  pieces: Path[],
  crests: Path[],
  traits: (Traits | undefined)[],
  view: View,
  { kinds, lineWidthPx }: Settings,
): Steps<Stroke[]> {
  const samePx = 2 * CRUMB * view.tolerancePx;
  const tidies = lineWidthPx > 0;
  const join = (paths: Path[], leastCos: number, gapPx = 0, reachPx = 0): Path[] =>
    joinPaths(paths, { gapPx: Math.max(samePx, gapPx), leastCos, samePx, reachPx });
  const straighten = (path: Path): Path => simplify(isClosed(path) ? startAtCorner(path) : path, 4 * view.tolerancePx);
  const isRough = (path: Path): boolean => path.kind === Kind.silhouette && Boolean(traits[path.part]?.hasScan);

  // Paths first stop at corners, so that each side of a shape is kept or left out by itself.
  let paths = join(pieces, SMOOTH_COS).map(straighten);
  yield 0.2;
  if (tidies && has(kinds, Kind.silhouette)) lightenSlivers(paths, view, samePx, lineWidthPx);
  if (tidies) paths = join(pruneSpurs(paths, view, samePx, lineWidthPx), SMOOTH_COS);
  paths = yield* within(0.4, 0.6, thinOut(paths, view, lineWidthPx));
  if (tidies) paths = limitDensity(paths, isRough, view, lineWidthPx);
  yield 0.7;
  paths = join(join(paths, SMOOTH_COS, lineWidthPx, lineWidthPx), CORNER_COS, lineWidthPx / 4);
  yield 0.8;
  if (tidies) {
    paths = settleLooseEnds(paths, view, traits, samePx, lineWidthPx);
    paths = fitIn(
      crests,
      paths.map((path) => (isRough(path) ? smooth(path, lineWidthPx) : path)),
      view,
      lineWidthPx,
    );
  }
  yield 0.9;
  paths = paths.map(straighten).filter((path) => lengthPx(path) > samePx);
  return orderForPlotting(paths).map((path) => toStroke(path, view));
}

function toStroke(path: Path, view: View): Stroke {
  const closed = isClosed(path);
  const count = path.points.length / 3 - Number(closed);
  const points = new Float64Array(2 * count);
  const depths = new Float32Array(count);
  for (let point = 0; point < count; point++) {
    points[2 * point] = path.points[3 * point];
    points[2 * point + 1] = path.points[3 * point + 1];
    depths[point] = view.depthAt(path.points[3 * point + 2]);
  }
  return { kind: LINE_KINDS[path.kind], hidden: path.hidden, part: path.part, points, depths, closed };
}
