import { readFileSync } from 'node:fs';
import { split } from 'shlex';
import { expect, test } from 'vitest';
import { PAIR } from '../support/workspace.js';
import { PAIR_SCENE, serve, visitor } from './support.js';

const visit = visitor();

test("a file's manual and drawing are exported as their commands draw them", { timeout: 400_000 }, async () => {
  const scene = `${PAIR_SCENE}manual: { title: Pair } # kept\ndrawing: { number: 007 }\n`;
  const work = await serve({ 'pair.obj': PAIR, 'a.yaml': scene }, 'a.yaml');
  const user = await visit(work.url);
  await user.spareThumbnails();
  await user.finished();
  await user.page.getByText("Export draws this file's manual and drawing.").waitFor();
  await user.button('Export').click();
  for (const [kind, format, name] of [
    ['Manual', 'PDF', 'a-manual.pdf'],
    ['Drawing', 'SVG', 'a-drawing.svg'],
  ]) {
    await user.radio(kind).check();
    await user.radio(format).check();
    const file = await user.download(() => user.button(`Download ${name}`).click());
    const [, ...words] = split((await user.page.locator('.command code').textContent()) as string);
    expect(await work.run(words)).toMatchObject({ status: 0 });
    expect(file.bytes.length / readFileSync(work.path(name)).length).toBeCloseTo(1, 1);
  }
  expect(work.text('a-drawing.svg')).toContain('>007<');
  expect(String((await user.download(() => user.button('Scene file').click())).bytes)).toBe(scene);
});
