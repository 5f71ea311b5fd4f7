import { Box3, Vector3 } from 'three';
import { PARALLEL_RAD } from '../thresholds.js';
import type { Range } from '../types.js';
import type { Face } from './face.js';
import { type Line, pointAt, radiusOf, rangeOf, stationOf } from './lines.js';

/** Only the directions of so many of the largest faces draw others to them, which keeps a faceted part quick. */
const MOST_DIRECTIONS = 64;

/**
 * Makes axes that are parallel to within the tolerance exactly so, turning each about the middle of its face. A small
 * face's fitted axis is a little off, and would miss a face on the same axis at the part's other end.
 */
export function alignAxes(faces: Face[], tolerance: number): void {
  const directions = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
  const lean = new Vector3();
  for (const { shape, points } of faces.toSorted((a, b) => b.area - a.area)) {
    if (shape.type === 'freeform' || shape.type === 'sphere') continue;
    const box = new Box3().setFromPoints(points);
    const middle = box.getCenter(new Vector3());
    if (shape.type === 'plane') shape.origin = middle.addScaledVector(shape.axis, -stationOf(shape, middle));
    else if (shape.type !== 'torus') {
      shape.radius += stationOf(shape, middle) * Math.tan(shape.halfAngleRad);
      shape.origin = pointAt(shape, stationOf(shape, middle));
    }
    const slackRad = Math.min(PARALLEL_RAD, tolerance / box.min.distanceTo(box.max));
    const near = directions.find((own) => lean.crossVectors(own, shape.axis).length() < slackRad);
    if (near) shape.axis = near.clone().multiplyScalar(Math.sign(near.dot(shape.axis)));
    else if (directions.length < MOST_DIRECTIONS) directions.push(shape.axis.clone());
  }
}

/** Only the axes of so many of the largest cylinders draw others to them. */
const MOST_AXES = 16;
/** Of its radius, and in radians: how far from a fitted axis the true one is looked for. */
const MOST_SHIFT = 0.1;

/**
 * A narrow strip of a cylinder, such as the tip of a tooth, fits many axes equally well. It takes that of a larger
 * face, if its vertices lie about that one to within their rounding.
 */
export function shareAxes(faces: Face[], rounding: number): void {
  const axes: Line[] = [];
  for (const { shape, points } of faces
    .filter((own) => own.shape.type === 'cylinder')
    .sort((a, b) => b.area - a.area)) {
    const radiiAbout = (line: Line): Range => rangeOf(points, (point) => radiusOf(line, point));
    const line = axes.find((own) => {
      // The vertices of a cross hole lie on its shaft too.
      const isNear =
        radiusOf(own, shape.origin) < MOST_SHIFT * shape.radius &&
        own.axis.clone().cross(shape.axis).length() < MOST_SHIFT;
      if (!isNear) return false;
      const [least, greatest] = radiiAbout(own);
      return greatest - least < 2 * rounding;
    });
    if (line) {
      const [least, greatest] = radiiAbout(line);
      Object.assign(shape, {
        origin: pointAt(line, stationOf(line, shape.origin)),
        axis: line.axis.clone(),
        radius: (least + greatest) / 2,
      });
    } else if (axes.length < MOST_AXES) axes.push(shape);
  }
}
