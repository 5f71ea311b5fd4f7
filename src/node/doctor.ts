import { Browser } from './browser/browser.js';
import { cacheFolder } from './files/cache.js';
import type { Device } from './page/protocol.js';

export interface Diagnosis extends Device {
  /** The browser's path. */
  browser: string;
  cacheFolder: string;
}

/** Starts the browser as `render` would, and reports what it can do. Rejects if it cannot give WebGL2 at all. */
export async function doctor(): Promise<Diagnosis> {
  const browser = await Browser.start();
  try {
    const device = await browser.run<Device>({ kind: 'device' }, {}, { patienceS: 60 });
    return { browser: browser.executable, ...device, cacheFolder: cacheFolder() };
  } finally {
    browser.close();
  }
}
