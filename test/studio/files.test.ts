import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CUBE, PAIR } from '../support/workspace.js';
import { eventually, isBlue, isGreen, isRed, PAIR_SCENE, serve, visitor } from './support.js';

const visit = visitor();

const RED_CUBE = { 'cube.obj': `mtllib Paint.mtl\nusemtl red\n${CUBE}`, 'paint.MTL': 'newmtl red\nKd 1 0 0\n' };

test('work survives a bad file, a cancelled one and a reload', async () => {
  const user = await visit((await serve()).url);
  const { page } = user;
  await user.drop(RED_CUBE);
  await eventually(() => user.share(isRed)).toBeGreaterThan(0.2);
  await user.toggle('Transparent').click();
  await user.spareThumbnails();

  await user.drop({ 'broken.stl': '<!doctype html><title>Sign in</title>' });
  await eventually(() => page.getByRole('alert').textContent()).toMatch(/broken\.stl was not opened.*web page/);
  await user.drop({ 'gearbox.step': readFileSync('examples/models/gearbox.step') });
  await user.button('Cancel').click();
  await user.button('Cancel').waitFor({ state: 'detached' });
  expect(await page.getByRole('heading', { level: 1 }).textContent()).toBe('cube');

  await page.reload();
  await eventually(() => user.share(isRed)).toBeGreaterThan(0.2);
  expect(await user.editorText()).toContain('background: transparent');
});

test('a folder opens through the picker', async () => {
  const work = await serve({
    'kit/cube.obj': RED_CUBE['cube.obj'],
    'kit/Paint.mtl': RED_CUBE['paint.MTL'],
    'kit/notes.txt': '',
  });
  const user = await visit(work.url);
  const [chooser] = await Promise.all([user.page.waitForEvent('filechooser'), user.button('Choose a folder').click()]);
  await chooser.setFiles(work.path('kit'));
  await eventually(() => user.share(isRed)).toBeGreaterThan(0.2);
});

test('a scene file, a model and a side file that change on disk reload', async () => {
  const work = await serve({ 'pair.obj': PAIR, 'figs/a.yaml': PAIR_SCENE.replace('pair', '../pair') }, 'figs/a.yaml');
  const user = await visit(work.url);
  await user.spareThumbnails();
  await user.page.getByRole('treeitem', { name: 'Knob' }).waitFor();
  work.write('Paint.mtl', RED_CUBE['paint.MTL']);
  work.write('pair.obj', RED_CUBE['cube.obj']);
  await eventually(() => user.share(isRed)).toBeGreaterThan(0.2);
  work.write('Paint.mtl', 'newmtl red\nKd 0 1 0\n');
  await eventually(() => user.share(isGreen)).toBeGreaterThan(0.2);
  work.write('figs/a.yaml', `${work.text('figs/a.yaml')}background: blue\n`);
  await eventually(() => user.share(isBlue)).toBeGreaterThan(0.3);

  await user.radio('Top').check();
  await eventually(user.editorText).toContain('view: top');
  await user.page.reload();
  await eventually(user.editorText).toMatch(/background: blue.*view: top/s);
  expect(work.text('figs/a.yaml')).not.toContain('top');
});
