import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { agreement, workspace } from '../support/workspace.js';

const STYLES = ['crayon', 'pencil', 'hatch', 'watercolor'];
const DRIVERS = {
  swiftshader: '--use-angle=swiftshader',
  llvmpipe: '--use-gl=angle --use-angle=gl-egl --ignore-gpu-blocklist',
};

test('two GL drivers make nearly the same drawings', async () => {
  const { run, env, picture } = workspace();
  const figure = ['render', resolve('examples/models/bear.glb'), '--style', STYLES.join(), '--size', '200x300'];
  for (const [driver, flags] of Object.entries(DRIVERS)) {
    env.INKWRIGHT_BROWSER_FLAGS = flags;
    expect((await run('doctor')).stdout.toLowerCase()).toContain(driver);
    expect((await run([...figure, '--set', 'grain=4', '-o', `${driver}-{style}.png`])).status).toBe(0);
  }
  for (const style of STYLES) {
    const [one, other] = await Promise.all(Object.keys(DRIVERS).map((driver) => picture(`${driver}-${style}.png`)));
    expect(agreement(one, other, 24), style).toBeGreaterThan(0.985);
  }
}, 300_000);
