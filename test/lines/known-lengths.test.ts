import { CylinderGeometry, SphereGeometry, TorusKnotGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, test } from 'vitest';
import {
  box,
  draw,
  FRONT,
  group,
  ISO,
  ISO_SCALE,
  lengthOf,
  mesh,
  orthographic,
  perspective,
  segmentsOf,
  strokesOf,
} from './support.js';

describe('a cube of side 10', () => {
  test('isometric: 73.485 visible, 24.495 hidden', () => {
    const drawing = draw(box(), orthographic(ISO), { hidden: true });
    expect(lengthOf(drawing)).toBeCloseTo(73.485, 3);
    expect(lengthOf(drawing, { hidden: true })).toBeCloseTo(24.495, 3);
  });

  test('its outline is one closed hexagon', () => {
    const outlines = strokesOf(draw(box(), orthographic(ISO)), { kind: 'outline' });
    expect(outlines.map(({ closed, points }) => [closed, points.length / 2])).toEqual([[true, 6]]);
  });

  test('from the front: 40 and 0, as four segments', () => {
    const drawing = draw(box(), orthographic(FRONT), { hidden: true });
    expect(lengthOf(drawing)).toBeCloseTo(40, 6);
    expect(drawing.strokes.flatMap(segmentsOf)).toHaveLength(4);
    expect([...drawing.strokes[0].depths]).toEqual([115, 115, 115, 115]);
  });

  test('towards an edge: the edge behind is not drawn under the one in front', () => {
    const drawing = draw(box(), orthographic([1, 0, 1]), { hidden: true });
    expect(lengthOf(drawing)).toBeCloseTo(30 + 20 * Math.SQRT2, 4);
    expect(drawing.strokes.flatMap(segmentsOf)).toHaveLength(5);
  });

  test('in perspective from the front, the back face and four edges are hidden', () => {
    const drawing = draw(box(), perspective(FRONT, 25), { hidden: true });
    // The picture spans this much in the plane of the front face, where the back face appears two thirds as large.
    const span = 2 * 20 * Math.tan(Math.PI / 8);
    expect(lengthOf(drawing, {}, span)).toBeCloseTo(40, 4);
    expect(lengthOf(drawing, { hidden: true }, span)).toBeCloseTo((40 * 2) / 3 + (20 * Math.SQRT2) / 3, 2);
  });
});

test.each([
  ['orthographic', orthographic([0.2, 0.1, 1], 1500)],
  ['perspective', perspective([0.2, 0.1, 1], 2000)],
])('a plate 0.1 thick and 1,000 wide hides what lies just behind it: %s', (_, camera) => {
  const drawing = draw(group(box([1000, 1000, 0.1]), box([200, 200, 0.1], [0, 0, -0.1])), camera, { hidden: true });
  expect(strokesOf(drawing, { part: 1 })).toEqual([]);
  expect(lengthOf(drawing, { part: 1, hidden: true }, 1500)).toBeGreaterThan(650);
});

describe('where parts meet', () => {
  const slab = () => box([20, 4, 20], [0, -2, 0]);

  test('a peg sunk in a slab shows the line, which belongs to the peg', () => {
    const drawing = draw(group(slab(), box([4, 6, 4], [0, 1, 0])), orthographic(ISO), { hidden: true });
    expect(lengthOf(drawing, { kind: 'intersection', part: 1 })).toBeCloseTo(8 * ISO_SCALE, 2);
    expect(lengthOf(drawing, { kind: 'intersection', hidden: true })).toBeCloseTo(8 * ISO_SCALE, 1);
  });

  test('so do two shells of one mesh', () => {
    const geometry = mergeGeometries([slab().geometry.translate(0, -2, 0), box([4, 6, 4]).geometry.translate(0, 1, 0)]);
    expect(lengthOf(draw(mesh(geometry), orthographic(ISO)), { kind: 'intersection' })).toBeCloseTo(8 * ISO_SCALE, 2);
  });

  test('a peg that rests on the slab is drawn like a sunk one, once', () => {
    const resting = draw(group(slab(), box([4, 4, 4], [0, 2, 0])), orthographic(ISO));
    const sunk = draw(group(slab(), box([4, 6, 4], [0, 1, 0])), orthographic(ISO));
    expect(lengthOf(resting)).toBeCloseTo(lengthOf(sunk), 2);
  });

  test('a ball sunk exactly to a ring of its vertices has its whole circle', () => {
    const drawing = draw(group(slab(), mesh(new SphereGeometry(4, 96, 48))), orthographic([0, 1, 1e-9]));
    expect(lengthOf(drawing, { part: 1 })).toBeCloseTo(8 * Math.PI, 1);
  });

  test('two flush parts have one line between them, apart or in one mesh', () => {
    const halves = [-5, 5].map((x) => box([10, 10, 10]).geometry.translate(x, 0, 0));
    for (const scene of [group(...halves.map((half) => mesh(half))), mesh(mergeGeometries(halves))]) {
      expect(lengthOf(draw(scene, orthographic(ISO)))).toBeCloseTo(140 * ISO_SCALE, 2);
      expect(lengthOf(draw(scene, orthographic(FRONT)))).toBeCloseTo(70, 2);
    }
  });

  test('two tessellations of one cylinder do not cross in lines', () => {
    const scene = group(...[24, 31].map((sides) => mesh(new CylinderGeometry(5, 5, 20, sides))));
    expect(strokesOf(draw(scene, orthographic(ISO)), { kind: 'intersection' })).toEqual([]);
  });
});

test.each([
  ['orthographic', orthographic(ISO)],
  ['perspective', perspective(ISO)],
  ['from the front', orthographic(FRONT)],
])('a smooth trefoil knot is at most 40 strokes: %s', (_, camera) => {
  const drawing = draw(mesh(new TorusKnotGeometry(10, 3, 500, 64)), camera);
  expect(drawing.strokes.length).toBeLessThanOrEqual(40);
  expect(lengthOf(drawing)).toBeGreaterThan(180);
  expect(strokesOf(drawing, { kind: 'outline', closed: false })).toEqual([]);
});
