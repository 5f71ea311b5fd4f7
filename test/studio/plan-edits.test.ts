import fc from 'fast-check';
import { BoxGeometry, Vector2 } from 'three';
import { expect, test, vi } from 'vitest';
import { outlineBill, outlineManual, parseScene, stage, YamlEdit } from '../../src/figure.js';
import { writeItems } from '../../studio/src/state/items/item-text.js';
import { entriesOf } from '../../studio/src/state/manual/plan.js';
import * as edits from '../../studio/src/state/manual/plan-edits.js';
import { writeHead, writePlan } from '../../studio/src/state/manual/plan-text.js';
import { draggedPaths, turned } from '../../studio/src/state/manual/steering.js';
import { kit, layOut } from '../manual/support.js';
import { box, modelOf, part } from '../stage/support.js';

vi.mock('inkwright/figure', () => import('../../src/figure.js'));

const SLOW = { timeout: 120_000 };
const HEAD = 'version: 1\nmodels:\n  - { source: kit.glb, up: y } # the model\n';

const [post, flag, cap] = [new BoxGeometry(6, 30, 6), new BoxGeometry(14, 8, 2), new BoxGeometry(8, 3, 8)];
const signs = modelOf([
  box('Ground', [90, 4, 40]),
  box('Kerb', [80, 5, 4], [0, 4.5, 16]),
  box('Stone', [9, 6, 7], [0, 5, 0]),
  ...[-25, 25].flatMap((x) => [
    part('Post', post, [x, 17, 0]),
    part('Flag', flag, [x, 26, 4]),
    part('Cap', cap, [x, 33.5, 0]),
  ]),
]);
const SIGNS = `${HEAD}manual:
  steps:
    # Level it first.
    - { add: [Ground, Kerb], view: iso }
    - { builds: Sign, add: [Post, Flag], view: iso }
    - { builds: Sign, add: [Cap], view: iso }
    - { add: [Sign], view: iso, text: Plant them. }
    - { add: [Stone], view: iso }
`;

/** A scene file, as the planner sees it. */
async function opened(text, model = signs) {
  const scene = await parseScene(text);
  const staged = stage(scene, [model]);
  const outline = { bill: outlineBill(staged), manual: outlineManual(scene, [model], staged) };
  const after = (edited) => {
    const edit = new YamlEdit(text);
    writePlan(edit, outline, edited.steps);
    return opened(String(edit), model);
  };
  const entry = (name) => outline.manual.steps.flatMap(({ entries }) => entries.filter((own) => own.name === name));
  return { text, scene, steps: outline.manual.steps, warnings: staged.plan.warnings, after, entry };
}

const summaryOf = (steps) =>
  steps.map(
    ({ builds, copies, entries }) => `${builds ? `${copies}× ${builds}: ` : ''}${entries.map(({ name }) => name)}`,
  );

test('the first edit writes what --save would, and later ones keep every comment', SLOW, async () => {
  const model = kit();
  const draft = await opened(`${HEAD}manual: {}\n`, model);
  const saved = await draft.after({ steps: draft.steps });
  const { decided } = await layOut(model);
  expect(saved.scene).toEqual(await parseScene({ version: 1, models: [{ source: 'kit.glb', up: 'y' }], ...decided }));

  const file = await opened(SIGNS);
  const moved = await file.after(edits.moveStep(file.steps, 0, 2));
  expect(moved.text).toMatch(/# the model\n[\s\S]*Cap[\s\S]*# Level it first\.\n\s+- (\{ )?add:\s+.*Ground/);
  const edit = new YamlEdit(SIGNS);
  writeHead(edit, { ...file.steps[4], text: 'Last: the stone.', isViewOpen: true });
  expect(String(edit)).toBe(SIGNS.replace('{ add: [Stone], view: iso }', '{ text: "Last: the stone.", add: [Stone] }'));
});

test('a step carries along the sub-assembly that it fits, and pushes the one that fits its own', SLOW, async () => {
  const { steps } = await opened(SIGNS);
  const [ground, flags, caps, fit, stone] = summaryOf(steps);
  expect(flags).toBe('2× Sign: Post,Flag');
  expect(edits.moveStep(steps, 3, 0).chosen).toBe(2);
  expect(summaryOf(edits.moveStep(steps, 3, 0).steps)).toEqual([flags, caps, fit, ground, stone]);
  expect(summaryOf(edits.moveStep(steps, 2, 4).steps)).toEqual([ground, flags, stone, caps, fit]);
  const merged = edits.mergeWithNext(steps, 0);
  expect(summaryOf(merged.steps)).toEqual([flags, caps, 'Ground,Kerb,Sign,Sign', stone]);
  expect(merged.steps[merged.chosen].text).toBe('Plant them.');
});

test('a step of text alone can follow any step, and be moved to the start', SLOW, async () => {
  let file = await opened(SIGNS);
  for (const index of [4, 2, 1]) file = await file.after(edits.addTextStep(file.steps, index, `After ${index}`));
  file = await file.after(edits.moveStep(file.steps, 4, 0));
  expect(file.steps.map(({ text, builds, entries }) => (entries.length > 0 ? '' : `${text}: ${builds}`))).toEqual([
    ...['After 2: undefined', '', '', 'After 1: Sign'],
    ...['', '', '', 'After 4: undefined'],
  ]);
  expect(file.warnings).toEqual([]);
});

test('a sub-assembly may be named after a part of its own, but not after another', SLOW, async () => {
  const file = await opened(SIGNS);
  expect(['Stone', 'Post'].map((name) => edits.isNameTaken(file.steps, name, 'Sign'))).toEqual([true, false]);
  const named = await file.after(edits.renameBuild(file.steps, 1, 'Post'));
  expect(summaryOf(named.steps)).toEqual(summaryOf(file.steps).map((own) => own.replaceAll('Sign', 'Post')));
});

test('parts go into and out of a repeated sub-assembly for all its copies', SLOW, async () => {
  const file = await opened(SIGNS);
  const out = await file.after(edits.moveEntries(file.steps, file.entry('Cap'), 4));
  expect(summaryOf(out.steps)).toEqual(['Ground,Kerb', '2× Sign: Post,Flag', 'Sign,Sign', 'Stone,Cap,Cap']);
  expect(edits.objectionTo(out.steps, out.entry('Cap').slice(1), 1)).toMatch(/built 2 times/);
  expect(edits.objectionTo(out.steps, out.entry('Sign'), 1)).toMatch(/part of itself/);
  const back = await out.after(edits.moveEntries(out.steps, out.entry('Cap').toReversed(), 1));
  expect(summaryOf(back.steps)[1]).toBe('2× Sign: Post,Flag,Cap');
  const named = await back.after(edits.renameBuild(back.steps, 1, 'Marker'));
  const inPlace = await named.after(edits.buildInPlace(named.steps, 'Marker'));
  expect(summaryOf(inPlace.steps)).toEqual(['Ground,Kerb', 'Post,Post,Flag,Flag,Cap,Cap', '', 'Stone']);
  expect([out, back, named].flatMap(({ warnings }) => warnings)).toEqual([]);
});

test(
  "ways that were chosen unaided are chosen again where the work has changed, and the author's stay",
  SLOW,
  async () => {
    const draft = await opened(`${HEAD}manual: {}\n`, kit());
    const [lid] = draft.entry('Lid');
    const at = draft.steps.findIndex(({ entries }) => entries.includes(lid));
    const file = await draft.after(edits.setPaths(draft.steps, at, new Map([[lid, [[0, 77, 0]]]])));
    const split = await file.after(edits.splitStep(file.steps, at, file.entry('Screw')));
    const fromOf = (name) =>
      split.scene.manual.steps.flatMap(({ add }) => add).find(({ part }) => part.startsWith(name)).from;
    expect([fromOf('Lid'), fromOf('Screw'), fromOf('Washer')]).toEqual([[0, 77, 0], undefined, undefined]);
    expect([at, at + 1].map((index) => Boolean(split.scene.manual.steps[index].view))).toEqual([true, false]);
    expect(fromOf('Knob')).toEqual(draft.entry('Knob')[0].path[0]);
  },
);

test('after any edits, the plan of the written file is what they came to', SLOW, async () => {
  // The plan may find that a sub-assembly is several alike.
  const contentOf = ({ builds, text, entries }) => [
    builds,
    text,
    new Set(entries.flatMap(({ fits, adds }) => fits ?? adds.map(({ part }) => part))),
  ];
  const choices = fc.array(fc.tuple(fc.nat(6), fc.nat(99), fc.nat(99)), { minLength: 4, maxLength: 4 });
  const property = fc.asyncProperty(choices, async (chosen) => {
    let file = await opened(SIGNS);
    for (const [sort, a, b] of chosen) {
      const { steps } = file;
      const [index, other, before] = [a % steps.length, b % steps.length, structuredClone(steps)];
      const { entries, builds } = steps[index];
      const some = [...edits.byKind(entriesOf(steps, builds)).values()].at(-1 - (b % 2)) ?? [];
      const edited = [
        () => edits.moveStep(steps, index, other),
        () => edits.nextOfBuild(steps, index) >= 0 && edits.mergeWithNext(steps, index),
        () => entries.length > 1 && edits.splitStep(steps, index, edits.secondHalfOf(steps[index])),
        () => some.length > 0 && !edits.objectionTo(steps, some, other) && edits.moveEntries(steps, some, other),
        () => entries.length > 1 && edits.buildApart(steps, index, entries),
        () => builds && edits.buildInPlace(steps, builds),
        () => edits.addTextStep(steps, index, `Wait ${b} s.`),
      ][sort]();
      expect(steps).toEqual(before);
      if (!edited) continue;
      file = await file.after(edited);
      expect(file.steps.map(contentOf), file.text).toEqual(edited.steps.map(contentOf));
      expect(
        file.warnings.filter((text) => !/carry|free way|cannot be built/.test(text)),
        file.text,
      ).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 18, numRuns: 12, endOnFailure: true });
});

test("the items of a figure with a model of its own are not written over the file's", async () => {
  const text = `${HEAD}items: [{ number: 1, part: Post }]\nfigures:\n  - name: a\n  - name: b\n    models: [{ source: b.glb }]\n`;
  const numbersAfter = async (figure) => {
    const edit = new YamlEdit(text);
    writeItems(edit, { rows: [{ spec: { number: 7, part: 'Post' } }], retired: [] }, ['figures', figure]);
    return (await parseScene(String(edit))).figures.map(({ items }) => items[0].number);
  };
  expect([await numbersAfter(0), await numbersAfter(1)]).toEqual([
    [7, 7],
    [1, 7],
  ]);
});

test('a drag turns the view with the pointer, and slides parts along their trail or another axis', () => {
  const view = { view: { azimuthDeg: 170, elevationDeg: 80 }, upsideDown: false };
  expect(turned(view, -40, 60, false).view).toEqual({ azimuthDeg: -170, elevationDeg: 90 });
  expect(turned({ ...view, upsideDown: true }, -40, 60, true).view).toEqual({ azimuthDeg: 150, elevationDeg: 45 });

  const seen = { shot: { view: { view: 'front', upsideDown: false }, scale: 2 }, up: 'y', pxPerMm: 2 };
  const entries = [
    { path: [[0, 20, 0]] },
    {
      path: [
        [0, 30, 5],
        [0, 0, 5],
      ],
    },
  ];
  expect(draggedPaths(entries, new Vector2(3, -10), seen)).toEqual([
    [[0, 25, 0]],
    [
      [0, 35, 5],
      [0, 0, 5],
    ],
  ]);
  expect(draggedPaths(entries, new Vector2(0, 60), seen)[0]).toEqual([[0, -10, 0]]);
  expect(draggedPaths(entries, new Vector2(-50, 38), seen)).toEqual([
    [[-25, 0, 0]],
    [
      [-35, 0, 5],
      [0, 0, 5],
    ],
  ]);
});
