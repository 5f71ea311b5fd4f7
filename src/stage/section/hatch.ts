import { type LineSegments, MathUtils, Vector3 } from 'three';
import { type Span, spansOver, spanWithout } from '../../mesh/cut/spans.js';
import type { StageCamera } from '../types.js';
import { type CutPart, capArea, capsOf } from './caps.js';
import { hatchGuideOf } from './guide.js';

/** Each differs by 30 degrees or more from all the others. */
const ANGLES_DEG = [45, 135, 105, 15, 75, 165];
/** From line to line, as a share of the picture's shorter side. */
const PITCH = 0.0095;
/** A small cap is hatched more finely, down to this share of the pitch, so that it has this many lines across it. */
const FINEST = 0.5;
const LINES_ACROSS = 5;
/** On a cap seen more steeply than this, the lines crowd together instead of thinning out. */
const LEAST_FORESHORTENING = 0.4;

/** An odd share of the spacing, so that no line runs through the corners of a regular shape. */
const PHASE = 0.382;

/** Lines in a region's caps, spaced evenly as this camera sees them. */
export function hatchingOf(region: readonly CutPart[], camera: StageCamera): LineSegments[] {
  const { part, origin, planes, pattern = 0, coveredBy } = region.find(({ mesh }) => mesh.visible) ?? region[0];
  const caps = capsOf(region);
  const covers = [...coveredBy].filter((other) => other.part.offset.equals(part.offset));
  const placed = origin.clone().add(part.offset);
  const [right, up, back] = [0, 1, 2].map((column) => new Vector3().setFromMatrixColumn(camera.matrixWorld, column));
  const ends = planes.flatMap(({ axis, at }, index) => {
    if (caps[index].length === 0) return [];
    const [normal, first, second] = [0, 1, 2].map((k) => new Vector3().setComponent((axis + k) % 3, 1));
    const along = directionOf(first, second, right, up, ANGLES_DEG[pattern % ANGLES_DEG.length]);
    const across = normal.clone().cross(along);
    const foreshortening = Math.abs(normal.dot(back)) / Math.hypot(along.dot(right), along.dot(up)) || 1;
    const pitch = (PITCH * shorterSideOf(camera)) / Math.max(foreshortening, LEAST_FORESHORTENING);
    const spacing = MathUtils.clamp(Math.sqrt(capArea(caps[index])) / LINES_ACROSS, FINEST * pitch, pitch);
    const spansOf = (triangles: number[]): Map<number, Span[]> =>
      spansOver(triangles, Math.atan2(along.dot(second), along.dot(first)), spacing, PHASE);
    const covered = spansOf(
      covers.flatMap((other) => {
        const shifts = [first, second].map((side) => other.origin.dot(side) - origin.dot(side));
        return other.caps[index].map((value, k) => value + shifts[k % 2]);
      }),
    );
    return [...spansOf(caps[index])].flatMap(([row, whole]) => {
      const spans = whole.flatMap((span) => spanWithout(span, covered.get(row) ?? []));
      const start = placed
        .clone()
        .addScaledVector(normal, at)
        .addScaledVector(across, (row + PHASE) * spacing);
      return spans.flat().map((distance) => start.clone().addScaledVector(along, distance));
    });
  });
  return ends.length > 0 ? [hatchGuideOf(part, ends)] : [];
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

/** In the world, at the point that the camera looks at. */
function shorterSideOf({ projectionMatrix: { elements }, position, userData }: StageCamera): number {
  const depth = position.distanceTo(new Vector3(...userData.target));
  return (2 * (elements[15] - elements[11] * depth)) / Math.max(elements[0], elements[5]);
}
