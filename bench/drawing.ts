/** A dimensioned sheet against one SVG of the same file, and against OpenCascade's hidden lines for the same views. */
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Matrix4 } from 'three';
import { loadModel, parseScene, stage } from '../dist/figure.js';
import { subjectOf } from '../src/documents/drawing/subject.js';
import { viewsOf } from '../src/documents/drawing/views/view.js';
import { exactLines, readStep } from '../test/gate/exact-lines.js';
import { corpusPath, hasCorpus } from '../test/support/corpus.js';
import { inkwright, printTable, scratchFolder, timeInTurns, timeProcess } from './support/measure.js';

const OWN = ['bearing-bracket.step', 'gearbox.step'].map((name) => join('examples/models', name));
const CORPUS = [
  'parts/motor-plate.step',
  'parts/barrel-flange.step',
  'parts/nist-ctc-01-ap242.step',
  'parts/nist-ctc-04.step',
  'step/featuretype.STEP',
  'assemblies/belt-tightener.step',
];
const ROUNDS = 5;
const DEFLECTION_MM = 0.05;

const folder = scratchFolder();
const resolver = { read: async (path: string) => readFileSync(path) };
process.env.INKWRIGHT_CACHE = join(folder, 'cache');

/** It reads the file and removes hidden lines, in a kernel that is already started. It cuts no section, and writes nothing. */
async function openCascadeSeconds(file: string, saved: string): Promise<{ seconds: number; views: number }> {
  const scene = await parseScene(readFileSync(saved), { file: saved, resolver });
  const subject = subjectOf(stage(scene, [await loadModel(file, resolver)]));
  const views = viewsOf(scene.drawing?.views ?? [], subject).filter(({ spec }) => !spec.detail);
  const startMs = performance.now();
  const { faces } = await readStep(file);
  for (const { basis } of views)
    exactLines(faces, new Matrix4().makeBasis(basis.right, basis.up, basis.back), DEFLECTION_MM);
  return { seconds: (performance.now() - startMs) / 1000, views: views.length };
}

const rows = [];
for (const file of [...OWN, ...(hasCorpus ? CORPUS.map(corpusPath) : [])]) {
  const [output, saved] = ['sheet.svg', `${rows.length}.yaml`].map((name) => join(folder, name));
  const commands = {
    sheet: inkwright('drawing', file, '-q', '-o', output),
    figure: inkwright('render', file, '-q', '-o', output),
  };
  process.env.INKWRIGHT_CACHE_MB = '0';
  const first = timeInTurns(commands);
  delete process.env.INKWRIGHT_CACHE_MB;
  timeProcess([...commands.sheet, '--save', saved]);
  timeProcess(commands.figure);
  const cached = timeInTurns(commands, ROUNDS);
  const theirs = await openCascadeSeconds(file, saved);
  rows.push({
    Model: basename(file),
    Views: theirs.views,
    'Sheet, s': first.sheet,
    'Times one SVG': first.sheet / first.figure,
    'Cached, s': cached.sheet,
    'Times one cached SVG': cached.sheet / cached.figure,
    'At most': 3,
    'OpenCascade, s': theirs.seconds,
    'Sheet over OpenCascade': first.sheet / theirs.seconds,
  });
}
printTable(rows);
