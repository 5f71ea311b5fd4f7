import { expect, test } from 'vitest';
import { layOutDocument, parseScene, writePages } from '../../src/figure.js';
import { InkwrightError } from '../../src/spec/errors.js';
import { load, seededRandom } from '../io/support.js';
import { box, fanned, resolverOf } from '../io/writers/shapes.js';

const PARTS = [
  box('Base', [0, 0, 0], [40, 20, 4]),
  box('Post', [2, 2, 4], [9, 9, 9]),
  box('Cap', [3, 3, 13], [5, 5, 2]),
];
const OBJ = PARTS.flatMap((shape) => [
  `o ${shape.name}`,
  ...shape.points.map((point) => `v ${point.join(' ')}`),
  ...fanned(shape).map((face) => `f ${face.map((corner) => corner - shape.points.length).join(' ')}`),
]).join('\n');

const SAVED = {
  manual: {
    items: PARTS.map(({ name }, at) => ({ number: at + 1, part: name })),
    manual: {
      steps: [
        { view: '35:30', add: [{ part: 'Base', at: [20, 10, 2] }] },
        { builds: 'Tower', add: [{ part: 'Post' }, { part: 'Cap', from: [0, 0, 4] }] },
        { add: [{ part: 'Tower', from: [0, 0, 6], via: [[0, 0, 3]] }] },
      ],
    },
  },
  drawing: {
    drawing: {
      units: 'mm',
      scale: 2,
      views: [
        { name: 'front', view: 'front', at: [80, 100] },
        { name: 'top', of: 'front', view: 'top', gap: 20 },
        { name: 'B', of: 'front', detail: { at: [3, 3, 13], radius: 4 }, scale: 4 },
      ],
      dimensions: [{ in: 'front', from: [0, 0, 0], to: [40, 0, 0], along: 'x', offset: 9, shift: 1 }],
      landmarks: { x: [0, 40], y: [0, 20], z: [0, 4, 15], features: [] },
    },
  },
};

const NUMBERS = [0, -1, 1e-300, 5000, 1e9, -1e15, 1e308];

/** Each value within a plan, as what holds it and its key there. */
const slotsIn = (holder) =>
  Object.keys(holder).flatMap((key) => [
    [holder, key],
    ...(typeof holder[key] === 'object' ? slotsIn(holder[key]) : []),
  ]);

function damaged(saved: object, random: (count: number) => number) {
  const plan = structuredClone(saved);
  const oneOf = (list) => list[random(list.length)];
  const slots = Object.values(plan).flatMap(slotsIn);
  const [holder, key] = oneOf(slots);
  const [other, otherKey] = oneOf(slots.filter(([own, at]) => typeof own[at] === typeof holder[key]));
  const isItem = Array.isArray(holder);
  if (typeof holder[key] === 'number') holder[key] = oneOf(NUMBERS);
  else if (random(2)) [holder[key], other[otherKey]] = structuredClone([other[otherKey], holder[key]]);
  else if (isItem) holder.splice(Number(key), 1, ...oneOf([[], [holder[key], holder[key]]]));
  else delete holder[key];
  return plan;
}

async function endOf(plan: object, models) {
  const scene = await parseScene({ version: 1, models: [{ source: 'a.obj', up: 'z' }], ...plan });
  const { pages, warnings, decided } = await layOutDocument(scene, models, { format: 'pdf', resolver: resolverOf({}) });
  let text = warnings.join();
  for (const page of pages) text += Buffer.from(await writePages('svg', [page])).toString();
  expect(text.replace(/base64,[^")]*/g, '')).not.toMatch(/NaN|Infinity|undefined|\de\+\d/);
  if (scene.manual) for (const { name } of PARTS) expect(JSON.stringify(decided.manual)).toContain(name);
  return warnings.length > 0 ? 'warned' : 'drawn';
}

test.each(['manual', 'drawing'])('seeded damage to a saved %s ends in pages or in a clear error', async (kind) => {
  const models = [await load({ 'a.obj': OBJ })];
  expect(await endOf(SAVED[kind], models)).toBe('drawn');
  const [random, ends] = [seededRandom(5), new Set()];
  for (let round = 0; round < 16; round++) {
    const plan = damaged(SAVED[kind], random);
    const explain = (error: Error) =>
      error instanceof InkwrightError ? 'refused' : `${error} ${JSON.stringify(plan)}`;
    ends.add(await endOf(plan, models).catch(explain));
  }
  expect([...ends].sort()).toEqual(['drawn', 'refused', 'warned']);
});

test.each([
  [{ scale: 1e308 }, 'drawing.scale: is beyond the limit'],
  [{ views: [{ name: 'a', at: [0, 1e30] }] }, 'drawing.views[0].at[1]: is beyond the limit of 5,080 mm'],
  [{ dimensions: [{ hole: [0, -1e308, 0] }] }, 'drawing.dimensions[0].hole[1]: is beyond the limit'],
])('a number that would overflow is refused by its key: %j', async (drawing, message) => {
  await expect(parseScene({ version: 1, models: [{ source: 'a.obj' }], drawing })).rejects.toThrow(message);
});
