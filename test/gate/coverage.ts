import RBush, { type BBox } from 'rbush';
import { MathUtils, Vector2 } from 'three';
import { type Polyline, subdivide } from './polyline.js';

const SAMPLE_STEP_PX = 0.5;
/** Long diagonals would have large boxes, which every search would meet. */
const INDEXED_STEP_PX = 16;
/** Lines this near each other are one line, flattened twice. */
export const COINCIDENT_PX = 0.1;

interface Segment extends BBox {
  start: Vector2;
  end: Vector2;
}

/** The stretches of `lines` that lie further than `tolerancePx` from all of `cover`. */
export function uncoveredRuns(lines: Polyline[], cover: Polyline[], tolerancePx: number): Polyline[] {
  const index = new RBush<Segment>().load(cover.flatMap(segmentsOf));
  return lines.flatMap((line) => runsClearOf(index, line, tolerancePx));
}

/** The lines, with what several of them share kept once. */
export function withoutDuplicates(lines: Polyline[]): Polyline[] {
  const index = new RBush<Segment>();
  return lines.flatMap((line) => {
    const runs = runsClearOf(index, line, COINCIDENT_PX);
    index.load(segmentsOf(line));
    return runs;
  });
}

function runsClearOf(index: RBush<Segment>, line: Polyline, tolerancePx: number): Polyline[] {
  const points = subdivide(line, SAMPLE_STEP_PX);
  const runs: Polyline[] = [];
  let run: Polyline | undefined;
  for (let i = 1; i < points.length; i++) {
    const middle = new Vector2().lerpVectors(points[i - 1], points[i], 0.5);
    const near = index.search(boxAround(middle, middle, tolerancePx));
    if (near.some((segment) => distanceTo(segment, middle) <= tolerancePx)) run = undefined;
    else if (run) run.push(points[i]);
    else {
      run = [points[i - 1], points[i]];
      runs.push(run);
    }
  }
  return runs;
}

function segmentsOf(line: Polyline): Segment[] {
  const points = subdivide(line, INDEXED_STEP_PX);
  return points.slice(1).map((end, i) => ({ start: points[i], end, ...boxAround(points[i], end, 0) }));
}

const boxAround = (a: Vector2, b: Vector2, margin: number): BBox => ({
  minX: Math.min(a.x, b.x) - margin,
  minY: Math.min(a.y, b.y) - margin,
  maxX: Math.max(a.x, b.x) + margin,
  maxY: Math.max(a.y, b.y) + margin,
});

function distanceTo({ start, end }: Segment, point: Vector2): number {
  const along = end.clone().sub(start);
  const offset = point.clone().sub(start);
  const t = MathUtils.clamp(offset.dot(along) / along.lengthSq(), 0, 1);
  return offset.addScaledVector(along, -t).length();
}
