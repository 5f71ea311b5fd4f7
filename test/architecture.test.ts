import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const DRAWING_ROOMS = [
  'parse',
  'geometry',
  'io',
  'stage',
  'graph',
  'glsl',
  'gpu',
  'passes',
  'styles',
  'renderer',
  'drawing',
];

/** What each folder of src may import, beside itself and `spec`. */
const ARROWS: Record<string, string[]> = {
  spec: [],
  parse: ['styles'],
  geometry: [],
  io: ['geometry'],
  stage: ['geometry', 'io'],
  graph: [],
  glsl: [],
  gpu: ['graph', 'glsl'],
  passes: ['gpu', 'graph', 'glsl', 'geometry', 'drawing'],
  styles: ['glsl'],
  renderer: ['passes', 'styles', 'gpu', 'graph', 'geometry', 'drawing'],
  drawing: ['geometry'],
  figure: [...DRAWING_ROOMS, 'index.js'],
  node: ['figure', 'parse', 'io', 'index.js'],
  cli: ['node', 'styles', '..'],
  'index.ts': ['renderer', 'styles', 'gpu', 'passes', 'drawing'],
};

const imports = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /(?<!\.d)\.ts$/.test(file))
  .flatMap((file) =>
    [...readFileSync(`src/${file}`, 'utf8').matchAll(/(?:\bfrom |^import |\bimport\()'([^']+)'/gm)].map(
      ([, target]) => ({
        file,
        room: file.split('/')[0],
        target,
      }),
    ),
  );

test('each folder imports only those below it', () => {
  const wrong = imports.filter(({ file, room, target }) => {
    const other = posix.join(posix.dirname(file), target).split('/')[0];
    return target.startsWith('.') && ![room, 'spec', ...(ARROWS[room] ?? [])].includes(other);
  });
  expect(imports.length).toBeGreaterThan(100);
  expect(wrong.map(({ file, target }) => `${file} imports ${target}`)).toEqual([]);
});

test('only node and cli use Node, and not for the page; spec uses no package', () => {
  const wrong = imports.filter(({ file, room, target }) =>
    isBuiltin(target) ? !/^(cli|node(?!\/page))\//.test(file) : room === 'spec' && !target.startsWith('.'),
  );
  expect(wrong).toEqual([]);
});
