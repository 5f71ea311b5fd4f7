import fc from 'fast-check';
import { parse } from 'yaml';
import { YamlEdit } from '../../src/parse/edit/edit.js';

const BLOCKS = `# c1
version: 1   # c2
models:
- source: a.stl # c3
  parts:
      # c4
      "*": {color: red,   ghost: true} # c5
      Bolt:
          # c6
          label: |
            two
            lines
          offset: [0, 1, # c7
            2]
            # c8

      Nut:
- # c9
  source: 'b.stl'
-
  - 1
  - { a }
parameters: # c10
camera: &eye # c11
  view: top
size: 800x600`;

const BRACES = `version: 1
models: [
  # c1
  { source: a.stl, up: z }, # c2
  { source: b.stl, # c3
    parts: {} },
]
camera: {
  view: top, # c4
  # c5
  fov: 30 # c6
}
parts: { Bolt: { color: red }, Nut: , "*": [] }
# c7
`;

const ODDITIES = `%YAML 1.2
--- # c1
  version: 1
  models:
    - - >-   # c2
        folded
        text

      - "two
        lines"
    - plain on
      two lines # c3
  'a # b': {}
  camera:
    { view: top }
... # c4
`;

/** Scene files in every style that YAML allows. Their comments are numbered. */
export const LAYOUTS = {
  blocks: BLOCKS,
  braces: BRACES,
  oddities: ODDITIES,
  JSON: JSON.stringify(parse(BLOCKS), undefined, '\t'),
};

export const commentsIn = (text: string) => (text.match(/# c\d+/g) ?? []).sort();

const pathsIn = (value, path = []) =>
  Object.entries(typeof value === 'object' && value ? value : {}).flatMap(([key, item]) => {
    const own = [...path, Array.isArray(value) ? Number(key) : key];
    return [own, ...pathsIn(item, own)];
  });

const key = fc.constantFrom('color', 'a b', '*', 'x: y', 'k10');
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(1, -2.5, true, null, '', '#c33', "it's", 'a, b', '30:20', 'one\ntwo', '- x', '12'),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(key, tie('value'), { maxKeys: 3, noNullPrototype: true }),
  ),
}));

export const edits = fc.array(
  fc.record({ kind: fc.constantFrom('set', 'add', 'delete', 'move'), pick: fc.nat(), key, value }),
  { minLength: 1, maxLength: 4 },
);

/** Makes the same edits, at paths that are open to them, to a text and to the plain object that it stands for. */
export function afterEdits(text: string, steps, isOpen = (_path) => true) {
  const [edit, object] = [new YamlEdit(text), parse(text)];
  for (const step of steps) {
    const paths = pathsIn(object).filter(isOpen);
    if (paths.length === 0) break;
    const path = paths[step.pick % paths.length];
    const [above, last] = [path.slice(0, -1), path.at(-1)];
    const parent = above.reduce((item, name) => item[name], object);
    const isList = Array.isArray(parent);
    if (step.kind === 'move') {
      edit.move(path, 0);
      if (isList) parent.unshift(...parent.splice(last, 1));
    } else if (step.kind !== 'delete') {
      const name = step.kind === 'set' ? last : isList ? parent.length : step.key;
      edit.set([...above, name], step.value, step.pick % 5);
      parent[name] = structuredClone(step.value);
    } else if (above.length > 0 || Object.keys(object).length > 1) {
      edit.delete(path);
      if (isList) parent.splice(last, 1);
      else delete parent[last];
    }
  }
  return { text: String(edit), object };
}
