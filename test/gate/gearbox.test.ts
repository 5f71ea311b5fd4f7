import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Vector2 } from 'three';
import { expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';
import { COINCIDENT_PX, uncoveredRuns } from './coverage.js';
import { type Difference, writeOverlay } from './overlay.js';
import { lengthOf, type Picture, type Polyline } from './polyline.js';
import { readSvg } from './read-svg.js';

/** A chord strays up to half a pixel from its curve, and the framing follows the chords by a quarter more. */
const TOLERANCE_PX = 0.75;
/**
 * Of two lines this near each other, tidying keeps one or both as the tessellation falls, and the end of a line slides
 * as far along a contour. Such runs are excused, up to a share of the whole length.
 */
const NEAR_DUPLICATE_PX = 3;
const MOST_EXCUSED_SHARE = 0.015;

const FIGURES = { plain: [], cut: ['--section', 'x'], exploded: ['--explode', '1'] };

const referencePath = (name: string) => `test/gate/reference/${name}.svg`;
const readReference = (name: string) => readSvg(readFileSync(referencePath(name), 'utf8'));

/** The runs of `lines` that `cover` lacks. */
function lackingRuns(lines: Polyline[], cover: Polyline[]): Polyline[] {
  const runs = uncoveredRuns(lines, cover, TOLERANCE_PX);
  if (lengthOf(...runs) > MOST_EXCUSED_SHARE * lengthOf(...lines)) return runs;
  // Only a line of both pictures excuses its neighbour, so a line that has moved still fails.
  const shared = uncoveredRuns(lines, runs, COINCIDENT_PX);
  return uncoveredRuns(runs, shared, NEAR_DUPLICATE_PX);
}

const compare = (drawn: Picture, reference: Picture): Difference => ({
  drawn,
  missed: lackingRuns(reference.lines, drawn.lines),
  added: lackingRuns(drawn.lines, reference.lines),
});

function describeRuns({ missed, added }: Difference): string[] {
  const describe = (run: Polyline) => `${lengthOf(run).toFixed(1)} px from ${run[0].clone().round().toArray()}`;
  return [...missed.map((run) => `missed ${describe(run)}`), ...added.map((run) => `added ${describe(run)}`)];
}

async function drawGearbox(flags: string[]): Promise<string> {
  const work = workspace();
  const words = ['render', resolve('examples/models/gearbox.step'), ...flags, '-o', 'drawn.svg'];
  expect(await work.run(words)).toMatchObject({ status: 0 });
  return work.text('drawn.svg');
}

async function expectSameLines(svg: string, name: string, overlay: string): Promise<void> {
  const difference = compare(readSvg(svg), readReference(name));
  const runs = describeRuns(difference);
  if (runs.length > 0) await writeOverlay(overlay, difference);
  expect(runs, `See ${overlay}`).toEqual([]);
}

// After a change of lines that is meant, run this with INKWRIGHT_ACCEPT=1, and look at the SVGs before committing.
test.each(Object.entries(FIGURES))('the %s gearbox has the lines of its reference', async (name, flags) => {
  const svg = await drawGearbox(flags);
  if (process.env.INKWRIGHT_ACCEPT) writeFileSync(referencePath(name), svg);
  await expectSameLines(svg, name, `out/gate/gearbox-${name}.png`);
});

test('the finer tessellation of a larger picture has the same lines', async () => {
  await expectSameLines(await drawGearbox(['--size', '3200x2400']), 'plain', 'out/gate/gearbox-finer.png');
});

test.each(Object.keys(FIGURES))('one ordinary stroke more or less fails the %s gearbox', (name) => {
  const whole = readReference(name);
  const median = whole.lines.toSorted((a, b) => lengthOf(a) - lengthOf(b))[whole.lines.length >> 1];
  const lacking = { ...whole, lines: whole.lines.filter((line) => line !== median) };
  // No comparison of totals would notice it.
  expect(lengthOf(median) / lengthOf(...whole.lines)).toBeLessThan(0.005);
  expect(describeRuns(compare(lacking, whole))[0]).toMatch(/^missed/);
  expect(describeRuns(compare(whole, lacking))[0]).toMatch(/^added/);
});

test('strokes may be split, reversed and moved by half a pixel, but not by one', () => {
  const reference = readReference('plain');
  const pieces = reference.lines.flatMap((line) => line.slice(1).map((end, i) => [end, line[i]])).reverse();
  const movedBy = (px: number) => {
    const lines = pieces.map((piece) => piece.map((point) => new Vector2(point.x + px, point.y)));
    return describeRuns(compare({ ...reference, lines }, reference));
  };
  expect(movedBy(0.5)).toEqual([]);
  expect(movedBy(1)).not.toEqual([]);
});
