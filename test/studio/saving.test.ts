import { chmodSync, lstatSync, statSync, symlinkSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { split } from 'shlex';
import { expect, test } from 'vitest';
import { PAIR, warmWorkspace } from '../support/workspace.js';
import { eventually, PAIR_SCENE, serve, visitor, withProfile } from './support.js';

const visit = visitor();

const asOnWindows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
const post = (url: string, edits: unknown) =>
  fetch(url.replace('?', 'save?'), { method: 'POST', body: JSON.stringify(edits) }).then(({ status }) => status);

test('the server writes only texts of the scene, and none if one has changed on disk', async () => {
  const scene = `${PAIR_SCENE}style: flat.yaml\n`;
  const files = {
    'pair.obj': PAIR,
    'flat.yaml': 'extends: line\n',
    'other.yaml': '',
    'real/a.yaml': asOnWindows(scene),
  };
  const work = await serve(files);
  symlinkSync('real/a.yaml', work.path('a.yaml'));
  chmodSync(work.path('real/a.yaml'), 0o640);
  const url = await work.again('a.yaml');
  const edit = { path: 'a.yaml', text: `${scene}title: Büro\n`, base: scene };

  for (const [path, base] of [['pair.obj', PAIR], ['other.yaml', ''], ['new.yaml'], ['../a.yaml']]) {
    expect(await post(url, [edit, { path, text: 'x', base }]), path).toBe(403);
  }
  expect(await post(url.replace(/token=./, 'token='), [edit])).toBe(403);
  expect(await post(url, { path: 'a.yaml' })).toBe(400);
  expect(await post(url, [edit, { path: 'flat.yaml', text: 'extends: toon\n', base: 'extends: lit\n' }])).toBe(409);
  for (const [path, text] of Object.entries(files)) expect(work.text(path)).toBe(text);

  expect(await post(url, [edit, { path: 'flat.yaml', text: 'extends: toon\n', base: 'extends: line\n' }])).toBe(204);
  expect([work.text('real/a.yaml'), work.text('flat.yaml')]).toEqual([asOnWindows(edit.text), 'extends: toon\n']);
  expect([lstatSync(work.path('a.yaml')).isSymbolicLink(), statSync(work.path('a.yaml')).mode & 0o777]).toEqual([
    true,
    0o640,
  ]);
  expect(await post(url, [{ ...edit, text: scene }])).toBe(409);
});

test("Save begins a scene file beside a model, follows it from then on, and leaves another's alone", async () => {
  const work = await serve({ 'pair.obj': PAIR, 'pair.yaml': '# Mine\n' }, 'pair.obj');
  const user = await visit(work.url, {}, /409/);
  await user.tab('Figure');
  await user.field('Title').fill('Pair');
  await user.page.keyboard.press('ControlOrMeta+s');
  await user.page.getByText('There is another pair.yaml beside the model').waitFor();
  expect(work.text('pair.yaml')).toBe('# Mine\n');

  work.remove('pair.yaml');
  await user.button('Save').click();
  await user.button('Saved').waitFor();
  const saved = 'version: 1\nmodels:\n  - source: pair.obj\ntitle: Pair\n';
  expect(work.text('pair.yaml')).toBe(saved);

  await user.toggle('Hidden lines').click();
  work.write('pair.yaml', `# By hand\n${saved}`);
  await eventually(user.editorText).toContain('# By hand');
  expect(work.text('pair.yaml')).not.toContain('hiddenLines');
  await user.button('Save').click();
  await user.button('Saved').waitFor();
  expect(work.text('pair.yaml')).toBe(`# By hand\n${saved}hiddenLines: dashed\n`);
  await user.button('Undo').click();
  await user.button('Save').waitFor();
});

test('dropped work is there after the browser has been closed and started again', async () => {
  const work = await serve();
  const text = await withProfile(work.path('profile'), work.url, async (user) => {
    await user.drop({ 'pair.obj': PAIR });
    await user.tab('Figure');
    await user.toggle('Hidden lines').click();
    await user.finished();
    return user.editorText();
  });
  expect(text).toContain('hiddenLines: dashed');
  await withProfile(work.path('profile'), work.url, async (user) => {
    await user.spareThumbnails();
    await user.page.getByRole('treeitem', { name: 'Knob' }).waitFor();
    expect(await user.editorText()).toBe(text);
    expect(String((await user.download(() => user.button('Save').click())).bytes)).toBe(text);
  });
});

test("each example's zip is drawn by the command that is shown with it", { timeout: 400_000 }, async () => {
  const user = await visit((await serve()).url, { reducedMotion: 'reduce' });
  const cards = user.page.getByRole('listitem').getByRole('button');
  await cards.first().waitFor();
  const titles = await cards.locator('strong').allTextContents();
  expect(titles).toHaveLength(5);
  for (const title of titles) {
    await cards.getByText(title, { exact: true }).click();
    await user.spareThumbnails();
    await user.button('Export').click();
    await user.radio('PNG').check();
    const { bytes } = await user.download(() => user.button('Zip with all its files').click());
    const [, ...words] = split((await user.page.locator('.command code').textContent()) as string);
    await user.page.keyboard.press('Escape');
    await user.button('Inkwright start page').click();

    const work = warmWorkspace(unzipSync(bytes));
    expect(await work.run([...words, '--size', '160x120']), title).toMatchObject({ status: 0 });
    const { data } = await work.picture(work.list().find((name) => name.endsWith('.png')) as string);
    expect(new Set(data).size, title).toBeGreaterThan(50);
  }
});
