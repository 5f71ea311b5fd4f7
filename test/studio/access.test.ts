import { expect, test } from 'vitest';
import { PAIR } from '../support/workspace.js';
import { eventually, PAIR_SCENE, serve, visitor } from './support.js';

const visit = visitor();

const FILES = { 'pair.obj': PAIR, 'a.yaml': `${PAIR_SCENE}turntable: true\nsection: x\ncallouts: true\n` };

test.each([
  ['light', 1440],
  ['dark', 390],
])('axe finds nothing on any screen, and nothing overflows: %s, %i px', async (colorScheme, width) => {
  const user = await visit((await serve(FILES, 'a.yaml')).url, { colorScheme, viewport: { width, height: 850 } });
  const { page, audit } = user;
  await user.finished();
  await audit('Style');
  await user.tab('Parts');
  await page.getByRole('treeitem', { name: 'Knob' }).click();
  await audit('Parts');
  for (const name of ['Figure', 'Inspect']) {
    await user.tab(name);
    await audit(name);
  }
  await user.tab('Scene file');
  await user.retype(`${PAIR_SCENE}style: "lin" # a slip\n`);
  await page.getByRole('list', { name: 'Mistakes' }).waitFor();
  await audit('Scene file');
  await user.button('Export').click();
  await audit('Export');
  await page.keyboard.press('Escape');
  await user.button('a').click();
  await user.button('All projects and examples').click();
  await audit('Start');
});

test('Tab reaches every control, and the keys work them', async () => {
  const user = await visit((await serve(FILES, 'a.yaml')).url);
  const { page } = user;
  const { keyboard } = page;
  const tree = page.getByRole('tree');
  await tree.press('ArrowDown');
  await keyboard.press('ArrowDown');
  await page.getByRole('heading', { name: 'Knob' }).waitFor();
  // The picture's handles come with it.
  await user.finished();

  // Of a set of tabs or radio buttons, Tab reaches one and the arrow keys the others.
  const unreached = async () => {
    await page.evaluate(() =>
      addEventListener('focusin', ({ target }) => Object.assign(target as object, { reached: true })),
    );
    const controls = page.locator('button, input, select, summary, [tabindex]').filter({ visible: true });
    for (let presses = (await controls.count()) + 2; presses > 0; presses--) await keyboard.press('Tab');
    return controls.evaluateAll((all) => {
      const setOf = (control) => control.closest('[role=tablist], [role=radiogroup]') ?? control;
      const reached = new Set(all.filter((control) => 'reached' in control).map(setOf));
      return all.filter((control) => !reached.has(setOf(control))).map((control) => control.outerHTML);
    });
  };
  for (const name of ['Style', 'Figure', 'Inspect']) {
    expect(await unreached(), name).toEqual([]);
    await page.getByRole('tab', { name, selected: true }).press('ArrowRight');
  }

  await tree.press('Space');
  await user.radio('Technical').press('ArrowRight');
  await page.getByRole('slider', { name: 'Line width', exact: true }).press('End');
  await user.toggle('Transparent').press('Enter');
  await user.finished();
  await page.getByRole('application').press('ArrowLeft');
  await eventually(user.editorText).toMatch(/Knob: \{hidden: true\}.*style: line.*lineWidth: 12.*transparent.*view: /s);
  await keyboard.press('ControlOrMeta+z');
  await eventually(user.editorText).not.toContain('view: ');

  await page.locator('.cm-content').press('Tab');
  expect(await page.locator('.cm-focused').count()).toBe(0);
});
