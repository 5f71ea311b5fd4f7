import { proxy, type Remote, wrap } from 'comlink';
import type { Draft, Engine, Marked, PickedPart, Progress, View } from '../protocol.js';

/** Finds the worker that reads a `src`, and what to hand it. `ifMissing` is shown if the worker's script does not load. */
export type Connector = (src: string) => Promise<{ start(): Worker; source: string; ifMissing: string }>;

export interface Screen {
  /** Throws if the element's attributes make no sense. */
  nextView(): View;
  marked(): Marked;
  showDraft(draft: Draft): void;
  showExact(picture: ImageBitmap): void;
  showMarks(marks: ImageBitmap | undefined): void;
  showProgress: Progress;
  showBusy(): void;
  showError(message: string): void;
}

/** How long the view must stand still before its exact lines are drawn. */
const IDLE_MS = 160;
/** A draft that takes longer is waiting for a plan or for shaders, and the user is shown that. */
const BUSY_MS = 800;

/** One `src` in a worker of its own, which ends with it and takes all its memory along. It draws only on change. */
export class Session {
  #worker?: Worker;
  #engine?: Remote<Engine>;
  #isClosed = false;
  #isVisible = true;
  /** What the picture on the screen still lacks. */
  #due: 'draft' | 'exact' | undefined = 'draft';
  #isDrawing = false;
  #isRefining = false;
  #wake?: () => void;
  #marking: 'idle' | 'busy' | 'stale' = 'idle';

  constructor(
    src: string,
    connect: Connector,
    private readonly screen: Screen,
  ) {
    this.#open(src, connect).catch(this.#fail);
  }

  set isVisible(isVisible: boolean) {
    this.#isVisible = isVisible;
    this.#stir();
  }

  redraw(): void {
    this.#due = 'draft';
    this.#stir();
  }

  async pick(x: number, y: number): Promise<PickedPart | undefined> {
    return this.#engine?.pick(x, y);
  }

  /** Draws the marks alone. Of the calls that come meanwhile, only the last is served. */
  async remark(): Promise<void> {
    const wasIdle = this.#marking === 'idle';
    this.#marking = 'stale';
    if (!wasIdle) return;
    while (this.#marking === 'stale') {
      this.#marking = 'busy';
      const marks = await this.#engine?.mark(this.screen.marked()).catch(this.#fail);
      if (!this.#isClosed) this.screen.showMarks(marks);
    }
    this.#marking = 'idle';
  }

  close(): void {
    this.#isClosed = true;
    this.#worker?.terminate();
    this.#engine = undefined;
  }

  async #open(src: string, connect: Connector): Promise<void> {
    const { start, source, ifMissing } = await connect(src);
    if (this.#isClosed) return;
    this.#worker = start();
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#fail(new Error(event.message ? `The viewer stopped: ${event.message}` : ifMissing));
    };
    const { port1, port2 } = new MessageChannel();
    this.#worker.postMessage(null, [port2]);
    const engine = wrap<Engine>(port1);
    const report: Progress = (fraction) => void (this.#isClosed || this.screen.showProgress(fraction));
    await engine.open(source, proxy(report)).catch((error) => {
      this.#worker?.terminate();
      throw error;
    });
    if (this.#isClosed) return;
    this.#engine = engine;
    this.#stir();
  }

  #stir(): void {
    this.#wake?.();
    if (this.#isRefining && (this.#due || !this.#isVisible)) void this.#engine?.interrupt();
    if (!this.#isDrawing) void this.#drawWhatIsDue();
  }

  async #drawWhatIsDue(): Promise<void> {
    this.#isDrawing = true;
    while (this.#engine && this.#due && this.#isVisible) {
      await (this.#due === 'draft' ? this.#draft() : this.#refineIfIdle()).catch(this.#fail);
    }
    this.#isDrawing = false;
  }

  async #draft(): Promise<void> {
    // Changes that come together make one picture, and a hidden tab gets none.
    await new Promise(requestAnimationFrame);
    if (!this.#engine || !this.#isVisible) return;
    this.#due = undefined;
    const drawing = this.#engine.draft(this.screen.nextView());
    const timer = setTimeout(() => this.#isClosed || this.screen.showBusy(), BUSY_MS);
    const draft = await drawing.finally(() => clearTimeout(timer));
    if (this.#isClosed) return;
    this.#due ??= 'exact';
    this.screen.showDraft(draft);
  }

  async #refineIfIdle(): Promise<void> {
    const isIdle = await new Promise((resolve) => {
      this.#wake = () => resolve(false);
      setTimeout(resolve, IDLE_MS, true);
    });
    if (!isIdle || !this.#engine) return;
    [this.#due, this.#isRefining] = [undefined, true];
    const picture = await this.#engine.refine().finally(() => {
      this.#isRefining = false;
    });
    if (!picture) this.#due ??= 'exact';
    else if (this.#due || this.#isClosed) picture.close();
    else {
      this.screen.showExact(picture);
      void this.remark();
    }
  }

  readonly #fail = ({ message }: Error): undefined => {
    if (!this.#isClosed) this.screen.showError(message);
  };
}
