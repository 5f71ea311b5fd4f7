import { MathUtils } from 'three';
import {
  CONTOUR_EDGE,
  distancePx,
  FACET_EDGE,
  isClosed,
  lengthPx,
  type Path,
  pathWith,
  type ViewEdge,
} from '../chain/path.js';
import { farthestBetween } from '../chain/simplify.js';

const LEAST_STEPS = 16;
/** Taubin's two steps: the second undoes the shrinking of the first. */
const STEPS = [0.5, -0.52];
/** A rounded vertex is drawn in steps of this many radians. */
const ARC_STEP_RAD = 0.1;

/** How freely a line is redrawn. Lengths are in line widths. */
export interface Fairing {
  /** Points nearer than a step are one. It is the longer of the two if the path has `LEAST_STEPS` of those. */
  step: readonly [number, number];
  passes: number;
  mostMove: number;
  /** A line that turns by more than this in one step has a corner. Unset, every corner is noise. */
  cornerDeg?: number;
}

export const isOfSmoothShape = ({ edges }: Path): boolean => edges.includes(CONTOUR_EDGE) || edges.includes(FACET_EDGE);

/** Irons out the facets and the noise of a line. Its ends and its corners stay. */
export function fair(path: Path, { step, passes, mostMove, cornerDeg }: Fairing, lineWidthPx: number): Path {
  const cornerCos = cornerDeg ? Math.cos(MathUtils.degToRad(cornerDeg)) : -1;
  const stepPx = MathUtils.clamp(lengthPx(path) / LEAST_STEPS, step[0] * lineWidthPx, step[1] * lineWidthPx);
  const thinned = thin(path, stepPx, cornerDeg ? mostMove * lineWidthPx : Infinity);
  const { points, edges } = thinned;
  const count = edges.length;
  const wraps = isClosed(thinned);
  if (count < 2 || wraps !== isClosed(path)) return path;
  const isFree = edges.map((after, k) => {
    const before = (k + count - 1) % count;
    if ((k === 0 && !wraps) || !isLoose(after) || !isLoose(edges[before])) return false;
    return turnCosine(points, before, k, k + 1) > cornerCos;
  });
  const relaxed = relax(points, isFree, passes, mostMove * lineWidthPx);
  return roundOff(pathWith(path, relaxed, edges), isFree, mostMove * lineWidthPx);
}

/** What has a true curve or a CAD face stays where it is. */
const isLoose = ({ curve, faces }: ViewEdge): boolean => !curve && faces[0] < 0;

/** Keeps points a step apart, and those between that stray from their chord by more than `strayPx`: the tips of corners. */
function thin(path: Path, stepPx: number, strayPx: number): Path {
  const { points, edges } = path;
  const thinned = pathWith(path, points.slice(0, 3), []);
  for (let last = 0, k = 1; k <= edges.length; k++) {
    const isFixed = k === edges.length || !isLoose(edges[k]) || !isLoose(edges[k - 1]);
    // The last side is not left a stub, which would hook.
    const isClear =
      distancePx(points, 3 * last, 3 * k) >= stepPx && distancePx(points, 3 * k, points.length - 3) >= stepPx / 2;
    const tip = isFixed || isClear ? farthestBetween(points, 3 * last, 3 * k, strayPx) : -1;
    if (tip >= 0) k = tip / 3;
    if (!isFixed && !isClear) continue;
    thinned.points.push(points[3 * k], points[3 * k + 1], points[3 * k + 2]);
    thinned.edges.push(edges[k - 1]);
    last = k;
  }
  return thinned;
}

/** Each point moves toward the chord of its neighbours, the less the longer its sides are. */
function relax(start: number[], isFree: boolean[], passes: number, mostMovePx: number): number[] {
  const count = isFree.length;
  let points = start.slice();
  let next = start.slice();
  for (let pass = 0; pass < 2 * passes; pass++) {
    for (let k = 0; k < count; k++) {
      if (!isFree[k]) continue;
      const at = 3 * k;
      const before = 3 * ((k + count - 1) % count);
      const lengthBefore = distancePx(start, before, at);
      const share = lengthBefore / (lengthBefore + distancePx(start, at, at + 3)) || 0;
      const step = STEPS[pass % 2];
      const dx = points[at] + step * ((1 - share) * points[before] + share * points[at + 3] - points[at]) - start[at];
      const dy =
        points[at + 1] +
        step * ((1 - share) * points[before + 1] + share * points[at + 4] - points[at + 1]) -
        start[at + 1];
      const scale = pass % 2 ? Math.min(1, mostMovePx / Math.sqrt(dx * dx + dy * dy)) : 1;
      next[at] = start[at] + scale * dx;
      next[at + 1] = start[at + 1] + scale * dy;
    }
    if (isFree[0]) next.copyWithin(3 * count, 0, 3);
    [points, next] = [next, points];
  }
  return points;
}

/** Puts a parabola in place of each free point, from up to half way along one side to the same on the other. */
function roundOff(path: Path, isFree: boolean[], mostMovePx: number): Path {
  const { points, edges } = path;
  const count = edges.length;
  const rounded = pathWith(path, [], []);
  for (let k = 0; k < count; k++) {
    const before = (k + count - 1) % count;
    const turnRad = isFree[k] ? Math.acos(Math.min(1, turnCosine(points, before, k, k + 1))) : 0;
    const steps = Math.floor(turnRad / ARC_STEP_RAD + 0.75) || 0;
    // The parabola passes at half a leg times the sine of half the turn from the point.
    const legPx = steps && (2 * mostMovePx) / Math.sin(turnRad / 2);
    const back = Math.min(0.5, legPx / distancePx(points, 3 * before, 3 * k)) || 0;
    const forth = Math.min(0.5, legPx / distancePx(points, 3 * k + 3, 3 * k)) || 0;
    for (let step = 0; step <= steps; step++) {
      const t = (step + 0.5) / (steps + 1);
      for (let axis = 0; axis < 3; axis++) {
        const own = points[3 * k + axis];
        const pull =
          (1 - t) ** 2 * back * (points[3 * before + axis] - own) + t * t * forth * (points[3 * k + 3 + axis] - own);
        rounded.points.push(own + pull);
      }
      rounded.edges.push(edges[k]);
    }
  }
  rounded.points.push(...(isFree[0] ? rounded.points.slice(0, 3) : points.slice(-3)));
  return rounded;
}

/** At point `b`, by their numbers. */
function turnCosine(points: number[], a: number, b: number, c: number): number {
  const dot =
    (points[3 * b] - points[3 * a]) * (points[3 * c] - points[3 * b]) +
    (points[3 * b + 1] - points[3 * a + 1]) * (points[3 * c + 1] - points[3 * b + 1]);
  return dot / (distancePx(points, 3 * a, 3 * b) * distancePx(points, 3 * b, 3 * c));
}
