import { parameterNear, type ScreenCurve, ScreenLine } from '../curves/screen-curve.js';
import { Kind } from '../kinds.js';
import { Spans } from '../spans.js';
import type { Steps } from '../steps.js';
import type { View } from '../view.js';
import { CRUMB } from '../visibility/pieces.js';
import { type Closeness, InkMap } from './ink-map.js';
import { distancePx, lengthPx, type Path, pathWith, pushBetween, slicePath } from './path.js';

const PATHS_PER_STEP = 2048;
/** In tolerances. An intersection is one of chords, and so may lie a chord's height off the edge that it repeats. */
const SAME_LINE = 4;
const SAME_INTERSECTION = 64;
/** Stretches of one curve that are this near in its parameter are one. */
const SAME_PARAMETER = 1e-6;

/**
 * Cuts out of each path what lies on an earlier one, so that nothing is drawn twice. Visible lines come before hidden
 * ones, then kinds in their order of precedence, then the longer.
 */
export function* removeCoincident(paths: Path[], view: View): Steps<Path[]> {
  const [same, sameIntersection] = [SAME_LINE, SAME_INTERSECTION].map((tolerances): Closeness => {
    const distancePx = tolerances * view.tolerancePx;
    return { distancePx, outlineDistancePx: distancePx, mostSin: 0.2, throughout: true };
  });
  const ink = new InkMap(view, sameIntersection.distancePx, paths.length);
  const onCurves = new CurveInk();
  const spans = new Spans();
  const kept: Path[] = [];
  const ordered = paths
    .map((path) => ({ path, rank: path.hidden ? 32 : path.kind, length: lengthPx(path) }))
    .sort((a, b) => a.rank - b.rank || b.length - a.length);
  for (const [done, { path }] of ordered.entries()) {
    if (done % PATHS_PER_STEP === 0) yield done / paths.length;
    layDown(
      path,
      ink,
      path.kind === Kind.intersection ? sameIntersection : same,
      spans,
      CRUMB * view.tolerancePx,
      kept,
      onCurves,
    );
    onCurves.add(path);
  }
  return kept;
}

/** Adds to `kept` and to `ink` what no ink covers. Goes by segments, so that a path that doubles back is cut by its own. */
export function layDown(
  path: Path,
  ink: InkMap,
  closeness: Closeness,
  spans: Spans,
  crumbPx: number,
  kept: Path[],
  onCurves?: CurveInk,
): void {
  const { points, edges } = path;
  // Most paths lie on nothing, so one is kept as it is until its first cut.
  let open: Path | undefined = path;
  kept.push(path);
  for (let at = 0; at < points.length - 3; at += 3) {
    const crumb = Math.min(0.5, crumbPx / distancePx(points, at, at + 3));
    spans.reset(crumb);
    onCurves?.cover(path, at, spans);
    const isTwinChord = spans.count > 0;
    ink.cover(points, at, closeness, spans);
    // It is drawn as its twin is, and so must still cover what lies on it.
    if (isTwinChord) ink.add(path, at);
    spans.tidy(crumb);
    if (open === path) {
      if (spans.count === 0) {
        ink.add(path, at);
        continue;
      }
      kept.pop();
      open = at > 0 ? slicePath(path, 0, at / 3) : undefined;
      if (open) kept.push(open);
    }
    for (let run = 0; run <= 2 * spans.count; run++) {
      if (spans.cut(run + 1) <= spans.cut(run)) continue;
      if (run % 2 === 1) {
        open = undefined;
        continue;
      }
      if (!open) {
        open = pathWith(path, [], []);
        kept.push(open);
        pushBetween(open.points, points, at, spans.cut(run));
      }
      pushBetween(open.points, points, at, spans.cut(run + 1));
      open.edges.push(edges[at / 3]);
      ink.add(open, open.points.length - 6);
    }
  }
}

/** What has been drawn of each true curve. Two meshes of one circle coincide, though none of their chords do. */
class CurveInk {
  private readonly drawn = new Map<ScreenCurve, Spans>();

  add({ points, edges }: Path): void {
    for (let at = 0; at < points.length - 3; at += 3) {
      const { curve } = edges[at / 3];
      if (!curve) continue;
      const drawn = this.drawn.get(curve) ?? new Spans(SAME_PARAMETER);
      this.drawn.set(curve, drawn);
      const [from, to] = rangeOf(curve, points, at);
      drawn.add(Math.min(from, to), Math.max(from, to));
    }
  }

  /** Adds to `spans` where the segment that starts at `at` has been drawn. */
  cover({ points, edges }: Path, at: number, spans: Spans): void {
    const { curve } = edges[at / 3];
    const drawn = curve && this.drawn.get(curve);
    if (!curve || !drawn) return;
    const [from, to] = rangeOf(curve, points, at);
    for (const shift of curve instanceof ScreenLine ? [0] : [-2 * Math.PI, 0, 2 * Math.PI]) {
      const { bounds, count } = drawn;
      const greatest = Math.max(from, to) + shift;
      for (
        let span = drawn.firstReaching(Math.min(from, to) + shift);
        span < count && bounds[2 * span] < greatest;
        span++
      ) {
        const start = (bounds[2 * span] - shift - from) / (to - from);
        const end = (bounds[2 * span + 1] - shift - from) / (to - from);
        spans.add(Math.max(0, Math.min(start, end)), Math.min(1, Math.max(start, end)));
      }
    }
  }
}

function rangeOf(curve: ScreenCurve, points: number[], at: number): [number, number] {
  const from = curve.parameterOf(points[at], points[at + 1]);
  return [from, parameterNear(curve, points[at + 3], points[at + 4], from)];
}
