import {
  BoxGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  PlaneGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from 'three';
import { expect, test } from 'vitest';
import { writePages } from '../../src/figure.js';
import { glazeOf } from '../../src/page/glaze.js';
import { STYLES } from '../../src/styles/index.js';
import { lengthOf, seeded } from '../lines/support.js';
import { agreement } from '../support/workspace.js';
import { pdfPixels, readSvg, svgPixels, testWithReaders } from '../vector/support.js';
import { filled, part, pixelsOf } from './support.js';

const SLOW_MS = 60_000;
const NO_LINES = { lineWidth: 0 };
const FRONT = { projection: 'orthographic', view: 'front', height: 30 };
const technical = { style: STYLES.technical };

const shaftInRing = () => [
  part('shaft', new CylinderGeometry(4, 4, 30, 48), [0, 0, 0], [0.9, 0.5, 0.1]),
  part('ring', new TorusGeometry(8, 3, 24, 48).rotateX(Math.PI / 2), [0, 0, 0], [0.2, 0.4, 0.8]),
  part('block', new BoxGeometry(9, 9, 9), [12, -8, 0]),
];

test("a sphere's bands follow Gooch's formula, highlight and all", { timeout: SLOW_MS }, async () => {
  const lightPosition = [-30, 40, 50];
  const sphere = part('ball', new SphereGeometry(14, 64, 32));
  const { page } = await filled([sphere], {
    style: STYLES.gooch,
    camera: FRONT,
    parameters: { ...NO_LINES, lightPosition },
  });
  const { at } = pixelsOf(page);
  const errors = [];
  for (let y = 20; y < 280; y += 3) {
    for (let x = 70; x < 330; x += 3) {
      const point = new Vector3((x + 0.5 - 200) / 10, (150 - y - 0.5) / 10, 0);
      if (point.length() > 13.5) continue;
      const normal = point
        .setZ(Math.sqrt(196 - point.lengthSq()))
        .clone()
        .normalize();
      const toLight = new Vector3(...lightPosition).sub(point).normalize();
      const t = (normal.dot(toLight) + 1) / 2;
      const gleam = Math.max(toLight.negate().reflect(normal).z, 0) ** 32;
      const expected = [
        [0.54, 1],
        [0.84, 0.66],
        [0.74, 0.36],
      ].map(([cool, warm]) => 255 * Math.min(cool + t * (warm - cool) + gleam, 1));
      errors.push(Math.max(...expected.map((byte, k) => Math.abs(byte - at(x, y)[k]))));
    }
  }
  errors.sort((a, b) => a - b);
  expect(errors[errors.length >> 1]).toBeLessThan(2);
  expect(errors.at(-1)).toBeLessThan(16);
});

test('a plane is one flat shape, a cylinder one gradient, and a torus bands', async () => {
  const shapes = (await filled(shaftInRing(), technical)).shapes.filter(({ fill }) => fill);
  const starts = shapes.flatMap(({ role }, at) => (role === 'fill' ? [at] : []));
  const byPart = Object.fromEntries(
    starts.map((start, k) => [shapes[start].part, shapes.slice(start + 1, starts[k + 1])]),
  );
  expect(byPart.block.map(({ gradient }) => gradient)).toEqual([undefined, undefined, undefined]);
  expect(byPart.shaft.map(({ gradient }) => Boolean(gradient))).toEqual([false, true]);
  expect(byPart.ring.length).toBeGreaterThan(15);
});

test('a glaze turns the colour under it into the one that was asked for, to the byte', () => {
  const random = seeded(1);
  for (let round = 0; round < 500; round++) {
    const [under, color] = [0, 1].map(() => [0, 1, 2].map(() => Math.floor(256 * random()) / 255));
    const glaze = glazeOf([...color, 1], [...under, 1]);
    for (let k = 0; k < 3; k++) {
      expect(glaze[k]).toBeGreaterThanOrEqual(0);
      expect(glaze[k]).toBeLessThanOrEqual(1);
      expect(255 * Math.abs(glaze[k] * glaze[3] + under[k] * (1 - glaze[3]) - color[k])).toBeLessThanOrEqual(0.5);
    }
  }
});

testWithReaders('SVG, PDF and our own pixels agree, grouped by layer or by part', { timeout: SLOW_MS }, async () => {
  const { page } = await filled(shaftInRing(), technical);
  const svg = await svgPixels(await writePages('svg', [page]));
  expect(agreement(pixelsOf(page), svg, 16)).toBeGreaterThan(0.99);
  expect(agreement(await pdfPixels(await writePages('pdf', [page])), svg, 16)).toBeGreaterThan(0.97);

  // The shaft is both before the ring and behind it, so no order of the groups would do by itself.
  const byPart = await writePages('svg', [
    (await filled(shaftInRing(), { ...technical, group: 'parts', parameters: { lineWidth: 4 } })).page,
  ]);
  const byLayer = await writePages('svg', [
    (await filled(shaftInRing(), { ...technical, parameters: { lineWidth: 4 } })).page,
  ]);
  expect(agreement(await svgPixels(byPart), await svgPixels(byLayer), 80)).toBeGreaterThan(0.9995);
  const groups = readSvg(byPart).filter((element) => element.tag === 'g' && element['data-instance']);
  expect(groups.map((group) => `${group.layer} ${group['data-instance']}`).sort()).toEqual([
    'parts block',
    'parts ring',
    'parts shaft',
  ]);
});

testWithReaders('with no lines, no paper shows between two fills', { timeout: SLOW_MS }, async () => {
  const dark = [0.1, 0.1, 0.1];
  const objects = [
    part('wall', new BoxGeometry(60, 60, 1), [0, 0, -20], dark),
    ...shaftInRing().map(({ name, geometry }) => part(name, geometry.rotateZ(0.4), [0, 0, 0], dark)),
  ];
  const { page } = await filled(objects, {
    ...technical,
    camera: FRONT,
    parameters: NO_LINES,
    background: [0, 0, 0, 0],
  });
  const { data } = await svgPixels(await writePages('svg', [page]));
  expect(data.reduce((least, byte, at) => (at % 4 === 3 ? Math.min(least, byte) : least), 255)).toBeGreaterThan(245);
});

testWithReaders("another colour on a part's one fill keeps its shading", { timeout: SLOW_MS }, async () => {
  const box = (color) => [part('block', new BoxGeometry(9, 9, 9), [0, 0, 0], color)];
  const [orange, green] = await Promise.all(
    [
      [0.9, 0.5, 0.1],
      [0.2, 0.7, 0.3],
    ].map(async (color) =>
      new TextDecoder().decode(await writePages('svg', [(await filled(box(color), technical)).page])),
    ),
  );
  const fill = /class="fill"[^>]* fill="#\w+"/;
  const recoloured = orange.replace(fill, green.match(fill)[0]);
  expect(agreement(await svgPixels(recoloured), await svgPixels(green), 14)).toBe(1);
});

test('colours that blend between vertices are drawn in steps', async () => {
  const sheet = new PlaneGeometry(40, 30).setAttribute(
    'color',
    new Float32BufferAttribute([1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1], 3),
  );
  const { page } = await filled([part('sheet', sheet, [0, 0, 0], [1, 1, 1], { vertexColors: true })], {
    ...technical,
    camera: FRONT,
  });
  const { at } = pixelsOf(page);
  const reds = Array.from({ length: 19 }, (_, step) => at(20 + 20 * step, 150)).map(([red, , blue]) => red - blue);
  expect(reds).toEqual(reds.toSorted((a, b) => b - a));
  expect(new Set(reds).size).toBeGreaterThan(15);
});

test('metal has stripes along a cylinder, and leaves the faces of a box as they are', async () => {
  const turnsOf = async (metal) => {
    const { page } = await filled([part('rod', new CylinderGeometry(14, 14, 28, 64))], {
      ...technical,
      camera: FRONT,
      parameters: { metal },
    });
    const { at } = pixelsOf(page);
    const steps = Array.from({ length: 53 }, (_, k) => at(71 + 5 * k, 150)[1] - at(66 + 5 * k, 150)[1]).filter(
      (step) => Math.abs(step) > 1,
    );
    expect(at(120, 60)).toEqual(at(120, 240));
    return steps.filter((step, k) => step * steps[k + 1] < 0).length;
  };
  expect(await turnsOf(false)).toBeLessThanOrEqual(1);
  expect(await turnsOf(true)).toBeGreaterThan(4);
  const boxes = [false, true].map((metal) =>
    filled([part('box', new BoxGeometry())], { ...technical, parameters: { metal } }),
  );
  expect(agreement(...(await Promise.all(boxes)).map(({ page }) => pixelsOf(page)), 4)).toBe(1);
});

test('white lines replace the convex edges that show both their faces, and no others', async () => {
  const camera = { projection: 'orthographic', view: 'iso', height: 30 };
  const lengths = async (geometry) => {
    const { drawings } = await filled([part('box', geometry)], {
      ...technical,
      camera,
      parameters: { highlightWidth: 1 },
    });
    return ['highlight', 'crease'].map((kind) => lengthOf(drawings[0], { kind }) / (10 * Math.sqrt(2 / 3)));
  };
  expect(await lengths(new BoxGeometry(10, 10, 10))).toEqual([expect.closeTo(3, 2), 0]);
  // The three far faces alone make the corner of a room.
  const room = new BoxGeometry(10, 10, 10);
  room.setIndex([...room.index.array].filter((_, corner) => Math.floor(corner / 6) % 2 === 1)).clearGroups();
  expect(await lengths(room)).toEqual([0, expect.closeTo(3, 2)]);
});

test('a ground shadow is darkest at the foot, fades to nothing, and leaves the model as it is', async () => {
  const post = () => [part('post', new BoxGeometry(6, 12, 6))];
  const camera = { projection: 'orthographic', view: 'iso', height: 30 };
  const [plain, shadowed] = await Promise.all(
    [0, 1].map(async (groundShadow) =>
      pixelsOf((await filled(post(), { ...technical, camera, parameters: { groundShadow } })).page),
    ),
  );
  const beside = Array.from({ length: 15 }, (_, step) => shadowed.at(246 + 10 * step, 200)[0]);
  expect(beside[0]).toBeLessThan(220);
  expect(beside).toEqual(beside.toSorted((a, b) => a - b));
  expect(beside.at(-1)).toBe(255);
  expect(shadowed.at(220, 170)).toEqual(plain.at(220, 170));
});
