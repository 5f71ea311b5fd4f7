import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { type Browser, chromium, type Page } from 'playwright';
import { split } from 'shlex';
import { afterAll, expect, onTestFinished } from 'vitest';
import { findBrowser } from '../../src/node/browser/find.js';
import { QUICKEST_DRIVER } from '../support/drivers.js';
import { readPicture, workspace } from '../support/workspace.js';

const QUICKEST_GL = [...QUICKEST_DRIVER, '--disable-gpu-compositing'];
const VIEWPORT = { width: 1200, height: 560 };

/** Waits as long as a slow, busy machine may need. */
export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 45_000, interval: 100 });

/** Runs the built `inkwright studio` in a folder with these files. */
export async function serve(files: Record<string, string | Uint8Array> = {}, ...words: string[]) {
  const work = workspace(files);
  const children: ChildProcess[] = [];
  const again = async (...input: string[]) => {
    const { child, printed, ended } = work.begin(['studio', ...input, '--port', '0', '--no-open']);
    children.push(child);
    await Promise.race([once(child.stdout, 'data'), ended]);
    expect(printed.stdout, printed.stderr).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\da-f]{48}\n$/);
    return printed.stdout.trim();
  };
  return { ...work, again, stop: () => children.map((child) => child.kill()), url: await again(...words) };
}

/** One browser for a test file. Each visit fails its test on an unexpected console error or a request to another origin. */
export function visitor(flags = QUICKEST_GL) {
  let browser: Promise<Browser> | undefined;
  afterAll(async () => (await browser)?.close());
  return async (url: string, options = {}, expectedError?: RegExp) => {
    browser ??= chromium.launch({ executablePath: findBrowser(), args: flags });
    const context = await (await browser).newContext({ viewport: VIEWPORT, ...options });
    const faults: string[] = [];
    context.on(
      'console',
      (message) => message.type() === 'error' && !expectedError?.test(message.text()) && faults.push(message.text()),
    );
    context.on('weberror', (failure) => faults.push(String(failure.error())));
    context.on('request', (request) => {
      if (!request.url().startsWith('data:') && new URL(request.url()).origin !== new URL(url).origin)
        faults.push(request.url());
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    context.setDefaultTimeout(60_000);
    const page = await context.newPage();
    await page.goto(url);
    return userOf(page);
  };
}

/** Starts a browser on a profile on disk, and closes it afterwards. */
export async function withProfile<T>(
  folder: string,
  url: string,
  use: (user: ReturnType<typeof userOf>) => Promise<T>,
) {
  const options = { executablePath: findBrowser(), args: QUICKEST_GL, viewport: VIEWPORT };
  const context = await chromium.launchPersistentContext(folder, options);
  try {
    const [page] = context.pages();
    await page.goto(url);
    return await use(userOf(page));
  } finally {
    await context.close();
  }
}

function userOf(page: Page) {
  const control = (role) => (name: string) => page.getByRole(role, { name, exact: true });
  const tab = (name: string) => page.getByRole('tab', { name }).click();
  const picture = async () => {
    const address = await page.locator('canvas.picture').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    return readPicture(Buffer.from(address.split(',')[1], 'base64'));
  };
  const download = async (act: () => Promise<unknown>) => {
    const [started] = await Promise.all([page.waitForEvent('download'), act()]);
    return { name: started.suggestedFilename(), bytes: readFileSync(await started.path()) };
  };
  const finished = () => page.getByText('Export quality').waitFor();
  return {
    page,
    tab,
    picture,
    finished,
    /** Leaves the Style panel, whose thumbnails compile every style. */
    spareThumbnails: () => tab('Figure'),
    button: control('button'),
    radio: control('radio'),
    toggle: control('switch'),
    field: control('textbox'),

    async newTab() {
      const other = await page.context().newPage();
      await other.goto(page.url());
      return userOf(other);
    },

    /** Axe finds nothing, and nothing overflows. */
    async audit(screen?: string) {
      if (await page.evaluate('!globalThis.axe')) await page.evaluate(axe.source);
      const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })');
      expect(
        violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        screen,
      ).toEqual([]);
      expect(await page.evaluate('document.documentElement.scrollWidth'), screen).toBe(page.viewportSize()?.width);
    },

    async drop(files: Record<string, string | Uint8Array>) {
      await page.locator('main').waitFor();
      const encoded = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString('base64')]);
      const dataTransfer = await page.evaluateHandle((entries) => {
        const data = new DataTransfer();
        for (const [name, text] of entries)
          data.items.add(new File([Uint8Array.from(atob(text), (char) => char.charCodeAt(0))], name));
        return data;
      }, encoded);
      await page.dispatchEvent('main', 'drop', { dataTransfer });
    },

    async editorText() {
      await tab('Scene file');
      await page.locator('.cm-line').first().waitFor();
      return (await page.locator('.cm-line').allTextContents()).join('\n');
    },

    async retype(text: string) {
      await page.locator('.cm-content').click();
      await page.keyboard.press('ControlOrMeta+a');
      await page.keyboard.insertText(text);
    },

    /** The share of the viewport's pixels that pass a test. */
    async share(passes: (r: number, g: number, b: number) => boolean) {
      const { data } = await picture();
      let count = 0;
      for (let at = 0; at < data.length; at += 4) count += Number(passes(data[at], data[at + 1], data[at + 2]));
      return (4 * count) / data.length;
    },

    download,

    /** From the open Export dialog: the downloaded file, and the one that the shown command makes of the scene file. */
    async exportAndRedraw(work: ReturnType<typeof workspace>, format: string) {
      const sceneFile = await download(() => control('button')('Scene file').click());
      work.write(sceneFile.name, sceneFile.bytes);
      await control('radio')(format).check();
      const { name, bytes } = await download(() => page.getByRole('button', { name: /^Download/ }).click());
      const [program, ...words] = split((await page.locator('.command code').textContent()) as string);
      expect([program, await work.run(words)]).toMatchObject(['inkwright', { status: 0 }]);
      return [bytes, readFileSync(work.path(name))];
    },
  };
}

export const isRed = (r: number, g: number, b: number) => r > 120 && r > 1.8 * g && r > 1.8 * b;
export const isGreen = (r: number, g: number, b: number) => g > 90 && g > 1.25 * r && g > 1.25 * b;
export const isBlue = (r: number, g: number, b: number) => b > 90 && b > 1.8 * r && b > 1.3 * g;

export const PAIR_SCENE = 'version: 1\nmodels:\n  - source: pair.obj # two boxes\nsize: 240x180\n';
