import { Grid } from './grid.js';
import { type Closeness, InkMap } from './ink-map.js';
import { isGuide, Kind } from './kinds.js';
import { distancePx, lengthPx, type Path } from './path.js';
import { Spans } from './spans.js';
import { byPrecedence, isMostlyCovered } from './thin.js';
import type { View } from './view.js';

// Lengths are in line widths.
/** Ink is measured over three cells of this size each way. */
const CELL = 3;
/** A place is crowded when this share of it would be ink. */
const CROWDED = 0.5;
const LEAST_SPACING = 1.9;
const LEAST_SPACING_FROM_OUTLINE = 2.4;
/** A path goes when this share of it is too near to others. */
const TOO_NEAR_SHARE = 0.8;

/**
 * Where lines would clot into a blot, as on a thread or a small screw, keeps only those with paper between them.
 * Rough lines, those of a scan, need that room everywhere.
 */
export function easeCrowds(paths: Path[], isRough: (path: Path) => boolean, view: View, lineWidthPx: number): Path[] {
  const isCrowded = crowdTest(paths, view, lineWidthPx);
  const suspects = new Set(
    paths.filter((path) => path.kind !== Kind.outline && !isGuide(path.kind) && (isRough(path) || isCrowded(path))),
  );
  if (suspects.size === 0) return paths;
  const closeness: Closeness = {
    distancePx: LEAST_SPACING * lineWidthPx,
    outlineDistancePx: LEAST_SPACING_FROM_OUTLINE * lineWidthPx,
    mostSin: 0.6,
    throughout: false,
  };
  const safe = paths.filter((path) => !suspects.has(path) && !path.hidden && !isGuide(path.kind));
  const ink = InkMap.of(safe, view, closeness.outlineDistancePx);
  const spans = new Spans();
  const dropped = new Set<Path>();
  for (const { path, length } of byPrecedence([...suspects], 0)) {
    if (isMostlyCovered(path, length, ink, closeness, spans, TOO_NEAR_SHARE)) dropped.add(path);
    else ink.addPath(path);
  }
  return paths.filter((path) => !dropped.has(path));
}

/** Tells whether most of a path runs through crowded places. Hidden lines never crowd out visible ones. */
function crowdTest(paths: Path[], { width, height }: View, lineWidthPx: number): (path: Path) => boolean {
  const cellPx = Math.max(CELL * lineWidthPx, Math.max(width, height) / 1000);
  const grid = new Grid(
    { left: -2 * cellPx, top: -2 * cellPx, right: width + 2 * cellPx, bottom: height + 2 * cellPx },
    cellPx,
    0,
  );
  const visibleInk = new Float32Array(grid.size);
  const allInk = new Float32Array(grid.size);
  const walk = ({ points }: Path, visit: (cell: number, stepPx: number) => void): void => {
    for (let at = 0; at < points.length - 3; at += 3) {
      const length = distancePx(points, at, at + 3);
      const steps = Math.ceil((2 * length) / cellPx);
      for (let step = 0.5; step < steps; step++) {
        const x = points[at] + ((points[at + 3] - points[at]) * step) / steps;
        const y = points[at + 1] + ((points[at + 4] - points[at + 1]) * step) / steps;
        visit(grid.cellAt(x, y), length / steps);
      }
    }
  };
  for (const path of paths) {
    const share =
      ((path.kind === Kind.outline ? 2 : path.kind >= Kind.tangent ? 0.6 : 1) * lineWidthPx) / (9 * cellPx * cellPx);
    walk(path, (cell, stepPx) => {
      allInk[cell] += share * stepPx;
      if (!path.hidden) visibleInk[cell] += share * stepPx;
    });
  }
  return (path) => {
    const ink = path.hidden ? allInk : visibleInk;
    let crowdedPx = 0;
    walk(path, (cell, stepPx) => {
      let around = 0;
      for (let at = cell - grid.columns; at <= cell + grid.columns; at += grid.columns)
        around += ink[at - 1] + ink[at] + ink[at + 1];
      if (around > CROWDED) crowdedPx += stepPx;
    });
    return crowdedPx > lengthPx(path) / 2;
  };
}
