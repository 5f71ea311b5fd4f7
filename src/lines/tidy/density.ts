import { alongside } from '../chain/ink-map.js';
import { distancePx, lengthPx, type Path } from '../chain/path.js';
import { Grid } from '../grid.js';
import { isGuide, Kind } from '../kinds.js';
import type { View } from '../view.js';
import { isOutline, type Tidying } from './contours.js';
import { withoutNearDuplicates } from './near-duplicates.js';
import { THRESHOLDS } from './thresholds.js';

const LIMITS = THRESHOLDS.density;

/** Where lines would clot into a blot, as on a thread or a small screw, keeps only those with paper between them. */
export function limitDensity(paths: Path[], tidying: Tidying): Path[] {
  const { view, lineWidthPx } = tidying;
  const isDense = densityTest(paths, view, lineWidthPx);
  const suspects = new Set(paths.filter((path) => !isOutline(path) && !isGuide(path.kind) && isDense(path)));
  const closeness = alongside(LIMITS.leastSpacing * lineWidthPx, LIMITS.leastSpacingFromOutline * lineWidthPx);
  return withoutNearDuplicates(paths, suspects, closeness, LIMITS.tooNearShare, tidying);
}

/** Tells whether most of a path runs through dense places. Hidden lines never displace visible ones. */
function densityTest(paths: Path[], { width, height }: View, lineWidthPx: number): (path: Path) => boolean {
  const cellPx = Math.max(LIMITS.cell * lineWidthPx, Math.max(width, height) / 1000);
  const grid = Grid.over({ width, height }, cellPx, 2);
  const visibleInk = new Density(grid);
  const allInk = paths.some(({ hidden }) => hidden) ? new Density(grid) : undefined;
  for (const path of paths) {
    if (path.isMerged) continue;
    const widthPx = (path.kind === Kind.outline ? 2 : path.kind >= Kind.tangent ? 0.6 : 1) * lineWidthPx;
    allInk?.add(path, widthPx);
    if (!path.hidden) visibleInk.add(path, widthPx);
  }
  return (path) => ((path.hidden && allInk) || visibleInk).densePx(path) > lengthPx(path) / 2;
}

/** How much ink there is about each place, and how much of it runs one way. */
class Density {
  /** For each cell: its share of ink, and that times the cosine and the sine of twice the ink's angle. */
  private readonly sums: Float32Array;

  constructor(private readonly grid: Grid) {
    this.sums = new Float32Array(3 * grid.size);
  }

  add({ points }: Path, widthPx: number): void {
    const { grid, sums } = this;
    for (let at = 0; at < points.length - 3; at += 3) {
      const dx = points[at + 3] - points[at];
      const dy = points[at + 4] - points[at + 1];
      const length = distancePx(points, at, at + 3);
      const steps = Math.ceil((2 * length) / grid.cellPx);
      const share = (widthPx * length) / steps / (3 * grid.cellPx) ** 2;
      for (let step = 0.5; step < steps; step++) {
        const cell = 3 * grid.cellAt(points[at] + (dx * step) / steps, points[at + 1] + (dy * step) / steps);
        sums[cell] += share;
        sums[cell + 1] += (share * (dx * dx - dy * dy)) / (length * length);
        sums[cell + 2] += (share * 2 * dx * dy) / (length * length);
      }
    }
  }

  densePx({ points }: Path): number {
    const { grid, sums } = this;
    let dense = 0;
    for (let at = 0; at < points.length - 3; at += 3) {
      const length = distancePx(points, at, at + 3);
      const steps = Math.ceil(length / (2 * grid.cellPx));
      for (let step = 0.5; step < steps; step++) {
        const x = points[at] + ((points[at + 3] - points[at]) * step) / steps;
        const y = points[at + 1] + ((points[at + 4] - points[at + 1]) * step) / steps;
        const corner = grid.cellAt(x, y) - grid.columns - 1;
        let ink = 0;
        let cosines = 0;
        let sines = 0;
        for (let k = 0; k < 9; k++) {
          const cell = 3 * (corner + (k % 3) + grid.columns * ((k / 3) | 0));
          ink += sums[cell];
          cosines += sums[cell + 1];
          sines += sums[cell + 2];
        }
        const parallel = Math.sqrt(cosines * cosines + sines * sines);
        if (parallel / LIMITS.parallelInkShare + (ink - parallel) / LIMITS.inkShare > 1) dense += length / steps;
      }
    }
    return dense;
  }
}
