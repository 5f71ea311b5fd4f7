import { expect, test } from 'vitest';
import { agreement, PAIR, readPicture } from '../support/workspace.js';
import { eventually, PAIR_SCENE, serve, visitor } from './support.js';

const visit = visitor();

const light = (phase) =>
  `  - { color: red, radius: 60, path: { center: [5, 14, 5], radius: 16, period: 30, phase: ${phase} } }\n`;
const FILES = { 'pair.obj': PAIR, 'a.yaml': `${PAIR_SCENE}style: lit\nlights:\n${light(0)}${light(0.1)}${light(0.2)}` };

test('each key has its effect', async () => {
  const user = await visit((await serve(FILES, 'a.yaml')).url);
  const { keyboard } = user.page;
  const meshDraws = async () => Number(await user.page.getByText('Mesh draws').locator('+ dd').textContent());
  await user.tab('Inspect');
  await user.finished();
  const deferredDraws = await meshDraws();

  await keyboard.press('2');
  await user.page.getByText('Standard lighting').first().waitFor();
  await eventually(meshDraws).toBeGreaterThan(3 * deferredDraws);
  await keyboard.press('1');
  await eventually(meshDraws).toBe(deferredDraws);

  await user.finished();
  const atStart = await user.picture();
  await keyboard.press('u');
  await user.button('Pause').waitFor();
  await eventually(async () => parseFloat((await user.page.locator('.clock').textContent()) as string)).toBeGreaterThan(
    1.5,
  );
  await keyboard.press('p');
  await user.finished();
  const paused = await user.picture();
  expect(agreement(paused, atStart, 4)).toBeLessThan(0.95);
  await user.page.waitForTimeout(500);
  expect(agreement(await user.picture(), paused, 0)).toBe(1);

  const screenshot = await user.download(() => keyboard.press('F1'));
  expect(agreement(await readPicture(screenshot.bytes), paused, 0)).toBe(1);

  await keyboard.press('Escape');
  await user.button('Back to a').click();
  expect(await user.editorText()).toMatch(/\ntime: [1-9]/);
});

test('each channel shows something of its own', async () => {
  const user = await visit((await serve(FILES, 'a.yaml')).url);
  await user.tab('Inspect');
  await user.finished();
  const seen = [await user.picture()];
  for (const channel of ['Normal', 'Depth', 'Part', 'Lights per tile']) {
    await user.radio(channel).check();
    await user.page.getByText(`${channel} channel`).waitFor();
    const picture = await user.picture();
    for (const other of seen) expect(agreement(picture, other, 4), channel).toBeLessThan(0.9);
    seen.push(picture);
  }
});
