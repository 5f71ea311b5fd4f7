/** Work that other threads may still be doing. */
export interface Pending<T> {
  /** Gives the result. Until that is there, the calling thread does tasks that no worker has taken. */
  join(): Promise<T>;
}

export const joined = async <T extends unknown[]>(work: T | Pending<T>): Promise<T> =>
  Array.isArray(work) ? work : work.join();

/** Calls `finish` at the first join, and then lets go of all that it holds. */
export function pending<T>(finish: () => Promise<T>): Pending<T> {
  let state: typeof finish | Promise<T> = finish;
  return {
    join() {
      if (typeof state === 'function') state = state();
      return state;
    },
  };
}
