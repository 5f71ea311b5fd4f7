/** An SVG with vector fills against one of lines alone, as whole processes. The target is at most twice the time. */
import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { corpusPath, hasCorpus } from '../test/support/corpus.js';
import { knotOf, saveStl } from './support/made-models.js';
import { type Command, inkwright, printTable, scratchFolder, timeInTurns, timeProcess } from './support/measure.js';

const ROUNDS = 5;
const CORPUS_MODELS = [
  'step/sonicator_tool_assembly.STEP',
  'assemblies/koch-leader-arm.step',
  'assemblies/push-actuator.step',
  'assemblies/belt-tightener.step',
  'gltf/turbocharger.glb',
];

const folder = scratchFolder();
const models = [
  fileURLToPath(new URL('../examples/models/gearbox.step', import.meta.url)),
  saveStl(join(folder, 'knot.stl'), knotOf(160_000)),
  ...(hasCorpus ? CORPUS_MODELS.map(corpusPath) : []),
];

printTable(
  models.map((model) => {
    const toSvg = (style: string): Command =>
      inkwright('render', model, '-q', '--style', style, '-o', join(folder, `${style}.svg`));
    // A STEP file's first reading fills the cache.
    timeProcess(toSvg('line'));
    const { line, filled } = timeInTurns({ line: toSvg('line'), filled: toSvg('technical') }, ROUNDS);
    return {
      Model: basename(model),
      'line, s': line,
      'technical, s': filled,
      Ratio: filled / line,
      'technical, MB': statSync(join(folder, 'technical.svg')).size / 1e6,
    };
  }),
);
