import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

/** A room imports only those before it. The two files are the package's entries for browsers. */
const ROOMS = [
  'spec',
  'styles',
  'parse',
  'mesh',
  'cad',
  'io',
  'assembly',
  'stage',
  'lines',
  'render',
  'index.ts',
  'page',
  'export',
  'documents',
  'workers',
  'figure.ts',
  'viewer',
  'react',
  'node',
  'cli',
];

const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((file) => `${folder}/${file.replaceAll('\\', '/')}`)
    .filter((file) => /(?<!\.d)\.tsx?$/.test(file));

const files = [...sourcesIn('src'), ...sourcesIn('studio/src')];

const imports = files.flatMap((file) =>
  [...readFileSync(file, 'utf8').matchAll(/(?:\bfrom |^import |\bimport\()'([^']+)'/gm)].map(([, name]) => {
    if (!name.startsWith('.')) return { file, target: name, isPackage: true };
    const path = posix.join(posix.dirname(file), name);
    const target = ['.ts', '.tsx'].map((end) => path.replace(/\.js$/, end)).find((own) => files.includes(own));
    return { file, target: target ?? path, isPackage: false };
  }),
);

const roomOf = (file) => (file.startsWith('src/') ? file.split('/')[1] : undefined);
const wrongImports = (isWrong) => imports.filter(isWrong).map(({ file, target }) => `${file} imports ${target}`);

test('each room imports only those before it', () => {
  expect(imports.length).toBeGreaterThan(1000);
  expect(ROOMS).toEqual(expect.arrayContaining([...new Set(sourcesIn('src').map(roomOf))]));
  expect(
    wrongImports(({ file, target }) => roomOf(file) && ROOMS.indexOf(roomOf(target)) > ROOMS.indexOf(roomOf(file))),
  ).toEqual([]);
});

test('pages and their writers know nothing of the GPU', () => {
  const isGpu = (file) => ['render', 'index.ts'].includes(roomOf(file));
  expect(wrongImports(({ file, target }) => ['page', 'export'].includes(roomOf(file)) && isGpu(target))).toEqual([]);
});

test('the studio uses the public entries alone', () => {
  expect(wrongImports(({ file, target }) => file.startsWith('studio/') && roomOf(target))).toEqual([]);
});

test('no files import each other in a circle', () => {
  const circles = [];
  const done = new Set();
  const visit = (path) => {
    const file = path.at(-1);
    if (path.indexOf(file) < path.length - 1) circles.push(path.slice(path.indexOf(file)).join(' > '));
    else if (!done.has(file)) {
      for (const own of imports) if (own.file === file && !own.isPackage) visit([...path, own.target]);
      done.add(file);
    }
  };
  for (const file of files) visit([file]);
  expect(circles).toEqual([]);
});

test('only node and cli use Node, and not for the page; spec uses no package', () => {
  expect(
    wrongImports(({ file, target, isPackage }) =>
      isBuiltin(target) ? !/^src\/(cli|node(?!\/page))\//.test(file) : roomOf(file) === 'spec' && isPackage,
    ),
  ).toEqual([]);
});
