import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median } from './median.js';

export { median };

/** A program and its arguments. */
export type Command = string[];

const CLI = fileURLToPath(new URL('../../dist/cli.cjs', import.meta.url));

/** The built command line with these arguments. */
export const inkwright = (...args: string[]): Command => [process.execPath, CLI, ...args];

export function isInstalled(program: string): boolean {
  return !spawnSync(program, ['--help'], { stdio: 'ignore' }).error;
}

/** An empty folder that goes when the benchmark ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'inkwright-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Seconds from a process's start to its end. Throws if it fails. */
export function timeProcess([program, ...args]: Command): number {
  const startMs = performance.now();
  const { status, stderr, error } = spawnSync(program, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  if (status !== 0) throw new Error(`${[program, ...args].join(' ')} failed: ${error ?? stderr}`);
  return (performance.now() - startMs) / 1000;
}

/** Each command's median seconds. The commands take turns, so that a change in the machine's load hits all alike. */
export function timeInTurns<Name extends string>(commands: Record<Name, Command>, rounds = 3): Record<Name, number> {
  const entries = Object.entries<Command>(commands);
  const times = Array.from({ length: rounds }, () => entries.map(([, command]) => timeProcess(command)));
  const medians = entries.map(([name], index) => [name, median(times.map((round) => round[index]))]);
  return Object.fromEntries(medians);
}

/** Prints rows as a Markdown table, with the first row's keys as its header. */
export function printTable(rows: Record<string, string | number>[]): void {
  const header = Object.keys(rows[0] ?? {});
  const cell = (value: string | number = ''): string =>
    typeof value === 'string' ? value : value.toLocaleString('en', { maximumFractionDigits: value < 100 ? 2 : 0 });
  const lines = [header, header.map(() => '---'), ...rows.map((row) => header.map((key) => cell(row[key])))];
  console.log(`${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}
