import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Vector2 } from 'three';
import { expect, test } from 'vitest';
import { warmWorkspace } from '../support/workspace.js';
import { COINCIDENT_PX, uncoveredRuns } from './coverage.js';
import { type Difference, writeOverlay } from './overlay.js';
import { lengthOf, type Picture, type Polyline } from './polyline.js';
import { readSvg } from './read-svg.js';

/** A chord strays up to half a pixel from its curve, and the framing follows the chords by a quarter more. */
const TOLERANCE_PX = 0.75;
/** Where a line meets a contour at a shallow angle, its end slides with the tessellation. */
const LONGEST_EXACT_RUN_PX = 2;
/**
 * Of two lines this near each other, tidying keeps one or both as the tessellation falls. A tidied figure is excused
 * such runs, up to a share of its length; the exact figure beside it is not.
 */
const NEAR_DUPLICATE_PX = 3;
const MOST_EXCUSED_SHARE = 0.01;

const FIGURES: Record<string, string[]> = {
  plain: [],
  cut: ['--section', 'x'],
  exploded: ['--explode', '1'],
  'plain-exact': ['--lines', 'exact'],
  'cut-exact': ['--section', 'x', '--lines', 'exact'],
  'exploded-exact': ['--explode', '1', '--lines', 'exact'],
};

const referencePath = (name: string) => `test/gate/reference/${name}.svg`;
const readReference = (name: string) => readSvg(readFileSync(referencePath(name), 'utf8'));

/** The runs of `lines` that `cover` lacks. */
function lackingRuns(name: string, lines: Polyline[], cover: Polyline[]): Polyline[] {
  const runs = uncoveredRuns(lines, cover, TOLERANCE_PX);
  if (FIGURES[name].includes('exact')) return runs.filter((run) => lengthOf(run) > LONGEST_EXACT_RUN_PX);
  if (runs.length === 0 || lengthOf(...runs) > MOST_EXCUSED_SHARE * lengthOf(...lines)) return runs;
  // Only a line of both pictures excuses its neighbour, so a line that has moved still fails.
  const shared = uncoveredRuns(lines, runs, COINCIDENT_PX);
  return uncoveredRuns(runs, shared, NEAR_DUPLICATE_PX);
}

const compare = (name: string, drawn: Picture, reference: Picture): Difference => ({
  drawn,
  missed: lackingRuns(name, reference.lines, drawn.lines),
  added: lackingRuns(name, drawn.lines, reference.lines),
});

function describeRuns({ missed, added }: Difference): string[] {
  const describe = (run: Polyline) => `${lengthOf(run).toFixed(1)} px from ${run[0].clone().round().toArray()}`;
  return [...missed.map((run) => `missed ${describe(run)}`), ...added.map((run) => `added ${describe(run)}`)];
}

async function expectReferenceLines(name: string, svg: string, overlay: string): Promise<void> {
  const difference = compare(name, readSvg(svg), readReference(name));
  const runs = describeRuns(difference);
  if (runs.length > 0) await writeOverlay(overlay, difference);
  expect.soft(runs, `See ${overlay}`).toEqual([]);
}

async function draw(work: ReturnType<typeof warmWorkspace>, flags: string[]): Promise<string> {
  const words = ['render', resolve('examples/models/gearbox.step'), ...flags, '-o', 'drawn.svg'];
  expect(await work.run(words)).toMatchObject({ status: 0 });
  return work.text('drawn.svg');
}

// After a change of lines that is meant, run this with INKWRIGHT_ACCEPT=1, and look at the SVGs before committing.
test('every figure of the gearbox has the lines of its reference', async () => {
  const work = warmWorkspace();
  for (const [name, flags] of Object.entries(FIGURES)) {
    const svg = await draw(work, flags);
    if (process.env.INKWRIGHT_ACCEPT) writeFileSync(referencePath(name), svg);
    await expectReferenceLines(name, svg, `out/gate/gearbox-${name}.png`);
  }
});

test('the finer tessellation of a larger picture has the same lines', async () => {
  const work = warmWorkspace();
  for (const name of ['cut', 'exploded-exact']) {
    const svg = await draw(work, [...FIGURES[name], '--size', '3200x2400']);
    await expectReferenceLines(name, svg, `out/gate/gearbox-${name}-finer.png`);
  }
});

test.each(Object.keys(FIGURES))('one ordinary stroke more or less fails the %s gearbox', (name) => {
  const whole = readReference(name);
  const upperQuartile = whole.lines.toSorted((a, b) => lengthOf(b) - lengthOf(a))[whole.lines.length >> 2];
  const lacking = { ...whole, lines: whole.lines.filter((line) => line !== upperQuartile) };
  // No comparison of totals would notice it.
  expect(lengthOf(upperQuartile) / lengthOf(...whole.lines)).toBeLessThan(0.005);
  expect(describeRuns(compare(name, lacking, whole))[0]).toMatch(/^missed/);
  expect(describeRuns(compare(name, whole, lacking))[0]).toMatch(/^added/);
});

test.each(['cut', 'cut-exact'])(
  'strokes of %s may be split, reversed and moved by half a pixel, not by one',
  (name) => {
    const reference = readReference(name);
    const pieces = reference.lines.flatMap((line) => line.slice(1).map((end, i) => [end, line[i]])).reverse();
    const movedBy = (px: number) => {
      const lines = pieces.map((piece) => piece.map((point) => new Vector2(point.x + px, point.y)));
      return describeRuns(compare(name, { ...reference, lines }, reference));
    };
    expect(movedBy(0.5)).toEqual([]);
    expect(movedBy(1)).not.toEqual([]);
  },
);
