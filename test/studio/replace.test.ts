import { expect, test, vi } from 'vitest';
import { withScenePath } from '../../studio/src/state/disk/paths.js';
import { modelsOf, namesakeIn, withModel } from '../../studio/src/state/opening/replace.js';
import type { Project } from '../../studio/src/state/project.js';

vi.mock('inkwright/figure', () => import('../../src/figure.js'));

const SCENE = `models:
  - source: ../cad/pump.obj # revision A
    parts: { Lid: { ghost: true } }
  - source: stand.stl
figures:
  - models: [{ source: ../cad/pump.obj }]
`;
const [pump, paint, stand, newPump, newPaint] = Array.from({ length: 5 }, (_, index) => new Blob(['x'.repeat(index)]));
const sizes = ({ files }) => Object.fromEntries(Object.entries<Blob>(files).map(([path, { size }]) => [path, size]));

const PROJECT: Project = {
  id: '',
  origin: 'drop',
  scenePath: 'figs/a.yaml',
  texts: { 'figs/a.yaml': SCENE },
  bases: {},
  files: { 'pump.obj': pump, 'paint.MTL': paint, 'figs/stand.stl': stand },
};

test('a new version takes the place of the model and its side files, and the text stays', () => {
  expect(modelsOf(PROJECT)).toEqual(['cad/pump.obj', 'figs/stand.stl']);
  expect(namesakeIn(PROJECT, 'new/PUMP.OBJ')).toBe('cad/pump.obj');
  const next = withModel(PROJECT, 'cad/pump.obj', 'new/PUMP.OBJ', {
    'new/PUMP.OBJ': newPump,
    'new/Paint.mtl': newPaint,
  });
  expect(next.texts).toEqual(PROJECT.texts);
  expect(sizes(next)).toEqual({ 'figs/stand.stl': 2, 'cad/pump.obj': 3, 'cad/Paint.mtl': 4 });
});

test('a model of another name is written wherever the old one was named', () => {
  const next = withModel(PROJECT, 'cad/pump.obj', 'b.step', { 'b.step': newPump });
  expect(next.texts['figs/a.yaml']).toBe(SCENE.replaceAll('pump.obj', 'b.step'));
  expect(sizes(next)).toEqual({ 'paint.MTL': 1, 'figs/stand.stl': 2, 'cad/b.step': 3 });
});

test.each([
  ['a.yaml', '../styles/ink.frag'],
  ['../figs/a.yaml', '../styles/ink.frag'],
  ['/kit/figs/a.yaml', '/kit/styles/ink.frag'],
])('edits keep to their files when the command is run on %s', (scenePath, shader) => {
  const texts = { './figs/a.yaml': 'scene', 'styles/ink.frag': 'shader' };
  const next = withScenePath({ ...PROJECT, scenePath: './figs/a.yaml', texts }, scenePath);
  expect(next.texts).toEqual({ [scenePath]: 'scene', [shader]: 'shader' });
  expect(withScenePath(next, './figs/a.yaml').texts).toEqual(texts);
});
