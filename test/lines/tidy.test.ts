import { ExtrudeGeometry, Path, Shape, Vector2 } from 'three';
import { expect, test } from 'vitest';
import { lengthPx, pathWith } from '../../src/lines/chain/path.js';
import { Kind } from '../../src/lines/kinds.js';
import { dropSpecks } from '../../src/lines/tidy/specks.js';
import { View } from '../../src/lines/view.js';
import { withoutShingles } from '../../src/lines/view-map.js';
import { box, draw, FRONT, group, ISO, ISO_SCALE, lengthOf, mesh, orthographic, seeded } from './support.js';

const rectangle = (x, y, width, height) =>
  [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ].map((corner) => new Vector2(...corner));

/** A comb of slits and pinholes, from a tenth of a pixel to a few pixels wide and apart. */
function sieve(seed) {
  const random = seeded(seed);
  const size = () => 0.004 * 40 ** random();
  const shape = new Shape(rectangle(-15, -15, 30, 30));
  for (let x = -5; shape.holes.length < 40; x += size()) {
    const width = size();
    shape.holes.push(new Path(rectangle(x, 0, width, random() < 0.5 ? 8 : size())));
    x += width;
  }
  return mesh(new ExtrudeGeometry(shape, { bevelEnabled: false, depth: 0.5 }).deleteAttribute('normal'));
}

const closedCount = ({ strokes }) => strokes.filter(({ closed }) => closed).length;

test.each([1, 2, 3, 4, 5, 6])('sieve %i keeps every hole closed, exact or tidied', (seed) => {
  for (const tidy of [false, true]) {
    const drawing = draw(sieve(seed), orthographic(FRONT), { tidy });
    expect([closedCount(drawing), drawing.strokes.length]).toEqual([41, 41]);
  }
});

test.each([1, 2, 3])('so does sieve %i with a wall behind it', (seed) => {
  const drawing = draw(group(sieve(seed), box([36, 36, 1], [0, 0, -2])), orthographic(FRONT));
  expect([closedCount(drawing), drawing.strokes.length]).toEqual([42, 42]);
});

test('exact lines keep what tidying takes for a duplicate', () => {
  const steps = group(box([20, 20, 1]), box([10, 30, 1], [0, 0, -2]), box([10.04, 28, 1], [0, 0, -4]));
  const [exact, tidied] = [false, true].map((tidy) => lengthOf(draw(steps, orthographic(FRONT), { tidy })));
  // The hindmost box shows as four strips beside the middle one, 4 long and 0.6 px wide.
  expect(exact).toBeCloseTo(80 + 2 * 20 + 4 * 4.02, 1);
  expect(tidied).toBeCloseTo(exact - 4 * 4, 0);
});

test('a small ring that does not quite close is no speck, and a dash of its size is', () => {
  const view = new View(orthographic(FRONT), 1200, 1200);
  const pathOf = (...points) =>
    pathWith(
      { kind: Kind.crease, hidden: false, part: 0 },
      points.flatMap(([x, y]) => [x, y, 0]),
    );
  const ring = pathOf([50, 50], [58, 50], [58, 58], [50, 58], [50, 51]);
  const dash = pathOf([90, 50], [94, 55], [98, 58]);
  expect(dropSpecks([ring, dash], { view, traits: [], kinds: ~0, lineWidthPx: 1.6, samePx: 0.1 })).toEqual([ring]);
});

test('a line is no spur for having both of its ends near others', () => {
  const view = new View(orthographic(FRONT), 1200, 1200);
  const line = (...points) => pathWith({ kind: Kind.silhouette, hidden: false, part: 0 }, points);
  const paths = [line(0, 50, 0, 400, 50, 0), line(200, 50, 0, 200, 100, 0), line(0, 100.4, 0, 400, 100.4, 0)];
  expect(withoutShingles(paths, view).reduce((sum, path) => sum + lengthPx(path), 0)).toBeCloseTo(850);
});

/** The length that a cube of this side adds to a plate, in sides seen isometrically, with its middle this high in sides. */
function cubeSides(side, height, options = {}) {
  const plate = () => box([20, 1, 20], [0, -0.5, 0]);
  const cube = box([side, side, side], [3, height * side, -2]);
  const [alone, both] = [plate(), group(plate(), cube)].map((scene) =>
    lengthOf(draw(scene, orthographic(ISO), { plainSmallParts: true, ...options })),
  );
  return (both - alone) / side / ISO_SCALE;
}

test('a part that its own lines would fill keeps its contour, standing or flush', () => {
  // 7 px across, where lines are 1.6 px wide.
  expect(cubeSides(0.14, 0.5)).toBeCloseTo(6, 1);
  expect(cubeSides(0.14, -0.5)).toBeCloseTo(4, 1);
  for (const options of [{ plainSmallParts: false }, { tidy: false }, { lineWidthPx: 0.5 }])
    expect(cubeSides(0.14, 0.5, options)).toBeCloseTo(9, 1);
  expect(cubeSides(0.3, 0.5)).toBeCloseTo(9, 1);
});
