/** Found and false line length against OpenCascade's exact hidden lines. Writes an overlay of each drawing. */
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { measureAccuracy, overlayPath } from '../test/gate/accuracy.js';
import { writeOverlay } from '../test/gate/overlay.js';
import { corpusPath, hasCorpus, manifest } from '../test/support/corpus.js';
import { printTable, scratchFolder } from './support/measure.js';

/** OpenCascade had not finished the next file, of 1.2 MB, after four minutes. */
const MOST_BYTES = 800_000;
const VIEWS = ['iso', 'front'];

const files = manifest
  .map(({ file }) => corpusPath(file))
  .filter((path) => /\.ste?p$/i.test(path) && statSync(path).size <= MOST_BYTES);
if (!hasCorpus) console.log('Skipped the corpus: it needs INKWRIGHT_CORPUS.\n');

const folder = scratchFolder();
const rows = [];
for (const path of ['examples/models/gearbox.step', ...files]) {
  for (const { view, step, stl } of await measureAccuracy(path, VIEWS, folder)) {
    await writeOverlay(overlayPath(path, view, 'step'), step);
    await writeOverlay(overlayPath(path, view, 'stl'), stl);
    rows.push({
      Model: basename(path),
      View: view,
      'STEP found, %': step.foundPercent,
      'STEP false, %': step.falsePercent,
      'STL found, %': stl.foundPercent,
      'STL false, %': stl.falsePercent,
    });
  }
}
printTable(rows);
console.log('The overlays in out/gate show missed lines in red and false ones in blue.');
