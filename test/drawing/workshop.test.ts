import { draw, makeBox, makeCylinder, type Shape3D } from 'replicad';
import { expect, test } from 'vitest';
import { build, modelOf, revolved } from '../support/built-parts.js';
import type { Point } from '../support/random-designs.js';
import { clashesOn, dimensionsOn, groupsOf, textsIn } from './reading.js';
import { sheetOf } from './sheet-of.js';

const rod = (diameter: number, length: number, from: Point, along: Point = [0, 0, 1]) =>
  makeCylinder(diameter / 2, length, from, along);

async function sheetFor(shape: Shape3D, keys = {}) {
  const sheet = await sheetOf(await modelOf(shape, 'stl'), { ...keys, drawing: { units: 'mm', ...keys.drawing } });
  expect(clashesOn(sheet.pages[0])).toEqual([]);
  return { ...sheet, said: dimensionsOn(sheet.pages[0]) };
}

test('THRU stands alone only where a drill may run right through', async () => {
  const fork = makeBox([0, 0, 0], [60, 40, 30])
    .cut(makeBox([30, 10, 0], [60, 30, 30]))
    .cut(rod(12, 10, [45, 0, 15], [0, 1, 0]))
    .cut(rod(10, 10, [45, 30, 15], [0, 1, 0]))
    .cut(rod(9, 40, [15, 0, 15], [0, 1, 0]))
    .cut(rod(4, 15, [15, 20, 15]));
  const { said } = await sheetFor(fork);
  expect(said.filter((words) => words.includes('Ø'))).toEqual([
    'Ø10 THRU',
    'Ø12 THRU ONE WALL',
    'Ø4 THRU ONE WALL',
    'Ø9 THRU',
  ]);
});

test('a keyway is measured across its bore, and an uneven ring by its angles, also once saved', async () => {
  const hub = [0, 60, 120, 175, 240, 300].reduce(
    (own, degrees) => own.cut(rod(6, 20, [30, 0, 0]).rotate(degrees)),
    rod(80, 20, [0, 0, 0])
      .cut(rod(20, 20, [0, 0, 0]))
      .cut(makeBox([-3, 0, 0], [3, 12.8, 20])),
  );
  const { said, decided } = await sheetFor(hub);
  expect(said).toEqual(['20', '22.8', '30°', '30°', '30°', '30°', '5°', '6', '6× Ø6 THRU', 'Ø20', 'Ø60 PCD', 'Ø80']);
  expect((await sheetFor(hub, decided)).said).toEqual(said);
});

test("a long rail's profile is magnified whole, and takes the grooves that no other view shows", async () => {
  const rail = makeBox([0, 0, 0], [2000, 23, 18])
    .cut(makeBox([0, 0, 10], [2000, 3, 14]))
    .cut(makeBox([0, 20, 10], [2000, 23, 14]))
    .cut(rod(6, 18, [100, 11.5, 0]));
  const { drawing } = (await sheetFor(rail)).decided;
  const profile = drawing.views.find(({ scale }) => scale === '2:1');
  const toFloors = drawing.dimensions.filter(({ to, along }) => along === 'y' && [3, 20].includes(to[1]));
  expect(profile.detail).toBeUndefined();
  expect(toFloors.map((entry) => entry.in)).toEqual([profile.name, profile.name]);
});

test('diameters that stand close together all stay on one side of a shaft', async () => {
  const steps = [
    [16, 26],
    [14, 28],
    [20, 33],
    [19, 34.3],
    [20, 50],
    [30, 62],
    [25, 160],
  ];
  const outline = steps.flatMap(([diameter, end], at) => [
    [diameter / 2, steps[at - 1]?.[1] ?? 0],
    [diameter / 2, end],
  ]);
  const { pages } = await sheetFor(revolved([[0, 0], ...outline, [0, 160]]), { scale: 1 });
  const heightOf = (words: string) => textsIn(groupsOf(pages[0], 'length')).find(({ text }) => text === words).y;
  for (const words of ['Ø14', 'Ø20', 'Ø19']) expect(heightOf(words)).toBeLessThan(heightOf('26') - 30);
});

test('a skew mesh from far away has no free-form faces', async () => {
  const block = makeBox([0, 0, 0], [90, 60, 10])
    .cut(rod(9, 10, [70, 12, 0]))
    .cut(rod(9, 10, [70, 48, 0]));
  const { said, warnings } = await sheetFor(block.rotate(33, [0, 0, 0], [1, 2, 3]).translate([5000, -3000, 800]));
  expect([said, warnings]).toEqual([expect.arrayContaining(['90', '60', '10', '36', '2× Ø9 THRU']), []]);
});

test('a gusset is no chamfer, however long its base', async () => {
  const gusset = draw([12, 10]).lineTo([52, 10]).lineTo([12, 55]).close().sketchOnPlane('XZ', -26).extrude(-8);
  const { said } = await sheetFor(
    makeBox([0, 0, 0], [120, 60, 10])
      .fuse(makeBox([0, 0, 0], [12, 60, 70]))
      .fuse(gusset),
  );
  expect(said.join()).not.toMatch(/CHAMFER/);
  expect(said).toContain('15');
});

test("an author's entries give a counterbore, a true angle in a pictorial view, and one warning for a deleted view", async () => {
  const drillings = [
    { diameter: 9, counterbore: { diameter: 15, depth: 3 }, entries: [[20, 15, 10]], axis: [0, 0, -1] },
  ];
  const { said, warnings } = await sheetFor(build({ name: 'plate', plate: { size: [40, 30, 10] }, drillings }), {
    models: [{ source: 'part.stl', up: 'z' }],
    drawing: {
      views: [
        { name: 'front', view: 'top' },
        { name: 'A', of: 'front', section: 'x=20' },
        { name: 'iso', view: 'iso' },
      ],
      dimensions: [
        { in: 'A', diameter: [20, 22.5, 9], suffix: ' H7' },
        { in: 'iso', vertex: [0, 0, 10], from: [40, 0, 10], to: [40, 30, 10] },
        { in: 'left', hole: [20, 15, 10] },
        { in: 'left', thickness: [0, 0, 0] },
      ],
    },
  });
  expect(said).toEqual(['36.9°', 'Ø15 H7']);
  expect(warnings).toEqual([expect.stringMatching(/no view "left", so its dimensions \(2\) are left out/)]);
});
