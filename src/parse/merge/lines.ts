import { diffIndices } from 'node-diff3';
import type { Choose, Side } from './clash.js';

/** Lines that one side put in place of the base's lines from `start` up to `end`. */
interface Hunk {
  side: Side;
  start: number;
  end: number;
  lines: string[];
}

const depthOf = ({ lines }: Hunk): number => lines[0]?.search(/\S/) ?? 0;

/**
 * A three-way merge by lines. Unlike in diff3, changes to neighbouring lines do not clash. With `keepsBoth`, neither do
 * lines that both sides added at one place; the deeper go first, since they continue the block above.
 */
export function mergeLines(base: string, mine: string, theirs: string, choose: Choose, keepsBoth = false): string {
  const lines = base.split('\n');
  const hunks = [...hunksOf(lines, theirs, 'theirs'), ...hunksOf(lines, mine, 'mine')].sort(
    (a, b) => a.start - b.start || a.end - b.end || depthOf(b) - depthOf(a),
  );
  const merged: string[][] = [];
  let at = 0;
  for (let next = 0; next < hunks.length; ) {
    const region = [hunks[next++]];
    let { start, end } = region[0];
    const isSamePlace = (hunk: Hunk): boolean =>
      hunk.end === start && (!keepsBoth || hunk.lines.join('\n') === region[0].lines.join('\n'));
    while (next < hunks.length && (hunks[next].start < end || isSamePlace(hunks[next]))) {
      end = Math.max(end, hunks[next].end);
      region.push(hunks[next++]);
    }
    const [own, other] = (['mine', 'theirs'] as const).map((side) =>
      patched(lines, start, end, region, (hunk) => hunk.side === side),
    );
    merged.push(lines.slice(at, start), region.length === 1 ? region[0].lines : chosen(start, own, other, choose));
    at = end;
  }
  return [...merged, lines.slice(at)].flat().join('\n');
}

/** With no base there is no telling who changed what, so each difference is a clash. */
export function chooseLines(mine: string, theirs: string, choose: Choose): string {
  const lines = theirs.split('\n');
  const hunks = hunksOf(lines, mine, 'mine').map((hunk) => ({
    ...hunk,
    lines: chosen(hunk.start, hunk.lines, lines.slice(hunk.start, hunk.end), choose),
  }));
  return patched(lines, 0, lines.length, hunks, () => true).join('\n');
}

function hunksOf(base: string[], text: string, side: Side): Hunk[] {
  return diffIndices(base, text.split('\n')).map(({ buffer1: [start, length], buffer2Content: lines }) => ({
    side,
    start,
    end: start + length,
    lines,
  }));
}

function patched(base: string[], start: number, end: number, hunks: Hunk[], picks: (hunk: Hunk) => boolean): string[] {
  const pieces: string[][] = [];
  let at = start;
  for (const hunk of hunks.filter(picks)) {
    pieces.push(base.slice(at, hunk.start), hunk.lines);
    at = hunk.end;
  }
  return [...pieces, base.slice(at, end)].flat();
}

function chosen(start: number, own: string[], other: string[], choose: Choose): string[] {
  const [mine, theirs] = [own, other].map((lines) => (lines.length > 0 ? lines.join('\n') : undefined));
  return mine === theirs || choose({ place: `Line ${start + 1}`, mine, theirs }) === 'mine' ? own : other;
}
