import type { SingleBar } from 'cli-progress';
import type { Progress } from '../node/options.js';
import { printable } from './messages.js';

/** Work that ends sooner shows no bar. */
const QUIET_MS = 700;

/** A bar on standard error, when that is a terminal. */
export class ProgressBar {
  private latest?: Progress;
  private timer?: NodeJS.Timeout;
  private dueAtMs?: number;
  private isShown = false;

  private constructor(private readonly bar?: SingleBar) {}

  static async create(): Promise<ProgressBar> {
    if (!process.stderr.isTTY) return new ProgressBar();
    const { SingleBar, Presets } = (await import('cli-progress')).default;
    const format = '{bar} {percentage}%  {what}';
    return new ProgressBar(
      new SingleBar({ format, barsize: 24, clearOnComplete: true, linewrap: true }, Presets.shades_classic),
    );
  }

  update(progress: Progress): void {
    if (!this.bar) return;
    this.latest = progress;
    this.dueAtMs ??= performance.now() + QUIET_MS;
    // Long arithmetic reports its progress but holds timers up; a worker lets them run but may report nothing.
    if (performance.now() >= this.dueAtMs) this.draw();
    else this.timer ??= setTimeout(() => this.draw(), QUIET_MS).unref();
  }

  /** Takes the bar off the screen while `write` prints. */
  aside(write: () => void): void {
    this.bar?.stop();
    this.isShown = false;
    write();
  }

  finish(): void {
    clearTimeout(this.timer);
    this.aside(() => undefined);
    this.timer = this.dueAtMs = undefined;
  }

  private draw(): void {
    if (!this.bar || !this.latest) return;
    const { label, done, total, fraction } = this.latest;
    const payload = { what: printable(total > 1 ? `${done + 1}/${total}  ${label}` : label) };
    if (this.isShown) this.bar.update(fraction, payload);
    else this.bar.start(1, fraction, payload);
    this.isShown = true;
  }
}
