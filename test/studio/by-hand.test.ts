import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { agreement, boxesObj, PAIR, readPicture } from '../support/workspace.js';
import { eventually, isRed, PAIR_SCENE, serve, visitor } from './support.js';

const visit = visitor();
const LONG = { timeout: 400_000 };
const TOWER = boxesObj(['Base', [0, 0, 0], 10], ['Lid', [2, 10, 2], 6], ['Tab', [10, 3, 3], 3]);
const TOWER_SCENE = 'version: 1\nmodels:\n  - source: tower.obj\nsize: 640x480\n';

async function open(files) {
  const work = await serve(files, 'a.yaml');
  // Places are checked in CSS pixels, so a quarter of the device's will do.
  const user = await visit(work.url, { viewport: { width: 1400, height: 700 }, deviceScaleFactor: 0.5 });
  const { page } = user;
  await user.spareThumbnails();
  await user.finished();
  const middleOf = async (target): Promise<number[]> => {
    const { x, y, width, height } = await target.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const file = async () => parse(await user.editorText());
  await file();
  await user.finished();
  /** Waits for the edit that it makes, and then for the picture of that. */
  const editing = async (act: () => Promise<unknown>) => {
    const text = async () => (await page.locator('.cm-line').allTextContents()).join('\n');
    const before = await text();
    await act();
    await eventually(text).not.toBe(before);
    await user.finished();
  };
  const drag = async ([x, y]: number[], dx: number, dy: number, meanwhile = async () => {}) => {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + dx, y + dy, { steps: 3 });
    await meanwhile();
    await page.mouse.up();
  };
  const at = (name: string) => middleOf(user.button(name).locator('.reach').last());
  return { ...user, work, file, editing, drag, middleOf, at };
}

const expectNear = (found: number[], wanted: number[]) =>
  expect(Math.hypot(found[0] - wanted[0], found[1] - wanted[1]), `${found} for ${wanted}`).toBeLessThan(1);

test(
  'what is dragged stays where it is dropped, the rest stays too, and the command draws the same',
  LONG,
  async () => {
    const scene = `${TOWER_SCENE}parts: { Lid: { color: red } }\nexplode: 1\ncallouts: true\ndetails: [{ part: Tab }]\n`;
    const user = await open({ 'tower.obj': TOWER, 'a.yaml': scene });
    const { page, at, drag, editing, file } = user;
    const moves = async (name: string, dx: number, dy: number) => {
      const [x, y] = await at(name);
      await editing(() => drag([x, y], dx, dy));
      expectNear(await at(name), [x + dx, y + dy]);
    };
    const still = await at('Leader of balloon 3');
    const first = await at('Balloon 1');
    await moves('Balloon 1', -12, -9);
    await editing(() => user.button('Undo').click());
    expect(await user.editorText()).toBe(scene);
    await moves('Balloon 1', -12, -9);
    await moves('Leader of balloon 1', 4, -5);
    await moves('Inset A', -10, 60);
    const inset = await at('Inset A');
    await user.button('What inset A magnifies').focus();
    await editing(() => page.keyboard.press('Shift+ArrowLeft'));
    expect((await file()).details[0]).toMatchObject({ zoom: expect.any(Number), center: expect.any(Array) });

    // The picture follows before the drop, and Esc puts it back.
    const redRow = async () => {
      const { data, width, height } = await user.picture();
      const pixel = Array.from({ length: width * height }, (_, own) => 4 * own).find((own) =>
        isRed(...data.slice(own, own + 3)),
      );
      return pixel / 4 / width / height;
    };
    const [top, text] = [await redRow(), await user.editorText()];
    await user.button('Leader of balloon 2').click();
    await drag(await at('Move along the trail'), 0, 25, async () => {
      await eventually(redRow).toBeGreaterThan(top + 0.03);
      await page.keyboard.press('Escape');
    });
    await eventually(redRow).toBeCloseTo(top, 2);
    await user.finished();
    expect(await user.editorText()).toBe(text);
    await moves('Move along the trail', 0, 12);
    expect((await file()).parts.Lid.nudge).toEqual([0, expect.toSatisfy((y) => y < 0), 0]);
    await editing(async () => drag(await at('Move along X'), -14, -8));
    expect((await file()).parts.Lid.nudge[0]).toBeLessThan(0);
    expectNear(await at('Leader of balloon 3'), still);
    expectNear(await at('Inset A'), inset);
    await user.audit();

    await user.button('Export').click();
    const [exported, redrawn] = await Promise.all(
      (await user.exportAndRedraw(user.work, 'SVG')).map((svg) => readPicture(svg)),
    );
    expect(agreement(exported, redrawn, 2)).toBeGreaterThan(0.999);
    await user.button('Close').click();

    await editing(() => user.button('Automatic').click());
    await editing(() => user.button('Reset all insets').click());
    await user.button('Balloon 1').focus();
    await editing(() => page.keyboard.press('Delete'));
    expectNear(await at('Balloon 1'), first);
    expect(await file()).toMatchObject({
      ...parse(scene),
      parts: expect.toSatisfy((parts) => String(Object.keys(parts)) === 'Lid'),
    });
    expect((await file()).parts.Lid).toEqual({ color: 'red' });
  },
);

test('parts are picked singly and by a box, and a dimension and a plane are dragged', LONG, async () => {
  const scene = `${TOWER_SCENE}view: front\ndimensions:\n  - { from: [0, 0, 10], to: [10, 0, 10] }\n  - { from: [0, 0, 10], to: [0, 10, 10] }\n`;
  const user = await open({ 'tower.obj': TOWER, 'a.yaml': scene });
  const { page, drag, editing, file, middleOf } = user;
  const numbers = page.getByRole('button', { name: 'Dimension 10' }).locator('rect.reach');
  const places = async () => (await Promise.all((await numbers.all()).map(middleOf))).sort((a, b) => a[0] - b[0]);
  const [upright, level] = await places();
  await editing(() => drag(level, 30, 10));
  expectNear((await places())[0], upright);
  expectNear((await places())[1], [level[0] + 30, level[1] + 10]);

  const { x, y, width } = await page.locator('.sheet').boundingBox();
  await page.keyboard.down('Control');
  await drag([x + width - 2, y + 2], 4 - width, level[1] - y - 50);
  await page.keyboard.up('Control');
  await page.locator('.hand-bar').getByText('2 parts').waitFor();
  await editing(async () => drag(await user.at('Move along X'), 20, 0));
  const { parts } = (await file()).models[0];
  expect(parts).toEqual({ Lid: { offset: [expect.toSatisfy((own) => own > 0), 0, 0] }, Tab: parts.Lid });
  await page.locator('.sheet').click({ position: { x: level[0] - x, y: level[1] - y - 80 }, modifiers: ['Shift'] });
  await eventually(() => page.locator('.hand-bar strong').textContent()).toBe('3 parts');
  await editing(() => user.button('Automatic').click());
  await page.locator('.sheet').click({ position: { x: 3, y: 3 } });

  await editing(() => user.button('Cut across X').click());
  const [from, to] = [await user.at('Section plane X'), await user.picture()];
  await editing(() => drag(from, -30, 0));
  expectNear(await user.at('Section plane X'), [from[0] - 30, from[1]]);
  expect((await file()).section).toMatch(/^x=[45]\.\d+$/);
  expect(agreement(await user.picture(), to, 8)).toBeLessThan(0.99);

  // The tab is cut away now, and still goes along.
  await user.tab('Parts');
  for (const name of ['Lid', 'Tab']) await page.getByRole('treeitem', { name }).click({ modifiers: ['Control'] });
  await file();
  await editing(async () => drag(await user.at('Move along Y'), 0, 10));
  const moved = (await file()).models[0].parts;
  expect(moved).toEqual({ Lid: { offset: [0, expect.toSatisfy((own) => own < 0), 0] }, Tab: moved.Lid });
});

test('the camera keeps its turn, or says why it cannot move, and controls follow the placed model', LONG, async () => {
  const user = await open({ 'pair.obj': PAIR, 'a.yaml': `${PAIR_SCENE}view: top\n` });
  const { page, drag, editing, file } = user;
  const middle = await user.middleOf(page.locator('.sheet'));
  const zoom = async (by: number) => {
    await page.mouse.move(...middle);
    await page.mouse.wheel(0, by);
  };
  await editing(() => drag(middle, -60, 0));
  const turned = await user.picture();
  await editing(() => zoom(-1));
  expect(agreement(await user.picture(), turned, 40)).toBeGreaterThan(0.98);
  await editing(() => user.button('Fit the model in the frame').click());
  expect((await file()).camera).toEqual({
    projection: 'orthographic',
    view: expect.stringMatching(/^[1-9][\d.]+:90$/),
  });

  for (const [settings, act, reason] of [
    ['sheet: true', () => drag(middle, 40, 20), 'Four views cannot be turned or zoomed'],
    ['page: A5\nscale: "2:1"', () => zoom(-200), 'A figure to scale cannot be zoomed or panned'],
  ] as const) {
    const text = `${PAIR_SCENE}${settings}\n`;
    await editing(() => user.retype(text));
    await act();
    await page.getByText(reason).waitFor();
    // Longer than a camera takes to be written.
    await page.waitForTimeout(400);
    expect(await user.editorText()).toBe(text);
  }
  await editing(() => drag(middle, 40, 0));
  expect(Object.keys((await file()).camera)).toEqual(['view']);

  await editing(() =>
    user.retype('version: 1\nmodels: [{ source: pair.obj, rotation: [0, 0, 90] }]\nsize: 240x180\nsection: y\n'),
  );
  const slider = page.getByRole('slider', { name: 'Y plane' });
  await eventually(async () => Number(await slider.getAttribute('max'))).toBeCloseTo(18);
  await editing(() => slider.fill('16'));
  expect((await file()).section).toBe('y=16');
});

test('one click stands a lying table on its legs, and looking at the modes changes nothing', LONG, async () => {
  const top = [0, 1, 2, 3, 4].flatMap((x) => [0, 1, 2, 3].map((y) => [x, y, 3]));
  const legs = [0, 4].flatMap((x) => [0, 3].flatMap((y) => [0, 1, 2].map((z) => [x, y, z])));
  const table = boxesObj(...[...top, ...legs].map((at): [string, number[], number] => ['Table', at, 1]));
  const user = await open({ 'pair.obj': table, 'a.yaml': PAIR_SCENE });
  for (const mode of ['Drawing', 'Manual', 'Figure']) await user.radio(mode).check();
  await user.finished();
  expect(await user.editorText()).toBe(PAIR_SCENE);
  await user.editing(() => user.button('Stand the model upright').click());
  expect((await user.file()).models[0].up).toBe('z');
});
