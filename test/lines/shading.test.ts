import fc from 'fast-check';
import {
  BoxGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Line3,
  MathUtils,
  Path,
  Raycaster,
  Shape,
  SphereGeometry,
  TorusGeometry,
  Vector2,
  Vector3,
} from 'three';
import { expect, test } from 'vitest';
import { pagesOf } from '../../src/figure.js';
import { leavesOf } from '../../src/page/items.js';
import { STYLES } from '../../src/styles/index.js';
import { box, part } from '../stage/support.js';
import { figureOf } from '../vector/support.js';

const SIZE = { width: 600, height: 600 };
const FRONT = { view: 'front', height: 3 };

async function shaded(objects, style, camera = FRONT, more = {}) {
  const parameters = { lineWidth: 1.6, figureNumber: 0, ...more.parameters };
  const figure = await figureOf(objects, {
    style: STYLES[style],
    size: SIZE,
    camera,
    fills: 'vector',
    ...more,
    parameters,
  });
  const ofKind = (wanted) => figure.drawings[0].strokes.filter(({ kind }) => kind === wanted);
  return { figure, shade: ofKind('shade'), shadow: ofKind('shadow') };
}

const pointsOf = ({ points }) =>
  Array.from({ length: points.length / 2 }, (_, at) => new Vector2().fromArray(points, 2 * at));
const lengthOf = (strokes) =>
  strokes
    .flatMap((stroke) => pointsOf(stroke).map((point, at, all) => point.distanceTo(all[Math.max(0, at - 1)])))
    .reduce((sum, step) => sum + step, 0);

test('on a cylinder, patent lines run its whole length, crowd toward the right, and leave the highlight bare', async () => {
  const { shade } = await shaded([part('Rod', new CylinderGeometry(1, 1, 2, 48))], 'patent');
  const places = shade.map((stroke) => {
    const points = pointsOf(stroke);
    expect(Math.abs(points[0].y - points.at(-1).y)).toBeGreaterThan(390);
    for (const { x } of points) expect(Math.abs(x - points[0].x)).toBeLessThan(1);
    return (points[0].x - 300) / 200;
  });
  const dark = places.filter((place) => place > 0).sort();
  const gaps = dark.slice(1).map((place, at) => place - dark[at]);
  expect(dark.length).toBeGreaterThan(2 * (places.length - dark.length));
  expect(gaps[0]).toBeGreaterThan(2 * gaps.at(-1));
  expect(places.filter((place) => place > -0.6 && place < 0.1)).toEqual([]);
});

test('a flat gets a few short lines, and the edges that face away from the upper left are heavy', async () => {
  const { shade, shadow } = await shaded([box('Block', [2, 2, 2])], 'patent');
  expect(shade).toHaveLength(4);
  expect(lengthOf(shade)).toBeLessThan(400);
  expect(lengthOf(shadow)).toBeCloseTo(800, -1.4);
  for (const { x, y } of shadow.flatMap(pointsOf)) expect(Math.max(x, y)).toBeCloseTo(500, 0);
});

test("hatching leaves three's seeded random numbers to the host program", async () => {
  MathUtils.seededRandom(7);
  const next = MathUtils.seededRandom();
  MathUtils.seededRandom(7);
  const { shade } = await shaded([part('Ball', new SphereGeometry())], 'hatch', FRONT, {
    size: { width: 120, height: 120 },
  });
  expect(shade.length).toBeGreaterThan(0);
  expect(MathUtils.seededRandom()).toBe(next);
});

test('hatch strokes go round a cylinder, and are denser in the shade and on a darker colour', async () => {
  const rod = (color) => [part('Rod', new CylinderGeometry(1, 1, 2, 48), [0, 0, 0], color)];
  const [pale, dark] = [(await shaded(rod('#dddddd'), 'hatch')).shade, (await shaded(rod('#444444'), 'hatch')).shade];
  const isLevel = (stroke) => Math.abs(stroke.points[1] - stroke.points.at(-1)) < 2;
  const isRight = (stroke) => stroke.points[0] + stroke.points.at(-2) > 600;
  expect(lengthOf(pale.filter(isLevel))).toBeGreaterThan(0.6 * lengthOf(pale));
  expect(lengthOf(pale.filter(isRight))).toBeGreaterThan(4 * lengthOf(pale.filter((stroke) => !isRight(stroke))));
  expect(lengthOf(dark)).toBeGreaterThan(1.5 * lengthOf(pale));
});

test('each shade line lies on the part that a ray hits there, and the pen is seldom lifted far', async () => {
  const shapes = [new SphereGeometry(0.7, 32, 16), new TorusGeometry(0.6, 0.25, 16, 32), new BoxGeometry(1, 1, 1)];
  const place = fc.tuple(...[0, 1, 2].map(() => fc.double({ min: -0.8, max: 0.8, noNaN: true })));
  const scenes = fc.tuple(
    fc.constantFrom('patent', 'hatch'),
    fc.constantFrom('orthographic', 'perspective'),
    place,
    place,
    place,
  );
  await fc.assert(
    fc.asyncProperty(scenes, async ([style, projection, ...places]) => {
      const parts = shapes.map((shape, at) => part(`Part ${at}`, shape, places[at]));
      const { figure, shade } = await shaded(parts, style, { view: 'iso', projection });
      const raycaster = new Raycaster();
      const strays = shade.filter((stroke) => {
        const points = pointsOf(stroke);
        const { x, y } = points[(points.length - 1) >> 1].lerp(points[points.length >> 1], 0.5);
        raycaster.setFromCamera(new Vector2(x / 300 - 1, 1 - y / 300), figure.layout.views[0].camera);
        const [hit] = raycaster.intersectObject(figure.stage.scene);
        return hit?.object.name !== figure.drawings[0].parts[stroke.part].name;
      });
      expect(shade.length).toBeGreaterThan(10);
      expect(strays.length).toBeLessThanOrEqual(0.02 * shade.length);
      const lifts = shade
        .slice(1)
        .map((stroke, at) => ({ points: [...shade[at].points.slice(-2), ...stroke.points.slice(0, 2)] }));
      if (style === 'hatch') expect(lengthOf(lifts)).toBeLessThan(0.5 * lengthOf(shade));
    }),
    { seed: 16, numRuns: 4 },
  );
}, 60_000);

test('a patent sheet is pure black, with bare numerals of 3.2 mm on curved leaders and a caption, within its margins', async () => {
  const page = { widthMm: 210, heightMm: 297 };
  const parts = [box('Base', [2, 1, 2]), part('Rod', new CylinderGeometry(0.5, 0.5, 2, 32), [0, 1.5, 0], 'red')];
  const figure = await figureOf(parts, {
    style: STYLES.patent,
    page,
    parts: [{ pattern: 'Base', ghost: true }],
    callouts: true,
    figureNumber: 3,
  });
  const leaves = leavesOf(pagesOf(figure, figure.drawings)[0].layers);
  const texts = leaves.filter(({ type }) => type === 'text');
  expect(texts.map(({ text }) => text).sort()).toEqual(['1', '2', 'FIG. 3']);
  for (const { size, typeface } of texts) expect(size * typeface.capHeightEm).toBeGreaterThanOrEqual(3.2);
  expect(leaves.filter(({ role }) => role === 'leader').map(({ paths }) => paths[0].curves.length)).toEqual([1, 1]);
  for (const { pen, fill, paths } of leaves.filter(({ type }) => type === 'shape')) {
    expect([pen.color, fill]).toEqual([[0, 0, 0, 1], undefined]);
    const { x, y } = paths.flatMap(pointsOf).reduce((least, point) => least.min(point));
    expect(Math.min(x, y)).toBeGreaterThan(25);
  }
});

test('an even tone has no bare band, even behind a hole', async () => {
  const outline = new Shape().absarc(0, 0, 1.2, 0, 2 * Math.PI);
  outline.holes.push(new Path().absarc(0.3, 0.2, 0.4, 0, 2 * Math.PI));
  const plate = part('Plate', new ExtrudeGeometry(outline, { depth: 0.5, bevelEnabled: false }), [0, 0, 0], '#bbbbbb');
  const { figure, shade } = await shaded([plate], 'hatch', { view: { azimuthDeg: 20, elevationDeg: 15 }, height: 3 });
  const lines = shade.flatMap((stroke) =>
    pointsOf(stroke)
      .map(({ x, y }) => new Vector3(x, y))
      .map((point, at, all) => new Line3(point, all[at + 1] ?? all[at - 1])),
  );
  for (let turn = 0; turn < 40; turn++) {
    const { x, y } = new Vector3(Math.cos(turn), Math.sin(turn), 0.5).project(figure.layout.views[0].camera);
    const probe = new Vector3(300 + 300 * x, 300 - 300 * y);
    expect(
      Math.min(...lines.map((line) => line.closestPointToPoint(probe, true, new Vector3()).distanceTo(probe))),
    ).toBeLessThan(7);
  }
});
