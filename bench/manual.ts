/**
 * The manual of an assembly of about 100 parts against one exploded SVG of it, both with the model in the cache.
 * INKWRIGHT_BASELINE names another build's cli.cjs to draw the SVG with.
 */
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { corpusPath, hasCorpus } from '../test/support/corpus.js';
import { inkwright, printTable, scratchFolder, timeInTurns, timeProcess } from './support/measure.js';
import { timeAndMemory } from './support/memory.js';

const CORPUS = ['cnc-trolley-x-2016.step', 'koch-leader-arm.step'];
/** Of the gearbox's base, so that they stand side by side. */
const GEARBOX_DEPTH = 130;

const folder = scratchFolder();
const inputs = new Map<string, string>();
copyFileSync(new URL('../examples/models/gearbox.step', import.meta.url), join(folder, 'gearbox.step'));
const models = [0, 1, 2].map((copy) => ({ source: 'gearbox.step', position: [0, copy * GEARBOX_DEPTH, 0] }));
writeFileSync(join(folder, 'three.json'), JSON.stringify({ version: 1, models }));
inputs.set('Three gearboxes', join(folder, 'three.json'));
if (hasCorpus) for (const file of CORPUS) inputs.set(file, corpusPath(`assemblies/${file}`));
else console.log('Skipped the corpus: it needs INKWRIGHT_CORPUS.\n');

const rows = [];
for (const [name, input] of inputs) {
  const manual = inkwright('manual', input, '-q', '-o', join(folder, 'manual.pdf'));
  const exploded = inkwright('render', input, '-q', '--explode', '1', '-o', join(folder, 'exploded.svg'));
  exploded[1] = process.env.INKWRIGHT_BASELINE ?? exploded[1];
  for (const command of [manual, exploded]) timeProcess(command);
  const seconds = timeInTurns({ manual, exploded });
  rows.push({
    Assembly: name,
    'Manual, s': seconds.manual,
    'Exploded SVG, s': seconds.exploded,
    Ratio: seconds.manual / seconds.exploded,
    'Peak memory, MB': process.platform === 'linux' ? (await timeAndMemory(manual)).peakMb : '',
  });
}
printTable(rows);
