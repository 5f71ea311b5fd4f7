import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Mesh } from 'three';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';
import { PLYExporter } from 'three/addons/exporters/PLYExporter.js';
import { knotOf, saveStl } from './support/made-models.js';
import { printTable, scratchFolder } from './support/measure.js';

/** Each reader runs once in a fresh process, as on the command line; its imports are not timed. */
function measure(imports: string, work: string, path: string): { ms: number; peakMb: number } {
  const program = `import { readFileSync } from 'node:fs'; ${imports};
    const path = process.argv[1], bytes = readFileSync(path), start = performance.now(); ${work};
    console.log(JSON.stringify({ ms: performance.now() - start, peakMb: /VmHWM:\\s*(\\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1] / 1024 }));`;
  const cwd = fileURLToPath(new URL('..', import.meta.url));
  return JSON.parse(
    execFileSync(process.execPath, ['--input-type=module', '-e', program, path], { cwd, encoding: 'utf8' }),
  );
}

const ours = (path: string, normals: boolean): ReturnType<typeof measure> =>
  measure(
    "import { loadModel } from './dist/figure.js'",
    `await loadModel(path, { read: async () => bytes }, { normals: ${normals} })`,
    path,
  );

function threes(path: string, normals: boolean): ReturnType<typeof measure> {
  const loader = `${path.slice(-3).toUpperCase()}Loader`;
  const parsed = loader === 'OBJLoader' ? 'parse(bytes.toString()).children[0].geometry' : 'parse(bytes.buffer)';
  return measure(
    `import { ${loader} } from 'three/addons/loaders/${loader}.js'; import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js'`,
    `${normals ? 'toCreasedNormals' : ''}(new ${loader}().${parsed})`,
    path,
  );
}

const folder = scratchFolder();
const knot = new Mesh(knotOf(640_000).deleteAttribute('normal').deleteAttribute('uv'));
writeFileSync(join(folder, '640k.obj'), new OBJExporter().parse(knot));
writeFileSync(
  join(folder, '640k.ply'),
  new DataView(new PLYExporter().parse(knot, undefined as never, { binary: true }) as ArrayBuffer),
);
saveStl(join(folder, '640k.stl'), knot.geometry);
saveStl(join(folder, '5M.stl'), knotOf(5_000_000));

const cases = [
  ['640k.stl', false],
  ['640k.stl', true],
  ['640k.obj', true],
  ['640k.ply', true],
  ['5M.stl', true],
] as const;
printTable(
  cases.map(([file, normals]) => {
    const [own, peer] = [ours, threes].map((reader) => reader(join(folder, file), normals));
    return {
      file,
      smoothed: normals ? 'yes' : 'no',
      ms: own.ms,
      'peak MB': own.peakMb,
      "three's ms": peer.ms,
      "three's MB": peer.peakMb,
      'times faster': peer.ms / own.ms,
    };
  }),
);
