import { readFileSync, statSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import sirv from 'sirv';
import { BoxGeometry, Group, Mesh, MeshStandardMaterial } from 'three';
import { build, createLogger } from 'vite';
import { expect, test } from 'vitest';
import { glbOf } from '../../scripts/samples/glb-writer.js';
import { agreement, CUBE, readPicture, workspace } from '../support/workspace.js';
import { boxOf, eventually, isBlue, isOrange, listen, tower, visitor } from './support.js';

const visit = visitor();
const SLOW = { timeout: 280_000 };
const FRONT = 'version: 1\nmodels: [{ source: "../tower.obj?v=3", up: y }]\nview: front\n';

/** A page on one origin with its models, and the built package on another. `slow.obj` never arrives whole. */
async function site(body: string, files: Record<string, string | Buffer> = {}) {
  const setHeaders = (response) => response.setHeader('access-control-allow-origin', '*');
  const cdn = await listen(sirv('dist', { dev: true, setHeaders }));
  const page = `<!doctype html><html lang="en"><title>Shop</title><meta name="viewport" content="width=device-width">
    <style>body { margin: 0 } h1 { position: absolute; right: 0 } ink-viewer { width: 240px; height: 240px }</style>
    <script type="module" src="${cdn}/viewer/ink-viewer.js"></script><main><h1>Shop</h1>${body}</main>`;
  const all = { '': page, 'tower.obj': tower(), 'cube #1.obj': CUBE, 'scenes/front.yaml': FRONT, ...files };
  const log: string[] = [];
  const url = await listen((request, response) => {
    const path = decodeURIComponent(request.url?.slice(1).split('?')[0] ?? '');
    log.push(path);
    if (path === 'slow.obj') {
      response.on('close', () => log.push('given up'));
      response.writeHead(200, { 'content-length': 1000 }).write('#'.repeat(500));
    } else response.writeHead(path in all ? 200 : 404, path ? {} : { 'content-type': 'text/html' }).end(all[path]);
  });
  return { url, log };
}

test('a scene from another origin is turned, picked, cut and exploded, and drawn only on change', SLOW, async () => {
  const { url } = await site(
    '<ink-viewer src="scenes/front.yaml" alt="A tower"></ink-viewer><div style="height:3000px"></div>',
  );
  const { page, picture, set, heard, forget, viewer, audit, requests } = await visit(url, { hasTouch: true });
  const home = await picture();
  // From the front it is 10 wide and 20 high, within margins of 9%.
  expect(home.bottom - home.top).toBeCloseTo(0.82 * 240, -1);
  expect(home.right - home.left).toBeCloseTo(0.41 * 240, -1);
  expect((await heard('draw')).map(({ detail }) => detail.quality)).toEqual(['draft', 'exact']);
  expect(await heard('load')).toMatchObject([{ detail: { warnings: [] } }]);
  expect(requests.filter((own) => /wasm|\/(step|gltf|draco|tessellator)-/.test(own))).toEqual([]);
  // The page itself runs only the element, and all the rest is the worker's.
  const loaded = await page.evaluate<string[]>("performance.getEntriesByType('resource').map(({ name }) => name)");
  const sizes = loaded
    .filter((name) => name.endsWith('.js'))
    .map((name) => statSync(`dist${new URL(name).pathname}`).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(40_000);
  await page.getByRole('application', { name: 'A tower' }).waitFor();
  await audit();

  // Hovering tints and names a part, and needs no new picture.
  await forget();
  await page.mouse.move(120, 90);
  await eventually(() => viewer().locator('.label').textContent()).toBe('Middle');
  const tinted = async () => boxOf(await readPicture(await viewer().screenshot()), isBlue);
  await eventually(async () => (await tinted()).count).toBeGreaterThan(2000);
  expect((await tinted()).bottom).toBeCloseTo(120, -1);
  await page.mouse.click(120, 170);
  await eventually(() => heard('pick')).toMatchObject([{ detail: { name: 'Base', selector: 'Base' } }]);
  expect((await heard('pick'))[0].detail.point.map(Math.round)).toEqual([5, 5, 10]);
  await page.mouse.click(20, 20);
  await eventually(async () => (await heard('pick'))[1]?.detail).toBeNull();
  await eventually(async () => (await tinted()).count).toBe(0);
  expect(await heard('draw')).toEqual([]);

  // A drag of 50 px turns it by 45°, where it is √2 times as wide.
  await page.mouse.down();
  await page.mouse.move(70, 20, { steps: 3 });
  await page.mouse.up();
  const turned = await picture();
  expect(turned.right - turned.left).toBeCloseTo(Math.SQRT2 * 0.41 * 240, -1);
  expect(await heard('pick')).toHaveLength(2);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.keyboard.press('Home');
  expect(agreement(await picture(), home, 2)).toBe(1);
  await page.keyboard.press('Shift+ArrowRight');
  await page.keyboard.press('-');
  const moved = await picture();
  expect(moved.bottom - moved.top).toBeCloseTo((0.82 * 240) / 1.25, -1);
  expect((moved.left + moved.right) / 2).toBeCloseTo(120 + (0.06 * 240) / 1.25, -0.7);
  await page.keyboard.press('Enter');
  await page
    .getByRole('status')
    .filter({ hasText: /Base|Middle/ })
    .waitFor();
  await page.keyboard.press('Home');

  // The wheel is the viewer's only while it has the focus.
  await page.mouse.move(120, 120);
  await page.mouse.wheel(0, 100);
  await eventually(async () => (await picture()).top).toBeGreaterThan(home.top + 10);
  expect(await page.evaluate('scrollY')).toBe(0);
  await page.keyboard.press('Home');
  await page.evaluate('document.activeElement.blur()');
  await picture();
  await forget();
  await page.mouse.wheel(0, 1000);
  await eventually(() => page.evaluate('scrollY')).toBe(1000);

  // Out of sight, a change waits.
  const messagesAfterChange = await viewer().evaluate(async (own) => {
    const frames = async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    };
    await frames();
    const [{ postMessage }, asked] = [MessagePort.prototype, [] as string[]];
    MessagePort.prototype.postMessage = function (message, ...rest) {
      asked.push(message.path?.[0]);
      postMessage.call(this, message, ...rest);
    };
    own.explode = 1;
    await frames();
    return asked;
  });
  expect(messagesAfterChange).not.toContain('draft');
  expect(await heard('draw')).toEqual([]);
  await page.evaluate('scrollTo(0, 0)');
  const exploded = await picture();
  expect(exploded.right - exploded.left).toBeLessThan(0.9 * (home.right - home.left));

  await set({ explode: 0, section: 'x=5' });
  const halved = await picture();
  expect([halved.left, halved.right]).toEqual([expect.closeTo(home.left, -0.5), expect.closeTo(120, -0.7)]);
  await forget();
  await page.mouse.click(150, 170);
  await eventually(() => heard('pick')).toMatchObject([{ detail: null }]);
  await set({ section: 'z', inkStyle: 'blueprint' });
  const capped = await picture();
  expect(isBlue(...capped.at(1, 1).map((own) => 1.5 * own))).toBe(true);
  const inBase = Array.from({ length: 80 }, (_, x) => capped.at(80 + x, 170)[0] > capped.at(1, 1)[0] + 25);
  expect(inBase.filter((isInk, x) => isInk && !inBase[x - 1]).length, 'lines of hatching').toBeGreaterThan(3);

  await page.mouse.click(120, 170);
  await eventually(async () => (await heard('pick'))[1]?.detail).toMatchObject({ name: 'Base' });

  // A part that a program selects shows through what hides it.
  await set({ section: undefined, inkStyle: 'line' });
  await page.mouse.move(300, 300);
  await viewer().evaluate((own) => own.focus());
  for (let press = 0; press < 8; press++) await page.keyboard.press('ArrowUp');
  await picture();
  await set({ selection: 'T*p' });
  const isWashed = (r, _, b) => b - r > 12 && b - r < 40 && b > 250;
  await eventually(async () => boxOf(await readPicture(await viewer().screenshot()), isWashed).count).toBeGreaterThan(
    1200,
  );
  await set({ selection: null });
  await viewer().evaluate((own) => own.resetView());

  // A mistake is shown until it is mended.
  for (const [name, value, message] of [
    ['section', 'w=1', /section is "w=1"/],
    ['inkStyle', 'crayn', /crayn/],
    ['explode', 'much', /explode is "much"/],
    ['step', 9, /no step 9/],
  ] as const) {
    await set({ section: undefined, inkStyle: undefined, explode: undefined, [name]: value });
    await page.getByRole('alert').filter({ hasText: message }).waitFor();
  }
  expect(await heard('error')).toHaveLength(4);
  await set({ step: undefined });
  expect(agreement(await picture(), home, 2)).toBeGreaterThan(0.99);

  // The driver gives up in the middle of a picture.
  await page.workers()[0].evaluate(() => {
    const { readPixels } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.readPixels = function () {
      WebGL2RenderingContext.prototype.readPixels = readPixels;
      this.getExtension('WEBGL_lose_context').loseContext();
    };
  });
  await set({ background: 'transparent' });
  const clear = await picture();
  expect([clear.at(0, 0)[3], clear.at(120, 170)]).toEqual([0, home.at(120, 170)]);
});

test('touch turns and pinches it, but scrolls the page too, and steps are played', SLOW, async () => {
  const scene = `${FRONT}manual: { steps: [{ add: [Base, Middle], view: front }, { text: Cap it., add: [Top], view: front }] }`;
  const body = '<ink-viewer src="scenes/built.yaml"></ink-viewer><div style="height:3000px"></div>';
  const { url } = await site(body, { 'scenes/built.yaml': scene });
  const { page, picture, set, heard, forget, viewer, swipe } = await visit(url, { hasTouch: true, isMobile: true });
  const home = await picture();
  await swipe([60, 120, 50, 0]);
  await eventually(async () => (await picture()).left).toBeLessThan(home.left - 10);
  await swipe([40, 120, 30, 0], [200, 120, -30, 0]);
  await eventually(async () => (await picture()).top).toBeGreaterThan(home.top + 25);
  await swipe([120, 200, 0, -100]);
  await eventually(() => page.evaluate('scrollY')).toBeGreaterThan(30);

  expect(await viewer().evaluate((own) => own.steps)).toEqual([
    { text: '', parts: ['Base', 'Middle'] },
    { text: 'Cap it.', parts: ['Top'] },
  ]);
  // In one task, so that no picture of the gestures comes between.
  await page.evaluate("heard.length = 0; document.querySelector('ink-viewer').step = 2");
  await eventually(async () => {
    await page.evaluate('scrollTo(0, 0)');
    return heard('stepend');
  }).toMatchObject([{ detail: { step: 2 } }]);
  const seated = boxOf(await picture(), isOrange);
  const travels = (await heard('draw')).map(({ travel }) => travel);
  expect(travels).toEqual(travels.toSorted((a, b) => a - b));
  expect([travels[0], travels.at(-1), new Set(travels).size > 4]).toEqual([0, 1, true]);

  // With reduced motion there is one draft, of the part standing off.
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await set({ step: 1 });
  await picture();
  await forget();
  await set({ step: 2 });
  const apart = boxOf(await picture(), isOrange);
  expect(await heard('draw')).toMatchObject([{ travel: 0 }, { travel: 0 }]);
  expect(apart.top).toBeLessThan(seated.top - 10);
  expect(apart.left).toBe(seated.left);
});

test(
  'several viewers load when seen, show progress and errors, change in mid-load, and free their workers',
  SLOW,
  async () => {
    const { url, log } = await site(
      `<div style="display:flex"><ink-viewer id="a" src="slow.obj"><p>Poster</p></ink-viewer><ink-viewer id="b"></ink-viewer></div>
    <script>document.querySelector('#b').src = 'bracket.step'</script>
    <ink-viewer id="far" src="far.obj" style="margin-top:3000px"></ink-viewer>`,
      { 'bracket.step': readFileSync('examples/models/bearing-bracket.step'), 'photo.stl': '%PDF-1.4' },
    );
    const { page, picture, set, heard, viewer, audit, requests } = await visit(url);
    const bar = viewer('#a').getByRole('progressbar');
    await eventually(async () => Number(await bar.getAttribute('aria-valuenow'))).toBeGreaterThan(5);
    expect(await page.getByText('Poster').isVisible()).toBe(true);
    await set({ src: 'cube%20%231.obj?signed=1' }, '#a');
    expect((await picture('#a')).count).toBeGreaterThan(5000);
    expect([await page.getByText('Poster').isVisible(), await bar.isVisible()]).toEqual([false, false]);
    expect(await viewer('#a').evaluate((own) => own.parts)).toEqual([{ name: 'Cube', selector: 'Cube' }]);
    expect((await picture('#b')).count).toBeGreaterThan(5000);
    expect((await heard('load')).map(({ id }) => id).sort()).toEqual(['a', 'b']);
    expect(requests.filter((own) => own.endsWith('.wasm')).map((own) => new URL(own).pathname)).toEqual([
      '/studio/shared/occt-import-js.wasm',
    ]);
    await eventually(() => log).toContain('given up');
    expect(log).not.toContain('far.obj');

    // Moving an element keeps its worker, and removing it ends that.
    await eventually(() => page.workers().length).toBe(2);
    await page.evaluate('a.parentNode.append(a); b.remove()');
    await eventually(() => page.workers().length).toBe(1);
    expect((await picture('#a')).count).toBeGreaterThan(5000);
    expect(log.filter((path) => path.startsWith('cube'))).toHaveLength(1);

    for (const [src, message] of [
      ['gone.glb', `gone.glb cannot be read: ${url}/gone.glb answers 404, not found.`],
      ['photo.stl', 'photo.stl is a PDF document, not a model'],
    ]) {
      await set({ src }, '#a');
      await page.getByRole('alert').filter({ hasText: message }).waitFor();
      expect((await heard('error')).at(-1)?.detail).toEqual({ message });
    }
    await audit();
    await eventually(() => page.workers().length).toBe(0);
  },
);

/** Serves a page that a bundler has made of the example. */
async function bundled(example: string) {
  const work = workspace({
    'index.html': example.replace(/src="node_modules.*?">/, ">import 'inkwright/viewer'"),
    'node_modules/.keep': '',
  });
  symlinkSync(resolve('.'), work.path('node_modules/inkwright'), 'junction');
  const warnings: string[] = [];
  const warn = (text: string) => void warnings.push(text);
  const customLogger = { ...createLogger('error'), warn, warnOnce: warn };
  await build({
    ...{ root: work.folder, configFile: false, logLevel: 'warn', customLogger, worker: { format: 'es' } },
    build: { minify: false, reportCompressedSize: false },
  });
  expect(warnings.filter((text) => text.includes("doesn't exist"))).toEqual([]);
  return sirv(work.path('dist'), { dev: true });
}

test("the docs' example works, as it stands and through Vite", SLOW, async () => {
  const [, example] = /^```html\n(.*?)^```$/ms.exec(readFileSync('docs/viewer.md', 'utf8')) as RegExpExecArray;
  // A peg on a block stands in for the aeroplane, whose lines and plan take seconds in software.
  const [block, peg] = [new BoxGeometry(4, 2, 4), new BoxGeometry(1, 2, 1).translate(0, 2, 0)].map((geometry, at) =>
    Object.assign(new Mesh(geometry, new MeshStandardMaterial({ name: 'Paint', color: 'tomato' })), {
      name: `Part ${at}`,
    }),
  );
  const { folder } = workspace({ 'aeroplane.glb': await glbOf(new Group().add(block, peg), []) });
  const [models, dist] = [sirv(folder, { dev: true }), sirv('dist', { dev: true })];
  const url = await listen((request, response) => {
    if (request.url === '/') return response.writeHead(200, { 'content-type': 'text/html' }).end(example);
    request.url = request.url?.replace('/node_modules/inkwright/dist', '');
    models(request, response, () => dist(request, response));
  });
  const { page, picture, viewer } = await visit(url, { viewport: { width: 300, height: 400 } });
  const whole = await picture();
  await viewer().click();
  await eventually(() => page.locator('output').textContent()).toMatch(/\w/);
  await page.getByRole('slider').fill('1');
  expect(agreement(await picture(), whole, 8)).toBeLessThan(0.95);

  const app = await bundled(example);
  await page.goto(await listen((request, response) => models(request, response, () => app(request, response))));
  expect(agreement(await picture(), whole, 2)).toBe(1);
});
