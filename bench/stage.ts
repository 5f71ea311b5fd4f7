/** Whether staging, cutting and exploding take time in proportion to the number of parts and triangles. */
import { parseScene, stage } from 'inkwright/figure';
import { Box3, BoxGeometry, CylinderGeometry, Group, Mesh, MeshStandardMaterial, TorusKnotGeometry } from 'three';
import { printTable } from './support/measure.js';

const material = new MeshStandardMaterial();

/** A bed that carries rows of blocks, each with a cover and a pin. */
function assemblyOf(parts: number): Group {
  const side = Math.round(Math.sqrt(parts / 3));
  const shapes = [
    new BoxGeometry(3, 2, 3).translate(0, 1, 0),
    new BoxGeometry(3, 0.4, 3).translate(0, 2.2, 0),
    new CylinderGeometry(0.4, 0.3, 2, 16).translate(0, 2, 0),
  ];
  const root = new Group().add(new Mesh(new BoxGeometry(4 * side, 1, 4 * side).translate(0, -0.5, 0), material));
  for (let i = 0; i < side * side; i++) {
    const station = new Group().add(...shapes.map((shape) => new Mesh(shape, material)));
    station.position.set(4 * (i % side) + 2 - 2 * side, 0, 4 * Math.floor(i / side) + 2 - 2 * side);
    root.add(station);
  }
  return root;
}

const knotOf = (triangles: number): Group =>
  new Group().add(new Mesh(new TorusKnotGeometry(1, 0.3, triangles / 200, 100), material));

function milliseconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

async function stagingMs(root: Group, settings: object): Promise<number> {
  const resolver = { read: async () => new Uint8Array() };
  const scene = await parseScene(
    { version: 1, models: [{ source: 'made.glb' }], ...settings },
    { file: 'bench.yaml', resolver },
  );
  return milliseconds(() => stage(scene, [{ name: 'made', root, clips: [], up: 'y', warnings: [] }]));
}

const MODELS = {
  '1,000 parts': () => assemblyOf(1000),
  '10,000 parts': () => assemblyOf(10_000),
  '200,000 triangles': () => knotOf(200_000),
  '2,000,000 triangles': () => knotOf(2_000_000),
};

await stagingMs(assemblyOf(500), { explode: 1, section: 'y=1.5' });
const rows = [];
for (const [name, make] of Object.entries(MODELS)) {
  const root = make();
  rows.push({
    Model: name,
    "three's exact Box3, ms": milliseconds(() => new Box3().setFromObject(root, true)),
    'Stage, ms': await stagingMs(root, {}),
    'With a section, ms': await stagingMs(root, { section: name.endsWith('parts') ? 'y=1.5' : 'y' }),
    'Exploded, ms': name.endsWith('parts') ? await stagingMs(root, { explode: 1 }) : '',
  });
}
printTable(rows);
