import { joinPaths } from '../chain/join.js';
import { distancePx, type Path, pathWith } from '../chain/path.js';
import { Kind } from '../kinds.js';
import { type DepthNormalBuffer, Link } from './depth-normal-buffer.js';
import { smooth } from './smooth.js';

// Curvatures are in radians for each cell, at a crease angle of one radian.
/** A crest runs on while the surface curves by this much, */
const FAINT = 0.13;
/** and gains strength where it curves by more than this. */
const CLEAR = 0.19;
/** The strength, summed over its length in cells, that makes it a line. */
const LEAST_STRENGTH = 2;
const LEAST_CELLS = 14;
/** A crest curves this many times as much as the surface a little way to either side, which a thin rod does not. */
const PROMINENCE = 1.25;
const FLANK_CELLS = 3;

/**
 * A scan has no sharp edges: each is a narrow band of small triangles, none of which bends much. The eye sees a line
 * there all the same. This traces the crests of the curvature, as Canny's method traces those of contrast.
 */
export function traceCrests(buffer: DepthNormalBuffer, creaseRad: number): Path[] {
  const { cellPx } = buffer.grid;
  const { curvatures, directions } = measureCurvature(buffer, FAINT * creaseRad);
  const dashes = findPeaks(buffer, curvatures, directions, FAINT * creaseRad);
  const runs = joinPaths(dashes, { gapPx: 1.8 * cellPx, leastCos: 0.6, samePx: 0, lookBackPx: 0 })
    .filter(({ points }) => points.length > 12)
    .map((path) => smooth(path, cellPx));
  return joinPaths(runs, { gapPx: 5 * cellPx, leastCos: 0.8, samePx: 0, lookBackPx: 2 * cellPx })
    .filter((path) => isStrong(path, buffer, curvatures, creaseRad))
    .map((path) => smooth(path, cellPx));
}

/** At each cell, how fast the normal turns along the surface where it does so fastest, and which way that is on screen. */
function measureCurvature(
  buffer: DepthNormalBuffer,
  least: number,
): { curvatures: Float32Array; directions: Float32Array } {
  const { grid, links, heights, normals } = buffer;
  const curvatures = new Float32Array(grid.size);
  const directions = new Float32Array(2 * grid.size);
  for (let cell = 0; cell < grid.size; cell++) {
    if (links[cell] !== Link.all) continue;
    const left = cell - 1;
    const right = cell + 1;
    const up = cell - grid.columns;
    const down = cell + grid.columns;
    let xx = 0;
    let xy = 0;
    let yy = 0;
    for (let axis = 0; axis < 3; axis++) {
      const alongX = (normals[3 * right + axis] - normals[3 * left + axis]) / 2;
      const alongY = (normals[3 * down + axis] - normals[3 * up + axis]) / 2;
      xx += alongX * alongX;
      xy += alongX * alongY;
      yy += alongY * alongY;
    }
    if (xx + yy < (least * least) / 4) continue;
    const greatest = (xx + yy) / 2 + Math.sqrt(((xx - yy) * (xx - yy)) / 4 + xy * xy);
    const x = xx > yy ? greatest - yy : xy;
    const y = xx > yy ? xy : greatest - xx;
    const length = Math.sqrt(x * x + y * y) || 1;
    // A step on screen is longer on a surface that slopes away; without this, every contour would have a twin.
    const slope = (x * (heights[right] - heights[left]) + y * (heights[down] - heights[up])) / (2 * length);
    curvatures[cell] = Math.sqrt(greatest / (1 + slope * slope));
    directions[2 * cell] = x / length;
    directions[2 * cell + 1] = y / length;
  }
  return { curvatures, directions };
}

/** A short dash along the crest for each cell that one runs through, placed between cells by a parabola. */
function findPeaks(
  { grid, parts, z }: DepthNormalBuffer,
  curvatures: Float32Array,
  directions: Float32Array,
  least: number,
): Path[] {
  const { columns, cellPx, bounds } = grid;
  const dashes: Path[] = [];
  for (let cell = 0; cell < grid.size; cell++) {
    const curvature = curvatures[cell];
    if (curvature < least) continue;
    const dx = directions[2 * cell];
    const dy = directions[2 * cell + 1];
    const isAcrossX = Math.abs(dx) > Math.abs(dy);
    const before = curvatures[cell - (isAcrossX ? 1 : columns)];
    const after = curvatures[cell + (isAcrossX ? 1 : columns)];
    if (before >= curvature || after > curvature || before === 0 || after === 0) continue;
    const flank = Math.round(FLANK_CELLS * dx) + Math.round(FLANK_CELLS * dy) * columns;
    if (PROMINENCE * ((curvatures[cell - flank] ?? 0) + (curvatures[cell + flank] ?? 0)) > 2 * curvature) continue;
    const shift = (before - after) / (2 * (before - 2 * curvature + after));
    const x = bounds.left + ((cell % columns) + 0.5 + (isAcrossX ? shift : 0)) * cellPx;
    const y = bounds.top + (Math.floor(cell / columns) + 0.5 + (isAcrossX ? 0 : shift)) * cellPx;
    const half = cellPx / 20;
    const points = [x + half * dy, y - half * dx, z[cell], x - half * dy, y + half * dx, z[cell]];
    dashes.push(pathWith({ kind: Kind.crease, hidden: false, part: parts[cell] }, points));
  }
  return dashes;
}

function isStrong({ points }: Path, { grid }: DepthNormalBuffer, curvatures: Float32Array, creaseRad: number): boolean {
  let cells = 0;
  let run = 0;
  let strength = 0;
  for (let at = 3; at < points.length; at += 3) {
    const step = distancePx(points, at - 3, at) / grid.cellPx;
    cells += step;
    run = Math.max(0, run + step * (curvatures[grid.cellAt(points[at], points[at + 1])] / creaseRad - CLEAR));
    strength = Math.max(strength, run);
  }
  return cells >= LEAST_CELLS && strength >= LEAST_STRENGTH;
}
