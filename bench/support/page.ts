import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { chromium } from 'playwright';
import { findBrowser } from '../../src/node/browser/find.js';

/** Calls a function that the page's module exports. Its arguments and its result travel as JSON. */
export type PageCall = <Result>(name: string, ...args: unknown[]) => Promise<Result>;

export interface PageOptions {
  flags?: string[];
  /** Files on disk, by the name under which the page may `fetch` them. */
  files?: Record<string, string>;
}

/** Nothing listens there: requests are answered inside the browser. WebGPU needs an origin that counts as secure. */
const ORIGIN = 'http://localhost';
const FLAGS = ['--enable-gpu', '--enable-unsafe-swiftshader', '--disable-gpu-watchdog', '--disable-quic'];
const built = (name: string): string => fileURLToPath(new URL(`../../dist/${name}`, import.meta.url));

/** Runs a module in a headless browser for as long as `use` takes. There, `inkwright` is the built package. */
export async function withPage<Result>(
  module: URL,
  { flags = [], files = {} }: PageOptions,
  use: (call: PageCall) => Promise<Result>,
): Promise<Result> {
  const { outputFiles } = await build({
    entryPoints: { module: fileURLToPath(module) },
    alias: { inkwright: built('index.js'), 'inkwright/figure': built('figure.js') },
    external: ['node:*', 'occt-import-js', 'draco3d', 'pdfkit', 'sharp'],
    bundle: true,
    // What the library loads on demand stays apart, since some of it is for Node alone.
    splitting: true,
    outdir: 'page',
    format: 'esm',
    write: false,
    logLevel: 'error',
  });
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    args: [...FLAGS, ...flags, ...(process.env.INKWRIGHT_BROWSER_FLAGS?.split(/\s+/).filter(Boolean) ?? [])],
  });
  try {
    const page = await browser.newPage();
    page.on('console', (message) => message.type() === 'error' && console.error(message.text()));
    await page.route('**', (route) => {
      const name = decodeURIComponent(new URL(route.request().url()).pathname.slice(1));
      const script = outputFiles.find(({ path }) => basename(path) === name);
      if (script) return route.fulfill({ contentType: 'text/javascript', body: script.text });
      if (Object.hasOwn(files, name)) return route.fulfill({ path: files[name] });
      return route.fulfill({ status: name === '' ? 200 : 404, contentType: 'text/html', body: '' });
    });
    await page.goto(ORIGIN);
    return await use((name, ...args) =>
      page.evaluate(`import('/module.js').then((page) => page.${name}(...${JSON.stringify(args)}))`),
    );
  } finally {
    await browser.close();
  }
}
