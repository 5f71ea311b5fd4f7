import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright';
import { findBrowser } from '../src/node/browser/find.js';

/** The sample gearbox as a figure, with a part selected. */
export const screenshotOfStudio = (): Promise<Buffer> =>
  screenshotWith('gearbox.step', async (page) => {
    await page.getByRole('treeitem', { name: 'Pulley' }).click();
    await page.mouse.move(0, 0);
    await page.getByText('Export quality').waitFor();
    await page.waitForFunction("[...document.querySelectorAll('canvas')].every(({ width }) => width > 1)");
  });

/** The sample bracket's sheet, with a length from a corner to a hole about to be placed. */
export const screenshotOfDrawing = (): Promise<Buffer> =>
  screenshotWith('bearing-bracket.step', async (page) => {
    await page.getByRole('radio', { name: 'Drawing' }).click();
    const view = await page.locator('.paper').getByRole('button', { name: 'Top view' }).boundingBox();
    const { x, y, width, height } = view as NonNullable<typeof view>;
    // The handle is 2 mm wider all round than the part, which is 110 mm long.
    const at = (right: number, up: number): [number, number] => [
      x + width / 2 + (right * width) / 114,
      y + height / 2 - (up * width) / 114,
    ];
    await page.getByRole('button', { name: 'Dimension', exact: true }).click();
    await page.mouse.click(...at(30, 6));
    await page.mouse.click(...at(43, -11));
    await page.mouse.move(...at(73, -2));
    await page.getByRole('button', { name: 'Vertical', pressed: true }).waitFor();
  });

/** The sample gearbox's manual, at the step that fits its bearing caps, with those picked. */
export const screenshotOfManual = (): Promise<Buffer> =>
  screenshotWith('gearbox.step', async (page) => {
    await page.getByRole('radio', { name: 'Manual' }).click();
    await page.getByRole('option', { name: 'Bearing cap' }).click();
    await page.getByRole('checkbox', { name: 'Bearing cap' }).check();
    await page.mouse.move(0, 0);
    await page.getByText('Up to date').waitFor();
    await page.locator('.ring canvas').waitFor();
  });

/** The built studio on a sample model, as a PNG. */
async function screenshotWith(model: string, use: (page: Page) => Promise<void>): Promise<Buffer> {
  // The developer's own cache may hold edits to the sample, which the studio would take up.
  const cache = await mkdtemp(join(tmpdir(), 'inkwright-screenshot-'));
  const words = ['dist/cli.cjs', 'studio', `examples/models/${model}`, '--port', '0', '--no-open'];
  const server = spawn(process.execPath, words, { env: { ...process.env, INKWRIGHT_CACHE: cache } });
  const [url] = await once(server.stdout, 'data');
  const browser = await chromium.launch({ executablePath: findBrowser(), args: ['--enable-unsafe-swiftshader'] });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, deviceScaleFactor: 1.5 });
    page.setDefaultTimeout(300_000);
    await page.goto(String(url));
    await use(page);
    return await page.screenshot();
  } finally {
    await browser.close();
    server.kill();
    await once(server, 'exit');
    await rm(cache, { recursive: true });
  }
}
