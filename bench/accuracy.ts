/** Found and false line length against OpenCascade's exact hidden lines. Writes an overlay of each drawing. */
import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Accuracy, measureAccuracy, measureStlAccuracy, overlayPath } from '../test/gate/accuracy.js';
import { BLENDED_PARTS, blendedPart } from '../test/gate/blended-parts.js';
import { writeOverlay } from '../test/gate/overlay.js';
import { corpusPath, hasCorpus, manifest } from '../test/support/corpus.js';
import { printTable, scratchFolder } from './support/measure.js';

/** OpenCascade had not finished the next file, of 1.2 MB, after four minutes. */
const MOST_BYTES = 800_000;
const VIEWS = ['iso', 'front'];
const SOURCES = { step: 'STEP', coarse: 'Coarse STL', fine: 'Fine STL' };
/** Of the parts with free-form blends. */
const SEEDS = [21, 22, 23];

const files = manifest
  .map(({ file }) => corpusPath(file))
  .filter((path) => /\.ste?p$/i.test(path) && statSync(path).size <= MOST_BYTES);
if (!hasCorpus) console.log('Skipped the corpus: it needs INKWRIGHT_CORPUS.\n');

const folder = scratchFolder();
process.env.INKWRIGHT_CACHE = join(folder, 'cache');
const rows: Record<string, string | number>[] = [];

async function addRow(model: string, view: string, sources: Record<string, Accuracy>): Promise<void> {
  const row: (typeof rows)[number] = { Model: basename(model), View: view };
  for (const [source, label] of Object.entries(SOURCES)) {
    if (sources[source]) await writeOverlay(overlayPath(model, view, source), sources[source]);
    row[`${label} found, %`] = sources[source]?.foundPercent ?? '';
    row[`${label} false, %`] = sources[source]?.falsePercent ?? '';
  }
  rows.push(row);
}

for (const path of ['examples/models/gearbox.step', ...files]) {
  for (const { view, ...sources } of await measureAccuracy(path, VIEWS, folder)) await addRow(path, view, sources);
}
for (const name of BLENDED_PARTS) {
  for (const seed of SEEDS)
    await addRow(`${name}-${seed}`, 'iso', await measureStlAccuracy(blendedPart(name, seed), folder));
}
printTable(rows);
console.log('The overlays in out/gate show missed lines in red and false ones in blue.');
