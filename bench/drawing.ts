/** A dimensioned sheet against one SVG of the same file, and against OpenCascade's hidden lines for the same views. */
import { mkdtempSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Matrix4 } from 'three';
import { loadModel, parseScene, stage } from '../dist/figure.js';
import { exactLines, readStep } from '../test/gate/exact-lines.js';
import { corpusPath, hasCorpus } from '../test/support/corpus.js';
import '../test/support/register-source.mjs';
import { type Command, inkwright, printTable, scratchFolder, timeInTurns, timeProcess } from './support/measure.js';

// These import shaders, which load only once the hooks above are in place.
const { subjectOf } = await import('../src/documents/drawing/subject.js');
const { viewsOf } = await import('../src/documents/drawing/views/view.js');

const OWN = ['bearing-bracket.step', 'gearbox.step'].map((name) => join('examples/models', name));
const CORPUS = ['parts/nist-ctc-04.step', 'assemblies/belt-tightener.step'];
/** To keep the benchmark short, OpenCascade is spared the models with hundreds of faces. */
const LARGE = ['gearbox.step', 'nist-ctc-04.step'];
const ROUNDS = 3;
const DEFLECTION_MM = 0.05;

const folder = scratchFolder();
const output = join(folder, 'sheet.svg');
const resolver = { read: async (path: string) => readFileSync(path) };

/** With an empty cache, which it leaves filled. */
function timeFirstReading(command: Command): number {
  process.env.INKWRIGHT_CACHE = mkdtempSync(join(folder, 'cache-'));
  return timeProcess(command);
}

/** It reads the file and removes hidden lines, in a kernel that is already started. It cuts no section, and writes nothing. */
async function openCascadeSeconds(file: string): Promise<{ seconds: number; views: number }> {
  const saved = join(folder, `${basename(file)}.yaml`);
  timeProcess(inkwright('drawing', file, '-q', '-o', output, '--save', saved));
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
  const commands = {
    sheet: inkwright('drawing', file, '-q', '-o', output),
    figure: inkwright('render', file, '-q', '-o', output),
  };
  const first = { sheet: timeFirstReading(commands.sheet), figure: timeFirstReading(commands.figure) };
  const cached = timeInTurns(commands, ROUNDS);
  const theirs = LARGE.includes(basename(file)) ? undefined : await openCascadeSeconds(file);
  rows.push({
    Model: basename(file),
    'Sheet, s': first.sheet,
    'Times one SVG': first.sheet / first.figure,
    'Cached, s': cached.sheet,
    'Times one cached SVG': cached.sheet / cached.figure,
    'At most': 3,
    Views: theirs?.views ?? '',
    'OpenCascade, s': theirs?.seconds ?? '',
    'Sheet over OpenCascade': theirs ? first.sheet / theirs.seconds : '',
  });
}
printTable(rows);
