/** What each further small model costs in a batch, against a run of its own, and whether memory stays flat. */
import { join } from 'node:path';
import { knotOf, saveStl } from './support/made-models.js';
import { inkwright, printTable, scratchFolder, timeInTurns } from './support/measure.js';
import { timeAndMemory } from './support/memory.js';

const folder = scratchFolder();
const models = Array.from({ length: 100 }, (_, index) =>
  saveStl(join(folder, `${index}.stl`), knotOf(2000 + 20 * index, 3 + 2 * (index % 2))),
);

const rows = [];
for (const size of ['640x480', '1600x1200']) {
  const draw = (some: string[]) => inkwright('render', ...some, '--size', size, '-q', '-o', join(folder, '{name}.png'));
  const { single } = timeInTurns({ single: draw([models[50]]) }, 5);
  const ten = await timeAndMemory(draw(models.slice(45, 55)));
  const hundred = await timeAndMemory(draw(models));
  const further = (hundred.seconds - single) / 99;
  rows.push({
    'PNG size': size,
    'One model, s': single,
    'Each further of 100, s': further,
    'Share (target: 0.33)': further / single,
    'Peak MB with 10': ten.peakMb,
    'Peak MB with 100': hundred.peakMb,
  });
}
printTable(rows);
