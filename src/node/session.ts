import type { TaskWorker } from '../documents/workers/seat.js';
import type { TaskMessage, TaskResult } from '../documents/workers/tasks.js';
import type { Workers } from '../documents/workers/workers.js';
import type { Browser } from './browser/browser.js';
import type { WarmUp } from './page/protocol.js';
import { startThread, type Thread, threadCount } from './threads.js';

/** Reading, staging and writing stay in the main thread, which cannot keep more busy. Each takes about 110 MB. */
const MOST_PICTURE_WORKERS = 4;

/** Keeps one browser and one set of workers for any number of figures. Each starts when it is first needed. */
export class Session {
  private current?: Browser;
  private team?: Workers;
  private readonly threads: { stop(): void }[] = [];

  async browser(warmUp?: WarmUp): Promise<Browser> {
    if (!this.current || this.current.isClosed)
      this.current = await (await import('./browser/browser.js')).Browser.start(warmUp);
    return this.current;
  }

  /** Starts the browser ahead of need. If that fails, it fails again and is reported when the need comes. */
  async warmUp(warmUp: WarmUp): Promise<Browser | undefined> {
    return this.browser(warmUp).catch(() => undefined);
  }

  /** Unset when this thread is to work alone. */
  async workers(): Promise<Workers | undefined> {
    const others = Math.min(threadCount() - 1, MOST_PICTURE_WORKERS);
    if (others === 0) return undefined;
    const { Workers } = await import('../documents/workers/workers.js');
    const start = (): TaskWorker => {
      const thread: Thread<TaskMessage, TaskResult> = startThread(new URL('picture-worker.js', import.meta.url));
      this.threads.push(thread);
      return thread;
    };
    this.team ??= new Workers(start, others);
    return this.team;
  }

  close(): void {
    for (const thread of this.threads) thread.stop();
    this.current?.close();
  }
}
