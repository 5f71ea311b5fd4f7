import { readFileSync } from 'node:fs';
import { draw, type Shape3D } from 'replicad';
import { expect, test } from 'vitest';
import { DocumentCache } from '../../src/documents/cache.js';
import { layOutDrawing } from '../../src/documents/drawing/drawing.js';
import {
  convertTolerance,
  type Movable,
  placeAt,
  plane,
  SheetEdit,
  type Snap,
  sketchAt,
} from '../../src/documents/drawing/editing/index.js';
import { writeTolerance } from '../../src/documents/drawing/wording/tolerance.js';
import { writePages } from '../../src/export/writers.js';
import type { Model } from '../../src/io/index.js';
import { YamlEdit } from '../../src/parse/edit/edit.js';
import { parseScene } from '../../src/parse/index.js';
import { load } from '../io/support.js';
import { resolverOf } from '../io/writers/shapes.js';
import { build, modelOf } from '../support/built-parts.js';
import { type Design, type Point, randomPlate, randomShaft } from '../support/random-designs.js';
import { clashesOn, dimensionsOn, textsIn } from './reading.js';

const START = 'version: 1\nmodels:\n  - source: part.step # as it came\ndrawing:\n  number: P-1 # ours\n';
const resolver = resolverOf({});

/** Lays a scene file out as an editor does. `edit` gives the sheet after one change. */
async function open(model: Model, text = START, cache = new DocumentCache(), overrides = {}) {
  const scene = await parseScene(text, { resolver, overrides });
  const document = await layOutDrawing(scene, [model], { format: 'svg', resolver, cache, isEdited: true });
  const { sheet, probe, decided, pages, warnings } = document as Required<typeof document>;
  return {
    ...{ text, sheet, probe, decided, page: pages[0], warnings: warnings.filter((own) => !own.includes('no unit')) },
    texts: textsIn(pages[0].layers),
    view: (name: string) => sheet.views.find((view) => view.name === name),
    dimension: (words: string) => sheet.dimensions.find((own) => own.words.startsWith(words)),
    edit(change: (edit: SheetEdit) => unknown) {
      const yaml = new YamlEdit(text);
      change(new SheetEdit(yaml, sheet, decided));
      return open(model, String(yaml), cache);
    },
  };
}
type Opened = Awaited<ReturnType<typeof open>>;

/** The texts of one sheet that the other does not have in the same place, to within the rounding of a saved one. */
const movedTexts = (before: Opened, after: Opened) =>
  before.texts
    .filter(({ text, x, y }) => !after.texts.some((own) => own.text === text && Math.hypot(own.x - x, own.y - y) < 0.3))
    .map(({ text }) => text);

const sample = (name: string) => load({ [name]: readFileSync(`examples/models/${name}`) });
let bracket: Promise<Opened>;
const openBracket = () => (bracket ??= sample('bearing-bracket.step').then((model) => open(model)));

function plateOf(length: number, ...places: [number, number][]): Design {
  const entries = places.map(([x, y]): Point => [x, y, 6]);
  return { name: 'plate', plate: { size: [length, 50, 6] }, drillings: [{ diameter: 5, entries, axis: [0, 0, -1] }] };
}

const holdAll = ({ sheet, edit }: Opened) =>
  edit((own) => {
    for (const dimension of new Map(sheet.dimensions.map((one) => [one.view, one])).values())
      own.setDimension(dimension, {});
  });

test.each([randomPlate(1), randomPlate(2), randomPlate(3), randomShaft(1), randomShaft(2)])(
  'writing down every place moves nothing: $name',
  async (design) => {
    const first = await open(await modelOf(build(design), 'stl'));
    const held = await holdAll(first);
    expect(held.text).toMatch(/offset/);
    expect(movedTexts(first, held)).toEqual([]);
    expect(held.warnings).toEqual(first.warnings);
  },
);

test('a dimension and a note stay where they are dropped, as their drafts showed, and all else stays too', async () => {
  const first = await openBracket();
  for (const [words, by, texts] of [
    ['110', [21, 9], ['110']],
    ['78', [150, -12], ['78']],
    ['4× R6', [-150, 10], ['4× R6']],
    ['Ø46 PCD', [-5, -10], ['Ø46 PCD']],
  ] as const) {
    const dimension = first.dimension(words);
    const [view, to] = [first.view(dimension.view), plane.moved(dimension.grip, by, 1)];
    const place = placeAt(dimension, view, to);
    const after = await first.edit((edit) => edit.setDimension(dimension, place));
    expect(plane.distance(after.dimension(words).grip, to), words).toBeLessThan(0.1);
    const [drafted, drawn] = [sketchAt(dimension, view, place), after.dimension(words).sketch];
    expect(plane.distance(drafted.labels[0].middle, drawn.labels[0].middle), words).toBeLessThan(0.01);
    expect(drafted.arrows, words).toBe(drawn.arrows);
    expect(movedTexts(first, after), words).toEqual(texts);
    expect(after.text).toMatch(/# as it came[\s\S]*# ours/);
    expect(after.text.match(/in: A.*offset/)).toBeNull();
  }
});

test('a moved view stays in projection and takes no dimensions into the file, until it is freed', async () => {
  const first = await openBracket();
  const nearer = await first.edit((edit) => edit.moveView(first.view('A'), { gap: first.view('A').place.gap + 7 }));
  expect(nearer.text).not.toMatch(/dimensions|landmarks/);
  const shiftOf = (after: Opened, name: string) =>
    plane.minus(after.view(name).origin, first.view(name).origin).map((mm) => Math.round(mm) + 0);
  expect(['front', 'top', 'A', 'iso'].map((name) => shiftOf(nearer, name))).toEqual([
    [0, 0],
    [0, 0],
    [7, 0],
    [0, 0],
  ]);
  const [x, y] = first.view('front').place.at;
  const all = await first.edit((edit) => edit.moveView(first.view('front'), { at: [x - 5, y + 3] }));
  expect(['front', 'top', 'A', 'iso'].map((name) => shiftOf(all, name))).toEqual([
    [-5, 3],
    [-5, 3],
    [-5, 3],
    [0, 0],
  ]);
  const freed = await nearer.edit((edit) => edit.moveView(nearer.view('A'), { at: [400, 290] }));
  expect(freed.warnings).toEqual([expect.stringMatching(/meet the border.*: A\.$/)]);
  expect(freed.decided.drawing).toMatchObject({ page: 'A3-landscape', scale: '1:1' });
  expect(freed.decided.drawing.views.map(({ at, gap }) => (at ? 'at' : typeof gap))).toEqual([
    'at',
    'number',
    'at',
    'at',
  ]);
});

test('what is pointed at is offered its true sizes', async () => {
  const { probe, view, edit } = await openBracket();
  const near = (name: string, kind: Snap['kind'], point: Point): Snap => {
    const { centre, right, up, mmPerUnit } = view(name);
    const along = (axis: readonly number[]) => axis.reduce((sum, part, at) => sum + part * (point[at] - centre[at]), 0);
    const at = [along(right) * mmPerUnit, -along(up) * mmPerUnit] as const;
    const gapTo = ({ at: own, runs }: Snap) =>
      Math.min(plane.distance(own, at), ...runs.map((run) => plane.distanceToLine(at, run)));
    const [snap] = probe.snapsIn(name).filter((own) => own.kind === kind && gapTo(own) < 0.3);
    expect(snap, `${kind} at ${point}`).toBeDefined();
    return snap;
  };
  const offered = (name: string, ...snaps: [Snap['kind'], Point][]) =>
    probe
      .offersFor(
        name,
        snaps.map((own) => near(name, ...own)),
      )
      .map(({ kind, flat }) => `${kind} ${flat.type === 'note' ? flat.lines[0] : flat.text}`);
  expect(offered('front', ['corner', [55, 0, 12]], ['centre', [0, 0, 48]])).toEqual([
    ...['Horizontal 55', 'Ordinate 55', 'Vertical 36', 'Ordinate 36', `Aligned ${Math.hypot(55, 36).toFixed(2)}`],
  ]);
  expect(offered('top', ['edge', [0, -22, 0]], ['centre', [43, 11, 0]])).toEqual(['Distance 33', 'Ordinate 33']);
  expect(offered('top', ['edge', [0, -22, 0]], ['edge', [55, 0, 0]])).toEqual(['Angle 90°']);
  expect(offered('top', ['circle', [43, 14.3, 0]])).toEqual([
    expect.stringMatching(/^Hole 4× Ø6.6 THRU/),
    'Hole table 0',
  ]);
  expect(offered('top', ['circle', [53.243, 20.243, 0]])[0]).toBe('Radius 4× R6');
  expect(offered('front', ['centre', [0, 0, 71]])).toContain('Pitch circle Ø46 PCD');
  // The bore is no edge of the model in the section, and the bolt holes are not drawn there at all.
  expect(offered('A', ['edge', [0, 19, 61]])[0]).toMatch(/Ø26/);
  expect(probe.snapsIn('A').filter(({ point }) => Math.abs(Math.abs(point[0]) - 43) < 4)).toEqual([]);

  const [offer] = probe.offersFor('top', [near('top', 'edge', [0, -22, 0]), near('top', 'centre', [43, 11, 0])]);
  const after = await edit((own) => own.addDimension(offer, { side: 'right', offset: 20, tolerance: '0.1' }));
  expect(dimensionsOn(after.page)).toContain('33 ±0.1');
});

test('the wall of a hole that runs close by a counterbore is not taken for that', async () => {
  const design = plateOf(80, [51.8, 25]);
  design.drillings.push({
    diameter: 8,
    counterbore: { diameter: 18, depth: 3 },
    entries: [[40, 25, 6]],
    axis: [0, 0, -1],
  });
  const dimensions = '  dimensions: [{ diameter: [49.3, 25, 5] }, { diameter: [30.7, 25, 5] }]\n';
  const { sheet, decided } = await open(await modelOf(build(design), 'stl'), START + dimensions);
  expect(sheet.dimensions.map(({ words }) => words)).toEqual(['Ø5 THRU', 'Ø18']);
  expect(Object.keys(decided.drawing.dimensions[0])).toEqual(['in', 'hole']);
});

test('a length from a slanted edge is saved by a point of that edge, though it runs to the line beyond', async () => {
  const wedge = draw([0, 0]).lineTo([60, 0]).lineTo([60, 10]).lineTo([52, 16]).lineTo([0, 16]).close();
  const model = await modelOf(wedge.sketchOnPlane('XY').extrude(5) as Shape3D, 'stl');
  const views = '  views: [{ name: a, view: [0, 0, 1], up: [0, 1, 0] }]\n';
  const { sheet, decided } = await open(
    model,
    `${START}${views}  dimensions: [{ from: [56, 13, 5], to: [0, 0, 5] }]\n`,
  );
  expect(sheet.dimensions[0].words).toBe('44');
  expect(decided.drawing.dimensions).toEqual([{ in: 'a', from: [56, 13, 5], to: [0, 0, 5] }]);
});

test('the angle of a rounded corner is that of its edges, also after a revision', async () => {
  const [old, revised] = await Promise.all(
    [40, 42].map((x) => {
      const outline = draw([0, 0]).lineTo([x, 0]).lineTo([20, 30]).customCorner(4).lineTo([0, 20]).close();
      return modelOf(outline.sketchOnPlane('XY').extrude(5) as Shape3D, 'stl');
    }),
  );
  const first = await open(old, `${START}  views: [{ name: a, view: [0, 0, 1], up: [0, 1, 0] }]\n`);
  const slanted = first.probe
    .snapsIn('a')
    .filter(({ ends: [a, b] = [] }) => a && Math.abs(a[0] - b[0]) > 10 && Math.abs(a[1] - b[1]) > 5);
  const [offer] = first.probe.offersFor('a', slanted);
  expect(offer.spec.vertex.slice(0, 2)).toEqual([20, 30]);
  const degrees = (x: number) => `${+(((Math.atan(2) + Math.atan((x - 20) / 30)) * 180) / Math.PI).toFixed(1)}°`;
  const added = await first.edit((edit) => edit.addDimension(offer, { offset: 15, suffix: ' TYP' }));
  expect(dimensionsOn(added.page)).toContain(`${degrees(40)} TYP`);
  expect(dimensionsOn((await open(revised, added.text)).page)).toContain(`${degrees(42)} TYP`);
});

test('with its last dimension deleted, a sheet has none', async () => {
  const first = await openBracket();
  const after = await first.edit((edit) => edit.delete(first.sheet.dimensions, []));
  expect(dimensionsOn(after.page)).toEqual([]);
});

test('a tolerance follows the size, and not the count', async () => {
  const first = await openBracket();
  const after = await first.edit((edit) => {
    edit.setDimension(first.dimension('4× Ø6.6'), { tolerance: 'H11' });
    edit.setDimension(first.dimension('110'), { tolerance: '+0.2/-0.1', prefix: '(', suffix: ')' });
  });
  expect(after.texts.map(({ text }) => text)).toEqual(expect.arrayContaining(['4× Ø6.6 H11 THRU']));
  // Two deviations stand one above the other, and the draft of a drag has their width.
  const [size, upper, lower, bracket] = after.texts.slice(after.texts.findIndex(({ text }) => text === '(110'));
  expect([upper.text, lower.text, bracket.text]).toEqual(['+0.2', '−0.1', ')']);
  expect([upper.x - lower.x, bracket.y - size.y].map((mm) => Math.round(mm) + 0)).toEqual([0, 0]);
  expect(upper.y).toBeLessThan(lower.y);
  expect(clashesOn(after.page).filter((clash) => /0\.[12]"/.test(clash))).toEqual([]);
  const dxf = new TextDecoder().decode(await writePages('dxf', [after.page]));
  expect(dxf).toContain(String.raw`(110{\H0.62x;\S+0.2^ -0.1;})`);
  const dimension = after.dimension('(110');
  const drafted = sketchAt(dimension, after.view(dimension.view), dimension.place);
  expect(drafted.labels[0].width).toBeCloseTo(dimension.sketch.labels[0].width);
});

test.each([
  ['0,05', '±0.05', '0.002'],
  ['+/- .1', '±.1', '+/- 0.0039'],
  ['+0,254/-0', '+0.254/−0', '+0.01/-0'],
  ['+0.001 -0.002', '+0.001/−0.002', '+0.000039 -0.000079'],
  ['H7/g6', 'H7/g6', 'H7/g6'],
  ['0.5°', '±0.5°', '0.5°'],
  ['ISO 2768-m', 'ISO 2768-m', 'ISO 2768-m'],
])('the tolerance %s reads %s, and is %s in inches', (given, written, inInches) => {
  expect(writeTolerance(given)).toBe(written);
  expect(convertTolerance(given, 'mm', 'in')).toBe(inInches);
});

test('two points across a bore are its diameter, and a cut that then misses the bore is warned of', async () => {
  const first = await openBracket();
  const corners = first.probe.snapsIn('A').filter(({ kind }) => kind === 'corner');
  const at = (z: number) => corners.find(({ point }) => Math.hypot(point[0], point[2] - z) < 1e-3);
  const usual = (...snaps: Snap[]) => first.probe.offersFor('A', snaps).filter(({ isUsual }) => isUsual);
  const [offer] = usual(at(48 - 13), at(48 + 13));
  expect(offer).toMatchObject({ kind: 'Diameter', flat: { text: 'Ø26' } });
  const others = corners.filter(({ point }) => Math.abs(point[2] - (48 - 13)) > 0.01).slice(0, 8);
  expect(others.flatMap((other) => usual(other, at(48 + 13))).map(({ kind }) => kind)).not.toContain('Diameter');

  const added = await first.edit((edit) => edit.addDimension(offer, { side: 'right', offset: 30 }));
  expect(added.warnings.join()).not.toMatch(/no edge/);
  const missed = await added.edit((edit) => edit.setView(added.view('A'), { section: 'x=20' }));
  expect(missed.warnings.join()).toMatch(/end on no edge: [^.]*Ø26/);
});

test('an ordinate, an angle and a hole table stand where their drafts did, and can be moved', async () => {
  const first = await openBracket();
  const [view, snaps] = [first.view('top'), first.probe.snapsIn('top')];
  const edgeAt = (axis: number, at: number) => snaps.find(({ ends }) => ends?.every((end) => end[axis] === at));
  const centre = snaps.find(({ kind, point }) => kind === 'centre' && Math.hypot(point[0] - 43, point[1] - 11) < 0.01);
  const offered = (kind: string, ...picks: Snap[]) =>
    first.probe.offersFor('top', picks).find((offer) => offer.kind === kind);
  for (const [offer, to, then] of [
    [offered('Ordinate', edgeAt(1, -22), centre), [90, -11], [-95, -11]],
    [offered('Angle', edgeAt(1, -22), edgeAt(0, 55)), [40, 10], [30, 0]],
  ] as const) {
    let [sheet, movable]: [Opened, Movable] = [first, offer];
    for (const point of [to, then]) {
      const { shift, ...place } = placeAt(movable, view, point);
      const drafted = sketchAt(movable, view, place);
      const last = (own: Opened) => own.sheet.dimensions.find(({ entry }) => entry === first.sheet.dimensions.length);
      const before = sheet;
      sheet = await before.edit((edit) =>
        before === first ? edit.addDimension(offer, place) : edit.setDimension(last(before), place),
      );
      movable = last(sheet);
      expect(last(sheet).place, offer.kind).toEqual(place);
      expect(last(sheet).sketch.arrows, offer.kind).toBe(drafted.arrows);
      expect(movedTexts(first, sheet), offer.kind).toEqual([]);
    }
  }
  // A fillet has taken this corner off.
  expect(offered('Angle', edgeAt(1, -22), edgeAt(0, 55)).spec.vertex.slice(0, 2)).toEqual([55, -22]);
  // The extension line of the 44 starts at the datum too.
  const ordinate = offered('Ordinate', edgeAt(1, -22), centre);
  const beyond = await first.edit((edit) => edit.addDimension(ordinate, { side: 'right', offset: 25 }));
  expect(dimensionsOn(beyond.page)).toEqual(expect.arrayContaining(['0', '33']));

  const offer = offered('Hole table', centre);
  const tabled = await first.edit((edit) => edit.addDimension(offer, { table: { at: [15, 15] } }));
  expect(tabled.sheet.tables[0].box).toMatchObject({ minX: 15, minY: 15 });
  expect(plane.widthOf(tabled.sheet.tables[0].box)).toBeCloseTo(offer.table[0]);
  const moved = await tabled.edit((edit) => edit.setTable(tabled.sheet.tables[0], { at: [20, 200] }));
  expect(moved.sheet.tables[0].box).toMatchObject({ minX: 20, minY: 200 });
  expect((await moved.edit((edit) => edit.delete(moved.sheet.tables, []))).sheet.tables).toEqual([]);
});

test('a deleted view takes its dimensions and its section along, and leaves the others where they were', async () => {
  const first = await openBracket();
  const after = await first.edit((edit) => edit.delete([first.dimension('86')], [first.view('front')]));
  expect(after.sheet.views.map(({ name }) => name)).toEqual(['top', 'iso']);
  expect(after.warnings).toEqual([]);
  expect(movedTexts(after, first)).toEqual([]);
  expect(after.sheet.dimensions.map(({ words }) => words).sort()).toEqual(
    first.sheet.dimensions.flatMap(({ view, words }) => (view === 'top' && words !== '86' ? words : [])).sort(),
  );
});

test('places survive a revision, an edit brings the file up to date, and a sheet that is outgrown is arranged anew', async () => {
  const [old, longer, huge] = await Promise.all(
    [plateOf(80, [15, 15], [65, 35]), plateOf(86, [15, 15], [71, 35]), plateOf(400, [15, 15], [385, 35])].map(
      (design) => modelOf(build(design), 'stl'),
    ),
  );
  const first = await open(old);
  const note = first.dimension('2× Ø5');
  const other = note.ends[1].origin;
  const moved = await first.edit((edit) =>
    edit.setDimension(note, placeAt(note, first.view(note.view), plane.moved(other, [3, -4], 1))),
  );
  const revised = await open(longer, moved.text);
  const { grip, ends } = revised.dimension('2× Ø5');
  expect(plane.minus(grip, ends[0].origin).map(Math.round)).toEqual([3, -4]);
  expect(ends[0].origin.map(Math.sign)).toEqual(other.map(Math.sign));
  const again = await revised.edit((edit) => edit.setDimension(revised.dimension('86'), { suffix: ' REF' }));
  expect([revised.sheet.isRevised, again.sheet.isRevised]).toEqual([true, false]);
  expect(movedTexts(revised, again)).toEqual(['86']);
  const outgrown = await open(huge, moved.text);
  expect(outgrown.warnings.join()).toMatch(/arranged anew/);
  expect(outgrown.warnings.join()).not.toMatch(/meet the border/);
  expect(dimensionsOn(outgrown.page)).toContain('400');
});

test("a flag's page and scale win over the drawing's own, and are saved in their place", async () => {
  const model = await modelOf(build(plateOf(80, [15, 15])), 'stl');
  const text = `${START}  page: A3\n  scale: "2:1"\n`;
  expect((await open(model, text)).decided.drawing).toMatchObject({ page: 'A3-landscape', scale: '2:1' });
  const { decided } = await open(model, text, undefined, { page: 'A4-landscape', scale: '1:2' });
  expect(decided.drawing).toMatchObject({ page: 'A4-landscape', scale: '1:2' });
});

test("an assembly's balloon and parts table move alone", async () => {
  const first = await open(await sample('gearbox.step'));
  const balloon = first.sheet.dimensions.find(({ entry }) => typeof entry === 'string');
  const to = plane.moved(balloon.grip, [4, -3], 1);
  const after = await first.edit((edit) => edit.setDimension(balloon, placeAt(balloon, first.view(balloon.view), to)));
  expect(movedTexts(first, after)).toEqual([balloon.words]);
  expect(plane.distance(after.sheet.dimensions.find(({ entry }) => entry === balloon.entry).grip, to)).toBeLessThan(
    0.1,
  );
  const tabled = await after.edit((edit) => edit.setTable(after.sheet.tables[0], { at: [12, 14] }));
  expect(tabled.sheet.tables[0].box).toMatchObject({ minX: 12, minY: 14 });
});
