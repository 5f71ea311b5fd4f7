import { CylinderGeometry, Raycaster, ShapeUtils, Vector2 } from 'three';
import { expect, test } from 'vitest';
import { drawLinesSync } from '../../src/lines/index.js';
import { fillRim } from '../../src/mesh/cut/cut-caps.js';
import { uncross } from '../../src/mesh/cut/uncross.js';
import { part, staged } from './support.js';

function capOf(...corners) {
  let count = 0;
  const addPoint = (place) => Object.assign(place, { id: count++ });
  const points = corners.map((corner) => addPoint(new Vector2(...corner)));
  const edges = points.map((point, at) => [point, points[(at + 1) % points.length]]);
  return fillRim(uncross(edges, addPoint), 1e-9);
}

const capArea = (...corners) => capOf(...corners).reduce((sum, triangle) => sum + ShapeUtils.area(triangle), 0);

test('where a pocket is cut right through a wall, the cap is what is left on both sides', () => {
  // A bar of 10 × 2, less a notch that is 4 wide at its top, and would come to a point 4 down.
  expect(capArea([0, 0], [10, 0], [10, 2], [7, 2], [5, -2], [3, 2], [0, 2])).toBeCloseTo(20 - (4 + 2));
  expect(capArea([0, 0], [10, 0], [10, 2], [7, 2], [5, 1], [3, 2], [0, 2])).toBeCloseTo(20 - 2);
});

test('a straight rim that runs into a fillet gets no sliver along it', () => {
  const fillet = Array.from({ length: 17 }, (_, step) => [1 - Math.sin(step / 10.2), 3 + Math.cos(step / 10.2)]);
  const triangles = capOf([0, 0], [40, 0], [40, 4], ...fillet);
  const onTop = triangles.find((corners) => corners.filter(({ y }) => y === 4).length === 2);
  expect(ShapeUtils.area(onTop)).toBeCloseTo((39 * 4) / 2);
});

test('a quarter cut draws no line within either of its faces', () => {
  const planes = [
    { axis: 'x', at: 0.1, removes: 'greater' },
    { axis: 'z', at: 0.2, removes: 'greater' },
  ];
  const { scene, camera } = staged([part('Rod', new CylinderGeometry(1, 1, 2, 24))], {
    section: { planes, except: [] },
  });
  const { strokes } = drawLinesSync(scene, camera, { width: 800, height: 600, kinds: ['crease', 'sharp'] });
  const middles = strokes.flatMap(({ points }) =>
    Array.from({ length: points.length / 2 - 1 }, (_, at) =>
      new Vector2().fromArray(points, 2 * at).lerp(new Vector2().fromArray(points, 2 * at + 2), 0.5),
    ),
  );
  const hits = middles.map(({ x, y }) => {
    const raycaster = new Raycaster();
    raycaster.setFromCamera(new Vector2(x / 400 - 1, 1 - y / 300), camera);
    return raycaster.intersectObject(scene).find(({ object }) => object.isMesh)?.point;
  });
  const isWithinFace = ({ x, y, z }) =>
    Math.abs(y) < 0.95 && Math.hypot(x, z) < 0.95 && Math.hypot(x - 0.1, z - 0.2) > 0.05;
  expect(hits.filter(Boolean).length).toBeGreaterThan(4);
  expect(hits.filter((point) => point && isWithinFace(point))).toEqual([]);
});
