import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { render } from 'inkwright/node';
import { chromium } from 'playwright';
import sharp from 'sharp';
import { findBrowser } from '../src/node/browser/find.js';

const PHONE = { width: 390, height: 760 };
const [DENSITY, GAP_PX] = [1.5, 30];
const SCREENS = [
  { hash: 'parts', colorScheme: 'light' },
  { hash: 'step-5', colorScheme: 'light' },
  { hash: 'step-8', colorScheme: 'dark' },
] as const;

/** The gearbox's web page on three phones, as a PNG. */
export async function screenshotOfWebManual(scratch: string): Promise<Buffer> {
  const file = join(scratch, 'manual.html');
  await render('examples/assembly-guide/guide.yaml', file);
  const browser = await chromium.launch({ executablePath: findBrowser(), args: ['--enable-unsafe-swiftshader'] });
  try {
    const [width, height] = [DENSITY * PHONE.width, DENSITY * PHONE.height];
    const shots = [];
    for (const [index, { hash, colorScheme }] of SCREENS.entries()) {
      const page = await browser.newPage({
        viewport: PHONE,
        deviceScaleFactor: DENSITY,
        colorScheme,
        reducedMotion: 'reduce',
      });
      page.setDefaultTimeout(300_000);
      await page.goto(`${pathToFileURL(file)}#${hash}`);
      await page.waitForFunction("document.querySelector('ink-viewer').status === 'exact'");
      shots.push({ input: await page.screenshot(), left: index * (width + GAP_PX), top: 0 });
    }
    const create = {
      width: SCREENS.length * (width + GAP_PX) - GAP_PX,
      height,
      channels: 4,
      background: '#0000',
    } as const;
    return await sharp({ create }).composite(shots).png().toBuffer();
  } finally {
    await browser.close();
  }
}
