import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { launch } from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { PAIR, readPicture, start } from '../support/workspace.js';
import { eventually, isRed, PAIR_SCENE, serve } from './support.js';

const [FIREFOX, XVFB] = ['/usr/bin/firefox-esr', '/usr/bin/Xvfb'];

/** Firefox has WebGL only on a display. */
async function startFirefox() {
  const { child, printed } = start([XVFB, '-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x720x24'], '.');
  onTestFinished(() => void child.kill());
  await once(child.stdout, 'data');
  const browser = await launch({
    browser: 'firefox',
    executablePath: FIREFOX,
    headless: false,
    env: { ...process.env, DISPLAY: `:${printed.stdout.trim()}` },
    extraPrefsFirefox: { 'webgl.force-enabled': true },
    defaultViewport: { width: 1200, height: 560 },
  });
  onTestFinished(() => browser.close());
  return browser;
}

test.runIf([FIREFOX, XVFB].every(existsSync))(
  'in Firefox a figure is drawn, changed and saved, and both documents are shown',
  async () => {
    const work = await serve({ 'pair.obj': PAIR, 'a.yaml': PAIR_SCENE }, 'a.yaml');
    const page = await (await startFirefox()).newPage();
    const errors: unknown[] = [];
    page.on('pageerror', (error) => errors.push(error));
    page.setDefaultTimeout(60_000);
    await page.goto(work.url);
    for (const selector of ['#tab-figure', '[role=treeitem]', '[aria-label=Red]', '[aria-label=Save]']) {
      await page.locator(selector).click();
    }
    await eventually(() => work.text('a.yaml')).toMatch(/Base: \{color: /);
    await page.waitForSelector('.quality.is-final');
    const address = await page.$eval('canvas.picture', (canvas) => canvas.toDataURL());
    const { at, width, height } = await readPicture(Buffer.from(address.split(',')[1], 'base64'));
    const [r, g, b] = at(Math.round(0.4 * width), Math.round(0.25 * height));
    expect([isRed(r, g, b), at(2, 2)]).toEqual([true, [255, 255, 255, 255]]);

    const darkShareOf = (selector: string) =>
      page.$eval(selector, async (image: HTMLImageElement | HTMLCanvasElement) => {
        if ('decode' in image) await image.decode();
        const context = new OffscreenCanvas(400, 400).getContext('2d');
        context.drawImage(image, 0, 0, 400, 400);
        const { data } = context.getImageData(0, 0, 400, 400);
        return data.filter((green, at) => at % 4 === 1 && green < 200 && data[at + 2] > 0).length / 400 ** 2;
      });
    const hasInk = (selector: string) =>
      eventually(() => darkShareOf(selector)).toSatisfy((share: number) => share > 0.002 && share < 0.7);
    for (const [mode, own] of [
      ['Drawing', '.paper [aria-label="Front view"]'],
      ['Manual', '.step-thumbnail canvas'],
    ]) {
      await page.locator(`.modes ::-p-text(${mode})`).click();
      await page.waitForSelector(own);
      await page.waitForSelector('.pages-status .is-final');
      await hasInk('.paper img');
    }
    await hasInk('.step-thumbnail canvas');
    expect(errors).toEqual([]);
  },
);
