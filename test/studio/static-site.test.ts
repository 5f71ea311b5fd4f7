import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, relative } from 'node:path';
import sirv from 'sirv';
import { expect, onTestFinished, test } from 'vitest';
import { agreement } from '../support/workspace.js';
import { eventually, visitor } from './support.js';

const visit = visitor();

test('from a folder of a plain web server, the examples open and play', async () => {
  const server = createServer(sirv('dist'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const user = await visit(`http://127.0.0.1:${(server.address() as AddressInfo).port}/studio/`);
  const { page, button } = user;
  const cards = page.getByRole('listitem');
  const pictureWidths = () =>
    cards.locator('img').evaluateAll((images: HTMLImageElement[]) => images.map((image) => image.naturalWidth));
  await eventually(pictureWidths).toEqual([440, 440, 440, 440, 440]);

  await cards.getByText('Lit torus knot').click();
  await user.spareThumbnails();
  await page.getByText(/^\d+ fps$/).waitFor();
  await button('Pause').waitFor();
  await page.locator('canvas.picture').waitFor();

  await button('Inkwright start page').click();
  await cards.getByText('Gooch aeroplane').click();
  await page.getByLabel('Clip').selectOption('Spin');
  await user.finished();
  const atStart = await user.picture();
  await page.getByRole('slider', { name: 'Time' }).press('PageUp');
  await eventually(user.editorText).toMatch(/clip: Spin\ntime: 0\.\d/);
  await user.tab('Parts');
  await eventually(async () => (await user.picture()).width).toBe(atStart.width);
  await user.finished();
  expect(agreement(await user.picture(), atStart, 4)).toBeLessThan(0.999);
});

test("the studio's source reaches the package only through its public exports", () => {
  const files = readdirSync('studio/src', { recursive: true, encoding: 'utf8' }).filter((file) => /\.tsx?$/.test(file));
  const imports = files.flatMap((file) =>
    Array.from(
      readFileSync(join('studio/src', file), 'utf8').matchAll(/(?:from |import\(?\s?)'([^']+)'/g),
      ([, path]) => (path.startsWith('.') ? relative('studio/src', join('studio/src', file, '..', path)) : path),
    ),
  );
  expect(new Set(imports.filter((path) => /^(\.\.|inkwright)/.test(path)))).toEqual(
    new Set(['inkwright', 'inkwright/figure']),
  );
});
