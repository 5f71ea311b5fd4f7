import { expect, test } from 'vitest';
import { drawFigure, parseScene } from '../../dist/figure.js';
import { InkwrightError, render, UsageError } from '../../dist/node.js';
import { CUBE, workspace } from '../support/workspace.js';

test('render draws what it can, and then rejects with every failure', async () => {
  const { path, list } = workspace({ 'a.obj': '', 'b.obj': CUBE, 'c.stl': 'solid' });
  const inputs = ['a.obj', 'b.obj', 'c.stl'].map(path);
  const error = await render(inputs, path('out/{name}.svg')).catch((thrown) => thrown);
  expect([error instanceof InkwrightError, error.message]).toEqual([true, expect.stringMatching(/a\.obj.*\n.*c\.stl/)]);
  expect(list('out')).toEqual(['b.svg']);
  await expect(render(inputs[1], path('b.svg'), { overrides: { size: 'huge' } })).rejects.toThrow(UsageError);
});

test('a scene given as an object reads only within its roots', async () => {
  const { path, folder } = workspace({ 'cube.obj': CUBE });
  const scene = { version: 1, models: [{ source: path('cube.obj') }] };
  await expect(render(scene, path('a.dxf'))).rejects.toThrow('outside the working folder');
  expect(await render(scene, path('a.dxf'), { roots: [folder] })).toEqual([path('a.dxf')]);
});

test('a signal stops a film, and the batch behind it, and leaves nothing', async () => {
  const { path, list } = workspace({ 'a.obj': CUBE, 'b.obj': CUBE });
  const stop = new AbortController();
  const drawing = render([path('a.obj'), path('b.obj')], path('out/{name}.webm'), {
    overrides: { turntable: true, duration: 100, size: '32x32', style: 'line' },
    signal: stop.signal,
    onProgress: ({ fraction }) => fraction > 0.151 && stop.abort(new Error('enough')),
  });
  await expect(drawing).rejects.toThrow('enough');
  expect(list()).toEqual(['a.obj', 'b.obj']);
});

test('render and drawFigure each take a scene parsed or as written, and give the same file', async () => {
  const { path, folder, text } = workspace({ 'cube.obj': CUBE });
  const written = { version: 1, models: [{ source: path('cube.obj') }], view: 'front' };
  const parsed = await parseScene(written);
  const resolver = { read: async () => new TextEncoder().encode(CUBE) };
  const files = [];
  for (const scene of [written, parsed]) {
    await render(scene, path('a.svg'), { roots: [folder] });
    files.push(text('a.svg'), new TextDecoder().decode(await drawFigure(scene, { format: 'svg', resolver })));
  }
  expect([...new Set(files)]).toEqual([expect.stringContaining('data-part="Cube"')]);
  await expect(render(parsed, path('a.svg'), { views: ['top'] })).rejects.toThrow(UsageError);
  await expect(drawFigure(parsed, { format: 'png', resolver })).rejects.toThrow('use `render` from inkwright/node');
  await expect(drawFigure(parsed, { format: 'tiff', resolver })).rejects.toThrow('must be one of png');
});
