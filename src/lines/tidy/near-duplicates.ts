import { distancePx, lengthPx, type Path, pathWith, pushBetween } from '../chain/path.js';
import { isGuide, Kind } from '../kinds.js';
import type { Steps } from '../steps.js';
import type { View } from '../view.js';
import { Spans } from '../visibility/spans.js';
import { CRUMB } from '../visibility/visibility.js';
import { type Closeness, InkMap } from './ink-map.js';

// Distances are in line widths.
const SAME_LINE = 0.12;
const SAME_HIDDEN_LINE = 0.7;
const MERGED = 0.9;
const MERGED_WITH_OUTLINE = 1.3;
/** A path shorter than this gives way to longer ones of any kind, lest it cut them up. */
const SHORT = 5;
/** A path goes whole when this share of it merges with others. */
const MERGED_SHARE = 0.9;
const PATHS_PER_STEP = 2048;

/**
 * Lays the paths down in order of precedence. Of each, what coincides with earlier ink is cut out; and one that
 * would only thicken earlier lines all along is left out whole.
 */
export function* thinOut(paths: Path[], view: View, lineWidthPx: number): Steps<Path[]> {
  const closeness = (widths: number, outlineWidths: number, mostSin: number, throughout: boolean): Closeness => ({
    distancePx: Math.max(widths * lineWidthPx, 4 * view.tolerancePx),
    outlineDistancePx: Math.max(outlineWidths * lineWidthPx, 4 * view.tolerancePx),
    mostSin,
    throughout,
  });
  const same = closeness(SAME_LINE, SAME_LINE, 0.2, true);
  const sameHidden = closeness(SAME_HIDDEN_LINE, SAME_HIDDEN_LINE, 0.2, true);
  const merged = closeness(MERGED, MERGED_WITH_OUTLINE, 0.6, false);
  const ink = new InkMap(view, merged.outlineDistancePx, paths.length);
  const spans = new Spans();
  const kept: Path[] = [];
  for (const [done, { path, length }] of byPrecedence(paths, SHORT * lineWidthPx).entries()) {
    if (done % PATHS_PER_STEP === 0) yield done / paths.length;
    const mayGo = path.kind !== Kind.outline && !isGuide(path.kind);
    if (mayGo && isMostlyCovered(path, length, ink, merged, spans, MERGED_SHARE)) continue;
    layDown(path, ink, path.hidden ? sameHidden : same, spans, CRUMB * view.tolerancePx, kept);
  }
  return kept;
}

/** Leaves out those of the suspects that lie close to other lines for this share of their way. */
export function withoutNearDuplicates(
  paths: Path[],
  suspects: Set<Path>,
  view: View,
  closeness: Closeness,
  share: number,
): Path[] {
  if (suspects.size === 0) return paths;
  const ink = new InkMap(view, closeness.outlineDistancePx, paths.length);
  for (const path of paths) if (!suspects.has(path) && !path.hidden && !isGuide(path.kind)) ink.addPath(path);
  const spans = new Spans();
  const dropped = new Set<Path>();
  for (const { path, length } of byPrecedence([...suspects], 0)) {
    if (isMostlyCovered(path, length, ink, closeness, spans, share)) dropped.add(path);
    else ink.addPath(path);
  }
  return paths.filter((path) => !dropped.has(path));
}

export function byPrecedence(paths: Path[], shortPx: number): { path: Path; length: number }[] {
  return paths
    .map((path) => {
      const length = lengthPx(path);
      const givesWay = length < shortPx && path.kind !== Kind.outline && path.kind < Kind.tangent;
      const rank = path.hidden ? 32 : givesWay ? Kind.tangent - 1 + (1 + path.kind) / 16 : path.kind;
      return { path, length, rank };
    })
    .sort((a, b) => a.rank - b.rank || b.length - a.length);
}

export function isMostlyCovered(
  { points }: Path,
  length: number,
  ink: InkMap,
  closeness: Closeness,
  spans: Spans,
  share: number,
): boolean {
  let sparePx = (1 - share) * length;
  for (let at = 0; at < points.length - 3 && sparePx >= 0; at += 3) {
    spans.reset(0);
    ink.cover(points, at, closeness, spans);
    sparePx -= (1 - spans.total()) * distancePx(points, at, at + 3);
  }
  return sparePx >= 0;
}

/** Goes segment by segment, so that a path that doubles back is cut by its own ink too. */
export function layDown(
  path: Path,
  ink: InkMap,
  closeness: Closeness,
  spans: Spans,
  crumbPx: number,
  kept: Path[],
): void {
  const { points } = path;
  let open: Path | undefined;
  for (let at = 0; at < points.length - 3; at += 3) {
    const crumb = Math.min(0.5, crumbPx / distancePx(points, at, at + 3));
    spans.reset(crumb);
    ink.cover(points, at, closeness, spans);
    spans.tidy(crumb);
    for (let run = 0; run <= 2 * spans.count; run++) {
      if (spans.cut(run + 1) <= spans.cut(run)) continue;
      if (run % 2 === 1) {
        open = undefined;
        continue;
      }
      if (!open) {
        open = pathWith(path, []);
        kept.push(open);
        pushBetween(open.points, points, at, spans.cut(run));
      }
      pushBetween(open.points, points, at, spans.cut(run + 1));
      ink.add(open, open.points.length - 6);
    }
  }
}
