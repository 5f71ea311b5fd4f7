import { layDown } from '../chain/coincident.js';
import { type Closeness, InkMap, isMostlyCovered } from '../chain/ink-map.js';
import { isClosed, lengthPx, type Path } from '../chain/path.js';
import { isGuide, Kind } from '../kinds.js';
import { Spans } from '../spans.js';
import { isOutline, isRinged, mayBeHole, type Tidying } from './contours.js';
import { THRESHOLDS } from './thresholds.js';

/**
 * Lays the paths down in order of precedence. One that would only thicken earlier lines all along is left out whole, and
 * of an open hidden one, what runs close beside them is cut out.
 */
export function dropNearDuplicates(paths: Path[], tidying: Tidying): Path[] {
  const { view, lineWidthPx, samePx } = tidying;
  const limits = THRESHOLDS.nearDuplicates;
  const closeness = (widths: number, outlineWidths: number, mostSin: number, throughout: boolean): Closeness => ({
    distancePx: widths * lineWidthPx,
    outlineDistancePx: outlineWidths * lineWidthPx,
    mostSin,
    throughout,
  });
  const sameHidden = closeness(limits.sameHidden, limits.sameHidden, 0.2, true);
  const merged = closeness(limits.merged, limits.mergedWithOutline, 0.6, false);
  const mergedCadEdge = { ...merged, distancePx: limits.mergedCadEdge * lineWidthPx };
  const ink = new InkMap(view, merged.outlineDistancePx, paths.length);
  const spans = new Spans();
  const kept: Path[] = [];
  for (const { path, length } of byPrecedence(paths, limits.short * lineWidthPx)) {
    const mayGo = !isOutline(path) && !isGuide(path.kind);
    const isNear = (near: Closeness): boolean => givesWay(path, length, ink, near, spans, limits.mergedShare, tidying);
    if (mayGo && isNear(merged)) {
      if (path.edges[0].edge >= 0 && !path.hidden && !isNear(mergedCadEdge)) kept.push({ ...path, isMerged: true });
      continue;
    }
    if (isClosed(path) || !path.hidden) {
      ink.addPath(path);
      kept.push(path);
    } else layDown(path, ink, sameHidden, spans, samePx / 2, kept);
  }
  return kept;
}

/** Leaves out those of the suspects that lie close to other lines for this share of their way. */
export function withoutNearDuplicates(
  paths: Path[],
  suspects: Set<Path>,
  closeness: Closeness,
  share: number,
  tidying: Tidying,
): Path[] {
  if (suspects.size === 0) return paths;
  const ink = new InkMap(tidying.view, closeness.outlineDistancePx, paths.length);
  ink.addPaths(paths.filter((path) => !suspects.has(path) && !path.hidden && !isGuide(path.kind)));
  const spans = new Spans();
  const dropped = new Set<Path>();
  for (const { path, length } of byPrecedence([...suspects], 0)) {
    if (givesWay(path, length, ink, closeness, spans, share, tidying)) dropped.add(path);
    else ink.addPath(path);
  }
  return paths.filter((path) => !dropped.has(path));
}

function givesWay(
  path: Path,
  length: number,
  ink: InkMap,
  closeness: Closeness,
  spans: Spans,
  share: number,
  tidying: Tidying,
): boolean {
  if (!isMostlyCovered(path, length, ink, closeness, spans, share)) return false;
  return !mayBeHole(path, tidying) || isRinged(path, ink, closeness.outlineDistancePx);
}

export function byPrecedence(paths: Path[], shortPx: number): { path: Path; length: number }[] {
  return paths
    .map((path) => {
      const length = lengthPx(path);
      const isMinor = length < shortPx && !isOutline(path) && path.kind < Kind.tangent;
      const rank = path.hidden ? 32 : isMinor ? Kind.tangent - 1 + (1 + path.kind) / 16 : path.kind;
      return { path, length, rank };
    })
    .sort((a, b) => a.rank - b.rank || b.length - a.length);
}
