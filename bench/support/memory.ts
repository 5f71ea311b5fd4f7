import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import type { Command } from './measure.js';

const SAMPLE_MS = 250;

/** Runs a command on Linux, and samples the memory of it and all its descendants, with shared pages counted once. */
export async function timeAndMemory([program, ...args]: Command): Promise<{ seconds: number; peakMb: number }> {
  const startMs = performance.now();
  const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'inherit'] });
  let peakKb = 0;
  const sampler = setInterval(() => {
    peakKb = Math.max(peakKb, memoryKbUnder(String(child.pid)));
  }, SAMPLE_MS);
  const [status] = await once(child, 'exit');
  clearInterval(sampler);
  if (status !== 0) throw new Error(`${[program, ...args].join(' ')} failed`);
  return { seconds: (performance.now() - startMs) / 1000, peakMb: peakKb / 1024 };
}

function memoryKbUnder(root: string): number {
  const processes = readdirSync('/proc')
    .filter((id) => /^\d+$/.test(id))
    .map((id) => ({ id, parent: /\) \S (\d+)/.exec(readOf(id, 'stat'))?.[1] }));
  const family = new Set([root]);
  for (const member of family) for (const { id, parent } of processes) if (parent === member) family.add(id);
  return [...family].reduce((sum, id) => sum + Number(/^Pss:\s+(\d+)/m.exec(readOf(id, 'smaps_rollup'))?.[1] ?? 0), 0);
}

/** Empty if the process has just ended. */
function readOf(id: string, file: string): string {
  try {
    return readFileSync(`/proc/${id}/${file}`, 'utf8');
  } catch {
    return '';
  }
}
