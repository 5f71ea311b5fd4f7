import { readFileSync } from 'node:fs';
import type { Page } from 'playwright';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { eventually, serve, visitor } from './support.js';

const visit = visitor();
const SCENE = 'version: 1\nmodels:\n  - source: bracket.step # rev B\ndrawing:\n  number: BB-110 # ours\n';

type Point = [x: number, y: number];

/** Points at the sheet as a person would, by the millimetres of a view from its middle. */
function handOn(page: Page) {
  const handle = (name: string | RegExp) => page.locator('.paper').getByRole('button', { name, exact: true });
  const boxOf = async (name: string | RegExp) => (await handle(name).boundingBox()) as DOMRect;
  const zoom = async () => ((await page.locator('.paper').boundingBox()) as DOMRect).width / 420;
  const on = async (name: string, [right, up]: Point): Promise<Point> => {
    const [{ x, y, width, height }, pxPerMm] = [await boxOf(name), await zoom()];
    return [x + width / 2 + right * pxPerMm, y + height / 2 - up * pxPerMm];
  };
  const picture = () =>
    page.locator('.paper img').evaluate(async ({ src }: HTMLImageElement) => (await fetch(src)).text());
  return {
    handle,
    boxOf,
    on,
    picture,
    drawn: () => page.getByText('Up to date', { exact: true }).waitFor(),
    texts: async () => [...(await picture()).matchAll(/<text[^>]*>([^<]*)/g)].map(([, text]) => text),
    async click(name: string, ...points: Point[]) {
      for (const point of points) await page.mouse.click(...(await on(name, point)));
    },
    /** `meanwhile` runs before the button is let go. */
    async drag(from: Point, to: Point, meanwhile?: () => Promise<unknown>) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 2 });
      await meanwhile?.();
      await page.mouse.up();
    },
  };
}

test('a drawing is finished by pointing, and the command line redraws it', { timeout: 400_000 }, async () => {
  const model = readFileSync('examples/models/bearing-bracket.step');
  const work = await serve({ 'bracket.step': model, 'a.yaml': SCENE }, 'a.yaml');
  const user = await visit(work.url, { viewport: { width: 1500, height: 820 } });
  const { page } = user;
  const { handle, boxOf, on, picture, drawn, texts, click, drag } = handOn(page);
  const shows = (text: string) => eventually(texts).toContain(text);
  await drawn();
  const automatic = await picture();

  // A drag shows a draft, is one step of the history, and moves nothing else.
  const [overall, iso] = [await boxOf('110'), await boxOf('Iso view')];
  await drag(await on('Front view', [-40, -39 - 23]), await on('Front view', [-40, -39 - 31]), async () => {
    expect(await page.locator('.sheet-draft').textContent()).toBe('110');
    expect(await picture()).toBe(automatic);
  });
  await eventually(async () => (await boxOf('110')).height).toBeGreaterThan(overall.height + 10);
  expect((await boxOf('Iso view')).x).toBeCloseTo(iso.x, 0);
  await user.button('Undo').click();
  await eventually(picture).toBe(automatic);
  await user.button('Redo').click();
  await drawn();

  // From a corner to a hole, a little beside each, and then a counterbore's own diameter.
  await user.button('Dimension').click();
  await click('Front view', [55.8, -26.5], [0.6, 32.4], [30, 62]);
  await shows('55');
  await eventually(async () => (await texts()).filter((text) => text === '55')).toHaveLength(2);
  await user.field('Tolerance').fill('0.05');
  await page.keyboard.press('Enter');
  await shows('55 ±0.05');
  await click('Top view', [43 + 3.9, -11 - 3.9], [75, -35]);
  await shows('Ø11');

  // With the keys alone: from the middle of the front view to two snaps, and away from them.
  await page.keyboard.press('Escape');
  await page.keyboard.press('d');
  const count = await page.locator('.paper .handle').count();
  for (const key of ['ArrowDown', 'Enter', 'Shift+ArrowLeft', 'Shift+ArrowLeft', 'Enter'])
    await page.keyboard.press(key);
  await eventually(() => page.locator('.paper .handle').count()).toBe(count + 1);
  await page.keyboard.press('Delete');
  await eventually(() => page.locator('.paper .handle').count()).toBe(count);
  await page.keyboard.press('Escape');
  await handle('Ø46 PCD').focus();
  await page.keyboard.press('Shift+ArrowLeft');
  await page.keyboard.press('Tab');
  await drawn();
  await handle('R30').locator('.words').click();
  await page.keyboard.press('Delete');
  await eventually(texts).not.toContain('R30');

  // A view slides along its line. A section is drawn roughly through two holes, and then moved to the middle.
  const section = await boxOf('Section A–A');
  await drag(await on('Section A–A', [0, 0]), await on('Section A–A', [-12, 30]));
  await eventually(async () => (await boxOf('Section A–A')).x).toBeLessThan(section.x - 10);
  expect((await boxOf('Section A–A')).y).toBeCloseTo(section.y, 0);
  await page.keyboard.press('s');
  await drag(await on('Top view', [44, 30]), await on('Top view', [45, -30]));
  await click('Top view', [115, 0]);
  await shows('SECTION B–B');
  await page.keyboard.press('c');
  await drag(await on('Front view', [-43, -33]), await on('Front view', [-33, -33]));
  await click('Front view', [-115, 20]);
  await shows('DETAIL C (2:1)');
  await user.field('Material').fill('EN AW-6082');
  await page.keyboard.press('Enter');
  await shows('EN AW-6082');

  // A sign that the font lacks is refused, another unit converts the tolerances, and Esc never leaves the sheet.
  await user.field('Owner').fill('⌴');
  await page.keyboard.press('Enter');
  await page.getByText(/^Not “⌴”.*no glyph/).waitFor();
  await user.radio('Inches').check();
  await shows('2.165 ±0.002');
  await user.button('Undo').click();
  await shows('55 ±0.05');
  for (let press = 0; press < 3; press++) await page.keyboard.press('Escape');

  await user.button('Save').click();
  await eventually(() => work.text('a.yaml')).toContain('EN AW-6082');
  expect(work.text('a.yaml')).toMatch(/# rev B[\s\S]*# ours/);
  expect(parse(work.text('a.yaml')).drawing.views[4]).toMatchObject({
    of: 'top',
    section: 'x=43',
    gap: expect.any(Number),
  });
  expect(await work.run(['drawing', 'a.yaml', '-o', 'a.svg'])).toMatchObject({ status: 0 });
  expect(work.text('a.svg')).toBe(await picture());

  await user.audit('wide and light');
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 390, height: 760 });
  await user.tab('Views');
  await user.audit('narrow and dark');

  // The wheel zooms about the pointer, and 0 fits the page again.
  const fitted = await boxOf('Front view');
  await page.mouse.move(fitted.x, fitted.y);
  for (let turn = 0; turn < 5; turn++) await page.mouse.wheel(0, -120);
  await eventually(async () => (await boxOf('Front view')).width / fitted.width).toBeGreaterThan(2.5);
  expect(Math.abs((await boxOf('Front view')).x - fitted.x)).toBeLessThan(4);
  expect(Math.abs((await boxOf('Front view')).y - fitted.y)).toBeLessThan(4);
  await page.locator('.pages').press('0');
  await eventually(async () => (await boxOf('Front view')).width).toBeCloseTo(fitted.width, 0);
});

test('a page or a scale that was only written down gives way to a change that needs it', async () => {
  const views = ['top', 'right', 'bottom', 'left'].map((view) => `{ name: ${view}, of: a, view: ${view}, gap: 1 }`);
  const drawing = `drawing:\n  page: 260x200mm\n  scale: "20:1"\n  dimensions: []\n`;
  const scene = `version: 1\nmodels:\n  - source: cube.obj\n${drawing}  views: [{ name: a, view: front, at: [130, 95] }, ${views}]\n`;
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((at) => `v ${2 * (at & 1)} ${at & 2} ${(at & 4) / 2}`);
  const faces = ['1 3 4 2', '5 6 8 7', '1 2 6 5', '3 7 8 4', '1 5 7 3', '2 4 8 6'].map((face) => `f ${face}`);
  const work = await serve({ 'cube.obj': [...corners, ...faces].join('\n'), 'a.yaml': scene }, 'a.yaml');
  const user = await visit(work.url);
  const { drawn, texts } = handOn(user.page);
  const shows = (...wanted: string[]) => eventually(texts).toEqual(expect.arrayContaining(wanted));
  await drawn();
  await user.field('Owner').fill('Acme');
  await user.page.keyboard.press('Enter');
  await user.field('Note 1').fill('Deburr');
  await user.page.keyboard.press('Enter');
  await user.button('Arrange the views anew').waitFor();

  await user.page.getByRole('combobox', { name: 'Scale', exact: true }).selectOption('50:1');
  await shows('50:1', 'A2');
  await user.button('Undo').click();
  await shows('20:1', '260 × 200');
  // A model with no unit is 25.4 times as large in inches.
  await user.radio('Inches').check();
  await shows('in', '1:2');
});
