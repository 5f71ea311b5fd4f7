import { Box3, Vector3 } from 'three';
import { PARALLEL_RAD } from '../thresholds.js';
import type { Face } from './face.js';
import { pointAt, stationOf } from './lines.js';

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
