import { describe, expect, test } from 'vitest';
import { once } from '../../src/spec/once.js';
import { build, modelOf } from '../support/built-parts.js';
import { type Design, randomDesigns, revised } from '../support/random-designs.js';
import { faultsOn } from './faults.js';
import { clashesOn, dimensionsOn, groupsOf, textsIn } from './reading.js';
import { sheetOf } from './sheet-of.js';

const sheetFor = once(async (design: Design) => {
  const model = await modelOf(build(design), 'step');
  return { model, ...(await sheetOf(model)) };
});
const designs = randomDesigns(2);

describe.each(designs)('$name', (design) => {
  test('can be made from its sheet, which is legible', async () => {
    const { pages, warnings } = await sheetFor(design);
    expect([...faultsOn(pages[0], design), ...clashesOn(pages[0]), ...warnings]).toEqual([]);
  });

  test('has the same sizes and holes from its STL', async () => {
    const { pages, warnings } = await sheetOf(await modelOf(build(design), 'stl'));
    expect([...faultsOn(pages[0], design), ...clashesOn(pages[0])]).toEqual([]);
    expect(warnings).toEqual([expect.stringContaining('has no unit')]);
  });
});

test.each(designs)('the saved sheet of $name is the same, and then gives all of a revised part', async (design) => {
  const { model, pages, decided } = await sheetFor(design);
  expect(dimensionsOn((await sheetOf(model, decided)).pages[0])).toEqual(dimensionsOn(pages[0]));
  const next = revised(design, Number(design.name.split('-')[1]));
  const after = await sheetOf(await modelOf(build(next), 'stl'), { drawing: decided.drawing });
  expect(faultsOn(after.pages[0], next)).toEqual([]);
  expect(after.warnings).toEqual([]);
});

test('the reader finds a wrong size, a missing dimension, a wrong number and a clash', async () => {
  const [design] = designs;
  const [page] = (await sheetFor(design)).pages;
  const [first, ...others] = design.drillings;
  expect(faultsOn(page, { ...design, drillings: [{ ...first, diameter: 7.7 }, ...others] }).join()).toMatch(
    /nothing was built as.*Ø7.7 lacks/,
  );
  const [length] = groupsOf(page, 'length');
  const layers = page.layers.map((layer) => ({ ...layer, items: layer.items.filter((item) => item !== length) }));
  expect(faultsOn({ ...page, layers }, design).join()).toMatch(/lacks [xyz] from/);
  const [number] = textsIn(length.items);
  number.text = '123.4';
  expect(faultsOn(page, design).join()).toMatch(/spans/);
  number.size *= 8;
  expect(clashesOn(page).join()).toMatch(/touches/);
});
