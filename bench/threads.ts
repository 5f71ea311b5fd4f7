/**
 * Whole processes with one thread and with one for each core. "At best" divides the processor time of the first run, which
 * includes V8's compiler and collector, evenly among the cores.
 */
import { spawnSync } from 'node:child_process';
import { linkSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { corpusPath, hasCorpus, manifest } from '../test/support/corpus.js';
import { knotOf, saveStl } from './support/made-models.js';
import { inkwright, printTable, scratchFolder } from './support/measure.js';

const ROUNDS = 2;
const MACHINE_TRIANGLES = 407_103;
const REPORT_USAGE = `data:text/javascript,process.on('exit',()=>console.log(JSON.stringify(process.resourceUsage())))`;

const [folder, cores] = [scratchFolder(), availableParallelism()];
const gearbox = fileURLToPath(new URL('../examples/models/gearbox.step', import.meta.url));
const assembly = hasCorpus ? corpusPath('assemblies/cnc-trolley-x-2016.step') : gearbox;
const knot = saveStl(join(folder, 'knot.stl'), knotOf(60_000));
const knots = Array.from({ length: 100 }, (_, at) => join(folder, `${at}.stl`));
for (const path of knots) linkSync(knot, path);
const machine = manifest.find(({ triangles }) => triangles === MACHINE_TRIANGLES);
if (!hasCorpus) console.log('The gearbox stands in for the corpus, which needs INKWRIGHT_CORPUS.\n');

const works = {
  [`The manual of ${hasCorpus ? 'a CNC trolley' : 'the gearbox'}`]: ['manual', assembly, '-o', 'manual.pdf'],
  'A batch of 100 SVGs': ['render', ...knots, '-o', '{name}.svg'],
  ...(machine && { 'A CNC machine to SVG': ['render', corpusPath(machine.file), '-o', 'machine.svg'] }),
};

function run(args: string[], threads: number): { seconds: number; cpuS: number; peakMb: number; files: Buffer } {
  const cwd = join(folder, `${args.at(-1)} ${threads}`);
  mkdirSync(cwd, { recursive: true });
  const [node, ...words] = inkwright(...args, '-q');
  const env = { ...process.env, INKWRIGHT_WORKERS: String(threads) };
  const startMs = performance.now();
  const { status, stdout, stderr } = spawnSync(node, ['--import', REPORT_USAGE, ...words], { cwd, env });
  const seconds = (performance.now() - startMs) / 1000;
  if (status !== 0) throw new Error(`${args.join(' ')} failed: ${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(String(stdout));
  const files = Buffer.concat(readdirSync(cwd).map((name) => readFileSync(join(cwd, name))));
  return { seconds, cpuS: (userCPUTime + systemCPUTime) / 1e6, peakMb: maxRSS / 1024, files };
}

// This fills the cache of tessellations.
run(['render', assembly, '--size', '1600x1200', '-o', 'first.svg'], cores);
printTable(
  Object.entries(works).map(([name, args]) => {
    const rounds = Array.from({ length: ROUNDS }, () => [run(args, 1), run(args, cores)]);
    const [one, all] = [0, 1].map(
      (at) => (key: 'seconds' | 'cpuS' | 'peakMb') => Math.min(...rounds.map((round) => round[at][key])),
    );
    return {
      Work: name,
      'One thread, s': one('seconds'),
      [`${cores} threads, s`]: all('seconds'),
      'Times as fast': one('seconds') / all('seconds'),
      'At best': (cores * one('seconds')) / one('cpuS'),
      'Peak MB': `${Math.round(one('peakMb'))}, then ${Math.round(all('peakMb'))}`,
      'Same bytes': rounds.flat().every(({ files }) => files.equals(rounds[0][0].files)) ? 'yes' : 'no',
    };
  }),
);
