/** STL to SVG with intersections, as whole processes, against Blender's Line Art; then growth, and the share of reading. */
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type InstancedMesh, Mesh } from 'three';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { loadModel } from '../dist/figure.js';
import { corpusPath, hasCorpus, manifest } from '../test/support/corpus.js';
import { knotOf, saveStl } from './support/made-models.js';
import { type Command, inkwright, isInstalled, printTable, scratchFolder, timeInTurns } from './support/measure.js';

const LEAST_CORPUS_TRIANGLES = 50_000;
/** How many times as fast as Line Art. */
const TARGETS = { cncMachine: 4, allInOneProcess: 6 };

const folder = scratchFolder();
const toSvg = (...models: string[]): Command => inkwright('render', ...models, '-q', '-o', join(folder, '{name}.svg'));
const knot = saveStl(join(folder, 'knot.stl'), knotOf(640_000));

async function saveAsStl(file: string): Promise<string> {
  const { root } = await loadModel(corpusPath(file), { read: async (path: string) => readFileSync(path) });
  const stl = join(folder, `${basename(file)}.stl`);
  root.updateMatrixWorld();
  // The exporter would write only one of a mesh's instances.
  for (const mesh of root.getObjectsByProperty('isInstancedMesh', true) as InstancedMesh[]) {
    mesh.removeFromParent();
    for (let instance = 0; instance < mesh.count; instance++) {
      const copy = new Mesh(mesh.geometry);
      mesh.getMatrixAt(instance, copy.matrixWorld).premultiply(mesh.matrixWorld);
      root.add(copy);
    }
  }
  writeFileSync(stl, new STLExporter().parse(root, { binary: true }));
  return stl;
}

if (isInstalled('blender')) {
  const runs = [{ name: 'Knot', triangles: 640_000, stls: [knot], target: 3 }];
  for (const { file, triangles = 0 } of manifest) {
    if (triangles < LEAST_CORPUS_TRIANGLES) continue;
    const target = file.includes('cnc-desktop-machine') ? TARGETS.cncMachine : 2;
    runs.push({ name: basename(file), triangles, stls: [await saveAsStl(file)], target });
  }
  if (hasCorpus) {
    runs.push({
      name: `All ${runs.length} in one process`,
      triangles: runs.reduce((sum, { triangles }) => sum + triangles, 0),
      stls: runs.flatMap(({ stls }) => stls),
      target: TARGETS.allInOneProcess,
    });
  }
  const script = fileURLToPath(new URL('support/line-art.py', import.meta.url));
  const blender = ['blender', '-b', '--factory-startup', '--python-exit-code', '1', '-P', script, '--', folder];
  printTable(
    runs.map(({ name, triangles, stls, target }) => {
      const { ours, theirs } = timeInTurns({ ours: toSvg(...stls), theirs: [...blender, ...stls] });
      return {
        Model: name,
        Triangles: triangles,
        'Inkwright, s': ours,
        'Line Art, s': theirs,
        'Times faster': theirs / ours,
        'At least': target,
      };
    }),
  );
} else console.log('Skipped the comparison with Line Art: it needs blender.\n');

const { whole, tenth } = timeInTurns({
  whole: toSvg(knot),
  tenth: toSvg(saveStl(join(folder, 'tenth.stl'), knotOf(64_000))),
});
const rows = [
  {
    Measure: 'A knot of 640,000 triangles against one of 64,000',
    Seconds: whole,
    Against: tenth,
    Ratio: whole / tenth,
    'At most': 12,
  },
];

if (hasCorpus) {
  const step = corpusPath('step/sonicator_tool_assembly.STEP');
  // Neither command may find the other's tessellation in the cache.
  process.env.INKWRIGHT_CACHE = join(folder, 'cache');
  process.env.INKWRIGHT_CACHE_MB = '0';
  const { drawing, reading } = timeInTurns({ drawing: toSvg(step), reading: inkwright('info', step) });
  rows.push({
    Measure: 'Drawing the sonicator against reading it',
    Seconds: drawing,
    Against: reading,
    Ratio: drawing / reading,
    'At most': 1.3,
  });
}
printTable(rows);
