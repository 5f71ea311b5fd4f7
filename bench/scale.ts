/** Large scenes in both back ends, against a tenth of each: time, and the peak memory of all processes together. */
import { join } from 'node:path';
import { knotOf, onGrid, saveGrid, saveParts, saveStl } from './support/made-models.js';
import { inkwright, printTable, scratchFolder } from './support/measure.js';
import { timeAndMemory } from './support/memory.js';

const folder = scratchFolder();
const [stl, glb] = ['model.stl', 'model.glb'].map((name) => join(folder, name));
const SCENES: Record<string, (share: number) => string | Promise<string>> = {
  '5 million triangles': (share) => saveStl(stl, knotOf(5_000_000 * share)),
  '10 million through 1,000 instances': (share) => saveGrid(glb, knotOf(10_000), 1000 * share, true),
  '10,000 parts': (share) => saveGrid(glb, knotOf(200), 10_000 * share, false),
  '10,000 different parts': (share) => {
    const count = 10_000 * share;
    const knots = Array.from({ length: count }, (_, part) => knotOf(200, 3, 2.75 + (0.5 * part) / count));
    return saveParts(glb, onGrid(knots), false);
  },
};

const rows = [];
for (const [scene, save] of Object.entries(SCENES)) {
  if (!scene.includes(process.argv[2] ?? '')) continue;
  for (const format of ['png', 'svg']) {
    const draw = async (share: number) =>
      timeAndMemory(inkwright('render', await save(share), '-q', '-o', join(folder, `picture.${format}`)));
    const [tenth, whole] = [await draw(0.1), await draw(1)];
    rows.push({
      Scene: scene,
      Format: format,
      Seconds: whole.seconds,
      'Times a tenth': whole.seconds / tenth.seconds,
      'Peak MB (target: 4,096)': whole.peakMb,
      'Memory, times a tenth': whole.peakMb / tenth.peakMb,
    });
  }
}
printTable(rows);
