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
  for (const [kind, format, name] of [
    ['Manual', 'PDF', 'a.pdf'],
    ['Manual', 'Web page', 'a.html'],
    ['Drawing', 'SVG', 'a.svg'],
  ]) {
    await user.radio(kind).check();
    await user.button('Export').click();
    await user.radio(format).check();
    const file = await user.download(() => user.button(`Download ${name}`).click());
    const [, ...words] = split((await user.page.locator('.command code').textContent()) as string);
    expect(await work.run(words)).toMatchObject({ status: 0 });
    expect(file.bytes.length / readFileSync(work.path(name)).length).toBeCloseTo(1, 1);
    await user.button('Close').click();
  }
  expect(work.text('a.svg')).toContain('>007<');
  await user.button('Export').click();
  expect(String((await user.download(() => user.button('Scene file').click())).bytes)).toBe(scene);
});
