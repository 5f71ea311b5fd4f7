import { copyFileSync } from 'node:fs';
import { resolve } from 'node:path';
import pixelmatch from 'pixelmatch';
import { expect, test } from 'vitest';
import { STYLES } from '../../src/styles/index.js';
import { DRIVERS } from '../support/drivers.js';
import { readPicture, workspace } from '../support/workspace.js';

// After a change of look that is meant, run this with INKWRIGHT_ACCEPT=1, and look at the pictures before committing.
test.each(DRIVERS)('every style gives its reference picture on %s', async (driver, flags) => {
  const work = workspace();
  work.env.INKWRIGHT_BROWSER_FLAGS = flags.join(' ');
  expect((await work.run('doctor')).stdout.toLowerCase()).toContain(driver);
  const styles = Object.keys(STYLES);
  const scene = resolve('test/reference/scene.yaml');
  const words = ['render', scene, '--root', resolve('examples'), '--style', styles.join(), '-o', '{style}.png'];
  expect(await work.run(words)).toMatchObject({ status: 0 });
  for (const style of styles) {
    const reference = `test/reference/${style}.png`;
    if (process.env.INKWRIGHT_ACCEPT && driver === DRIVERS[0][0]) copyFileSync(work.path(`${style}.png`), reference);
    const [drawn, expected] = await Promise.all([work.picture(`${style}.png`), readPicture(reference)]);
    // A thin line is all anti-aliased pixels, so those count too.
    const options = { threshold: 0.05, includeAA: true };
    const differing = pixelmatch(drawn.data, expected.data, undefined, drawn.width, drawn.height, options);
    expect.soft(differing / (drawn.width * drawn.height), style).toBeLessThan(0.004);
  }
});
