import { chromium } from 'playwright';
import sharp from 'sharp';
import { createServer } from 'vite';
import { findBrowser } from '../src/node/browser/find.js';

const SIZE = { width: 1280, height: 720 };
const COLUMNS = 2;
const CHOICES = ['crayon', 'watercolor'].flatMap((style) => ['day', 'night'].map((time) => ({ style, time })));

/** The example game by day and by night, in two styles, as one PNG. */
export async function screenshotOfGame(): Promise<Buffer> {
  const server = await (await createServer({ root: 'examples/crayon-walk', logLevel: 'error' })).listen(0);
  const browser = await chromium.launch({ executablePath: findBrowser(), args: ['--enable-unsafe-swiftshader'] });
  try {
    const page = await browser.newPage({ viewport: SIZE });
    await page.goto(`${server.resolvedUrls?.local[0]}?paused`);
    const frames = [];
    for (const [at, choices] of CHOICES.entries()) {
      const url: string = await page.evaluate(`import('/game.js').then((game) => {
        game.choose(${JSON.stringify(choices)});
        game.draw(1000);
        return document.querySelector('canvas').toDataURL();
      })`);
      const input = Buffer.from(url.split(',')[1], 'base64');
      frames.push({ input, left: (at % COLUMNS) * SIZE.width, top: Math.floor(at / COLUMNS) * SIZE.height });
    }
    const [width, height] = [COLUMNS * SIZE.width, Math.ceil(CHOICES.length / COLUMNS) * SIZE.height];
    return await sharp({ create: { width, height, channels: 3, background: 'white' } })
      .composite(frames)
      .png()
      .toBuffer();
  } finally {
    await browser.close();
    await server.close();
  }
}
