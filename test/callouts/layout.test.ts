import fc from 'fast-check';
import {
  BoxGeometry,
  CylinderGeometry,
  InstancedMesh,
  MathUtils,
  Matrix4,
  MeshStandardMaterial,
  Raycaster,
  TorusGeometry,
  Vector2,
} from 'three';
import { describe, expect, test } from 'vitest';
import { prepareFigure } from '../../src/figure.js';
import { cheapestAssignment } from '../../src/page/balloons/assign.js';
import { box, modelOf, part, sceneOf, worldVertices } from '../stage/support.js';
import { laidOut } from '../vector/support.js';

function randomAssembly(seed, count) {
  MathUtils.seededRandom(seed);
  const between = (low, high) => low + (high - low) * MathUtils.seededRandom();
  const spread = [between(1, 40), between(1, 40), between(1, 40)];
  const objects = Array.from({ length: count }, (_, i) => {
    const size = () => between(0.5, 6);
    const shapes = [
      () => new BoxGeometry(size(), size(), size()),
      () => new CylinderGeometry(size() / 2, size() / 2, size(), 12),
      () => new TorusGeometry(size(), 0.4, 6, 16),
    ];
    const position = spread.map((reach) => between(-reach, reach));
    return part(`p${String.fromCharCode(97 + (i % 26), 97 + Math.floor(i / 26))}`, shapes[i % 3](), position);
  });
  const labelled = seed % 3 === 0 ? objects.filter((_, i) => i % 4 === 0) : [];
  const settings = {
    callouts: true,
    size: { width: Math.round(between(500, 1600)), height: Math.round(between(500, 1600)) },
    camera: {
      projection: seed % 2 ? 'perspective' : 'orthographic',
      view: seed % 5 ? { azimuthDeg: between(0, 360), elevationDeg: between(-80, 80) } : 'front',
    },
    parts: labelled.map(({ name }, i) => ({ pattern: name, label: `M${i}${' screw'.repeat(i % 3)}` })),
  };
  return laidOut(objects, settings);
}

const side = (a, b, p) => Math.sign((b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x));
const cross = (a, b) =>
  side(a.from, a.to, b.from) !== side(a.from, a.to, b.to) && side(b.from, b.to, a.from) !== side(b.from, b.to, a.to);
const outsideBy = ({ x, y, stretch, radius }, point, more = 0) =>
  Math.hypot(Math.max(0, Math.abs(point.x - x) - stretch - more), point.y - y) - radius;
const along = ({ from, to }) => Array.from({ length: 200 }, (_, i) => new Vector2().lerpVectors(from, to, i / 199));

function faultsOf({ layout: { callouts, picture } }) {
  return callouts.flatMap((a) => {
    const reach = a.radius + a.stretch;
    const faults = {
      'leaves the picture':
        Math.min(a.x - reach, picture.width - a.x - reach, a.y - a.radius, picture.height - a.y - a.radius) < 2,
      'is not joined to its leader': Math.abs(outsideBy(a, a.from)) > 0.01,
      'is too small for its text': a.textWidthPx > 2 * reach - 0.3 * a.radius,
      'lies on its own leader': along(a).some((point) => outsideBy(a, point) < -0.01),
    };
    for (const b of callouts.filter((other) => other !== a)) {
      faults[`overlaps ${b.text}`] = outsideBy(a, b, b.stretch) < b.radius;
      faults[`crosses ${b.text}`] = cross(a, b);
      faults[`runs through ${b.text}`] = along(a).some((point) => outsideBy(b, point) < 0);
    }
    return Object.keys(faults).flatMap((fault) => (faults[fault] ? [`${a.text} ${fault}`] : []));
  });
}

function partUnder({ stage, layout }, { x, y }) {
  const ray = new Raycaster();
  const ndc = new Vector2((2 * x) / layout.picture.width - 1, 1 - (2 * y) / layout.picture.height);
  ray.setFromCamera(ndc, layout.views.at(-1).camera);
  return ray.intersectObjects(stage.parts.filter(({ hidden }) => !hidden).map(({ mesh }) => mesh))[0]?.object.name;
}

const textsOf = ({ layout }) => layout.callouts.map(({ text }) => text);

describe('on seeded random assemblies', () => {
  const counts = [1, 2, 3, 5, 8, 12, 16, 20, 25, 30, 40, 50, 60, 90, 150];
  test.each(counts.map((count, i) => [count, i + 1]))('%i parts: nothing overlaps or crosses', async (count, seed) => {
    const figure = await randomAssembly(seed, count);
    const items = figure.layout.callouts;
    expect(faultsOf(figure)).toEqual([]);
    expect(items.length).toBeGreaterThan(0.6 * count);
    expect(items.length < count).toBe(figure.layout.warnings.length > 0);
    expect(items.map(({ to }) => partUnder(figure, to))).toEqual(items.map(({ part }) => part));

    const { picture, views } = figure.layout;
    const corners = worldVertices(figure.stage.parts)
      .map((vertex) => vertex.project(views[0].camera))
      .map(({ x, y }) => ({ x: ((1 + x) * picture.width) / 2, y: ((1 - y) * picture.height) / 2 }));
    expect(items.filter((item) => corners.some((corner) => outsideBy(item, corner) < 0))).toEqual([]);
  });
});

test('the assignment is the cheapest of all', () => {
  const cheapest = ([row, ...rows], used = []) =>
    row ? Math.min(...row.map((cost, i) => (used.includes(i) ? Infinity : cost + cheapest(rows, [...used, i])))) : 0;
  const row = fc.array(fc.nat(20), { minLength: 6, maxLength: 6 });
  fc.assert(
    fc.property(fc.array(row, { maxLength: 6 }), (costs) => {
      const columns = cheapestAssignment(costs);
      expect(new Set(columns).size).toBe(costs.length);
      expect(columns.reduce((sum, column, i) => sum + costs[i][column], 0)).toBe(cheapest(costs));
    }),
    { seed: 1 },
  );
});

test('identical parts and instances get one balloon', async () => {
  const pins = new InstancedMesh(new CylinderGeometry(0.3, 0.3, 2), new MeshStandardMaterial(), 3);
  pins.name = 'pin';
  for (const i of [0, 1, 2]) pins.setMatrixAt(i, new Matrix4().makeTranslation(2 * i, 4, 0));
  const foot = new BoxGeometry();
  const feet = [-3, 3].map((x) => part('foot', foot, [x, -3, 0]));
  const figure = await laidOut([box('base', [8, 1, 4]), pins, ...feet], { callouts: true });
  expect(textsOf(figure)).toEqual(['1', '2', '3']);
  expect(figure.layout.callouts.map(({ to }) => partUnder(figure, to)).sort()).toEqual(['base', 'foot', 'pin']);
});

test('a part that cannot be seen is reported, unless it is hidden or unlabelled on purpose', async () => {
  const boxed = (...parts) => laidOut([box('case', [4, 4, 4]), box('core')], { callouts: true, parts });
  const closed = await boxed();
  expect(textsOf(closed)).toEqual(['1']);
  expect(closed.layout.warnings).toEqual([expect.stringContaining('No balloon for 2 (core)')]);
  expect((await boxed({ pattern: 'core', label: false })).layout.warnings).toEqual([]);
  const opened = await boxed({ pattern: 'case', hidden: true });
  expect([textsOf(opened), opened.layout.warnings]).toEqual([['2'], []]);
});

test('a ghost hides nothing, and its leader does not end on what shows through it', async () => {
  const settings = { callouts: true, parts: [{ pattern: 'case', ghost: true }] };
  const figure = await laidOut([box('case', [4, 4, 4]), box('core', [3, 3, 3])], settings);
  figure.stage.parts[0].hidden = true;
  expect(figure.layout.callouts.map(({ to }) => partUnder(figure, to))).toEqual([undefined, 'core']);
});

test('a leader ends clear of the lines on its part', async () => {
  const figure = await laidOut([box('cube')], { callouts: true });
  const { camera } = figure.layout.views[0];
  const [{ to }] = figure.layout.callouts;
  const normalAt = (x, y) => {
    const ray = new Raycaster();
    ray.setFromCamera(new Vector2(x / 400 - 1, 1 - y / 300), camera);
    return ray.intersectObject(figure.stage.parts[0].mesh)[0]?.face.normal.toArray().join();
  };
  const around = [0, 1, 2, 3, 4, 5].map((turn) => normalAt(to.x + 5 * Math.cos(turn), to.y + 5 * Math.sin(turn)));
  expect(around).toEqual(Array(6).fill(normalAt(to.x, to.y)));
});

test('a leader takes the way over bare paper rather than the shorter one over another part', async () => {
  const wall = box('wall', [1.4, 30, 1], [-1.5, 0, 0]);
  const far = box('far', [1, 1, 1], [4, 0, 0]);
  const figure = await laidOut([wall, box('pin', [0.6, 0.6, 1]), far], { callouts: true, camera: { view: 'front' } });
  const crossed = along(figure.layout.callouts[1]).map((point) => partUnder(figure, point));
  expect(new Set(crossed)).toEqual(new Set([undefined, 'pin']));
});

test("the user's own camera is kept, even among the parts, and balloons stay in the picture", async () => {
  const camera = { projection: 'perspective', position: [0, 2, 6], target: [0, 0, 0] };
  const objects = [box('floor', [100, 1, 100], [0, -1, 0]), box('crate'), box('buried', [2, 1, 1], [0, -3, 0])];
  const figure = await laidOut(objects, { callouts: true, camera });
  expect(figure.layout.views[0].camera).toBe(figure.stage.camera);
  expect(figure.layout.callouts.map(({ part }) => part)).toEqual(['floor', 'crate']);
  expect(faultsOf(figure)).toEqual([]);
});

test('a poster has the callouts of its preview', async () => {
  const objects = () => [box('a', [3, 1, 1]), box('b', [1, 2, 1], [3, 0, 0]), box('c', [1, 1, 4], [-3, 0, 0])];
  const [small, large] = await Promise.all(
    [1, 10].map((times) => laidOut(objects(), { callouts: true, size: { width: 1600 * times, height: 1200 * times } })),
  );
  for (const [i, { x, to }] of small.layout.callouts.entries()) {
    expect(large.layout.callouts[i].x).toBeCloseTo(10 * x, 3);
    expect(large.layout.callouts[i].to.y).toBeCloseTo(10 * to.y, 3);
  }
});

test('a moving figure with callouts is refused', async () => {
  const scene = sceneOf({ callouts: true, animation: { turntable: true } });
  await expect(prepareFigure(scene, [modelOf([box('a')])], { format: 'gif' })).rejects.toThrow(/moving figure/);
});

const row = () => ['a', 'b', 'c', 'd', 'e'].map((name, i) => box(name, [1, 1 + i, 1], [2 * i, 0, 0]));

test.each([
  [148, 105],
  [297, 210],
  [841, 594],
])('balloons are 7 mm across on a page of %i × %i mm', async (widthMm, heightMm) => {
  const { callouts, picture } = (await laidOut(row(), { callouts: true, page: { widthMm, heightMm } })).layout;
  for (const { radius } of callouts) expect((2 * radius) / picture.pxPerMm).toBeCloseTo(7);
});

test('a balloon says how many there are, beside it and within the picture', async () => {
  const feet = [0, 2, 4, 6].map((x) => box('foot', [1, 0.5, 1], [x, -4, 0]));
  const { callouts, annotation } = (await laidOut([...row(), ...feet], { callouts: true })).layout;
  expect(callouts.map(({ count }) => count)).toEqual([...Array(5), '4×']);
  const [number, count] = annotation[0].items[5].items.filter(({ type }) => type === 'text');
  expect(count.text).toBe('4×');
  expect(Math.hypot(count.x - number.x, count.y - number.y) / number.size).toBeGreaterThan(1.1);
});

test('a balloon stands where the scene puts it, and the others make way', async () => {
  const free = await laidOut(row(), { callouts: true });
  const taken = free.layout.callouts[3];
  for (const at of [
    [taken.x / 800, taken.y / 600],
    [0.1, 0.9],
  ]) {
    const figure = await laidOut(row(), { callouts: true, parts: [{ pattern: 'e', balloon: { at } }] });
    const { x, y, to } = figure.layout.callouts[4];
    expect([x, y, partUnder(figure, to)]).toEqual([at[0] * 800, at[1] * 600, 'e']);
    expect(faultsOf(figure)).toEqual([]);
  }
});

test('`label: true` brings a part back, with its number', async () => {
  const parts = [
    { pattern: '*', label: false },
    { pattern: 'b', label: true },
  ];
  expect(textsOf(await laidOut(row(), { callouts: true, parts }))).toEqual(['2']);
});
