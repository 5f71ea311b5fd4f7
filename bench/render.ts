/** Model to `technical` PNG at 1920×1080, as whole processes, against Blender's Freestyle and f3d. */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { knotOf, saveStl } from './support/made-models.js';
import { inkwright, isInstalled, printTable, scratchFolder, timeInTurns, timeProcess } from './support/measure.js';

if (!['blender', 'f3d', 'xvfb-run'].every(isInstalled)) {
  console.log('Skipped: it needs blender, f3d and xvfb-run.');
  process.exit();
}
// f3d needs a display. One serves all rounds, so that its start is not counted against f3d.
if (!process.env.DISPLAY) {
  const again = [process.execPath, ...process.execArgv, process.argv[1]];
  const { status } = spawnSync('xvfb-run', ['-a', '-s', '-screen 0 1920x1080x24', ...again], { stdio: 'inherit' });
  process.exit(status ?? 1);
}

const folder = scratchFolder();
const model = saveStl(join(folder, 'knot.stl'), knotOf(100_000));
const script = fileURLToPath(new URL('support/freestyle.py', import.meta.url));
const drawKnot = inkwright('render', model, '--size', '1920x1080', '-o', join(folder, 'ours.png'));
const seconds = timeInTurns({
  ours: ['env', '-u', 'DISPLAY', ...drawKnot],
  // The browser then tries the display's GL first. Where that is software too, it turns it down and starts over.
  oursOnDisplay: drawKnot,
  freestyle: [
    'blender',
    '-b',
    '--factory-startup',
    '--python-exit-code',
    '1',
    '-P',
    script,
    '--',
    model,
    join(folder, 'blender.png'),
  ],
  f3d: ['f3d', model, '--dry-run', '--ssao', '--fxaa', '--resolution=1920,1080', `--output=${join(folder, 'f3d.png')}`],
});
const gearbox = fileURLToPath(new URL('../examples/models/gearbox.step', import.meta.url));
const drawStep = inkwright('render', gearbox, '-o', join(folder, 'step.png'));
process.env.INKWRIGHT_CACHE = join(folder, 'cache');
const [first, again] = [timeProcess(drawStep), timeProcess(drawStep)];

printTable([{ 'gearbox.step to PNG, s': first, 'Again, from the cache, s': again, Ratio: first / again }]);
printTable([
  { 'A knot of 100,000 triangles': 'Inkwright', Seconds: seconds.ours, 'Their time / ours': '', Target: '' },
  {
    'A knot of 100,000 triangles': "Inkwright, given f3d's X display",
    Seconds: seconds.oursOnDisplay,
    'Their time / ours': seconds.oursOnDisplay / seconds.ours,
    Target: '',
  },
  {
    'A knot of 100,000 triangles': 'Blender Freestyle',
    Seconds: seconds.freestyle,
    'Their time / ours': seconds.freestyle / seconds.ours,
    Target: 'at least 1.5',
  },
  {
    'A knot of 100,000 triangles': 'f3d, with no lines',
    Seconds: seconds.f3d,
    'Their time / ours': seconds.f3d / seconds.ours,
    Target: 'at least 1',
  },
]);
