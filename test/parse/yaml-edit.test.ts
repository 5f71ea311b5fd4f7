import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { YamlEdit } from '../../src/parse/edit/edit.js';
import { afterEdits, commentsIn, edits, LAYOUTS } from './yaml-samples.js';

function edited(text: string, change: (edit: YamlEdit) => void) {
  const edit = new YamlEdit(text);
  change(edit);
  return String(edit);
}

const WIDE = `# A guide
models:
-   source: 'a  b.stl'   # the base
    parts:
        # Fasteners
        Bolt:    { color: 'red' }  # steel
        "*":     { color: grey }

# For the print shop
callouts:   true   # balloons
section:  # through the shaft
    planes: [ x ]  # one will do
    except: Shaft
`;

test.each<[string, (edit: YamlEdit) => void, string, string]>([
  ['a value', (edit) => edit.set(['callouts'], false), 'true ', 'false '],
  ['a quoted value', (edit) => edit.set(['models', 0, 'parts', 'Bolt', 'color'], '#c33'), "'red'", "'#c33'"],
  ['a key in braces', (edit) => edit.set(['models', 0, 'parts', '*', 'ghost'], true), 'grey', 'grey, ghost: true'],
  [
    'a new rule',
    (edit) => edit.set(['models', 0, 'parts', '608', 'ghost'], true, 4),
    'grey }\n',
    'grey }\n        "608": { ghost: true }\n',
  ],
  ['a new mapping', (edit) => edit.set(['camera', 'view'], 'top'), 'Shaft\n', 'Shaft\ncamera:\n    view: top\n'],
  ['a key that goes', (edit) => edit.delete(['callouts']), 'callouts:   true   # balloons', '# balloons'],
  ['part of a block', (edit) => edit.set(['section'], { planes: ['x', 'y'], except: 'Shaft' }), 'x ]', 'x, y ]'],
  [
    'a block that becomes a word',
    (edit) => edit.set(['section'], 'none'),
    ':  # through the shaft\n    planes: [ x ]  # one will do\n    except: Shaft',
    ': none  # through the shaft\n    # one will do',
  ],
  [
    'the key beside a dash',
    (edit) => edit.delete(['models', 0, 'source']),
    "-   source: 'a  b.stl'   # the base\n    parts:",
    '    # the base\n-   parts:',
  ],
  [
    'a rule that moves, with its comments',
    (edit) => edit.move(['models', 0, 'parts', 'Bolt'], 1),
    `        # Fasteners\n        Bolt:    { color: 'red' }  # steel\n        "*":     { color: grey }\n`,
    `        "*":     { color: grey }\n        # Fasteners\n        Bolt:    { color: 'red' }  # steel\n`,
  ],
])('only what must change does: %s', (_, change, old, wanted) => {
  expect(WIDE).toContain(old);
  expect(edited(WIDE, change)).toBe(WIDE.replace(old, wanted));
});

test('mappings are made as needed and go when they are empty, and a number-like name is one key', () => {
  const text = 'parts:\n  608: { ghost: true }\nparameters:\n';
  expect(edited(text, (edit) => edit.set(['parts', '608', 'color'], '#c33'))).toContain(
    '608: { ghost: true, color: "#c33" }',
  );
  expect(edited(text, (edit) => edit.set(['parameters', 'a'], [1, 2]))).toContain('parameters:\n  a: [1, 2]\n');
  expect(edited(text, (edit) => edit.delete(['parts', '608', 'ghost'], 0))).toBe('parameters:\n');
});

test('items of a list keep their comments when others come, go and move', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((name) => `  # Step ${name}\n  - name: ${name}\n`);
  const withSteps = (...names: string[]) =>
    edited(`steps:\n${a}${b}${c}`, (edit) =>
      edit.set(
        ['steps'],
        names.map((name) => ({ name })),
      ),
    );
  expect(withSteps('c', 'a', 'b')).toBe(`steps:\n${c}${a}${b}`);
  expect(withSteps('a', 'x', 'b', 'c')).toBe(`steps:\n${a}  - {name: x}\n${b}${c}`);
  expect(withSteps('a', 'c')).toBe(`steps:\n${a}  # Step b\n${c}`);
});

test('an alias keeps its value when it is changed below, or its anchor goes or moves behind it', () => {
  const text = 'a: &red { color: red }\nb: *red\n';
  expect(edited(text, (edit) => edit.set(['b', 'ghost'], true, 1))).toBe(
    'a: &red { color: red }\nb: { color: red, ghost: true }\n',
  );
  expect(edited(text, (edit) => edit.delete(['a']))).toBe('b: { color: red }\n');
  expect(edited(text, (edit) => edit.move(['a'], 1))).toBe('b: { color: red }\na: &red { color: red }\n');
});

test('many keys that are set at once give the text of setting each in turn', () => {
  const text = 'list:\n  - { a: 1 } # one\n  - b: 2 # two\n  - &c { c: 3 }\n  - *c\n';
  const changes = [0, 1, 3].flatMap((at) =>
    ['x', 'a', 'y'].map(
      (key) =>
        [
          ['list', at, key],
          [at, 5],
        ] as [[string, number, string], number[]],
    ),
  );
  const [atOnce, inTurn] = [new YamlEdit(text), new YamlEdit(text)];
  atOnce.setAll(changes);
  for (const [path, value] of changes) inTurn.set(path, value);
  expect(String(atOnce)).toBe(String(inTurn));
});

test('a merge key stays one', () => {
  const text = 'a: &red { color: red }\nb: { <<: *red }\n';
  expect(edited(text, (edit) => edit.set(['b', 'ghost'], true))).toContain('b: { <<: *red, ghost: true }');
});

test('JSON stays JSON, in its own layout', () => {
  const text = '{\n\t"parts": { "*": {}, "10": {}, "2": {} },\n\t"explode": 1\n}\n';
  expect(edited(text, (edit) => edit.set(['camera', 'view'], 'top'))).toBe(
    text.replace('1\n', '1,\n\t"camera": { "view": "top" }\n'),
  );
  expect(edited(text, (edit) => edit.delete(['explode']))).toBe(text.replace(',\n\t"explode": 1', ''));
});

test.each(['a: [', 'a: 1\na: 2', 'a: *none', 'a: &self [*self]', '- 1', ''])('%j is not edited', (text) => {
  expect(new YamlEdit(text).isReadable).toBe(false);
});

test.each(Object.entries(LAYOUTS))('random edits give what they give to a plain object: %s', (name, text) => {
  const property = fc.property(edits, (steps) => {
    const after = afterEdits(text, steps);
    expect(name === 'JSON' ? JSON.parse(after.text) : parse(after.text)).toEqual(after.object);
    expect(commentsIn(after.text)).toEqual(commentsIn(text));
  });
  fc.assert(property, { seed: 1, numRuns: 120 });
});
