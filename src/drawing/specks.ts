import { InkMap } from './ink-map.js';
import { isGuide, Kind } from './kinds.js';
import { isClosed, lengthPx, type Path } from './path.js';
import type { View } from './view.js';

// Lengths are in line widths.
const TOUCHING = 0.75;
/** The shortest path that is kept, by how many of its ends touch another line. */
const SHORTEST = [8, 4, 0.5];
const SHORTEST_LOOP = 4;

/** Drops the short paths that lead nowhere. */
export function dropSpecks(paths: Path[], view: View, lineWidthPx: number): Path[] {
  const touchingPx = TOUCHING * lineWidthPx;
  const ink = InkMap.of(paths, view, touchingPx);
  const dropped = new Set<Path>();
  const suspects = paths
    .map((path) => ({ path, widths: lengthPx(path) / lineWidthPx }))
    .filter(({ path, widths }) => widths < SHORTEST[0] && path.kind !== Kind.outline && !isGuide(path.kind))
    .sort((a, b) => a.widths - b.widths);
  for (const { path, widths } of suspects) {
    const counts = (other: Path): boolean => other !== path && !dropped.has(other) && (path.hidden || !other.hidden);
    const touches = (at: number): number => {
      let found = 0;
      ink.visitNear(path.points, at, touchingPx, (other) => {
        if (counts(other)) found = 1;
      });
      return found;
    };
    const shortest = isClosed(path) ? SHORTEST_LOOP : SHORTEST[touches(0) + touches(path.points.length - 3)];
    if (widths < shortest) dropped.add(path);
  }
  return paths.filter((path) => !dropped.has(path));
}
