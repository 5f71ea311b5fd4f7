import { ShapeUtils, Vector2 } from 'three';
import { expect, test } from 'vitest';
import { fillRim } from '../../src/mesh/cut/cut-caps.js';
import { uncross } from '../../src/mesh/cut/uncross.js';

function capArea(...corners) {
  let count = 0;
  const addPoint = (place) => Object.assign(place, { id: count++ });
  const points = corners.map((corner) => addPoint(new Vector2(...corner)));
  const edges = points.map((point, at) => [point, points[(at + 1) % points.length]]);
  return fillRim(uncross(edges, addPoint), 1e-9).reduce((sum, triangle) => sum + ShapeUtils.area(triangle), 0);
}

test('where a pocket is cut right through a wall, the cap is what is left on both sides', () => {
  // A bar of 10 × 2, less a notch that is 4 wide at its top, and would come to a point 4 down.
  expect(capArea([0, 0], [10, 0], [10, 2], [7, 2], [5, -2], [3, 2], [0, 2])).toBeCloseTo(20 - (4 + 2));
  expect(capArea([0, 0], [10, 0], [10, 2], [7, 2], [5, 1], [3, 2], [0, 2])).toBeCloseTo(20 - 2);
});
