import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright';
import { findBrowser } from '../src/node/browser/find.js';

/** The built studio with the sample gearbox open, as a PNG. */
export async function screenshotOfStudio(): Promise<Buffer> {
  const server = spawn(process.execPath, [
    'dist/cli.cjs',
    'studio',
    'examples/models/gearbox.step',
    '--port',
    '0',
    '--no-open',
  ]);
  const [url] = await once(server.stdout, 'data');
  const browser = await chromium.launch({ executablePath: findBrowser(), args: ['--enable-unsafe-swiftshader'] });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, deviceScaleFactor: 1.5 });
    page.setDefaultTimeout(300_000);
    await page.goto(String(url));
    await page.getByRole('treeitem', { name: 'Pulley' }).click();
    await page.mouse.move(0, 0);
    await page.getByText('Export quality').waitFor();
    await page.waitForFunction("[...document.querySelectorAll('canvas')].every(({ width }) => width > 1)");
    return await page.screenshot();
  } finally {
    await browser.close();
    server.kill();
  }
}
