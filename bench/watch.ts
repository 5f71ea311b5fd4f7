/**
 * What an edit costs against the first run, under `--watch` and in the studio, with the model in the tessellation cache.
 * An edit's time runs from when it is noticed until all files are written, or until the studio shows the finished picture.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium, type Page } from 'playwright';
import { build } from 'vite';
import { findBrowser } from '../src/node/browser/find.js';
import { inkwright, median, printTable, scratchFolder, timeProcess } from './support/measure.js';

type Settings = Record<string, unknown>;

interface Case {
  name: string;
  output: string;
  /** The scene file's keys, with one text in it that is edited. */
  settings(text: string): Settings;
  /** Other edits, each over the first settings. */
  others?: Record<string, Settings>;
}

const EDITS = ['Second words', 'Third words', 'Fourth words'];
const EXPLODED = { explode: 1, callouts: true, style: 'technical' };
const FIGURE_EDITS = {
  'A colour': { parts: { Housing: { color: 'teal' } } },
  'A balloon': { parts: { Housing: { balloon: { at: [0.1, 0.5] } } } },
  'A line width': { parameters: { lineWidth: 2 } },
  'A first title, which moves the drawing': { title: 'Gearbox' },
};
const figures = (caption: string): Settings => ({
  figures: [
    { name: 'whole', caption },
    { name: 'apart', ...EXPLODED },
    { name: 'cut', section: 'y' },
  ],
});
const exploded = (caption: string): Settings => ({ ...EXPLODED, caption });
const manual = (text: string): Settings => ({ manual: { steps: [{ text, add: ['Housing'] }] } });
const drawing = (material: string): Settings => ({ drawing: { material } });

const WATCHED: Case[] = [
  { name: 'A figure to SVG', output: 'a.svg', settings: exploded, others: FIGURE_EDITS },
  { name: 'A figure to PNG', output: 'a.png', settings: exploded, others: FIGURE_EDITS },
  { name: 'Bare lines to SVG', output: 'a.svg', settings: (caption) => ({ caption }) },
  { name: 'Three figures to SVG', output: '{name}.svg', settings: figures },
  { name: 'Three figures in one PDF', output: 'a.pdf', settings: figures },
  { name: "A manual's step", output: 'a.pdf', settings: manual },
  { name: "A drawing's title block", output: 'a.pdf', settings: drawing },
];
const IN_STUDIO = [
  { name: 'A figure', settings: exploded, tab: 'Figure', field: 'Caption', done: 'Export quality' },
  { name: "A manual's step", settings: manual, tab: 'Step', field: 'Text of the step', done: 'Up to date' },
  { name: "A drawing's title block", settings: drawing, tab: 'Sheet', field: 'Material', done: 'Up to date' },
];

const folder = scratchFolder();
const sceneFile = join(folder, 'scene.json');
const save = (settings: Settings): void =>
  writeFileSync(sceneFile, JSON.stringify({ version: 1, models: [{ source: 'gearbox.step' }], ...settings }));
const rowOf = (name: string, edit: string, firstS: number, editS: number): Record<string, string | number> => ({
  Document: name,
  Edit: edit,
  'First run, s': firstS,
  'Edit, s': editS,
  Share: editS / firstS,
});

/** The library's `watch` is the command's. It says when a round begins, which leaves out the wait for a file to settle. */
async function watched({ name, output, settings, others = {} }: Case): Promise<ReturnType<typeof rowOf>[]> {
  const script = `
    import { watch } from ${JSON.stringify(new URL('../dist/node.js', import.meta.url).href)};
    let startMs = 0;
    await watch(process.argv[1], process.argv[2], {
      onChange: () => (startMs = performance.now()),
      onError: (error) => (console.error(error.message), process.exit(1)),
      onIdle: () => console.log((performance.now() - startMs) / 1000),
    });`;
  save(settings('First words'));
  const child = spawn(process.execPath, ['--input-type=module', '-e', script, sceneFile, join(folder, output)], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit');
  const round = async (edited?: Settings): Promise<number> => {
    if (edited) save(edited);
    const [seconds] = await Promise.race([once(child.stdout, 'data'), ended]);
    if (!Buffer.isBuffer(seconds)) throw new Error(`${name} failed.`);
    return Number(seconds);
  };
  const firstS = await round();
  const times: number[] = [];
  for (const text of EDITS) times.push(await round(settings(text)));
  const rows = [rowOf(name, 'The text', firstS, median(times))];
  for (const [edit, keys] of Object.entries(others)) {
    rows.push(rowOf(name, edit, firstS, await round({ ...settings('First words'), ...keys })));
  }
  child.kill();
  await ended;
  return rows;
}

/** From the field's change until the status line has left its finished state, and has come back to it. */
function secondsToFinish(page: Page, done: string): Promise<number> {
  return page.evaluate(`new Promise((resolve) => {
    let startMs;
    new MutationObserver(() => {
      if (document.querySelector('.quality')?.textContent !== ${JSON.stringify(done)}) startMs ??= performance.now();
      else if (startMs) resolve((performance.now() - startMs) / 1000);
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  })`);
}

/** The first run is counted from when the model has been read, since the studio has no tessellation cache on disk. */
async function inStudio(page: Page, { name, settings, tab, field, done }: (typeof IN_STUDIO)[number]) {
  save(settings('First words'));
  const [program, ...args] = inkwright('studio', sceneFile, '--port', '0', '--no-open');
  // The server keeps unsaved edits in its cache folder, and would bring them into the next case.
  const env = { ...process.env, INKWRIGHT_CACHE: scratchFolder() };
  const server = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [address] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
    await page.goto(String(address));
    await page.getByRole('tab', { name: tab, exact: true }).click();
    await page.locator('.top-bar .primary:enabled').waitFor();
    const startMs = performance.now();
    await page.getByText(done).waitFor();
    const firstS = (performance.now() - startMs) / 1000;
    const times: number[] = [];
    for (const text of EDITS) {
      const input = page.getByRole('textbox', { name: field, exact: true });
      await input.focus();
      const finished = secondsToFinish(page, done);
      await input.fill(text);
      await input.blur();
      times.push(await finished);
    }
    return rowOf(name, 'The text', firstS, median(times));
  } finally {
    server.kill();
  }
}

copyFileSync(new URL('../examples/models/gearbox.step', import.meta.url), join(folder, 'gearbox.step'));
timeProcess(inkwright('info', join(folder, 'gearbox.step')));

const rows = [];
for (const one of WATCHED) rows.push(...(await watched(one)));
console.log('Under --watch:\n');
printTable(rows);

// The benchmarks' quick build leaves the studio out.
await build({ root: fileURLToPath(new URL('../studio', import.meta.url)), logLevel: 'error' });
const browser = await chromium.launch({ executablePath: findBrowser(), args: ['--enable-unsafe-swiftshader'] });
const studioRows = [];
for (const one of IN_STUDIO) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(120_000);
  studioRows.push(await inStudio(page, one));
  await page.close();
}
await browser.close();
console.log('In the studio:\n');
printTable(studioRows);
