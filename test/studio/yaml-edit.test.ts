import { expect, test } from 'vitest';
import { YamlEdit } from '../../studio/src/state/yaml-edit.js';

function edited(text: string, change: (edit: YamlEdit) => void) {
  const edit = new YamlEdit(text);
  change(edit);
  return String(edit);
}

test('lines that do not change keep their comments and spacing', () => {
  const text =
    '# A guide\nmodels:\n  - { source: "a  b.stl", position: [0, 1, 2] }   # the base\n\nexplode: 1 # a little\n';
  expect(edited(text, (edit) => edit.set(['explode'], 2))).toBe(text.replace('1 #', '2 #'));
});

test('mappings are made as needed and go when they are empty, and a number-like name is one key', () => {
  const text = 'parts:\n  608: { ghost: true }\nparameters:\n';
  expect(edited(text, (edit) => edit.set(['parts', '608', 'color'], '#c33'))).toContain(
    '"608": {ghost: true, color: "#c33"}',
  );
  expect(edited(text, (edit) => edit.set(['parameters', 'a'], [1, 2]))).toContain('parameters:\n  a: [1, 2]\n');
  expect(edited(text, (edit) => edit.delete(['parts', '608', 'ghost'], 0))).toBe('parameters:\n');
});

test('a change under an alias leaves its anchor as it is', () => {
  const text = edited('a: &red { color: red }\nb: *red\n', (edit) => edit.set(['b', 'ghost'], true, 1));
  expect(text).toBe('a: &red { color: red }\nb: {color: red, ghost: true}\n');
});

test('a merge key stays one', () => {
  const text = 'a: &red { color: red }\nb: { <<: *red }\n';
  expect(edited(text, (edit) => edit.set(['b', 'ghost'], true))).toContain('b: {<<: *red, ghost: true}');
});

test('JSON stays JSON, with its number-like keys in their order', () => {
  const text = edited('{ "parts": { "*": {}, "10": {}, "2": {} } }', (edit) => edit.set(['camera', 'view'], 'top'));
  expect(JSON.parse(text).camera).toEqual({ view: 'top' });
  expect(text).toMatch(/"\*".*"10".*"2"/s);
});
