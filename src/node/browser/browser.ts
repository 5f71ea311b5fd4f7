import { EventEmitter, once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { InkwrightError } from '../../spec/errors.js';
import type { Outcome, Task, WarmUp } from '../page/protocol.js';
import { remedyFor } from './advice.js';
import { findBrowser, NoBrowserError } from './find.js';
import { type BrowserProcess, launchBrowser } from './launch.js';
import { type Answer, type PageServer, servePage } from './page-server.js';

/** What the page may ask for during a task, by route. */
export type Routes = Record<string, (argument: string, body: Buffer) => Promise<Uint8Array | undefined>>;

export interface RunOptions {
  /** How long the page may stay silent before it counts as stuck. */
  patienceS: number;
  signal?: AbortSignal;
}

const START_PATIENCE_S = 60;
const LOADING_GRACE_MS = 300;

/** One headless browser, which does tasks in turn. Once it has crashed, stuck or been closed, it does no more. */
export class Browser {
  readonly executable = findBrowser();
  private readonly events = new EventEmitter();
  private readonly ending = new AbortController();
  private server?: PageServer;
  private process?: BrowserProcess;
  /** Set while the page waits for a task. */
  private handOver?: (task: string) => void;
  private hasStarted = false;
  private routes: Routes = {};
  private routeError?: unknown;
  private openRequests = 0;
  private silentS = 0;

  /** Resolves once the process is under way. The page loads meanwhile, and readies the warmUp's shaders. */
  static async start(warmUp?: WarmUp): Promise<Browser> {
    const browser = new Browser();
    browser.server = await servePage(browser.answer);
    try {
      browser.process = launchBrowser(
        browser.executable,
        `${browser.server.url}#${encodeURIComponent(JSON.stringify(warmUp ?? null))}`,
      );
    } catch (error) {
      browser.close();
      throw error;
    }
    void browser.process.ended.then((cause) => browser.fail(`ended early (${cause})`));
    return browser;
  }

  get isClosed(): boolean {
    return this.ending.signal.aborted;
  }

  /** Gives the page a moment to load, which it cannot do while this thread is busy reading a model. */
  async letLoad(): Promise<void> {
    if (this.hasStarted || this.isClosed) return;
    // Unlike `AbortSignal.timeout`, this timer keeps the process alive when the browser has died meanwhile.
    await Promise.race([once(this.events, 'started'), delay(LOADING_GRACE_MS)]);
  }

  async run<Value>(task: Task, routes: Routes, { patienceS, signal }: RunOptions): Promise<Value> {
    signal?.throwIfAborted();
    const abort = (): void => this.close(signal?.reason);
    signal?.addEventListener('abort', abort);
    try {
      if (!this.handOver) await this.nextOutcome(START_PATIENCE_S);
      this.routes = routes;
      this.routeError = undefined;
      this.handOver?.(JSON.stringify(task));
      this.handOver = undefined;
      const { value, error } = await this.nextOutcome(patienceS);
      if (this.routeError) throw this.routeError;
      if (!error) return value as Value;
      throw Object.assign(new (error.isExpected ? InkwrightError : Error)(error.message), { stack: error.stack });
    } finally {
      this.routes = {};
      signal?.removeEventListener('abort', abort);
    }
  }

  close(reason?: unknown): void {
    if (this.isClosed) return;
    this.ending.abort(reason);
    this.process?.kill();
    this.server?.close();
  }

  private fail(what: string): void {
    this.close(
      this.hasStarted
        ? new InkwrightError(`The browser ${what}.`)
        : new NoBrowserError(`The browser ${this.executable} ${what}. ${remedyFor(what, process.platform)}`),
    );
  }

  private async nextOutcome(patienceS: number): Promise<Outcome> {
    const { signal } = this.ending;
    this.silentS = 0;
    // Counting ticks, and not reading a clock, leaves out the time for which this process was itself busy or asleep.
    const watch = setInterval(() => {
      if (this.openRequests > 0 || ++this.silentS <= patienceS) return;
      if (!this.hasStarted) this.fail(`did not start within ${patienceS} s`);
      else
        this.fail(
          `drew nothing for ${patienceS} s. A shader may never end; if the work is only heavy, raise --timeout`,
        );
    }, 1000);
    try {
      return (await once(this.events, 'outcome', { signal }))[0];
    } catch {
      throw signal.reason;
    } finally {
      clearInterval(watch);
    }
  }

  private readonly answer: Answer = async (route, argument, body, response) => {
    this.hasStarted = true;
    if (route === 'alive') {
      this.events.emit('started');
      await once(response, 'close');
      this.fail('crashed, most likely for lack of memory');
      return undefined;
    }
    if (route === 'next') {
      return new Promise<string>((resolve) => {
        this.handOver = resolve;
        this.events.emit('outcome', JSON.parse(body.toString()));
      });
    }
    this.openRequests++;
    try {
      return await this.routes[route]?.(argument, body);
    } catch (error) {
      this.routeError ??= error;
      throw error;
    } finally {
      this.openRequests--;
      this.silentS = 0;
    }
  };
}
