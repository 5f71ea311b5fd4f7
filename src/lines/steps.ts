import type { TaskOptions } from '../spec/resolver.js';

/** Work that yields the share of it that is done, so that one body of code serves at once and in slices. */
export type Steps<T> = Generator<number, T>;

/** How long the work may hold the thread before others get a turn. */
const SLICE_MS = 30;

/** Runs a stage of a larger piece of work, whose share it takes from `start` to `end`. */
export function* within<T>(start: number, end: number, steps: Steps<T>): Steps<T> {
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    yield start + step.value * (end - start);
  }
}

export function runAtOnce<T>(steps: Steps<T>, { signal, onProgress }: TaskOptions): T {
  while (true) {
    signal?.throwIfAborted();
    const step = steps.next();
    onProgress?.(step.done ? 1 : step.value);
    if (step.done) return step.value;
  }
}

export async function runInSlices<T>(steps: Steps<T>, options: TaskOptions): Promise<T> {
  for (let sliceStart = performance.now(); ; ) {
    options.signal?.throwIfAborted();
    const step = steps.next();
    options.onProgress?.(step.done ? 1 : step.value);
    if (step.done) return step.value;
    if (performance.now() - sliceStart < SLICE_MS) continue;
    await nextTask();
    sliceStart = performance.now();
  }
}

/** Unlike a timer, a message is not held back when timers nest or the tab is in the background. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });
}
