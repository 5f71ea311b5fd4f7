import { Document, NodeIO } from '@gltf-transform/core';
import { BoxGeometry } from 'three';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readPicture } from '../support/workspace.js';
import { eventually, serve, visitor } from './support.js';

const visit = visitor();

/** A tower of three blocks, and a mast with a flag beside it. */
function yard() {
  const gltf = new Document();
  const [buffer, { attributes, index }] = [gltf.createBuffer(), new BoxGeometry()];
  const accessor = (array, type) => gltf.createAccessor().setArray(array).setType(type).setBuffer(buffer);
  const block = (name, size, at) => {
    const positions = attributes.position.array.map((value, k) => value * size[k % 3] + at[k % 3]);
    const primitive = gltf.createPrimitive().setAttribute('POSITION', accessor(positions, 'VEC3'));
    primitive.setIndices(accessor(index.array.slice(), 'SCALAR'));
    return gltf.createNode(name).setMesh(gltf.createMesh().addPrimitive(primitive));
  };
  const pole = gltf.createNode('Pole').addChild(block('Mast', [6, 40, 6], [30, 22, 0]));
  gltf
    .createScene()
    .addChild(block('Ground', [100, 4, 60], [0, 0, 0]))
    .addChild(block('Tower', [36, 24, 36], [-20, 14, 0]))
    .addChild(block('Roof', [42, 8, 42], [-20, 30, 0]))
    .addChild(pole.addChild(block('Flag', [18, 12, 3], [42, 34, 0])));
  return new NodeIO().writeBinary(gltf);
}

const SCENE = `version: 1
models:
  - source: yard.glb # from the survey
page: A5
duration: 1
fps: 4
manual: {}
`;

test('a manual is finished by hand, and the command line redraws it from the saved file', {
  timeout: 600_000,
}, async () => {
  const work = await serve({ 'yard.glb': await yard(), 'yard.yaml': SCENE }, 'yard.yaml');
  const user = await visit(work.url, {
    viewport: { width: 1300, height: 800 },
    deviceScaleFactor: 0.5,
    hasTouch: true,
  });
  const { page, button, field } = user;
  const card = (number) =>
    page
      .getByRole('listbox')
      .getByRole('option')
      .nth(number - 1);
  const captions = () => page.locator('.step-caption').allTextContents();
  const hasSteps = (...wanted) => eventually(captions).toEqual(wanted);
  const drawn = () => page.getByText('Up to date').waitFor();
  const urls = () => page.locator('.paper img').evaluateAll((images) => images.map(({ src }) => src));
  const middleOf = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const drag = async (from, to, meanwhile = () => {}) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 3 });
    await meanwhile();
    await page.mouse.up();
  };
  const hasDraft = () => page.locator('.draft canvas').waitFor();
  const saved = async () => {
    await page.keyboard.press('ControlOrMeta+s');
    await page.getByRole('button', { name: 'Saved' }).waitFor();
    return parse(work.text('yard.yaml'));
  };
  const [POLE, FIT, GROUND] = ['Mast, Flag', 'Ground, Pole', 'Ground, Tower'];

  await drawn();
  const automatic = await captions();
  expect(automatic).toEqual([POLE, FIT, 'Tower', 'Roof']);
  await user.audit('manual');

  // Steps are moved by keys, mouse and touch, each move is one edit, and a sub-assembly stays before its fitting.
  await card(3).click();
  await page.keyboard.press('Shift+End');
  await hasSteps(POLE, FIT, 'Roof', 'Tower');
  await drag(await middleOf(card(2)), await middleOf(card(4)));
  await hasSteps(POLE, 'Roof', 'Tower', FIT);
  await button('Undo').click();
  await hasSteps(POLE, FIT, 'Roof', 'Tower');
  await card(1).tap();
  const [from, to, touch] = [
    await middleOf(card(1)),
    await middleOf(card(3)),
    await page.context().newCDPSession(page),
  ];
  for (const [type, touchPoints] of [
    ['touchStart', [from]],
    ['touchMove', [to]],
    ['touchEnd', []],
  ])
    await touch.send('Input.dispatchTouchEvent', { type, touchPoints });
  await hasSteps('Roof', POLE, FIT, 'Tower');
  await button('Undo').click();
  await button('Undo').click();
  await hasSteps(...automatic);

  // An order that cannot be built shows at its step and part.
  await card(2).click();
  await button('Split').click();
  await hasSteps(POLE, 'Ground', 'Pole', 'Tower', 'Roof');
  await card(4).click();
  await drag(await middleOf(page.getByRole('button', { name: /^Move Tower/ })), await middleOf(card(5)));
  await hasSteps(POLE, 'Ground', 'Pole', 'Tower, Roof');
  await page.getByRole('button', { name: /^Move Tower/ }).press('ArrowDown');
  await hasSteps(POLE, 'Ground', 'Pole', 'Roof, Tower');
  await page.getByRole('checkbox', { name: /Tower/ }).check();
  await button('Split').click();
  await card(4).getByRole('img', { name: 'Cannot be built' }).click();
  await page.getByText('Nothing is there yet to carry it.').waitFor();
  await user.audit('fault');

  // A part is picked in the picture, and moved.
  await card(5).click();
  await drawn();
  const start = await middleOf(page.getByRole('button', { name: /^Where Tower starts/ }));
  await page.mouse.click(start.x + 16, start.y + 6);
  await page.locator('.ring canvas').waitFor();
  await page.getByLabel('Move to', { exact: true }).selectOption({ label: 'Step 2: Ground' });
  await button('Move').click();
  await hasSteps(POLE, GROUND, 'Pole', 'Roof');
  await card(3).click();
  await button('Merge').click();
  await hasSteps(POLE, GROUND, 'Pole, Roof');
  await drawn();
  expect(await page.locator('.is-faulty').count()).toBe(0);

  // A step of text alone is typed at once, and goes with its text. Esc does not leave the manual.
  await button('Add a step of text').click();
  await page.locator('#step-text:focus').waitFor();
  await page.keyboard.type('Rest.⚠');
  await page.getByRole('alert').getByText('The font has no ⚠').waitFor();
  await hasSteps(POLE, GROUND, 'Pole, Roof', 'Rest.');
  await button('Delete').click();
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await hasSteps(POLE, GROUND, 'Pole, Roof');
  await drawn();

  // Words redraw one page, and a drag shows a draft.
  const before = await urls();
  await field('Text of the step').pressSequentially('Put 1 & 2 up.');
  await hasSteps(POLE, GROUND, 'Put 1 & 2 up.');
  await drawn();
  expect((await urls()).filter((url) => !before.includes(url))).toHaveLength(1);
  const { x, y, width, height } = await page.locator('.step-picture').boundingBox();
  const [corner, azimuth] = [{ x: x + width - 4, y: y + height - 4 }, Number(await field('Azimuth').inputValue())];
  await drag(corner, { ...corner, x: corner.x - 40 }, hasDraft);
  await eventually(() => field('Azimuth').inputValue()).toBe(String(azimuth + 20));
  await drawn();
  await page.locator('.step-picture').press('Shift+ArrowRight');
  await eventually(() => field('Azimuth').inputValue()).toBe(String(azimuth + 12));
  await drawn();
  const handle = page.getByRole('button', { name: /^Where Roof starts/ });
  await handle.click();
  const [roof, height0] = [await middleOf(handle), Number(await field('Start y').inputValue())];
  await drag(roof, { ...roof, y: roof.y - 20 }, hasDraft);
  await eventually(async () => Number(await field('Start y').inputValue())).toBeGreaterThan(height0);
  await drawn();
  await button('Play').click();
  await hasDraft();
  const draftNow = () => page.locator('.draft canvas').evaluate((canvas) => canvas.toDataURL());
  await eventually(draftNow).not.toBe(await draftNow());

  await user.tab('Booklet');
  await field('Title').fill('The yard');
  await field('Number of Roof').fill('1');
  await page.keyboard.press('Enter');
  await page.getByRole('alert').getByText('it is the number of Ground').waitFor();
  await field('Part number of Roof').fill('007');
  await field('Name of item 3').fill('Slate roof');
  const { manual, items } = await saved();
  expect(work.text('yard.yaml')).toContain('# from the survey');
  expect(items[2]).toEqual({ number: 3, part: 'Roof', name: 'Slate roof', partNumber: '007' });
  expect(manual).toMatchObject({ title: 'The yard', steps: [{ builds: 'Pole' }, {}, { text: 'Put 1 & 2 up.' }] });
  expect(manual.steps[2].add[1].from[1]).toBeGreaterThan(height0);

  await drawn();
  const shown = await Promise.all(
    (await urls()).map((url) => page.evaluate(async (own) => (await fetch(own)).text(), url)),
  );
  expect(await work.run(['render', 'yard.yaml', '-o', 'page-{page}.svg'])).toMatchObject({ status: 0 });
  const written = work.list().filter((name) => name.endsWith('.svg'));
  expect(written.map(work.text)).toEqual(shown);

  // A group becomes one item, in the list and in the film too.
  await page.getByLabel('Group', { exact: true }).selectOption({ label: 'Pole (2 parts)' });
  await button('Make one item').click();
  await field('Number of Pole').waitFor();
  await eventually(async () => (await captions()).join()).not.toContain('Mast');
  await button('Export').click();
  await user.radio('Parts list').check();
  const list = await user.download(() => page.getByRole('button', { name: /^Download/ }).click());
  expect(String(list.bytes)).toContain('3,Slate roof,1,007\r\n4,Pole,1,\r\n');
  await user.radio('GIF').check();
  const film = await user.download(() => page.getByRole('button', { name: /^Download/ }).click());
  expect((await readPicture(film.bytes, 0)).data.equals((await readPicture(film.bytes, 2)).data)).toBe(false);
  await button('Close').click();
  await field('Number of Pole').click();
  await button('List the parts of Pole').click();
  await field('Number of Flag').waitFor();

  await button('Back to the automatic order').click();
  await hasSteps(...automatic.map((caption) => caption.replace('Roof', 'Slate roof')));
  await user.radio('Figure').check();
  await user.spareThumbnails();
  await user.finished();
  await user.tab('Items');
  await field('Number of Tower').click();
  await user.tab('Parts');
  await page.getByRole('treeitem', { name: 'Tower', selected: true }).waitFor();
  await user.radio('Manual').check();
  await page.setViewportSize({ width: 390, height: 760 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await card(1).click();
  await user.audit('narrow');
  expect(await page.evaluate('document.documentElement.scrollHeight')).toBe(760);
});
