import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { pagesOf } from '../../src/figure.js';
import { flatten } from '../../src/page/curves.js';
import { leavesOf } from '../../src/page/items.js';
import { box, guideEnds, sceneOf, staged } from '../stage/support.js';
import { figureOf, laidOut } from '../vector/support.js';

const tower = () => [
  box('base', [10, 2, 10]),
  box('lid', [6, 1, 6], [0, 1.5, 0]),
  box('knob', [2, 2, 2], [0, 3, 0]),
  box('tab', [1, 1, 3], [5.5, 0, 0]),
];
const NUDGED = [{ pattern: 'tab', nudge: [3, 0, 0] }];

function onPicture({ layout }, point) {
  const { x, y } = new Vector3(...point).project(layout.views.findLast(({ isDetail }) => !isDetail).camera);
  return [400 * (1 + x), 300 * (1 - y)].map((px) => +px.toFixed(6));
}
const frameOf = (figure) => [onPicture(figure, [0, 0, 0]), onPicture(figure, [5, 1, 5])];
const moveOf = ({ parts }, name) => parts.find((part) => part.name === name).move;
const balloonOf = ({ layout }, name) => layout.callouts.find(({ part }) => part === name);

test.each([
  ['alone', {}],
  ['in perspective', { camera: { projection: 'perspective' } }],
  ['as four views', { sheet: true }],
  ['with a table', { partsTable: true }],
])('a steady camera frames a figure as if no part were nudged: %s', async (_, { camera = {}, ...settings }) => {
  const exploded = (parts, steady) =>
    laidOut(tower(), { explode: 1, ...settings, parts, camera: { ...camera, steady } });
  const [plain, held, fitted] = [await exploded([]), await exploded(NUDGED, true), await exploded(NUDGED)];
  expect(frameOf(held)).toEqual(frameOf(plain));
  expect(frameOf(fitted)).not.toEqual(frameOf(plain));
  expect(moveOf(held.stage, 'tab').x - moveOf(plain.stage, 'tab').x).toBeCloseTo(3);
});

test('a part that is moved far toward a steady camera is not clipped', async () => {
  const parts = [{ pattern: 'knob', offset: [0, 0, 200] }];
  const { layout } = await laidOut(tower(), { parts, camera: { view: 'front', steady: true } });
  expect(Math.abs(new Vector3(0, 3, 201).project(layout.views[0].camera).z)).toBeLessThan(1);
});

test('when a part or a balloon is moved, the balloons that are not in its way stay', async () => {
  const figureWith = (parts) => laidOut(tower(), { explode: 1, callouts: true, parts, camera: { steady: true } });
  const plain = await figureWith([]);
  const others = ({ layout }) => layout.callouts.filter(({ part }) => part !== 'tab');
  const nudged = await figureWith(NUDGED);
  expect(others(nudged)).toEqual(others(plain));
  const [from, to] = [balloonOf(plain, 'tab'), balloonOf(nudged, 'tab')];
  expect(to.x).toBeGreaterThan(from.x + 10);
  expect(to.to.x - from.to.x).toBeCloseTo(to.x - from.x);
  const pinned = await figureWith([{ pattern: 'tab', balloon: { at: [0.95, 0.9] } }]);
  expect(others(pinned)).toEqual(others(plain));
  expect(balloonOf(pinned, 'tab')).toMatchObject({ x: 760, y: 540 });
});

test('a balloon makes way for an inset that is put on it, and no room at all is no hang', async () => {
  const figureWith = (...places) => {
    const details = places.map((at) => ({ part: 'knob', at }));
    return laidOut(tower(), { explode: 1, callouts: true, details, camera: { steady: true } });
  };
  const { x, y } = balloonOf(await figureWith(undefined), 'tab');
  const { layout } = await figureWith([x / 800, y / 600]);
  const inset = layout.views.find(({ isDetail }) => isDetail);
  const gapOf = (own) =>
    Math.hypot(own.x - inset.x - inset.width / 2, own.y - inset.y - inset.width / 2) - inset.width / 2;
  expect(gapOf({ x, y })).toBeLessThan(0);
  expect(layout.callouts.map((own) => gapOf(own) > own.radius)).toEqual([true, true, true, true]);
  const everywhere = [0, 1, 2, 3, 4].flatMap((column) =>
    [0, 1, 2, 3].map((row) => [0.1 + column / 5, 0.125 + row / 4]),
  );
  expect((await figureWith(...everywhere)).layout.callouts).toHaveLength(4);
});

test("a leader ends on the author's point wherever its part has gone, unless that cannot be seen", async () => {
  const endingOn = async (to) => {
    const figure = await laidOut(tower(), { explode: 1, callouts: true, parts: [{ pattern: 'lid', balloon: { to } }] });
    const [x, y] = onPicture(
      figure,
      moveOf(figure.stage, 'lid')
        .clone()
        .add(new Vector3(...to)),
    );
    const end = balloonOf(figure, 'lid').to;
    return Math.hypot(end.x - x, end.y - y);
  };
  expect(await endingOn([2.5, 2, 2.5])).toBeLessThan(1e-3);
  expect(await endingOn([40, 2, 0])).toBeGreaterThan(50);
});

test('an inset stands and looks where it is told, and hides the lines that it lies on', async () => {
  const details = [{ part: 'base', zoom: 4, at: [0.5, 0.5], center: [5, 1, 5] }];
  const figure = await figureOf(tower(), { details });
  const [main, inset] = figure.layout.views;
  expect([main.width, inset.x + inset.width / 2, inset.y + inset.width / 2]).toEqual([800, 400, 300]);
  const { x, y } = new Vector3(5, 1, 5).project(inset.camera);
  expect(Math.hypot(x, y)).toBeLessThan(1e-9);

  const [{ layers, picture }] = pagesOf(figure, figure.drawings);
  const ends = leavesOf(layers.filter(({ name }) => name === 'visible')).flatMap(({ paths }) =>
    paths.flatMap((path) => flatten(path, 0.01).map((mm) => mm * picture.pxPerMm)),
  );
  const reaches = ends.flatMap((px, at) => (at % 2 ? [] : Math.hypot(px - 400, ends[at + 1] - 300)));
  expect(Math.min(...reaches)).toBeCloseTo(inset.width / 2, 1);
});

test('a placed inset gives up the room that was kept for it, unless the camera is steady', async () => {
  const widthWith = async (at, steady) =>
    (await laidOut(tower(), { details: [{ part: 'tab', at }], camera: { steady } })).layout.views[0].width;
  expect(await widthWith([0.2, 0.2], true)).toBe(await widthWith());
  expect(await widthWith([0.2, 0.2])).toBeGreaterThan(await widthWith());
});

test.each([
  [1, NUDGED.concat({ pattern: 'lid', nudge: [0, 1, 2] })],
  [0, [{ pattern: 'knob', offset: [0, 5, 0] }]],
])('a stage that takes new placings is one that was made with them, exploded by %d', (explode, parts) => {
  const [posed, made] = [staged(tower(), { explode }), staged(tower(), { explode, parts })];
  posed.setPlacings(sceneOf({ parts }).models);
  expect(posed.parts.map(({ move }) => move)).toEqual(made.parts.map(({ move }) => move));
  expect(guideEnds(posed, 'trail')).toEqual(guideEnds(made, 'trail'));
  expect(guideEnds(made, 'trail').length).toBeGreaterThan(0);
});
