import type { Browser } from './browser/browser.js';
import type { WarmUp } from './page/protocol.js';

/** Keeps one browser for any number of figures. It starts when first needed, and again after a crash. */
export class Session {
  private current?: Browser;

  async browser(warmUp?: WarmUp): Promise<Browser> {
    if (!this.current || this.current.isClosed)
      this.current = await (await import('./browser/browser.js')).Browser.start(warmUp);
    return this.current;
  }

  /** Starts the browser ahead of need. If that fails, it fails again and is reported when the need comes. */
  async warmUp(warmUp: WarmUp): Promise<Browser | undefined> {
    return this.browser(warmUp).catch(() => undefined);
  }

  close(): void {
    this.current?.close();
  }
}
