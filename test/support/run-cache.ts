import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives a run an empty cache, which its test files share. What an earlier run left could hide a fault of the reader. */
export function setup() {
  const folder = mkdtempSync(join(tmpdir(), 'ink-cache-'));
  process.env.INKWRIGHT_CACHE = folder;
  // The run fills the cores already. Tests of threads ask for more.
  process.env.INKWRIGHT_WORKERS = '1';
  return () => rmSync(folder, { recursive: true, force: true });
}
