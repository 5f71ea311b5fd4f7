import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright';
import sharp from 'sharp';
import { findBrowser } from '../src/node/browser/find.js';
import { makeTemporaryFolder, removeFolder } from '../src/node/whole-file.js';

// Draws the start page's cards and takes the README's screenshot, with the built package. Build again to see new cards.

/** By the example's folder: its file, the picture to keep of those that it makes, and flags. */
const CARDS = {
  models: ['gearbox.step', 'gearbox'],
  'assembly-guide': ['guide.yaml', 'exploded'],
  gooch: ['shaders.yaml', 'shaders'],
  'crayon-walk': ['scene.yaml', 'scene', '--time', '0.2'],
  lights: ['knot-8.yaml', 'knot-8'],
};
const CARD_WIDTH_PX = 440;

async function drawCards(): Promise<void> {
  const scratch = makeTemporaryFolder();
  for (const [folder, [file, kept, ...flags]] of Object.entries(CARDS)) {
    const words = [
      'render',
      `examples/${folder}/${file}`,
      '--size',
      '880x660',
      '-o',
      join(scratch, '{name}.png'),
      ...flags,
    ];
    execFileSync(process.execPath, ['dist/cli.js', ...words, '--parts-list', join(scratch, '{name}.csv')], {
      stdio: 'inherit',
    });
    await sharp(join(scratch, `${kept}.png`))
      .resize(CARD_WIDTH_PX)
      .webp({ quality: 88 })
      .toFile(`studio/src/ui/pictures/${folder}.webp`);
  }
  removeFolder(scratch);
}

async function takeScreenshot(): Promise<void> {
  const server = spawn(process.execPath, [
    'dist/cli.js',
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
    mkdirSync('docs/images', { recursive: true });
    await sharp(await page.screenshot())
      .webp({ quality: 92 })
      .toFile('docs/images/studio.webp');
  } finally {
    await browser.close();
    server.kill();
  }
}

await drawCards();
await takeScreenshot();
