/** Scenes whose parts overlap, to SVG as whole processes: ten times the parts should cost at most twelve times as much. */
import { join } from 'node:path';
import { saveParts } from './support/made-models.js';
import { inkwright, printTable, scratchFolder, timeInTurns } from './support/measure.js';
import { coincidentTubes, lattice, overlappingBoxes, stackedDiscs } from './support/overlapping-scenes.js';

const SCENES = [
  { name: 'Coincident instances of a tube', make: coincidentTubes, counts: [20, 200] },
  { name: 'Coincident tubes, a mesh each', make: coincidentTubes, counts: [20, 200], isSeparate: true },
  { name: 'Overlapping boxes on one level', make: overlappingBoxes, counts: [100, 1000] },
  {
    name: 'A lattice of struts, with hidden lines',
    make: lattice,
    counts: [600, 6600],
    flags: ['--hidden-lines', 'dashed'],
  },
  { name: 'Stacked discs, exploded', make: stackedDiscs, counts: [35, 350], flags: ['--explode', '1'] },
];

const folder = scratchFolder();
const rows = [];
for (const { name, make, counts, flags = [], isSeparate = false } of SCENES) {
  const commandFor = async (count: number) => {
    const model = await saveParts(join(folder, `${count}.glb`), make(count), !isSeparate);
    return inkwright('render', model, ...flags, '-q', '-o', join(folder, 'picture.svg'));
  };
  const { few, many } = timeInTurns({ few: await commandFor(counts[0]), many: await commandFor(counts[1]) });
  rows.push({
    Scene: name,
    Parts: counts.join(', then '),
    'Few, s': few,
    'Many, s': many,
    'Ratio (at most 12)': many / few,
  });
}
printTable(rows);
