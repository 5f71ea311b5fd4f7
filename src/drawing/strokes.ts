import { LINE_KINDS } from '../spec/lines.js';
import { easeCrowds } from './crowds.js';
import { fitIn } from './fit-in.js';
import { joinPaths } from './join.js';
import { Kind } from './kinds.js';
import { orderForPlotting } from './order.js';
import { isClosed, lengthPx, type Path } from './path.js';
import { simplify, startAtCorner } from './simplify.js';
import { lightenSlivers } from './slivers.js';
import { smooth } from './smooth.js';
import { settleLooseEnds } from './specks.js';
import { pruneSpurs } from './spurs.js';
import { type Steps, within } from './steps.js';
import type { Traits } from './surfaces.js';
import { thinOut } from './thin.js';
import type { Stroke } from './types.js';
import type { View } from './view.js';
import { CRUMB } from './visibility.js';

const SMOOTH_COS = Math.cos((50 * Math.PI) / 180);
/** A path that turned right back would be drawn twice. */
const CORNER_COS = -0.98;

/** Makes an illustrator's strokes out of exact pieces. */
export function* makeStrokes(
  pieces: Path[],
  crests: Path[],
  view: View,
  wantedKinds: number,
  traits: (Traits | undefined)[],
  lineWidthPx: number,
): Steps<Stroke[]> {
  const samePx = 2 * CRUMB * view.tolerancePx;
  const straighten = (path: Path): Path => simplify(isClosed(path) ? startAtCorner(path) : path, 4 * view.tolerancePx);
  const isRough = (path: Path): boolean => path.kind === Kind.silhouette && Boolean(traits[path.part]?.hasScan);
  // Paths first stop at corners, so that each side of a shape is kept or left out by itself.
  const smoothRuns = { gapPx: samePx, leastCos: SMOOTH_COS, samePx, reachPx: 0 };
  let paths = joinPaths(pieces, smoothRuns).map(straighten);
  yield 0.2;
  if (lineWidthPx > 0) {
    if (wantedKinds & (1 << Kind.silhouette)) lightenSlivers(paths, view, samePx, lineWidthPx);
    paths = joinPaths(pruneSpurs(paths, view, samePx, lineWidthPx), smoothRuns);
  }
  paths = yield* within(0.3, 0.6, thinOut(paths, view, lineWidthPx));
  if (lineWidthPx > 0) paths = easeCrowds(paths, isRough, view, lineWidthPx);
  paths = joinPaths(paths, {
    gapPx: Math.max(samePx, lineWidthPx),
    leastCos: SMOOTH_COS,
    samePx,
    reachPx: lineWidthPx,
  });
  yield 0.7;
  paths = joinPaths(paths, { gapPx: Math.max(samePx, lineWidthPx / 4), leastCos: CORNER_COS, samePx, reachPx: 0 });
  yield 0.8;
  if (lineWidthPx > 0) {
    paths = settleLooseEnds(paths, view, traits, samePx, lineWidthPx).map((path) =>
      isRough(path) ? smooth(path, lineWidthPx) : path,
    );
  }
  paths = fitIn(crests, paths, view, lineWidthPx);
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
