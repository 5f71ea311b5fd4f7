import { inspect } from 'node:util';
import { UsageError } from '../node/options.js';
import { InkwrightError } from '../spec/errors.js';

/** Text from a file must not steer the terminal. */
export const printable = (text: string): string => text.replace(/(?![\n\t])\p{Cc}/gu, '\uFFFD');

/** A message, on standard error. */
export function say(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** Data, on standard output. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export const warn = (message: string): void => say(`warning: ${message}`);

export function reportError(error: unknown, verbose = false): void {
  if (error instanceof UsageError && error.problems.length > 0) {
    for (const { key, message } of error.problems) say(`error: ${flagOf(key)}: ${message}`);
  } else if (error instanceof InkwrightError) say(`error: ${error.message}`);
  else {
    const advice = verbose ? '' : '; --verbose shows where';
    say(`error: ${error instanceof Error ? error.message : error} (this was not foreseen${advice})`);
  }
  if (verbose) say(inspect(error));
}

/** Rows of cells, with every column but the last padded to one width. */
export function columns(rows: string[][], indent = ''): string {
  const widths = rows[0].map((_, index) => rows.reduce((widest, row) => Math.max(widest, row[index].length), 0));
  return rows
    .map(
      (row) =>
        indent +
        row
          .map((cell, index) => cell.padEnd(widths[index]))
          .join('  ')
          .trimEnd(),
    )
    .join('\n');
}

/** The flag that sets this key of a scene file. */
function flagOf(key: string): string {
  const [first, ...rest] = key.split(/[.[\]]+/).filter(Boolean);
  if (first === 'parameters') return `--set ${rest[0]}`;
  return `--${(['camera', 'manual', 'drawing'].includes(first) ? rest[0] : first)?.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
