import { layDown } from '../chain/coincident.js';
import { alongside, type Closeness, InkMap, isMostlyCovered } from '../chain/ink-map.js';
import { distancePx, isClosed, lengthPx, type Path, pathWith, pushBetween } from '../chain/path.js';
import { Spans } from '../spans.js';
import { byPrecedence } from '../tidy/near-duplicates.js';
import type { View } from '../view.js';
import { fair } from './fairing.js';
import { SMOOTH } from './thresholds.js';

const LIMITS = SMOOTH.fitting;

/** Adds strokes to the other lines: only where they say something new, and joined up with what they run into. */
export function fitIn(strokes: Path[], paths: Path[], view: View, lineWidthPx: number): Path[] {
  const within = (widths: number): Closeness => alongside(widths * lineWidthPx);
  const visible = paths.filter(({ hidden }) => !hidden);
  const trial = InkMap.of(visible, view, LIMITS.clearance * lineWidthPx);
  const spans = new Spans();
  const pieces: Path[] = [];
  for (const { path } of byPrecedence(strokes, 0)) {
    layDown(path, trial, within(LIMITS.clearance), spans, lineWidthPx, pieces);
  }
  const ink = InkMap.of(visible, view, Math.max(LIMITS.nearDuplicate, LIMITS.lead) * lineWidthPx);
  const novel = pieces.filter((path) => {
    const length = lengthPx(path);
    if (length < LIMITS.shortest[2] * lineWidthPx) return false;
    if (isMostlyCovered(path, length, ink, within(LIMITS.nearDuplicate), spans, LIMITS.nearDuplicateShare))
      return false;
    ink.addPath(path);
    return true;
  });
  const dropped = new Set<Path>();
  const leadsOf = (path: Path): number[][] =>
    [0, path.points.length - 3].map((at) => (isClosed(path) ? [] : pointAhead(path, at, ink, dropped, lineWidthPx)));
  for (const path of novel.toReversed()) {
    const length = lengthPx(path);
    const isRing = 3 * distancePx(path.points, 0, path.points.length - 3) < length;
    const anchors = isRing ? 2 : leadsOf(path).filter((lead) => lead.length > 0).length;
    if (length < LIMITS.shortest[anchors] * lineWidthPx) dropped.add(path);
  }
  const ledOn = (path: Path): Path => {
    const [before, after] = leadsOf(path);
    const { points, edges } = path;
    const longer = [...edges.slice(0, before.length / 3), ...edges, ...edges.slice(0, after.length / 3)];
    return fair(pathWith(path, [...before, ...points, ...after], longer), SMOOTH.fairings.light, lineWidthPx);
  };
  return paths.concat(novel.filter((path) => !dropped.has(path)).map(ledOn));
}

/** The point of another line that the end that starts at `at` runs into, or none. */
function pointAhead(path: Path, at: number, ink: InkMap, dropped: Set<Path>, lineWidthPx: number): number[] {
  const { points } = path;
  const inner = at === 0 ? Math.min(6, points.length - 3) : Math.max(0, at - 6);
  const step = distancePx(points, inner, at);
  const [dx, dy] = [0, 1].map((axis) => (points[at + axis] - points[inner + axis]) / step);
  const leadPx = LIMITS.lead * lineWidthPx;
  let nearestPx = leadPx;
  let nearest: number[] = [];
  // A line that it merges with is nearest to the side of the end itself, so that is also looked for from further on.
  for (const aheadPx of [0, 0.75 * leadPx]) {
    ink.visitNear([points[at] + aheadPx * dx, points[at + 1] + aheadPx * dy], 0, leadPx, (other, place) => {
      if (other === path || dropped.has(other)) return;
      const start = Math.min(Math.floor(place), other.points.length / 3 - 2);
      const point: number[] = [];
      pushBetween(point, other.points, 3 * start, place - start);
      const [x, y] = [point[0] - points[at], point[1] - points[at + 1]];
      const gapPx = Math.hypot(x, y);
      if (gapPx >= nearestPx || (gapPx > lineWidthPx && x * dx + y * dy < LIMITS.aheadCos * gapPx)) return;
      nearestPx = gapPx;
      nearest = [point[0], point[1], points[at + 2]];
    });
  }
  return nearest;
}
