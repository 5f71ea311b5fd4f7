import { DisjointSets } from '../../mesh/disjoint-sets.js';
import { grouped } from '../../mesh/grouped.js';
import { lengthPx, type Path } from '../chain/path.js';
import { Kind } from '../kinds.js';
import type { View } from '../view.js';
import { InkMap } from './ink-map.js';

// Lengths are in line widths. A loop's breadth is twice its area over its length: a slit's width, or a circle's radius.
const NARROWEST_GAP = 2;
const NARROWEST_ISLAND = 2.5;
/** A longer island, such as a wire or a sheet seen from its edge, keeps its weight. */
const LONGEST_ISLAND = 80;

/** Turns to thin lines the outline loops that a heavy line would fill: pinholes, slits and the smallest parts. */
export function lightenSlivers(paths: Path[], view: View, samePx: number, lineWidthPx: number): void {
  const outlines = paths.filter(({ kind }) => kind === Kind.outline);
  const ink = InkMap.of(outlines, view, 2 * samePx);
  const numbers = new Map(outlines.map((path, number) => [path, number]));
  const loops = new DisjointSets(outlines.length);
  for (const [number, { points }] of outlines.entries()) {
    for (const at of [0, points.length - 3]) {
      ink.visitNear(points, at, 2 * samePx, (other) => loops.join(number, numbers.get(other) ?? number));
    }
  }
  for (const loop of grouped(outlines, (path) => loops.leaderOf(numbers.get(path) ?? 0)).values()) {
    if (isSliver(loop, lineWidthPx)) for (const path of loop) path.kind = Kind.silhouette;
  }
}

/** Outlines run with the background on their left, so a gap has a positive area. */
function isSliver(loop: Path[], lineWidthPx: number): boolean {
  const [x, y] = loop[0].points;
  let length = 0;
  let doubleArea = 0;
  let openX = 0;
  let openY = 0;
  for (const path of loop) {
    const { points } = path;
    length += lengthPx(path);
    openX += points[points.length - 3] - points[0];
    openY += points[points.length - 2] - points[1];
    for (let at = 0; at < points.length - 3; at += 3) {
      doubleArea += (points[at] - x) * (points[at + 4] - y) - (points[at + 1] - y) * (points[at + 3] - x);
    }
  }
  const isShort = length < LONGEST_ISLAND * lineWidthPx;
  if (!isShort && Math.hypot(openX, openY) > length / 4) return false;
  const breadth = doubleArea / length / lineWidthPx;
  return breadth > 0 ? breadth < NARROWEST_GAP : isShort && -breadth < NARROWEST_ISLAND;
}
