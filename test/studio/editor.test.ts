import { expect, test } from 'vitest';
import { STYLES } from '../../src/styles/index.js';
import { PAIR } from '../support/workspace.js';
import { eventually, isBlue, isGreen, isRed, PAIR_SCENE, serve, visitor } from './support.js';

const visit = visitor();

test('typing changes picture and controls, and a mistake shows in place while the picture stays', async () => {
  const user = await visit((await serve({ 'pair.obj': PAIR, 'a.yaml': PAIR_SCENE }, 'a.yaml')).url);
  const { page } = user;
  await user.tab('Scene file');
  await user.retype(`${PAIR_SCENE}background: red\n`);
  await eventually(() => user.share(isRed)).toBeGreaterThan(0.4);
  expect(await user.field('Background').inputValue()).toBe('#ff0000');
  await user.spareThumbnails();

  await user.retype(`${PAIR_SCENE}backgrund: blue\n`);
  await page.getByRole('alert').getByText('Line 5: unknown key "backgrund"; did you mean "background"?').waitFor();
  expect(await page.locator('.cm-lintRange-error').textContent()).toBe('backgrund');
  expect(await user.share(isRed)).toBeGreaterThan(0.4);

  await user.retype(`${PAIR_SCENE}camera:\n  `);
  await page.keyboard.type('proj');
  await page.getByRole('option', { name: 'projection' }).click();
  await eventually(user.editorText).toContain('camera:\n  projection: ');
});

test("a user's style gets controls, and its shader can be edited, here and on disk", async () => {
  const files = {
    'pair.obj': PAIR,
    'a.yaml': `${PAIR_SCENE}style: flat.yaml\n`,
    'flat.yaml': 'parameters: { paintColor: red }\npasses: [{ fragment: flat.frag }]\n',
    'flat.frag': 'uniform vec3 paintColor;\nvoid main() { gl_FragColor = vec4(paintColor, 1.0); }\n',
  };
  const work = await serve(files, 'a.yaml');
  const user = await visit(work.url);
  await eventually(() => user.share(isRed)).toBeGreaterThan(0.2);
  await user.field('Paint colour').fill('lime');
  await user.field('Paint colour').press('Enter');
  await user.spareThumbnails();
  await eventually(() => user.share(isGreen)).toBeGreaterThan(0.2);

  await user.tab('Scene file');
  await user.radio('flat.frag').check();
  await user.retype('\nvoid main() { gl_FragColor = vec4(unheardOf); }\n');
  await eventually(() => user.page.getByRole('list', { name: 'Mistakes' }).textContent()).toMatch(/line 2.*unheardOf/);
  await user.retype('void main() { gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0); }\n');
  await eventually(() => user.share(isBlue)).toBeGreaterThan(0.2);
  work.write('flat.frag', `// Flat\n${files['flat.frag']}`);
  await eventually(user.editorText).toBe('// Flat\nvoid main() { gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0); }\n');
});

test('each style is shown on the open model', async () => {
  const { page } = await visit((await serve({ 'pair.obj': PAIR, 'a.yaml': PAIR_SCENE }, 'a.yaml')).url);
  const distinct = () =>
    page
      .locator('.thumbnail canvas')
      .evaluateAll(
        (all: HTMLCanvasElement[]) =>
          new Set(all.filter(({ width }) => width > 1).map((canvas) => canvas.toDataURL())).size,
      );
  await expect.poll(distinct, { timeout: 110_000 }).toBe(Object.keys(STYLES).length);
});
