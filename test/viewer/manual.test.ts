import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { agreement, CUBE, readPicture, workspace } from '../support/workspace.js';
import { boxOf, eventually, isOrange, tower, visitor } from './support.js';

const SLOW = { timeout: 280_000 };
const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
const NAMES = ['<img src=x onerror="alert(1)">', '</script><!-- &amp;', '部品 $& $1'];
const TEXT = 'Press <b>gently</b> & evenly.';
const SCENE = JSON.stringify({
  version: 1,
  models: [{ source: 'private/tower.obj', up: 'y' }],
  items: ['Base', 'Middle', 'Top'].map((part, at) => ({ number: at + 1, part, name: NAMES[at] })),
  manual: {
    title: '</title>Tower',
    steps: [
      { add: ['Base', 'Middle'], view: 'front' },
      { text: TEXT, add: ['Top'], view: 'front' },
    ],
  },
});

let drawn: Promise<{ html: string; pageCount: number }> | undefined;

/** The command line runs once for all tests. */
async function written() {
  drawn ??= (async () => {
    const work = workspace({ 'private/tower.obj': tower(), 'a.json': SCENE });
    expect(await work.run('render a.json -o manual.html')).toMatchObject({ status: 0, stderr: 'wrote manual.html\n' });
    expect(work.list()).toEqual(['a.json', 'manual.html', 'private']);
    expect(work.text('manual.html')).not.toContain(work.folder);
    await work.run('render a.json -o {page}.svg');
    return { html: work.text('manual.html'), pageCount: work.list().filter((name) => name.endsWith('.svg')).length };
  })();
  const { html, pageCount } = await drawn;
  return { html, pageCount, url: pathToFileURL(workspace({ 'manual.html': html }).path('manual.html')).href };
}

/** Only an arrowhead has a square of 4 px that is all black. */
const hasArrow = (picture) => {
  const isBlack = (x: number, y: number) => Math.max(...picture.at(x, y).slice(0, 3)) < 20;
  const square = Array.from({ length: 16 }, (_, at) => [at % 4, at >> 2]);
  for (let y = picture.top; y < picture.bottom - 3; y++) {
    for (let x = picture.left; x < picture.right - 3; x++) {
      if (square.every(([dx, dy]) => isBlack(x + dx, y + dy))) return true;
    }
  }
  return false;
};

describe('with WebGL', () => {
  const visit = visitor();

  test("a manual's page works from disk on a phone, keeps names as text, and prints the booklet", SLOW, async () => {
    const { html, pageCount, url } = await written();
    expect(html.length).toBeLessThan(700_000);
    const { page, picture, viewer, audit, swipe, requests, heard } = await visit(url, { ...PHONE, offline: true });
    const whole = await picture();
    expect(await page.title()).toBe('</title>Tower');
    expect(await page.locator('#parts .name').allTextContents()).toEqual(NAMES);
    expect(await page.locator('img, .text b').count()).toBe(0);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
    await audit();

    // A tap names a part, and finds it in the list.
    await viewer().tap({ position: { x: whole.width / 2, y: 0.75 * whole.height } });
    await eventually(() => viewer().locator('.label').textContent()).toBe(`1 · ${NAMES[0]}`);
    expect(await page.locator('.parts [aria-pressed=true] .name').allTextContents()).toEqual([NAMES[0]]);
    await page.locator('#parts button').nth(2).tap();
    expect(await viewer().evaluate((own) => own.selection)).toEqual(['Top']);
    await page.getByRole('slider', { name: 'Explode' }).fill('1');
    expect((await picture()).left).toBeGreaterThan(whole.left + 5);

    await page.getByRole('button', { name: 'Play all steps' }).tap();
    await page.getByRole('heading', { name: 'Finished' }).waitFor();
    expect((await heard('stepend')).map(({ detail }) => detail.step)).toEqual([1, 2]);
    await page.getByRole('combobox').selectOption('Parts');
    expect(agreement(await picture(), whole, 2)).toBe(1);
    await page.getByRole('combobox').selectOption('Finished');

    await page.emulateMedia({ reducedMotion: 'reduce' });
    await page.getByRole('button', { name: 'Previous' }).tap();
    expect([page.url(), await page.locator('.current .text').textContent()]).toEqual([`${url}#step-2`, TEXT]);
    const standingOff = await picture();
    await page.getByRole('slider').fill('1');
    const done = await picture();
    expect([standingOff, done].map(hasArrow)).toEqual([true, false]);
    const [apart, seated] = [standingOff, done].map((own) => boxOf(own, isOrange));
    expect(seated.top).toBeGreaterThan(apart.top + 10);
    // The top is 4 high and the tower 20, and it stands on the rest.
    expect((done.bottom - seated.top) / (seated.bottom - seated.top)).toBeCloseTo(5, 0);
    await swipe([195, 150, 0, 60]);
    await eventually(async () => boxOf(await picture(), isOrange).count).toBeGreaterThan(1.2 * seated.count);

    await page.setViewportSize({ width: 900, height: 600 });
    await page.emulateMedia({ colorScheme: 'dark' });
    await eventually(async () => (await picture()).at(0, 0)).toEqual([59, 59, 59, 255]);
    await page.getByRole('link', { name: /^Step 1/ }).click();
    expect(await viewer().getAttribute('step')).toBe('1');
    await audit();

    const sheets = await page.locator('.booklet > svg').count();
    const pdf = (await page.pdf({ preferCSSPageSize: true })).toString('latin1');
    expect(pdf.match(/\/MediaBox \[0 0 59[45]\.?\d* 84[12]/g)).toHaveLength(sheets);
    expect(sheets).toBe(pageCount);
    await page.emulateMedia({ media: 'print' });
    expect(await page.locator('main').isVisible()).toBe(false);
    expect(await page.locator('.booklet').textContent()).toContain(TEXT);
    expect(await page.locator('.booklet').textContent()).toContain(NAMES[2]);
    expect(requests.filter((own) => !own.startsWith('blob:'))).toEqual([url]);
  });
});

describe('without', () => {
  const visit = visitor(['--disable-gpu', '--disable-software-rasterizer']);

  test("each step has the booklet's drawing, where there is no WebGL or no script", SLOW, async () => {
    const { url } = await written();
    const orangeIn = async (locator) => boxOf(await readPicture(await locator.screenshot()), isOrange).count;
    const { page } = await visit(`${url}#step-1`, PHONE);
    await page.locator('body.no-3d').waitFor();
    await page.getByRole('button', { name: 'Next' }).tap();
    expect(await orangeIn(page.getByRole('img', { name: /^Step 2/ }))).toBeGreaterThan(200);
    expect(await page.getByRole('alert').count()).toBe(0);

    // A step opens at its heading, however far the list before it was scrolled.
    await page.setViewportSize({ width: 390, height: 400 });
    await page.getByRole('combobox').selectOption('Parts');
    await page.locator('.sections').evaluate((list) => list.scrollBy(0, 30));
    await page.getByRole('button', { name: 'Next' }).tap();
    expect(await page.locator('.sections').evaluate((list) => list.scrollTop)).toBe(0);

    const bare = await visit(url, { ...PHONE, javaScriptEnabled: false });
    expect(await bare.page.getByRole('heading', { level: 2 }).count()).toBe(4);
    expect(await orangeIn(bare.page.getByRole('img', { name: /^Step 2/ }))).toBeGreaterThan(200);
    expect(await bare.page.getByRole('navigation').count()).toBe(0);
  });
});

test('only a manual is a web page, and it is one file', async () => {
  const work = workspace({ 'cube.obj': CUBE });
  for (const [words, message] of [
    ['render cube.obj -o a.html', 'Only a manual can be written as html'],
    ['manual cube.obj -o {page}.html', 'a web page holds the whole manual'],
  ]) {
    expect(await work.run(words)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  }
  expect(await work.run('manual cube.obj -o a.HTML --save a.yaml')).toMatchObject({ status: 0 });
  expect(work.list()).toEqual(['a.HTML', 'a.yaml', 'cube.obj']);
});
