import { BoxGeometry, Group } from 'three';
import { expect, test } from 'vitest';
import { DocumentCache } from '../../src/documents/cache.js';
import {
  manualPaperFor,
  outlineBill,
  outlineManual,
  regroup,
  StepFigures,
} from '../../src/documents/manual/editing/index.js';
import { writePages } from '../../src/export/writers.js';
import { stage } from '../../src/stage/index.js';
import { modelOf, part } from '../stage/support.js';
import { kit, layOut, manualScene } from './support.js';

const SLOW = { timeout: 120_000 };
const STEPS = [{ add: ['Base', 'Lid'] }, { add: ['Washer', 'Screw'] }, { add: ['Knob'] }];
const svgsOf = ({ pages }) =>
  Promise.all(pages.map(async (page) => String(Buffer.from(await writePages('svg', [page])))));

async function staged(model, settings = {}) {
  const scene = await manualScene(settings);
  return { scene, stage: stage(scene, [model]) };
}

async function outline(model, steps = []) {
  const { scene, stage } = await staged(model, { manual: { steps } });
  return outlineManual(scene, [model], stage).steps;
}

test('with a cache, an edit redraws only the pages that it touches, and all are as if drawn afresh', SLOW, async () => {
  const [model, cache] = [kit(), new DocumentCache()];
  const settings = (steps, more = {}) => ({ page: 'A6', manual: { steps }, ...more });
  let before = await layOut(model, settings(STEPS), { cache });
  const redrawn = async (edited) => {
    const after = await layOut(model, edited, { cache });
    expect(await svgsOf(after)).toEqual(await svgsOf(await layOut(model, edited)));
    const fresh = after.pages.filter((page) => !before.pages.includes(page));
    before = after;
    return fresh.map(({ bookmark }) => bookmark);
  };
  const worded = STEPS.with(2, { ...STEPS[2], text: 'Glue it.' });
  expect(await redrawn(settings(worded))).toEqual([expect.stringMatching(/^Steps? .*3$/)]);
  const moved = worded.with(2, { ...worded[2], view: '120:20', add: [{ part: 'Knob', from: [0, 70, 0] }] });
  expect(await redrawn(settings(moved))).not.toContain('Parts');
  const swapped = [moved[0], moved[2], moved[1]];
  expect(await redrawn(settings(swapped))).not.toContain('Parts');
  expect(await redrawn(settings(swapped, { items: [{ number: 9, part: 'Knob', name: 'Grip' }] }))).toContain('Parts');
});

test('pages arrive from the one that is asked for, with the places of their steps', SLOW, async () => {
  const [model, arrived] = [kit(), []];
  const settings = { manual: { steps: STEPS } };
  const onPage = async (_, index) => void arrived.push(index);
  const { pages } = await layOut(model, settings, { firstPage: 2, onPage });
  expect(arrived.slice(0, 3)).toEqual([2, 1, 3]);
  expect(arrived).toHaveLength(pages.length);

  const own = await staged(model, settings);
  const place = pages.flatMap(({ steps = [] }) => steps)[2];
  const figures = new StepFigures(manualPaperFor(own.scene), own.stage);
  const { x, y, width, height } = place.frame;
  const column = Array.from({ length: 60 }, (_, row) =>
    figures.bodyAt(2, place, [place.at[0], y + (row * height) / 60]),
  );
  // From the top: paper, the knob that stands off, and under it the lid and the base.
  expect([...new Set(column)].map((body) => own.stage.bodies[body]?.name)).toEqual([undefined, 'Knob', 'Lid', 'Base']);
  expect(figures.bodyAt(2, place, [x + width, y])).toBeUndefined();
});

test('an outline says what --save would, and keeps open what the file leaves open', SLOW, async () => {
  const model = kit();
  const { decided } = await layOut(model);
  const steps = await outline(model);
  expect(steps.map(({ entries }) => entries.flatMap(({ adds }) => adds))).toEqual(
    decided.manual.steps.map(({ add }) => add),
  );

  const saved = structuredClone(decided.manual.steps);
  const entries = saved.flatMap(({ add }) => add);
  entries.find(({ part }) => part === 'Knob').from = [0, 99, 0];
  entries.find(({ part }) => part === 'Lid').from = undefined;
  const again = (await outline(model, saved)).flatMap((step) => step.entries);
  expect(again.filter(({ hasOwnWay }) => hasOwnWay).map(({ name }) => name)).toEqual(['Knob']);
  expect(again.filter(({ adds }) => !adds[0].from).map(({ name }) => name)).toEqual(['Base', 'Lid']);
});

test('an outline puts each fault at its step and part, with its cause', SLOW, async () => {
  const faultsIn = async (...order) =>
    (
      await outline(
        kit(),
        order.map((add) => ({ add })),
      )
    ).flatMap(({ entries }, step) =>
      entries.flatMap(({ name, faults }) => faults.map(({ sort, cause }) => [step, name, sort, cause?.name])),
    );
  expect(await faultsIn(['Base', 'Lid'], ['Washer', 'Screw'], ['Knob'])).toEqual([]);
  expect(await faultsIn(['Base'], ['Knob'], ['Lid', 'Washer', 'Screw'])).toContainEqual([
    1,
    'Knob',
    'loose',
    undefined,
  ]);
  expect(await faultsIn(['Base', 'Lid', 'Screw'], ['Washer'], ['Knob'])).toContainEqual([
    1,
    'Washer',
    'blocked',
    'Screw',
  ]);
});

function trolley() {
  const [pin, wheel] = [new BoxGeometry(2, 2, 8), new BoxGeometry(8, 8, 4)];
  const caster = (x) =>
    Object.assign(new Group(), { name: 'Caster' }).add(part('Pin', pin, [x, -1, 0]), part('Wheel', wheel, [x, -6, 0]));
  return modelOf([
    part('Deck', new BoxGeometry(60, 4, 20), [0, 2, 0]),
    caster(-20),
    caster(20),
    part('Pin', pin, [0, 5, 0]),
  ]);
}

test('a group becomes one item with its copies, and comes apart again, while other items stay', SLOW, async () => {
  const model = trolley();
  const restage = (scene) => stage(scene, [model]);
  const rowsOf = ({ rows }) => rows.map(({ spec, name, quantity }) => `${spec.number} ${name} ${quantity}`);
  const steps = [
    { add: ['Deck', 'Pin#3'] },
    { builds: 'Foot', add: ['Pin#1', 'Wheel#1'] },
    { add: ['Foot', 'Pin#2', 'Wheel#2'] },
  ];
  const items = [
    { number: 1, part: 'Deck' },
    { number: 2, part: 'Pin', name: 'Axle' },
  ];
  const loose = await staged(model, { items, manual: { steps } });
  const bill = outlineBill(loose.stage);
  expect(rowsOf(bill)).toEqual(['1 Deck 1', '2 Axle 3', '3 Wheel 2']);
  expect(bill.groups.map(({ name }) => name)).toEqual(['Caster']);

  const joining = regroup(loose.scene, loose.stage, {
    parts: bill.groups[0].parts,
    steps: loose.scene.manual.steps,
    restage,
  });
  expect(joining.stale).toEqual([[], [0, 1], [0, 1, 2]]);
  const whole = await staged(model, { items: joining.items });
  const joined = outlineBill(whole.stage);
  expect(rowsOf(joined)).toEqual(['1 Deck 1', '2 Axle 1', '3 Caster 2']);
  expect([joined.groups, whole.stage.authored.listing.warnings]).toEqual([[], []]);

  const parting = regroup(whole.scene, whole.stage, {
    parts: joined.rows[2].parts.map(({ index }) => index),
    steps: [],
    restage,
  });
  // By its name, a caster is a bought unit.
  expect(parting.opened).toEqual(['Caster#1', 'Caster#2']);
  const parts = Object.fromEntries(parting.opened.map((pattern) => [pattern, { explode: true }]));
  expect(rowsOf(outlineBill((await staged(model, { items: parting.items, parts })).stage))).toEqual(rowsOf(bill));
});
