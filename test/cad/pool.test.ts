import { afterEach, expect, test, vi } from 'vitest';
import { tessellatorPool } from '../../src/io/index.js';

afterEach(() => void vi.useRealTimers());

const jobOf = (size: number) => ({ format: 'step', bytes: new Uint8Array(size), deflection: { share: 1 } }) as const;

/** Its workers never finish a job of 13 bytes, and fail on one of 7. */
function poolOf(cores: number) {
  const log = { sizes: [] as number[], started: 0, stopped: 0 };
  const run = ({ bytes }) => {
    log.sizes.push(bytes.length);
    if (bytes.length === 7) return Promise.reject(new Error('failed on it'));
    return bytes.length === 13 ? new Promise<never>(() => {}) : Promise.resolve([]);
  };
  const start = async () => {
    log.started++;
    return { run, stop: () => void log.stopped++ };
  };
  return { log, pool: tessellatorPool(start, cores) };
}

test('the largest jobs go first, on no more workers than jobs or cores, which end with them', async () => {
  const { log, pool } = poolOf(2);
  expect(log.started).toBe(0);
  await Promise.all([2, 9, 4, 1, 6].map((size) => pool(jobOf(size))));
  await vi.waitFor(() => expect(log).toEqual({ sizes: [9, 6, 4, 2, 1], started: 2, stopped: 2 }));
  await pool(jobOf(1));
  expect(log.started).toBe(3);
});

test('a job that fails or never ends costs its worker, and no other job', async () => {
  vi.useFakeTimers();
  const { log, pool } = poolOf(1);
  const results = Promise.all([13, 7, 1].map((size) => pool(jobOf(size)).catch(({ message }) => message)));
  await vi.advanceTimersByTimeAsync(61_000);
  expect(await results).toEqual(['had not finished it after 60 s', 'failed on it', []]);
  expect(log).toMatchObject({ started: 3, stopped: 3 });
});

test('a signal ends the running job at once, and drops those that wait', async () => {
  const { log, pool } = poolOf(1);
  const stop = new AbortController();
  const results = [pool(jobOf(13), stop.signal), pool(jobOf(2), stop.signal), pool(jobOf(1))];
  await vi.waitFor(() => expect(log.sizes).toEqual([13]));
  stop.abort('stopped');
  expect(await Promise.all(results.map((result) => result.catch((reason) => reason)))).toEqual([
    'stopped',
    'stopped',
    [],
  ]);
  expect(log.sizes).toEqual([13, 1]);
});
