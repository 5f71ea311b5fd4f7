import { expect, test } from 'vitest';
import { parameterTypes } from '../../scripts/reference/parameter-types.js';
import { parametersPage } from '../../scripts/reference/parameters.js';
import { EXAMPLE, sceneFilePage } from '../../scripts/reference/scene-file.js';
import { sceneJsonSchema, styleJsonSchema } from '../../src/parse/schema/json-schema.js';
import { parse } from './support.js';

test('the reference pages are up to date; `npm run docs:reference` writes them', async () => {
  await expect(sceneFilePage()).toMatchFileSnapshot('../../docs/scene-file.md');
  await expect(parametersPage()).toMatchFileSnapshot('../../docs/parameters.md');
  await expect(parameterTypes()).toMatchFileSnapshot('../../src/styles/parameter-types.ts');
});

test("the page's links to its own sections lead somewhere", () => {
  const text = sceneFilePage();
  const links = new Set([...text.matchAll(/\]\(#(\w+)\)/g)].map(([, name]) => name));
  expect(links.size).toBeGreaterThan(10);
  expect([...links].filter((name) => !text.includes(`\n## ${name}\n`))).toEqual([]);
});

test("the page's example is a sound scene file", async () => {
  expect((await parse(EXAMPLE)).figures.map(({ name }) => name)).toEqual(['overview', 'section', 'exploded']);
});

test('the JSON Schemas describe every key, and allow no other', () => {
  const faults = [];
  JSON.stringify([sceneJsonSchema(), styleJsonSchema()], (key, value) => {
    if (value?.properties && value.additionalProperties !== false) faults.push(key);
    if (key === 'properties') faults.push(...Object.keys(value).filter((name) => !value[name].description));
    return value;
  });
  expect(faults).toEqual([]);
  expect(sceneJsonSchema().required).toEqual(['version', 'models']);
});
