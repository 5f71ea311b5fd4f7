import { BoxGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { listItems, partsListCsv } from '../../src/documents/parts-list.js';
import { writePages } from '../../src/export/writers.js';
import { stage } from '../../src/stage/index.js';
import { box, group, modelOf, part, sceneOf, staged } from '../stage/support.js';
import { groupsOf, kit, layOut, manualScene, wordsOf } from './support.js';

const SLOW = { timeout: 120_000 };
const rowsOf = ({ parts }) => listItems(parts).map(({ text, name, quantity }) => `${text} ${name} ${quantity}`);
const namesIn = ({ manual }) => manual.steps.map(({ add }) => add.map(({ part }) => part));
const pdfOf = async ({ pages }) => Buffer.from(await writePages('pdf', pages)).toString('base64');

describe('items', () => {
  const motor = (name, x) => group(name, box('Case', [2, 2, 2], [x, 0, 0]), box('Shaft', [0.4, 3, 0.4], [x, 2.5, 0]));
  const parts = () => [
    box('Frame', [20, 1, 9], [0, -1.5, 0]),
    motor('Motor', -5),
    motor('Motor (1)', 5),
    box('Shaft', [0.4, 3, 0.4]),
  ];

  test('give numbers, names and part numbers, and keep a group and its copies whole', async () => {
    const items = [{ number: 7, part: 'Motor', name: 'Drive', partNumber: '=M-1' }];
    const figure = staged(parts(), { items, callouts: true });
    expect(rowsOf(figure)).toEqual(['7 Drive 2', '8 Frame 1', '9 Shaft 1']);
    const csv = new TextDecoder().decode(await partsListCsv(figure.parts));
    expect(csv.split('\r\n').slice(0, 3)).toEqual([
      'number,name,quantity,part number',
      "7,Drive,2,'=M-1",
      '8,Frame,1,',
    ]);

    const { plan, parts: exploded } = staged(parts(), { items, explode: 1 });
    const [one, other] = exploded.slice(1, 3).map(({ mesh }) => mesh.matrix.elements.slice(12, 15));
    expect(one).not.toEqual([-5, 0, 0]);
    expect(other.map((value, axis) => +(value - one[axis]).toFixed(6))).toEqual([0, 2.5, 0]);
    expect(plan.units.map(({ bodies }) => bodies.toSorted().join()).sort()).toEqual(['0', '1,2', '3,4', '5']);
  });

  test('may list identical parts apart, and report what they cannot number', () => {
    const pins = [0, 1, 2].map((x) => box('Pin', [1, 4, 1], [3 * x, 0, 0]));
    const items = [
      { number: 1, part: 'Pin' },
      { number: 2, part: 'Gone' },
      { number: 5, part: 'Old', retired: true },
    ];
    const figure = staged([...pins, box('Pin', [1, 9, 1], [-4, 0, 0])], { items });
    expect(rowsOf(figure).map((row) => row.replace(/ \(.*\)/, ''))).toEqual(['1 Pin 3', '6 Pin 1']);
    expect(figure.authored.listing.warnings).toEqual([
      expect.stringContaining('2 different items'),
      expect.stringMatching(/again: 2 \(Gone\)\./),
    ]);
    expect(
      rowsOf(
        staged(pins, {
          items: [
            { number: 1, part: 'Pin#1' },
            { number: 2, part: 'Pin#3' },
          ],
        }),
      ),
    ).toEqual(['1 Pin 2', '2 Pin 1']);
  });

  test('cannot share a number', async () => {
    await expect(
      manualScene({
        items: [
          { number: 1, part: 'A' },
          { number: 1, part: 'B' },
        ],
      }),
    ).rejects.toThrow('already the number of A');
  });
});

describe('a saved plan', SLOW, () => {
  test('lists each part once, and gives the same pages again', async () => {
    const first = await layOut(kit());
    expect(namesIn(first.decided).flat().sort()).toEqual([
      'Base',
      'Knob',
      'Lid',
      'Screw#1',
      'Screw#2',
      'Washer#1',
      'Washer#2',
    ]);
    expect(JSON.stringify(first.decided)).not.toMatch(/\.\d{4}/);
    const again = await layOut(kit(), first.decided);
    expect(again.warnings).toEqual([]);
    expect(await pdfOf(again)).toBe(await pdfOf(first));
    expect({ ...first.decided, ...again.decided }).toEqual(first.decided);
  });

  test('follows a moved line, and warns of an order that cannot be built', async () => {
    const steps = (...lists) => ({ manual: { steps: lists.map((add) => ({ add })) } });
    const sound = await layOut(kit(), steps(['Base', 'Lid'], ['Knob'], ['Washer', 'Screw']));
    expect(sound.warnings).toEqual([]);
    const boxes = groupsOf(sound.pages, 'parts-box').map((own) => groupsOf([own], 'entry').map(({ part }) => part));
    expect(boxes).toEqual([['Base', 'Lid'], ['Knob'], ['Washer', 'Screw']]);
    const unsound = await layOut(kit(), steps(['Base', 'Lid', 'Knob'], ['Screw'], ['Washer']));
    expect(unsound.warnings.join(' ')).toMatch(/Washer/);
  });

  test("finds a new way in where a moved line has blocked the saved one, but keeps the author's own", async () => {
    const stack = () =>
      modelOf([
        box('Base', [60, 10, 60]),
        box('Spacer', [40, 10, 40], [0, 10, 0]),
        box('Cap', [30, 10, 30], [0, 20, 0]),
      ]);
    const saved = (await layOut(stack())).decided.manual.steps.flatMap(({ add }) => add);
    const [base, spacer, cap] = ['Base', 'Spacer', 'Cap'].map((name) => saved.find(({ part }) => part === name));
    const wayOf = ({ decided }) => decided.manual.steps.at(-1).add[0].from;
    const moved = await layOut(stack(), { manual: { steps: [{ add: [base, cap] }, { add: [spacer] }] } });
    expect(spacer.from[1]).toBeGreaterThan(0);
    expect(wayOf(moved)[1]).toBe(0);
    expect(moved.warnings.join(' ')).not.toMatch(/Spacer/);
    const own = await layOut(stack(), {
      manual: { steps: [{ add: [base, cap] }, { add: [{ part: 'Spacer', from: [0, -50, 0] }] }] },
    });
    expect(wayOf(own)).toEqual([0, -50, 0]);
    expect(own.warnings.join(' ')).toMatch(/Spacer/);
  });

  test('builds a repeated sub-assembly once, and says how many to make', async () => {
    const [post, flag] = [new BoxGeometry(6, 30, 6), new BoxGeometry(14, 8, 2)];
    const model = () =>
      modelOf([
        box('Ground', [90, 4, 40]),
        ...[-25, 25].flatMap((x) => [part('Post', post, [x, 17, 0]), part('Flag', flag, [x, 26, 4])]),
      ]);
    const steps = [{ builds: 'Sign', add: ['Post', 'Flag'] }, { add: ['Ground', 'Sign'] }];
    const first = await layOut(model(), { manual: { steps } });
    expect(wordsOf(first.pages, 'copies')).toEqual(['2×']);
    expect(namesIn(first.decided).map((names) => names.sort())).toEqual([
      ['Flag#1', 'Flag#2', 'Post#1', 'Post#2'],
      ['Ground', 'Sign#1', 'Sign#2'],
    ]);
    expect(await pdfOf(await layOut(model(), first.decided))).toBe(await pdfOf(first));
  });

  test('keeps numbers, texts and order through a revision that renumbers its parts', async () => {
    const steps = [
      { text: 'First', add: ['Base', 'Lid'] },
      { text: 'Right', add: ['Washer#2', 'Screw#2'] },
      { text: 'Knob', add: ['Knob'] },
      { text: 'Left', add: ['Washer#1', 'Screw#1'] },
    ];
    const { decided } = await layOut(kit(), { manual: { steps } });
    const revision = () =>
      kit(
        {
          holes: [
            [0, 12],
            [30, 0],
            [-30, 0],
          ],
          knob: '',
        },
        [box('Label', [20, 6, 1], [0, 7, 25.5])],
      );
    const revised = await layOut(revision(), decided);

    const numbers = ({ items }) => Object.fromEntries(items.map(({ part, number }) => [part, number]));
    expect(numbers(revised.decided)).toEqual({ ...numbers(decided), Label: 6 });
    expect(revised.decided.items.filter(({ retired }) => retired)).toMatchObject([{ part: 'Knob' }]);
    const printed = revised.decided.manual.steps.findIndex(({ text }) => text === 'Knob') + 1;
    expect(revised.warnings.join('\n')).toMatch(/not used again: 5 \(Knob\).*Screw#1 is now Screw#3/s);
    expect(revised.warnings.join('\n')).toContain(`Knob (step ${printed})`);
    expect(wordsOf(revised.pages, 'step-text')).toEqual(['First', 'Right', 'Knob', 'Left']);
    const screwsIn = (text) =>
      revised.decided.manual.steps
        .find((step) => step.text === text)
        .add.filter(({ part }) => part.startsWith('Screw'));
    expect(screwsIn('Right').map(({ at }) => at[0])).toContain(30);
    expect(screwsIn('Left').map(({ at }) => at[0])).toContain(-30);
    expect(new Set(namesIn(revised.decided).flat()).size).toBe(9);
    expect((await layOut(revision(), revised.decided)).warnings).toEqual([]);
  });

  test('gives a renamed part the step of the one in whose place it is', async () => {
    const steps = [{ text: 'Knob', add: ['Base', 'Lid', 'Knob'] }, { add: ['Washer', 'Screw'] }];
    const { decided } = await layOut(kit(), { manual: { steps } });
    const revised = await layOut(kit({ knob: 'Grip' }), decided);
    expect(namesIn(revised.decided)[0]).toEqual(['Base', 'Lid', 'Grip']);
    expect(revised.warnings.join('\n')).toContain('Knob by Grip (step 1)');
  });

  test('is warned of by the numbers that its steps are printed with', async () => {
    const steps = [
      { add: ['Gone'] },
      { text: 'Start', add: ['Base', 'Lid', 'Knbo'] },
      { text: 'Lost', add: ['Label'] },
      { text: 'Screws', add: ['Screw'] },
      { text: 'Washers', add: ['Washer'] },
    ];
    const { decided, pages, warnings } = await layOut(kit(), { manual: { steps } });
    const numberOf = (text) => decided.manual.steps.findIndex((step) => step.text === text) + 1;
    expect(wordsOf(pages, 'step-number')).toHaveLength(decided.manual.steps.length);
    expect(warnings).toEqual(
      expect.arrayContaining([
        expect.stringContaining(
          `Gone (its step is left out), Knbo (step 1; did you mean "Knob"?), Label (step ${numberOf('Lost')})`,
        ),
        expect.stringContaining(`Step ${numberOf('Lost')} has no parts left`),
        expect.stringMatching(new RegExp(`^Step ${numberOf('Washers')}\\b.*Washer`)),
      ]),
    );
  });

  test('finds its parts when the whole model has moved', () => {
    const row = (shift) => modelOf([0, 1, 2].map((x) => box('Pin', [1, 4, 1], [2 * x + shift, 0, 0])));
    const { finder } = stage(sceneOf({ items: [] }), [row(0)]).authored;
    const saved = finder.parts.map((own) => finder.referenceTo([own]));
    const moved = stage(sceneOf({ items: [] }), [row(2.3)]).authored.finder;
    expect(moved.findAll(saved).map(([[own]]) => moved.parts.indexOf(own))).toEqual([0, 1, 2]);
  });
});
