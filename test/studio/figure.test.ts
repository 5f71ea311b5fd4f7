import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { agreement, PAIR, readPicture } from '../support/workspace.js';
import { eventually, isBlue, isGreen, isRed, PAIR_SCENE, serve, visitor } from './support.js';

const visit = visitor();

test('a dropped STEP file becomes a figure that the command line draws alike', { timeout: 400_000 }, async () => {
  const gearbox = readFileSync('examples/models/gearbox.step');
  const work = await serve({ 'gear box.step': gearbox });
  const user = await visit(work.url);
  const { page, button, radio, field } = user;
  await user.drop({ 'gear box.step': gearbox });
  await radio('Blueprint').check();
  await eventually(() => user.share(isBlue)).toBeGreaterThan(0.6);
  await radio('Technical').check();
  await user.tab('Figure');

  await page.getByRole('treeitem', { name: 'Housing' }).click();
  await button('Green').click();
  await eventually(() => user.share(isGreen)).toBeGreaterThan(0.1);

  await page.getByLabel('Shape').selectOption('800x600');
  await button('Cut across Y').click();
  await field('Explode value').fill('1');
  await field('Explode value').press('Enter');
  await eventually(user.editorText).toContain('explode: 1');
  await button('Undo').click();
  const expected = `version: 1
models:
  - source: gear box.step
    parts:
      Housing: {color: "#4ea36a"}
style: technical
size: 800x600
section: -y
`;
  await eventually(user.editorText).toBe(expected);
  await button('Redo').click();
  await eventually(user.editorText).toBe(`${expected}explode: 1\n`);

  await button('Export').click();
  for (const format of ['PNG', 'SVG']) {
    const files = await user.exportAndRedraw(work, format);
    const [exported, redrawn] = await Promise.all(files.map((bytes) => readPicture(bytes)));
    expect(agreement(exported, redrawn, 2), format).toBeGreaterThan(0.999);
    if (format === 'PNG') expect(exported).toMatchObject({ width: 800, height: 600 });
    else expect(String(files[0])).toMatch(/<g id="section"[^>]*>\s*<(g|path)/);
  }
});

test('every format of the command line is exported', async () => {
  const scene = `${PAIR_SCENE}turntable: true\nduration: 1\nfps: 2\n`;
  const user = await visit((await serve({ 'pair.obj': PAIR, 'a.yaml': scene }, 'a.yaml')).url);
  await user.spareThumbnails();
  await user.button('Export').click();
  const starts = {
    JPEG: /^\xff\xd8/,
    WebP: /^RIFF.{4}WEBP/s,
    PDF: /^%PDF/,
    DXF: /LWPOLYLINE/,
    GIF: /^GIF89a/,
    WebM: /webm/,
    MP4: /^.{4}ftyp/s,
    Frames: /^PK.*0002\.png/s,
    'Parts list': /Knob/,
  };
  for (const [format, start] of Object.entries(starts)) {
    await user.radio(format).check();
    const { bytes } = await user.download(() => user.page.getByRole('button', { name: /^Download/ }).click());
    expect(bytes.toString('latin1'), format).toMatch(start);
  }
  const { bytes } = await user.download(() => user.button('Zip with all its files').click());
  expect(Object.keys(unzipSync(bytes))).toEqual(['pair.obj', 'a.yaml']);
});

test('the mouse picks a part, turns the view and places the camera', async () => {
  const user = await visit((await serve({ 'pair.obj': PAIR, 'a.yaml': PAIR_SCENE }, 'a.yaml')).url);
  const { page } = user;
  await user.spareThumbnails();
  await user.radio('Front').check();
  await eventually(() => user.share((r) => r < 250)).toBeGreaterThan(0.38);
  await user.finished();
  const { x, y, width, height } = (await page.locator('.sheet').boundingBox()) as DOMRect;
  await page.mouse.click(x + 0.86 * width, y + 0.7 * height);
  await page.getByRole('heading', { name: 'Knob' }).waitFor();
  await user.button('Red').click();
  await eventually(() => user.share(isRed)).toBeGreaterThan(0.03);
  await user.toggle('Hide').click();
  await eventually(() => user.share(isRed)).toBe(0);

  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 - 60, y + height / 2 + 30, { steps: 3 });
  await page.mouse.up();
  await eventually(user.editorText).toMatch(/camera:\n {2}view: "?[\d.]+:[1-9][\d.]*"?\n/);
  await page.locator('.sheet').hover();
  await page.mouse.wheel(0, -300);
  await eventually(user.editorText).toMatch(
    /camera:\n {2}projection: orthographic\n {2}position: .*\n {2}target: .*\n {2}height: /,
  );
  await user.button('Fit the model in the frame').click();
  await eventually(user.editorText).not.toContain('position');
  expect(await user.editorText()).toContain('source: pair.obj # two boxes');
});

test('a title, a parts table and a detail are set by controls, and show as they are exported', async () => {
  const scene = PAIR_SCENE.replace('240x180', '600x450');
  const user = await visit((await serve({ 'pair.obj': PAIR, 'a.yaml': scene }, 'a.yaml')).url);
  await user.tab('Figure');
  await user.field('Title').fill('Knob and base');
  await user.field('Title').press('Enter');
  await user.toggle('Parts table').click();
  await user.page.getByRole('treeitem', { name: 'Knob' }).click();
  await user.toggle('Magnify').click();
  await eventually(user.editorText).toMatch(/title: Knob and base\npartsTable: true\ndetails:.*part: Knob/s);

  await user.button('Export').click();
  const { bytes } = await user.download(() => user.button('Download a.png').click());
  const small = (picture) => picture.resize(60, 45, { fit: 'fill' }).ensureAlpha().raw().toBuffer();
  const exported = { data: await small(sharp(bytes)) };
  await eventually(async () => {
    const { data, width, height } = await user.picture();
    return agreement({ data: await small(sharp(data, { raw: { width, height, channels: 4 } })) }, exported, 12);
  }).toBeGreaterThan(0.995);
});

test('after edits that reuse earlier work, the picture is the one that a reload draws', async () => {
  const work = await serve({ 'pair.obj': PAIR, 'pair.yaml': `${PAIR_SCENE}caption: One\n` }, 'pair.yaml');
  const user = await visit(work.url);
  const seen = new Set<string>();
  const newPicture = async () => {
    const shown = async () => (await user.finished().then(user.picture)).data.toString('base64');
    await eventually(async () => seen.has(await shown())).toBe(false);
    seen.add(await shown());
  };
  await user.spareThumbnails();
  await newPicture();
  await user.page.getByRole('treeitem', { name: 'Knob' }).click();
  await user.button('Green').click();
  await newPicture();
  await user.field('Caption').fill('Other');
  await user.field('Caption').press('Enter');
  await newPicture();
  await user.page.reload();
  await user.finished();
  expect((await user.picture()).data.toString('base64') === [...seen].at(-1)).toBe(true);
});

test('controls change the shown figure alone', async () => {
  const scene = `${PAIR_SCENE}explode: 1\nfigures:\n  - name: one\n  - name: two\n`;
  const user = await visit((await serve({ 'pair.obj': PAIR, 'a.yaml': scene }, 'a.yaml')).url);
  await user.page.getByLabel('Shown figure').selectOption('two');
  await user.tab('Figure');
  await user.page.getByRole('slider', { name: 'Explode' }).press('Home');
  await eventually(user.editorText).toBe(`${scene}    explode: 0\n`);
});

test('one finger turns the view, and two zoom', async () => {
  const user = await visit((await serve({ 'pair.obj': PAIR, 'a.yaml': PAIR_SCENE }, 'a.yaml')).url, { hasTouch: true });
  const screen = await user.page.context().newCDPSession(user.page);
  const swipe = async (...fingers: [from: number, to: number][]) => {
    for (const [step, type] of (['touchStart', 'touchMove'] as const).entries()) {
      await screen.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: fingers.map((xs, id) => ({ id, x: xs[step], y: 300 })),
      });
    }
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  };
  await user.spareThumbnails();
  await user.finished();
  await swipe([600, 560]);
  await eventually(user.editorText).toMatch(/view: "?[5-9]\d[\d.]*:35\.3/);
  await user.finished();
  const covered = () => user.share((r) => r < 250);
  const before = await covered();
  await swipe([560, 610], [720, 670]);
  await eventually(covered).toBeLessThan(before / 3);
});
