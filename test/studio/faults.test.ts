import { expect, test } from 'vitest';
import { agreement, CUBE, PAIR, readPicture } from '../support/workspace.js';
import { eventually, isBlue, isGreen, isRed, PAIR_SCENE, serve, visitor } from './support.js';

const visit = visitor();

const LONG = 'Hexagon socket head cap screw, stainless steel, ISO 4762 ';

/** Boxes in a row, as a .gltf and its .bin. The first two make a group, and a clip slides the first for 4 s. */
function boxesGltf(names: string[]) {
  const corners = Array.from({ length: 8 }, (_, i) => [0, 1, 2].map((axis) => (i >> axis) & 1));
  const triangles = [...'023031457476015054267273046062137175'].flatMap((at) => corners[Number(at)]);
  const bin = new Uint8Array(new Float32Array([...triangles, 0, 4, 0, 0, 0, 0, 4, 0]).buffer);
  const accessor = (from: number, count: number, type: string, min: number[], max: number[]) => ({
    ...{ bufferView: 0, byteOffset: 4 * from, componentType: 5126 },
    ...{ count, type, min, max },
  });
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [...names.keys(), names.length].slice(2) }],
    nodes: [
      ...names.map((name, at) => ({ name, mesh: 0, translation: [2 * at, 0, 0] })),
      { name: 'Arm', children: [0, 1] },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    animations: [
      {
        name: 'Lift',
        samplers: [{ input: 1, output: 2 }],
        channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
      },
    ],
    accessors: [
      accessor(0, 36, 'VEC3', [0, 0, 0], [1, 1, 1]),
      accessor(108, 2, 'SCALAR', [0], [4]),
      accessor(110, 2, 'VEC3', [0, 0, 0], [0, 4, 0]),
    ],
    bufferViews: [{ buffer: 0, byteLength: bin.length }],
    buffers: [{ uri: 'boxes.bin', byteLength: bin.length }],
  };
  return { 'boxes.gltf': JSON.stringify(gltf), 'boxes.bin': bin };
}

const BOXES = boxesGltf(['Rod', 'Hand', 'Base']);
const BOXES_SCENE = 'version: 1\nmodels:\n  - source: boxes.gltf\nsize: 240x180\nview: front\n';

const row = (user, name: string) => user.page.getByRole('treeitem', { name });
const eye = async (user, name: string) => {
  await row(user, name).hover();
  await row(user, name).locator('.eye').click();
};
const hiddenRows = (user) => user.page.locator('[role=treeitem].is-hidden .name').allTextContents();

test("the tree's eyes and colours hold for groups, for the last part, and for one of two like models", async () => {
  const work = await serve({ ...BOXES, 'a.yaml': BOXES_SCENE }, 'a.yaml');
  const user = await visit(work.url);
  await user.spareThumbnails();
  const clicks: [string, string[]][] = [
    ['Arm', ['Arm', 'Rod', 'Hand']],
    ['Rod', ['Hand']],
    ['Arm', ['Arm', 'Rod', 'Hand']],
    ['Base', ['Base', 'Arm', 'Rod', 'Hand']],
  ];
  for (const [name, hidden] of clicks) {
    await eye(user, name);
    await eventually(() => hiddenRows(user)).toEqual(hidden);
  }
  await user.page.getByRole('alert').getByText('every part is hidden').waitFor();
  await user.page.reload();
  await user.spareThumbnails();
  await eye(user, 'Arm');
  await eventually(() => hiddenRows(user)).toEqual(['Base']);

  for (const [name, color] of [
    ['Rod', 'Red'],
    ['Arm', 'Green'],
  ]) {
    await row(user, name).click();
    await user.button(color).click();
  }
  await eventually(async () => Math.min(await user.share(isRed), await user.share(isGreen))).toBeGreaterThan(0.03);

  await user.tab('Scene file');
  await user.retype(
    BOXES_SCENE.replace('size', '  - { source: boxes.gltf, position: [0, 2, 0] }\nparts:\n  Rod: { color: red }\nsize'),
  );
  await user.tab('Parts');
  await row(user, 'Rod').nth(1).click();
  await user.button('Green').click();
  await eventually(async () => Math.min(await user.share(isRed), await user.share(isGreen))).toBeGreaterThan(0.01);

  await row(user, 'Base')
    .first()
    .click({ modifiers: ['ControlOrMeta'] });
  await user.page.getByRole('heading', { name: '2 parts' }).waitFor();
  await user.toggle('Hide').click();
  await eventually(() => hiddenRows(user)).toEqual(['Base', 'Rod']);
});

test('files that belong together may be dropped one after the other, and a mistake shows at its line', async () => {
  const user = await visit((await serve()).url, { colorScheme: 'dark' });
  const alert = () => user.page.getByRole('alert').allTextContents().then(String);
  await user.drop({ 'boxes.gltf': BOXES['boxes.gltf'] });
  await eventually(alert).toMatch(/boxes\.bin.*Drop it here too/);
  await user.drop({ 'boxes.bin': BOXES['boxes.bin'] });
  await user.spareThumbnails();
  await row(user, 'Rod').waitFor();

  await user.drop({ 'a.yaml': `${PAIR_SCENE}backgrund: blue\nfont: fonts/own.ttf\ntitle: Pair\n` });
  await eventually(alert).toMatch(/^Line 5: unknown key "backgrund"/);
  await user.page.getByText('These controls wait').first().waitFor();
  await user.button('Show').click();
  await user.retype(`${PAIR_SCENE}background: blue\nfont: fonts/own.ttf\ntitle: Pair\n`);
  await eventually(alert).toMatch(/^Line 3: pair\.obj is not among/);
  await user.drop({ 'pair.obj': PAIR });
  await eventually(alert).toMatch(/^Line 6: .*own\.ttf is not among/);
  await user.retype(`${PAIR_SCENE}background: blue\n`);
  await eventually(() => user.share(isBlue)).toBeGreaterThan(0.3);

  await user.page.keyboard.press('ControlOrMeta+f');
  await user.page.keyboard.type('blue');
  const find = await user.page.locator('.cm-search .cm-textfield').first().screenshot();
  const { data } = await readPicture(find);
  const greens = data.filter((_, at) => at % 4 === 1).sort();
  expect(greens[greens.length >> 1]).toBeLessThan(60);
  expect(greens.at(-1)).toBeGreaterThan(200);
  // These are shortcuts elsewhere.
  const field = user.page.locator('.cm-search .cm-textfield').first();
  await field.fill('');
  await field.pressSequentially('up 12');
  expect(await field.inputValue()).toBe('up 12');
});

test('fields show what is in use and refuse what would break the file, and an SVG is what the viewport shows', async () => {
  const scene = PAIR_SCENE.replace('240x180', '800x600');
  const work = await serve({ 'pair.obj': PAIR, 'a.yaml': scene }, 'a.yaml');
  const user = await visit(work.url);
  const enter = async (name: string, text: string) => {
    await user.field(name).fill(text);
    await user.field(name).press('Enter');
  };
  const width = () => user.field('Line width value').inputValue();
  expect(await width()).toBe('0.8');
  await enter('Line width value', '1,5');
  await eventually(user.editorText).toContain('lineWidth: 1.5');
  await enter('Line width value', '');
  await eventually(width).toBe('0.8');

  const refuses = async (name: string, text: string) => {
    const before = await user.field(name).inputValue();
    await enter(name, text);
    await user.page.getByRole('alert').getByText(`Not “${text}”`).waitFor();
    await eventually(() => user.field(name).inputValue()).toBe(before);
  };
  await refuses('Line width value', '50cm');
  await refuses('Background', 'bleu');
  await user.tab('Figure');
  await refuses('Scale', '0');
  await eventually(() => user.field('Scale').evaluate((field) => field === document.activeElement)).toBe(true);
  await refuses('Frame rate', 'many');
  await user.audit();
  expect(await user.editorText()).toBe(scene);
  expect(await user.button('Redo').getAttribute('aria-disabled')).toBe('true');

  await user.button('Export').click();
  const [exported, redrawn] = await user.exportAndRedraw(work, 'SVG');
  expect(String(exported)).toContain('id="fills"');
  expect(agreement(await readPicture(exported), await readPicture(redrawn), 2)).toBeGreaterThan(0.999);
});

test('what plays is what will be exported', async () => {
  const work = await serve({ ...BOXES, 'a.yaml': `${BOXES_SCENE}clip: Lift\n` }, 'a.yaml');
  const user = await visit(work.url);
  const { page } = user;
  const clock = async () => parseFloat((await page.locator('.clock').textContent()) as string);
  const scrubTo = (text: string) => page.getByRole('slider', { name: 'Time' }).fill(text);
  await user.tab('Figure');
  await scrubTo('2.4');
  await user.field('Seconds').fill('1');
  await user.field('Seconds').press('Enter');
  await user.finished();
  const sheetWidth = (await user.picture()).width;
  await user.button('Play').click();
  const times: number[] = [];
  for (const until = Date.now() + 1500; Date.now() < until; ) times.push(await clock());
  expect(times.filter((time) => time < 2.4 || time > 3.4)).toEqual([]);
  expect(new Set(times).size).toBeGreaterThan(1);
  const screenshot = await user.download(() => page.keyboard.press('F1'));
  expect((await readPicture(screenshot.bytes)).width).toBe(sheetWidth);
  await user.button('Export').click();
  await page.keyboard.press('Escape');
  expect(await user.editorText()).toContain('time: 2.4\nduration: 1');

  await user.retype(`${BOXES_SCENE}turntable: true\nduration: 8\n`);
  await page.getByText('/ 8.00 s').waitFor();
  await scrubTo('2');
  await eventually(user.editorText).toMatch(/view: "?90:0/);
  await user.finished();
  expect(await clock()).toBe(2);
  expect(await user.editorText()).not.toContain('time');

  await user.retype(`${PAIR_SCENE.replace('pair', 'cube')}style: crayon\nparameters: { boil: 4 }\n`);
  await user.drop({ 'cube.obj': CUBE });
  await page.getByLabel('Clip').waitFor({ state: 'detached' });
  await user.button('Play').click();
  await eventually(async () => {
    const before = await user.picture();
    await page.waitForTimeout(300);
    const now = await user.picture();
    return before.width === now.width ? agreement(before, now, 4) : 1;
  }).toBeLessThan(0.98);
});

test('a model that is removed and a server that stops are told of, as is a material that overrides the style', async () => {
  const scene = `${PAIR_SCENE}parts:\n  Knob: { style: line }\n`;
  const work = await serve({ 'pair.obj': PAIR, 'a.yaml': scene }, 'a.yaml');
  const user = await visit(work.url, {}, /ERR_CONNECTION_REFUSED|ERR_INCOMPLETE_CHUNKED/);
  await user.page.getByRole('note').getByText('gives Knob a material or a style of its own').waitFor();
  await user.tab('Inspect');
  await user.radio('Lights per tile').check();
  await user.page.getByRole('list', { name: 'Lights that reach a place' }).waitFor();
  await user.radio('Picture').check();
  await user.finished();
  work.remove('pair.obj');
  await user.page.getByRole('alert').getByText('Line 3: pair.obj is not on disk').waitFor();
  await user.page.getByText('Out of date').waitFor();
  work.write('pair.obj', PAIR);
  await user.finished();
  work.stop();
  await user.page.getByRole('alert').getByText('The studio has stopped').waitFor();
  await user.page.getByText('Studio stopped').waitFor();
});

test('at 390 px the row that the keys reach stays in view, and long names show where they differ', async () => {
  const names = Array.from({ length: 14 }, (_, at) => `${LONG}M3x${at + 10}`);
  const work = await serve({ ...boxesGltf(names), 'a.yaml': BOXES_SCENE }, 'a.yaml');
  const user = await visit(work.url, { viewport: { width: 390, height: 740 } });
  await user.tab('Parts');
  await row(user, 'M3x12').waitFor();
  for (let presses = 0; presses < 12; presses++) {
    await user.page.getByRole('tree').press('ArrowDown');
    const end = user.page.locator('[role=treeitem][aria-selected=true] .name > :last-child');
    await eventually(() =>
      end.evaluate((name) => {
        const { right, top, bottom } = name.getBoundingClientRect();
        return (
          name.scrollWidth <= name.clientWidth &&
          [top + 1, bottom - 1].every((y) => document.elementFromPoint(right - 2, y) === name)
        );
      }),
    ).toBe(true);
  }
});
