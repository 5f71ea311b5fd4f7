import type { TaskOptions } from '../spec/resolver.js';

/** The part of a task from `start` to `end`, as a task of its own. */
export function share({ signal, onProgress }: TaskOptions, start: number, end: number): TaskOptions {
  return { signal, onProgress: onProgress && ((fraction) => onProgress(start + fraction * (end - start))) };
}
