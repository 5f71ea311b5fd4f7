import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { facesOf } from '../src/cad/brep/faces.js';
import { StepFile } from '../src/cad/part21/file.js';
import { productsUnder } from '../src/cad/products/product-tree.js';
import { readProducts } from '../src/cad/products/products.js';
import { bodyText } from '../src/cad/tessellation/body-text.js';
import { corpusPath, hasCorpus } from '../test/support/corpus.js';
import { type Command, inkwright, median, printTable, scratchFolder, timeProcess } from './support/measure.js';

const ASSEMBLIES = [
  'assemblies/cnc-trolley-x-2017.step',
  'step/sonicator_tool_assembly.STEP',
  'assemblies/push-actuator.step',
  'assemblies/koch-leader-arm.step',
];
/** A year's real revision, in which about half of the distinct solids are new. */
const EARLIER: Record<string, string> = { [ASSEMBLIES[0]]: 'assemblies/cnc-trolley-x-2016.step' };
const ROUNDS = Number(process.env.ROUNDS ?? 3);

const folder = scratchFolder();
const cache = join(folder, 'cache');
process.env.INKWRIGHT_CACHE = cache;

/** The whole file in one call, at the tolerances that a picture of 1,600 pixels needs. It draws nothing. */
const occtAlone = (path: string): Command => [
  process.execPath,
  '-e',
  `require(process.argv[1])().then((occt) => {
    const settings = { linearDeflectionType: 'bounding_box_ratio', linearDeflection: 0.25 / 1600, angularDeflection: 0.35 };
    if (!occt.ReadFile('step', require('fs').readFileSync(process.argv[2]), settings).success) process.exit(1);
  })`,
  createRequire(import.meta.url).resolve('occt-import-js'),
  path,
];

const draw = (path: string): number => timeProcess(inkwright('render', path, '-o', join(folder, 'a.svg')));

/** A copy in which one corner of one solid has moved by a micrometre. `rank` picks the solid, from 0 for the smallest to 1. */
function revised(path: string, rank: number): string {
  const bodies = [...productsUnder(readProducts(new StepFile(readFileSync(path))))].flatMap((own) => own.bodies);
  const solids = bodies
    .filter(({ kind }) => kind === 'solid')
    .map((body) => ({ body, faces: facesOf(body.items) }))
    .map((solid) => ({ ...solid, size: bodyText(solid.body, solid.faces).bytes.length }))
    .sort((a, b) => a.size - b.size);
  const { body, faces } = solids[Math.round(rank * (solids.length - 1))];
  const corner = faces[0].entity.entities(1)[0].entity(1).entities(1)[0].entity(3).entity(1).entity(1);
  const text = readFileSync(path, 'latin1').replace(
    new RegExp(`(#${corner.id}\\s*=\\s*CARTESIAN_POINT\\s*\\([^(]*\\()[^,]+`),
    (_, start) => `${start}${(corner.numbers(1)[0] + 1e-3 / body.units.mm).toFixed(12)}`,
  );
  const copy = join(folder, `revised-${rank}.step`);
  writeFileSync(copy, text, 'latin1');
  return copy;
}

function measure(file: string): Record<string, string | number> {
  const path = corpusPath(file);
  const revisions = [revised(path, 0.5), revised(path, 1)];
  const emptyCache = (): void => rmSync(cache, { recursive: true, force: true });
  const rounds = Array.from({ length: ROUNDS }, () => {
    const alone = timeProcess(occtAlone(path));
    emptyCache();
    const first = draw(path);
    const times = [alone, first, draw(path), ...revisions.map(draw)];
    if (!EARLIER[file]) return times;
    emptyCache();
    draw(corpusPath(EARLIER[file]));
    return [...times, draw(path)];
  });
  const [alone, ...ours] = rounds[0].map((_, column) => median(rounds.map((round) => round[column])));
  const cases = ['first SVG', 'again', 'middling part revised', 'largest part revised', 'after its 2016 version'];
  return {
    file: basename(file),
    MB: statSync(path).size / 1e6,
    'occt-import-js alone, s': alone,
    ...Object.fromEntries(
      cases.map((name, at) => [
        name,
        at < ours.length ? `${ours[at].toFixed(2)} s, ${(alone / ours[at]).toFixed(1)}×` : '',
      ]),
    ),
  };
}

if (hasCorpus) printTable(ASSEMBLIES.map(measure));
else console.log('Skipped: it needs INKWRIGHT_CORPUS.');
