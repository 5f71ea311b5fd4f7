import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { agreement, boxesObj, CUBE, workspace } from '../support/workspace.js';
import { inkAgreement, pdfPixels, run as runReader, svgPixels, testWithReaders } from '../vector/support.js';

const STACK = boxesObj(['Base', [0, 0, 0], 30], ['Block', [5, 30, 5], 20], ['Knob', [11, 50, 11], 8]);
const SLOW = 120_000;

testWithReaders(
  'a manual is one PDF, or a file for each page, and its pixels show what its vectors do',
  async () => {
    const { run, list, path, picture } = workspace({ 'stack.obj': STACK });
    expect(await run('manual stack.obj --page A5 -o out/m.pdf,svg,png')).toMatchObject({ status: 0 });
    const count = Number(/Pages:\s+(\d+)/.exec(runReader('pdfinfo', [path('out/m.pdf')]).toString())[1]);
    const numbered = Array.from({ length: count }, (_, page) => ['png', 'svg'].map((end) => `m-0${page + 1}.${end}`));
    expect(count).toBeGreaterThan(3);
    expect(list('out')).toEqual([...numbered.flat(), 'm.pdf']);
    const pixels = await picture('out/m-03.png');
    const vectors = await svgPixels(
      readFileSync(path('out/m-03.svg')),
      '-w',
      `${pixels.width}`,
      '-h',
      `${pixels.height}`,
    );
    expect(agreement(pixels, vectors, 96)).toBeGreaterThan(0.99);
    expect(inkAgreement(vectors, pixels, 2)).toBeGreaterThan(0.97);
  },
  SLOW,
);

testWithReaders(
  'drawings of several models are the sheets of one PDF, with their turned text where the pixels have it',
  async () => {
    const { run, path, picture } = workspace({ 'cube.obj': CUBE, 'other.obj': CUBE });
    expect(await run('drawing cube.obj other.obj -o all.pdf')).toMatchObject({ status: 0 });
    const sheets = runReader('pdftotext', [path('all.pdf'), '-'])
      .toString()
      .split('\f');
    expect(sheets.slice(0, -1).map((text) => /cube|other/i.exec(text)[0].toLowerCase())).toEqual(['cube', 'other']);
    await run('drawing cube.obj -o cube.pdf,png');
    const [pixels, printed] = [await picture('cube.png'), await pdfPixels(readFileSync(path('cube.pdf')), 200)];
    expect(Math.min(inkAgreement(printed, pixels, 2), inkAgreement(pixels, printed, 2))).toBeGreaterThan(0.99);
  },
  SLOW,
);

test.each([
  ['manual', 'plans/saved.yaml', '--title Tower --page A5 --set lineWidth=0.4mm'],
  ['drawing', 'plans/saved.json', '--title Tower --angle first --scale 1:2'],
])(
  'render draws from what %s saves as %s the same file, flags and all',
  async (command, saved, flags) => {
    const { run, path, text } = workspace({ 'stack.obj': STACK });
    expect(await run(`${command} stack.obj ${flags} --save ${saved} -o first.pdf`)).toMatchObject({ status: 0 });
    const file = (saved.endsWith('json') ? JSON.parse : parse)(text(saved));
    expect(file).toMatchObject({ models: [{ source: '../stack.obj' }], [command]: { title: 'Tower' } });
    expect(await run(`render ${saved}`)).toMatchObject({ status: 0 });
    expect(readFileSync(path('stack.pdf')).equals(readFileSync(path('first.pdf')))).toBe(true);
  },
  SLOW,
);

test(
  'saving over a scene file keeps what it says, its comments and its line ends, and a second time changes nothing',
  async () => {
    const written = `\ufeff# Ours\nversion: 1\nmodels:\n\t- source: stack.obj # the model\nmanual:\n\tsteps:\n\t\t# Begin here\n\t\t- text: Größe 1\n\t\t\tadd: [Base, Block]\nfigures:\n\t- output: figure.svg\n`;
    const { run, text, list } = workspace({ 'stack.obj': STACK, 'plan.yaml': written.replaceAll('\n', '\r\n') });
    expect(await run('manual plan.yaml --save plan.yaml')).toMatchObject({ status: 0 });
    const saved = text('plan.yaml');
    for (const kept of ['# Ours', '# the model', '# Begin here', 'Größe 1', 'figure.svg', 'Knob'])
      expect(saved).toContain(kept);
    expect(saved).not.toMatch(/[^\r]\n/);
    await run('manual plan.yaml --save plan.yaml');
    expect(text('plan.yaml')).toBe(saved);
    expect(list()).toEqual(['plan.pdf', 'plan.yaml', 'stack.obj']);

    expect(await run('manual plan.yaml --save far/away.yaml')).toMatchObject({ status: 0 });
    expect(parse(text('far/away.yaml'))).toMatchObject({
      models: [{ source: '../stack.obj' }],
      figures: [{ output: '../figure.svg' }],
    });

    const { stderr } = await run('manual stack.obj --save plan.yaml');
    expect(stderr).toContain('the old one is now plan.yaml.bak');
    expect(text('plan.yaml.bak')).toBe(saved);
  },
  SLOW,
);

test(
  'a file with a manual, a drawing and a figure gives all three, and each command its own alone',
  async () => {
    const all =
      'version: 1\nmodels: [{ source: stack.obj }]\nmanual: {}\ndrawing: {}\nfigures: [{ output: figure.svg }]\n';
    const { run, list, text } = workspace({ 'stack.obj': STACK, 'all.yaml': all });
    await run('drawing all.yaml');
    expect(list()).toEqual(['all.pdf', 'all.yaml', 'stack.obj']);
    await run('render all.yaml');
    expect(list()).toEqual(['all-drawing.pdf', 'all-manual.pdf', 'all.pdf', 'all.yaml', 'figure.svg', 'stack.obj']);
    expect(text('figure.svg')).not.toContain('id="frame"');
  },
  SLOW,
);

test('parts that are only counted after their file have no second number beside their item number', async () => {
  const { run, text } = workspace({ 'heap.obj': STACK.replace(/^[og] .*\n/gm, '') });
  expect(await run('manual heap.obj -o {page}.svg --save plan.yaml')).toMatchObject({ status: 0 });
  expect(text('plan.yaml')).toContain('heap 2');
  expect(text('02.svg').match(/>(Part|heap \d)<\/text/g)).toEqual(Array(3).fill('>Part</text'));
});

test("an output that suits a file's figures and not its manual draws them, and says what it leaves out", async () => {
  const both = 'version: 1\nmodels: [{ source: stack.obj }]\nmanual: {}\nfigures: [{ name: plan }]\n';
  const { run, list } = workspace({ 'stack.obj': STACK, 'both.yaml': both });
  const stderr = expect.stringMatching(/warning: both.yaml .*is left out. A manual cannot be written as dxf/);
  expect(await run('render both.yaml -o {name}.dxf')).toMatchObject({ status: 0, stderr });
  expect(list()).toEqual(['both.yaml', 'plan.dxf', 'stack.obj']);
});

test.each([
  ['manual cube.obj -o m.dxf', 'cannot be written as dxf'],
  ['drawing cube.obj -o d.mp4', 'cannot be written as mp4'],
  ['drawing cube.obj --angle second', '--angle: unknown projection angle'],
  ['drawing cube.obj --save cube.obj', 'must end in .yaml'],
  ['drawing cube.obj other.obj --save one.yaml', 'would both be written to one.yaml'],
  ['render cube.obj -o {page}.svg', '{page} is for the pages'],
])('%s is refused, and nothing is written', async (words, message) => {
  const { run, list } = workspace({ 'cube.obj': CUBE, 'other.obj': CUBE });
  expect(await run(words)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(list()).toEqual(['cube.obj', 'other.obj']);
});

test('pages that a longer manual left behind are named, and stay', async () => {
  const { run, list } = workspace({ 'cube.obj': CUBE, 'o/03.svg': 'old' });
  expect(await run('manual cube.obj -q -o o/{page}.svg')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/ends at page 2, so o.03\.svg and any later/),
  });
  expect(list('o')).toEqual(['01.svg', '02.svg', '03.svg']);
});
