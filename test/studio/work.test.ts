import { expect, test } from 'vitest';
import { boxesObj, CUBE, PAIR } from '../support/workspace.js';
import { eventually, PAIR_SCENE, serve, visitor } from './support.js';

const visit = visitor();

const TRIO = boxesObj(['Base', [0, 0, 0], 10], ['Knob', [14, 0, 0], 4], ['Lid', [0, 12, 0], 4]);
const RED_KNOB = /Knob: \{color: "#\w+"\}/;

const asOnWindows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
const part = (user, name: string) => user.page.getByRole('treeitem', { name });

async function paintKnob(user) {
  await user.spareThumbnails();
  await part(user, 'Knob').click();
  await user.button('Red').click();
  await eventually(user.editorText).toMatch(RED_KNOB);
}

test('edits and saves on disk are merged, a clash is asked about, and the edits come back at another port', async () => {
  const work = await serve({ 'pair.obj': PAIR, 'a.yaml': PAIR_SCENE }, 'a.yaml');
  const user = await visit(work.url, {}, /409/);
  await paintKnob(user);
  work.write('a.yaml', asOnWindows(`${PAIR_SCENE}explode: 1 # apart\n`));
  await eventually(user.editorText).toMatch(/Knob: .*explode: 1 # apart/s);

  await user.button('Undo').click();
  work.write('pair.obj', TRIO);
  await user.tab('Parts');
  await part(user, 'Lid').waitFor();
  expect(await user.editorText()).toMatch(RED_KNOB);
  expect(await user.editorText()).not.toContain('explode');
  await user.button('Redo').click();

  await user.field('Explode value').fill('0.5');
  await user.field('Explode value').press('Enter');
  work.write('a.yaml', `# Saved\n${PAIR_SCENE}explode: 2 # apart\n`);
  await user.page.getByRole('dialog', { name: 'a.yaml changed on disk' }).waitFor();
  await user.audit();
  // Esc decides nothing, and Save asks again.
  await user.page.keyboard.press('Escape');
  await user.button('Choose').waitFor();
  await user.button('Save').click();
  await user.radio('On disk 2').check();
  expect(work.text('a.yaml')).toContain('explode: 2');
  await user.button('Merge').click();
  await eventually(user.editorText).toMatch(/^# Saved.*Knob: .*explode: 2 # apart/s);

  // Another run, from another folder, on a file that has changed meanwhile. A new context has no storage at all.
  await eventually(() =>
    work.list(`${work.cache}/studio`).map((name) => work.text(`${work.cache}/studio/${name}`)),
  ).toEqual([expect.stringContaining('explode: 2')]);
  await user.page.close();
  work.write('a.yaml', `${work.text('a.yaml')}callouts: true\n`);
  const later = await visit(await work.again(work.path('a.yaml')));
  await later.spareThumbnails();
  await eventually(later.editorText).toMatch(/Knob: .*explode: 2.*callouts: true/s);
  await later.button('Discard them').click();
  await eventually(later.editorText).toBe(work.text('a.yaml'));
});

test('each project and each tab keeps its work, and a new model takes the place of the old', async () => {
  const user = await visit((await serve()).url);
  const { page } = user;
  await user.drop({ 'pair.obj': PAIR });
  await paintKnob(user);

  const other = await user.newTab();
  await other.spareThumbnails();
  await other.drop({ 'cube.obj': CUBE });
  await other.page.getByRole('heading', { name: 'cube' }).waitFor();
  await user.toggle('Callouts').click();
  await Promise.all([page.reload(), other.page.reload()]);
  await Promise.all([user.spareThumbnails(), other.spareThumbnails()]);
  await part(other, 'Cube').waitFor();
  expect(await other.editorText()).toBe('version: 1\nmodels:\n  - source: cube.obj\n');
  await other.page.close();

  await user.drop({ 'pair.obj': TRIO });
  await part(user, 'Lid').waitFor();
  await user.drop({ 'pair-b.obj': TRIO.replace('Lid', 'Cap') });
  await user.button('Use its settings').click();
  await eventually(user.editorText).toMatch(/source: pair-b.obj.*Knob: .*callouts: true/s);

  await user.button('pair').click();
  await user.audit();
  await user.button('All projects and examples').click();
  await page.getByText('Gooch aeroplane').click();
  await user.button('Gooch aeroplane').click();
  await page.getByRole('button', { name: /^pair Opened here/ }).click();
  await user.tab('Parts');
  await part(user, 'Cap').waitFor();
  expect(await user.editorText()).toMatch(RED_KNOB);
});

test('what version 0.1.0 kept opens whole: dropped files, and edits to a file on disk', async () => {
  const work = await serve({ 'pair.obj': PAIR, 'a.yaml': PAIR_SCENE }, 'a.yaml');
  const { listing } = await (await fetch(work.url.replace('?', 'session.json?'))).json();
  const user = await visit(work.url.replace('?', 'session.json?'));
  const keptByRelease = (project, files) =>
    user.page.evaluate(
      async ([project, files]) => {
        sessionStorage.clear();
        const request = indexedDB.open('keyval-store');
        request.onupgradeneeded = () => request.result.createObjectStore('keyval');
        await new Promise((done) => request.addEventListener('success', done));
        const store = request.result.transaction('keyval', 'readwrite').objectStore('keyval');
        for (const [path, text] of Object.entries<string>(files))
          if (!text.startsWith('file?')) files[path] = new File([text], path);
        store.put({ ...project, isShown: true }, 'project');
        store.put(files, 'files');
        await new Promise((done) => store.transaction.addEventListener('complete', done));
      },
      [project, files],
    );

  const texts = { 'a.yaml': `${PAIR_SCENE}callouts: true # mine\n` };
  await keptByRelease({ origin: 'disk', home: listing.home, scenePath: 'a.yaml', texts }, listing.files);
  await user.page.goto(work.url);
  await user.spareThumbnails();
  await user.page.getByText('Your edits to a.yaml are back').waitFor();
  await part(user, 'Knob').waitFor();
  expect(await user.editorText()).toBe(texts['a.yaml']);

  // The address of that version has no secret.
  await keptByRelease({ origin: 'drop', scenePath: 'a.yaml', texts }, { 'pair.obj': TRIO });
  await user.page.goto(new URL(work.url).origin);
  await user.spareThumbnails();
  await part(user, 'Lid').waitFor();
  expect(await user.editorText()).toBe(texts['a.yaml']);
  await user.page.getByText('This address does not give the file on disk').waitFor();
});

test('controls keep the comments and the indentation of what they change', async () => {
  const scene = `version: 1
size: 240x180
# For the print shop
callouts: true  # balloons
# As on the cover
view: front  # shows the label
models:
    -   source: pair.obj
        parts:
            # Turned by hand
            Knob: { color: blue }
            "*": { color: grey }  # the rest
`;
  const user = await visit((await serve({ 'pair.obj': PAIR, 'a.yaml': asOnWindows(scene) }, 'a.yaml')).url);
  await user.spareThumbnails();
  await user.toggle('Callouts').click();
  await part(user, 'Knob').click();
  await user.button('Green').click();
  await user.finished();
  await user.page.getByRole('application').press('+');
  await eventually(user.editorText).toContain('position');
  expect((await user.editorText()).replace(/(position|target|height): .*/g, '$1')).toBe(`version: 1
size: 240x180
# For the print shop
callouts: false  # balloons
# As on the cover
# shows the label
camera:
    projection: orthographic
    position
    target
    height
models:
    -   source: pair.obj
        parts:
            "*": { color: grey }  # the rest
            # Turned by hand
            Knob: { color: "#4ea36a" }
`);
  const text = await user.editorText();
  await user.button('Export').click();
  expect(String((await user.download(() => user.button('Scene file').click())).bytes)).toBe(asOnWindows(text));
});
