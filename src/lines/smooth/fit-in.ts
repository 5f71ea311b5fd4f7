import { layDown } from '../chain/coincident.js';
import { alongside, type Closeness, InkMap, isMostlyCovered } from '../chain/ink-map.js';
import { distancePx, isClosed, lengthPx, type Path, pathWith, pushBetween } from '../chain/path.js';
import { Spans } from '../spans.js';
import { byPrecedence } from '../tidy/near-duplicates.js';
import type { View } from '../view.js';

// Lengths are in line widths.
const CLEARANCE = 3;
/** A piece that stays this near to another line for most of its way only repeats it. */
const NEAR_DUPLICATE = 5;
const NEAR_DUPLICATE_SHARE = 0.75;
const SHORTEST = 12;
/** An end is led on to a line that lies this near ahead of it. */
const LEAD = 5;
const AHEAD_COS = 0.8;

/** Adds approximate lines to exact ones: only where they say something new, and joined up with what they run into. */
export function fitIn(crests: Path[], paths: Path[], view: View, lineWidthPx: number): Path[] {
  if (crests.length === 0) return paths;
  const within = (widths: number): Closeness => alongside(widths * lineWidthPx);
  const visible = paths.filter(({ hidden }) => !hidden);
  const trial = InkMap.of(visible, view, CLEARANCE * lineWidthPx);
  const spans = new Spans();
  const pieces: Path[] = [];
  for (const { path } of byPrecedence(crests, 0)) layDown(path, trial, within(CLEARANCE), spans, lineWidthPx, pieces);
  const ink = InkMap.of(visible, view, Math.max(NEAR_DUPLICATE, LEAD) * lineWidthPx);
  const kept = pieces.filter((path) => {
    const length = lengthPx(path);
    if (
      length < SHORTEST * lineWidthPx ||
      isMostlyCovered(path, length, ink, within(NEAR_DUPLICATE), spans, NEAR_DUPLICATE_SHARE)
    )
      return false;
    ink.addPath(path);
    return true;
  });
  const ledOn = (path: Path): Path => {
    const [before, after] = [0, path.points.length - 3].map((at) => pointAhead(path, at, ink, LEAD * lineWidthPx));
    return isClosed(path) ? path : pathWith(path, [...before, ...path.points, ...after]);
  };
  return paths.concat(kept.map(ledOn));
}

/** The nearest point of another line ahead of the end that starts at `at`, or none. */
function pointAhead(path: Path, at: number, ink: InkMap, searchPx: number): number[] {
  const { points } = path;
  const inner = at === 0 ? Math.min(6, points.length - 3) : Math.max(0, at - 6);
  const step = distancePx(points, inner, at);
  let nearestPx = Infinity;
  let nearest: number[] = [];
  ink.visitNear(points, at, searchPx, (other, place, gapPx) => {
    if (other === path || gapPx >= nearestPx) return;
    const start = Math.min(Math.floor(place), other.points.length / 3 - 2);
    const point: number[] = [];
    pushBetween(point, other.points, 3 * start, place - start);
    const ahead =
      (point[0] - points[at]) * (points[at] - points[inner]) +
      (point[1] - points[at + 1]) * (points[at + 1] - points[inner + 1]);
    if (ahead < AHEAD_COS * step * gapPx) return;
    nearestPx = gapPx;
    nearest = [point[0], point[1], points[at + 2]];
  });
  return nearest;
}
