import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { YamlEdit } from '../../src/parse/edit/edit.js';
import { mergeVersions } from '../../src/parse/merge/merge.js';
import { afterEdits, commentsIn, edits, LAYOUTS } from './yaml-samples.js';

const BASE = `# The pump
version: 1
view: front # shows the label
explode: 1
models:
  - source: pump.step
`;
const RED = '    parts:\n      Knob: {color: red}\n';

const merged = (mine: string, theirs: string, base = BASE, choices = []) =>
  mergeVersions({ base, mine, theirs, isYaml: true }, choices);
const clean = (text: string) => ({ text, clashes: [] });

test('a file that is saved unchanged leaves the edits, and with no edits the file is taken as it is', () => {
  expect(merged(BASE + RED, BASE)).toEqual(clean(BASE + RED));
  expect(merged(BASE, 'not: [yaml')).toEqual(clean('not: [yaml'));
});

test('what both add at the end, and changes to neighbouring lines, are all kept as they were written', () => {
  const blue = '# Night\nbackground:   blue\n';
  expect(merged(BASE + RED, BASE + blue)).toEqual(clean(BASE + RED + blue));
  const [mine, theirs] = [BASE.replace('front', 'top'), BASE.replace('explode: 1', 'explode: 2')];
  expect(merged(mine, theirs)).toEqual(clean(mine.replace('explode: 1', 'explode: 2')));
});

test('two keys of one line, and two rules under a mapping that both made, do not clash', () => {
  const base = BASE + RED;
  expect(merged(base.replace('red', 'blue'), base.replace('red', 'red, ghost: true'), base)).toEqual(
    clean(base.replace('red', 'blue, ghost: true')),
  );
  const lid = '    parts:\n      Lid: {ghost: true}\n';
  expect(merged(base, BASE + lid)).toEqual(clean(`${BASE}${lid}      Knob: {color: red}\n`));
  expect(merged(BASE, `${base}      Lid: {ghost: true}\n`, base)).toEqual(clean(BASE + lid));
});

test('a file that was indented anew takes the edits in its own indentation', () => {
  const wide = BASE.replace('  - ', '    -   ');
  expect(merged(BASE + RED, wide)).toEqual(clean(`${wide}        parts:\n            Knob: {color: red}\n`));
});

test('one key with two values is a clash, even on lines far apart, and the rest is merged either way', () => {
  const [mine, theirs] = [`${BASE}${RED}style: toon\n`, BASE.replace('version: 1', 'version: 1\nstyle: line')];
  expect(merged(mine, theirs)).toEqual({
    text: theirs.replace('line', 'toon') + RED,
    clashes: [{ place: 'style', mine: 'toon', theirs: 'line' }],
  });
  expect(merged(mine, theirs, BASE, ['theirs']).text).toBe(theirs + RED);
});

test('a key that one side changes and the other takes out is a clash', () => {
  const { clashes } = merged(BASE.replace('explode: 1\n', ''), BASE.replace('explode: 1', 'explode: 2'));
  expect(clashes).toEqual([{ place: 'explode', mine: undefined, theirs: '2' }]);
});

test("the camera is aimed by one side alone, since a view and a position can't both hold", () => {
  const base = 'version: 1\n';
  const [mine, theirs] = [`${base}camera:\n  position: [1, 2, 3]\n  fov: 20\n`, `${base}view: top\n`];
  expect(merged(mine, theirs, base)).toEqual({
    text: mine,
    clashes: [{ place: 'camera', mine: 'position: [1, 2, 3]', theirs: 'view: top' }],
  });
  expect(merged(mine, theirs, base, ['theirs']).text).toBe(theirs);
});

test('an edit follows its figure when others are put in front of it, or it is moved or renamed', () => {
  const figures = (...items: string[]) => `figures:\n${items.map((item) => `  - { name: ${item} }\n`).join('')}`;
  const [base, mine] = [figures('a', 'b'), figures('a', 'b, explode: 1')];
  expect(merged(mine, figures('new', 'b, sheet: true', 'a'), base)).toEqual(
    clean(figures('new', 'b, sheet: true, explode: 1', 'a')),
  );
  expect(merged(mine, figures('a', 'c'), base)).toEqual(clean(figures('a', 'c, explode: 1')));
  expect(merged(mine, figures('a'), base).clashes).toEqual([{ place: 'figures › b', mine: '{ name: b, explode: 1 }' }]);
});

const listOf = (...items: string[]) => `figures:\n${items.map((item) => `  - { ${item} }\n`).join('')}`;

test.each([
  ['is changed behind a new one', ['view: left', 'view: front, explode: 1', 'view: top'], 1],
  ['is changed and moved', ['view: top', 'view: front, explode: 1'], 1],
  ['is turned in its place', ['view: left', 'view: top'], 0],
  ['is turned to look like the next', ['view: top', 'view: top'], 0],
])('an edit stays with a figure of no name that %s', (_, items, index) => {
  const [base, mine] = [listOf('view: front', 'view: top'), listOf('view: front, title: T', 'view: top')];
  const { text, clashes } = merged(mine, listOf(...items), base);
  const { figures } = parse(listOf(...items));
  expect([parse(text).figures, clashes]).toEqual([figures.with(index, { ...figures[index], title: 'T' }), []]);
});

test.each([
  ['is replaced', 'name: a, view: front', ['name: new, view: left']],
  ['is replaced by one of its style', 'name: a, view: front, style: line', ['name: new, view: left, style: line']],
  ['may be either of two new ones', 'view: front', ['view: left', 'view: right']],
  ['has two heirs', 'view: front', ['view: front, explode: 1', 'view: front, explode: 2']],
  ['left a value to each of two', 'view: front, style: line', ['view: left, style: line', 'view: front, style: toon']],
])('an edit to a figure that %s is a choice, and goes to no other', (_, old, items) => {
  const [base, mine, theirs] = [[old], [`${old}, title: T`], items].map((own) => listOf(...own, 'view: top'));
  const { text, clashes } = merged(mine, theirs, base);
  expect(clashes).toMatchObject([{ mine: `{ ${old}, title: T }`, theirs: undefined }]);
  expect(parse(text).figures).toEqual(parse(listOf(...items, `${old}, title: T`, 'view: top')).figures);
  expect(parse(merged(mine, theirs, base, ['theirs']).text)).toEqual(parse(theirs));
});

test('the order of rules is merged too, since later ones win', () => {
  const rules = (...names: string[]) => `parts:\n${names.map((name) => `  ${name}: {ghost: true}\n`).join('')}`;
  const base = rules('1', '2', '3');
  expect(merged(rules('2', '3', '1'), rules('1', '2', '4', '3'), base)).toEqual(clean(rules('2', '4', '3', '1')));
  expect(merged(rules('2', '3', '1'), rules('3', '1', '2'), base).clashes).toHaveLength(1);
});

test('a comment that was typed on a line which the other side changed is kept', () => {
  const { text } = merged(BASE.replace('explode: 1', 'explode: 1 # apart'), BASE.replace('explode: 1', 'explode: 2'));
  expect(text).toBe(BASE.replace('explode: 1', '# apart\nexplode: 2'));
});

test('a file that is saved with a mistake still takes the edits', () => {
  const broken = BASE.replace('explode: 1', 'explode: [1');
  expect(merged(BASE + RED, broken)).toEqual(clean(broken + RED));
});

test('shaders are merged by lines', () => {
  const shader = (mine: string, theirs: string, choices = []) =>
    mergeVersions({ base: 'a\nb\nc\n', mine, theirs, isYaml: false }, choices);
  expect(shader('A\nb\nc\n', 'a\nB\nc\nd\n')).toEqual(clean('A\nB\nc\nd\n'));
  expect(shader('a\nb\nc\nd\n', 'A\nb\nc\nd\n')).toEqual(clean('A\nb\nc\nd\n'));
  expect(shader('A\nb\nx\n', 'a\nb\ny\n', ['theirs'])).toEqual({
    text: 'A\nb\ny\n',
    clashes: [{ place: 'Line 3', mine: 'x', theirs: 'y' }],
  });
});

test('with no base, each difference is a clash', () => {
  const versions = { mine: BASE + RED, theirs: BASE.replace('front', 'top'), isYaml: true };
  expect(mergeVersions(versions)).toMatchObject({ text: versions.mine, clashes: { length: 2 } });
  expect(mergeVersions(versions, ['theirs', 'mine']).text).toBe(versions.theirs + RED);
});

test.each(Object.entries(LAYOUTS))('random edits under different keys never clash, and all stay: %s', (_, base) => {
  const property = fc.property(edits, edits, (ownSteps, otherSteps) => {
    const mine = afterEdits(base, ownSteps, (path) => path.length > 1 && path[0] === 'models');
    const theirs = afterEdits(base, otherSteps, (path) => path.length > 1 && path[0] !== 'models');
    const { text, clashes } = merged(mine.text, theirs.text, base);
    expect(clashes).toEqual([]);
    expect(parse(text)).toEqual({ ...theirs.object, models: mine.object.models });
    expect(commentsIn(text)).toEqual(commentsIn(base));
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each(Object.entries(LAYOUTS))('any two sets of edits merge into sound YAML, whoever is chosen: %s', (_, base) => {
  const property = fc.property(edits, edits, fc.constantFrom('mine', 'theirs'), (ownSteps, otherSteps, choice) => {
    const [mine, theirs] = [ownSteps, otherSteps].map((steps) => afterEdits(base, steps).text);
    const { text, clashes } = merged(mine, theirs, base, Array(20).fill(choice));
    expect(new YamlEdit(text).isReadable).toBe(true);
    expect(clashes).toEqual(merged(mine, theirs, base).clashes);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
