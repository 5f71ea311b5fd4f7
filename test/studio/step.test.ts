import { expect, test } from 'vitest';
import { step } from '../io/writers/cad.js';
import { box } from '../io/writers/shapes.js';
import { eventually, isBlue, isRed, serve, visitor } from './support.js';

const visit = visitor();

const part = (color: number[]) => step({ name: 'Part', solids: [{ shape: box(''), color }] });
const FILES = {
  'top.step': step({ name: 'Top', children: [{ product: { name: 'Leg', file: 'leg.stp' }, at: [0, 0, 0] }] }),
  'leg.stp': part([1, 0, 0]),
};

test("a STEP part's file is followed on disk, and a shape that was tessellated before is not again", async () => {
  const work = await serve(FILES, 'top.step');
  const user = await visit(work.url);
  await eventually(() => user.share(isRed)).toBeGreaterThan(0.1);
  const fetched: string[] = [];
  user.page.context().on('request', (request) => fetched.push(request.url()));
  const usedOpenCascade = () => fetched.some((url) => /occt.*\.wasm/.test(url));
  work.write('leg.stp', part([0, 0, 1]));
  await eventually(() => user.share(isBlue)).toBeGreaterThan(0.1);
  expect(usedOpenCascade()).toBe(false);
  work.write('leg.stp', step({ name: 'Part', solids: [{ shape: box('', [0, 0, 4]), color: [1, 0, 0] }] }));
  await eventually(() => user.share(isRed)).toBeGreaterThan(0.1);
  expect(usedOpenCascade()).toBe(true);
});

test('an assembly that is dropped with its larger parts is the one that opens', async () => {
  const user = await visit((await serve()).url);
  await user.drop(FILES);
  await eventually(() => user.share(isRed)).toBeGreaterThan(0.1);
  expect(await user.page.getByRole('heading', { level: 1 }).textContent()).toBe('top');
});
