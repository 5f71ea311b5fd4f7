import { expect, test } from 'vitest';
import { PAIR } from '../support/workspace.js';
import { eventually, isBlue, PAIR_SCENE, serve, visitor } from './support.js';

const visit = visitor();
const visitWithoutGl = visitor(['--disable-gpu', '--disable-software-rasterizer']);

const FILES = { 'pair.obj': PAIR, 'a.yaml': PAIR_SCENE };

test('after a lost context it draws again', async () => {
  const user = await visit((await serve(FILES, 'a.yaml')).url);
  await user.finished();
  const [viewer] = user.page.workers();
  await viewer.evaluate(() => {
    const { prototype } = WebGL2RenderingContext;
    const { drawArrays } = prototype;
    prototype.drawArrays = function () {
      prototype.drawArrays = drawArrays;
      this.getExtension('WEBGL_lose_context')?.loseContext();
      Object.assign(self, { lost: this });
    };
  });
  await user.radio('Blueprint').check();
  await eventually(() => user.share(isBlue)).toBeGreaterThan(0.8);
  expect(await viewer.evaluate('lost.isContextLost()')).toBe(true);
});

test('with no WebGL 2 it says so, and still exports a line drawing', async () => {
  const user = await visitWithoutGl((await serve(FILES, 'a.yaml')).url);
  await user.page.getByRole('alert').getByText('no WebGL 2').waitFor();
  await user.button('Export').click();
  await user.radio('SVG').check();
  const { bytes } = await user.download(() => user.button('Download a.svg').click());
  expect(String(bytes)).toContain('data-part="Knob"');
});
