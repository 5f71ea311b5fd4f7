import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import axe from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright';
import { afterAll, expect, onTestFinished } from 'vitest';
import { findBrowser } from '../../src/node/browser/find.js';
import { QUICKEST_DRIVER } from '../support/drivers.js';
import { boxesObj, readPicture } from '../support/workspace.js';

export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 60_000, interval: 50 });

/** Three cubes, each standing on the one before. */
export const tower = (names = ['Base', 'Middle', 'Top']) =>
  boxesObj([names[0], [0, 0, 0], 10], [names[1], [2, 10, 2], 6], [names[2], [3, 16, 3], 4]);

/** A server on loopback, for as long as the test runs. */
export async function listen(answer: RequestListener) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** One browser for a test file. A visit fails its test on an uncaught error. */
export function visitor(flags = QUICKEST_DRIVER) {
  let browser: Promise<Browser> | undefined;
  afterAll(async () => (await browser)?.close());
  return async (url: string, options: BrowserContextOptions = {}) => {
    browser ??= chromium.launch({ executablePath: findBrowser(), args: [...flags, '--disable-gpu-compositing'] });
    const context = await (await browser).newContext({ viewport: { width: 520, height: 400 }, ...options });
    const [faults, requests] = [[] as string[], [] as string[]];
    context.on('weberror', (failure) => faults.push(String(failure.error())));
    context.on('request', (request) => requests.push(request.url()));
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    context.setDefaultTimeout(90_000);
    const page = await context.newPage();
    // None of the viewer's events bubbles, but all can be captured.
    await page.addInitScript(`window.heard = [];
      for (const type of ['load', 'error', 'pick', 'hover', 'draw', 'progress', 'stepend'])
        document.addEventListener(type, ({ target, detail }) => {
          if (target.localName === 'ink-viewer') heard.push({ type, id: target.id, detail, travel: target.travel });
        }, true);`);
    // Motion goes by this clock, and a frame takes at most a quarter of a second of it.
    await page.addInitScript('{ const now = performance.now.bind(performance); performance.now = () => 100 * now(); }');
    await page.goto(url);
    return { page, requests, ...toolsFor(page) };
  };
}

function toolsFor(page: Page) {
  const viewer = (selector = 'ink-viewer') => page.locator(selector).first();
  return {
    viewer,
    set: (values: object, selector?: string) =>
      viewer(selector).evaluate((own, to) => void Object.assign(own, to), values),
    heard: (type: string) =>
      page.evaluate<{ id: string; detail; travel: number }[]>(`heard.filter((e) => e.type === '${type}')`),
    forget: () => page.evaluate('heard.length = 0'),

    /** The exact picture, once there is one, with the box of all that is not its background. */
    async picture(selector = 'ink-viewer') {
      // Waiting in the page costs far less than asking again and again.
      const [error, address] = await page.evaluate(async (own) => {
        const element = document.querySelector(own);
        while (!/exact|error/.test(element.status)) await new Promise((resolve) => setTimeout(resolve, 10));
        const part = (name: string) => element.shadowRoot.querySelector(`[part=${name}]`);
        return [part('error').textContent, part('picture').toDataURL()];
      }, selector);
      expect(error).toBe('');
      const picture = await readPicture(Buffer.from(address.split(',')[1], 'base64'));
      const paper = picture.at(0, 0);
      return { ...picture, ...boxOf(picture, (...color) => color.some((own, k) => Math.abs(own - paper[k]) > 40)) };
    },

    async audit() {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })');
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))).toEqual([]);
    },

    /** Real touches, which the browser may take for scrolling. Each finger is [x, y, dx, dy]. */
    async swipe(...fingers: number[][]) {
      const session = await page.context().newCDPSession(page);
      for (let step = 0; step <= 6; step++) {
        const touchPoints = fingers.map(([x, y, dx, dy], id) => ({
          id,
          x: x + (dx * step) / 6,
          y: y + (dy * step) / 6,
        }));
        await session.send('Input.dispatchTouchEvent', { type: step > 0 ? 'touchMove' : 'touchStart', touchPoints });
      }
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    },
  };
}

/** Of the pixels that pass a test. */
export function boxOf({ width, height, at }, passes: (...color: number[]) => boolean) {
  const box = { left: width, right: 0, top: height, bottom: 0, count: 0 };
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!passes(...at(x, y))) continue;
      [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
      [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
      box.count++;
    }
  }
  return box;
}

export const isOrange = (r: number, g: number, b: number) => r > 150 && r > 1.2 * g && g > 1.25 * b;
export const isBlue = (r: number, g: number, b: number) => b > 150 && b > 1.25 * r && b > 1.1 * g;
