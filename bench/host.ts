/** What the renderer costs a host: meshes out of view, a first frame, and the ticks of a slider. */
import { readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadModel, packModel, STYLES } from 'inkwright/figure';
import { corpusPath, hasCorpus } from '../test/support/corpus.js';
import { printTable, scratchFolder } from './support/measure.js';
import { withPage } from './support/page.js';

type TimesMs = Record<string, number>;

const UNSEEN_MESHES = 20_000;
const UNSEEN_STYLES = ['technical', 'toon', 'crayon'];
const ms = (time: number): string => `${time.toFixed(time < 10 ? 1 : 0)} ms`;
const ratio = (ours: number, theirs: number): string => (ours / theirs).toFixed(2);

const models = [fileURLToPath(new URL('../examples/models/gearbox.step', import.meta.url))];
if (hasCorpus) models.push(corpusPath('assemblies/cnc-trolley-x-2016.step'));
else console.log('Skipped the corpus: it needs INKWRIGHT_CORPUS.\n');
const [folder, files] = [scratchFolder(), {} as Record<string, string>];
for (const path of models) {
  files[basename(path)] = join(folder, basename(path));
  await writeFile(files[basename(path)], packModel(await loadModel(path, { read: (file) => readFile(file) })));
}

await withPage(new URL('pages/host.ts', import.meta.url), { files }, async (call) => {
  const added = await call<TimesMs>('timeUnseen', UNSEEN_MESHES, UNSEEN_STYLES);
  console.log(`The time on the main thread that ${UNSEEN_MESHES.toLocaleString('en')} meshes behind the camera add`);
  printTable(
    UNSEEN_STYLES.map((style) => ({
      Style: style,
      Inkwright: ms(added[style]),
      three: ms(added.three),
      'Ours / theirs': ratio(added[style], added.three),
    })),
  );

  const firsts = [];
  for (const style of Object.keys(STYLES)) {
    const { first, steady, compiling, longestTask } = await call<TimesMs>('timeFirstFrame', style);
    firsts.push({
      Style: style,
      compileAsync: ms(compiling),
      'Its longest task': ms(longestTask),
      'First frame': ms(first),
      'Steady frame': ms(steady),
      'First / steady': ratio(first, steady),
    });
  }
  console.log('A knot of 32,000 vertices at 1280×720, each style in a new context');
  printTable(firsts);

  const ticks = [];
  for (const name of Object.keys(files)) {
    const { parts, frame, ...own } = await call<TimesMs>('timeTicks', name);
    const inFrames = Object.entries(own).map(([kind, time]) => [kind, ratio(time, frame)]);
    ticks.push({ Model: name, Parts: parts, Frame: ms(frame), ...Object.fromEntries(inFrames) });
  }
  console.log('A change and the technical frame that shows it, in steady frames');
  printTable(ticks);
});
process.exit();
