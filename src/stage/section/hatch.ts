import { type Camera, MathUtils, type Matrix4, Vector3 } from 'three';
import { type Span, spansOver, spanWithout } from '../../mesh/cut/spans.js';
import type { StageCamera } from '../types.js';
import { type Capped, capArea, capsFrom } from './caps.js';

/** Each differs by 30 degrees or more from all the others. */
const ANGLES_DEG = [45, 135, 105, 15, 75, 165];
/** From line to line, as a share of the picture's shorter side. */
const PITCH = 0.0095;
/** A small cap is hatched more finely, down to this share of the pitch, so that it has this many lines across it. */
const FINEST = 0.5;
const LINES_ACROSS = 5;
/** Bounds the work when the camera is very close. */
const MOST_LINES_ACROSS = 1500;
/** On a cap seen more steeply than this, the lines crowd together instead of thinning out. */
const LEAST_FORESHORTENING = 0.4;

/** An odd share of the spacing, so that no line runs through the corners of a regular shape. */
const PHASE = 0.382;

/** How the caps are seen, in their own space. */
export interface HatchView {
  right: Vector3;
  up: Vector3;
  back: Vector3;
  /** The length of the picture's shorter side at a point. */
  shorterSideAt(point: Vector3): number;
}

/** All of a stage's caps are hatched as if they lay at the point that its camera looks at. */
export function stageHatchView(camera: StageCamera): HatchView {
  const view = hatchViewOf(camera);
  const shorterSide = view.shorterSideAt(new Vector3(...camera.userData.target));
  return { ...view, shorterSideAt: () => shorterSide };
}

export function hatchViewOf(
  { matrixWorld, projectionMatrix: { elements } }: Camera,
  frameFromWorld?: Matrix4,
): HatchView {
  const frameFromCamera = frameFromWorld?.clone().multiply(matrixWorld) ?? matrixWorld;
  const [right, up, back, eye] = [0, 1, 2, 3].map((column) =>
    new Vector3().setFromMatrixColumn(frameFromCamera, column),
  );
  for (const axis of [right, up, back]) axis.normalize();
  const shorterSideAt = (point: Vector3): number =>
    (2 * (elements[15] - elements[11] * eye.distanceTo(point))) / Math.max(elements[0], elements[5]);
  return { right, up, back, shorterSideAt };
}

/** The ends of the lines in a region's caps, spaced evenly as they are seen. */
export function hatchingOf(region: readonly Capped[], { right, up, back, shorterSideAt }: HatchView): Vector3[] {
  const {
    origin,
    offset,
    planes,
    pattern = 0,
    coveredBy,
  } = region.find(({ caps }) => caps.some(({ length }) => length)) ?? region[0];
  const covers = [...coveredBy].filter((other) => other.offset.equals(offset));
  const placed = origin.clone().add(offset);
  return planes.flatMap(({ axis, at }, index) => {
    const caps = capsFrom(origin, region, index);
    if (caps.length === 0) return [];
    const [normal, first, second] = [0, 1, 2].map((k) => new Vector3().setComponent((axis + k) % 3, 1));
    const along = directionOf(first, second, right, up, ANGLES_DEG[pattern % ANGLES_DEG.length]);
    const across = normal.clone().cross(along);
    const foreshortening = Math.abs(normal.dot(back)) / Math.hypot(along.dot(right), along.dot(up)) || 1;
    const pitch = (PITCH * shorterSideAt(placed)) / Math.max(foreshortening, LEAST_FORESHORTENING);
    const width = Math.sqrt(capArea(caps));
    const spacing = Math.max(MathUtils.clamp(width / LINES_ACROSS, FINEST * pitch, pitch), width / MOST_LINES_ACROSS);
    if (!(spacing > 0)) return [];
    const spansOf = (triangles: number[]): Map<number, Span[]> =>
      spansOver(triangles, Math.atan2(along.dot(second), along.dot(first)), spacing, PHASE);
    const covered = spansOf(capsFrom(origin, covers, index));
    return [...spansOf(caps)].flatMap(([row, whole]) => {
      const spans = whole.flatMap((span) => spanWithout(span, covered.get(row) ?? []));
      const start = placed
        .clone()
        .addScaledVector(normal, at)
        .addScaledVector(across, (row + PHASE) * spacing);
      return spans.flat().map((distance) => start.clone().addScaledVector(along, distance));
    });
  });
}

/**
 * The angle runs from the plane's more level axis to its more upright one, each taken the way that rises in the picture.
 * Then 45 degrees leans right in a flat view, and the two faces of a quarter cut mirror each other.
 */
function directionOf(first: Vector3, second: Vector3, right: Vector3, up: Vector3, angleDeg: number): Vector3 {
  const rising = up.clone().addScaledVector(right, 1e-3);
  const [level, upright] = [first, second]
    .map((axis) => axis.clone().multiplyScalar(axis.dot(rising) < 0 ? -1 : 1))
    .sort((a, b) => a.dot(rising) - b.dot(rising));
  const angle = MathUtils.degToRad(angleDeg);
  return level.multiplyScalar(Math.cos(angle)).addScaledVector(upright, Math.sin(angle));
}
