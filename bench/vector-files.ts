/** Writing 100,000 strokes in each format, against JSON.stringify of the same points; then laying out balloons. */
import { BoxGeometry, Group, Mesh, MeshStandardMaterial } from 'three';
import { type Figure, pagesOf, parseScene, prepareFigure, type Stroke, writePages } from '../dist/figure.js';
import { median, printTable } from './support/measure.js';

const STROKES = 100_000;
const POINTS_PER_STROKE = 6;
const ROUNDS = 3;

const resolver = { read: () => Promise.reject(new Error('The benchmark reads no file.')) };

/** A square field of blocks, each of another height. */
async function figureOf(partCount: number, callouts: boolean): Promise<Figure> {
  const root = new Group();
  const side = Math.ceil(Math.sqrt(partCount));
  for (let i = 0; i < partCount; i++) {
    const block = new Mesh(new BoxGeometry(1, 0.2 * 1.005 ** i, 1), new MeshStandardMaterial());
    block.position.set(3 * (i % side), 0, 3 * Math.floor(i / side));
    root.add(Object.assign(block, { name: `Block ${i} a` }));
  }
  const scene = await parseScene(
    { version: 1, models: [{ source: 'blocks.glb' }], callouts },
    { file: 'bench.yaml', resolver },
  );
  return prepareFigure(scene, [{ name: 'blocks', root, clips: [], up: 'y', warnings: [] }], {
    format: 'svg',
    resolver,
  });
}

async function medianMs(work: () => unknown): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const startMs = performance.now();
    await work();
    times.push(performance.now() - startMs);
  }
  return median(times);
}

const strokes = Array.from({ length: STROKES }, (_, stroke): Stroke => {
  const points = Float64Array.from(
    { length: 2 * POINTS_PER_STROKE },
    (_, i) => 600 + 500 * Math.sin(stroke * (1 + (i % 2)) + i / 50),
  );
  return { kind: 'crease', hidden: false, part: 0, points, depths: new Float32Array(POINTS_PER_STROKE), closed: false };
});
const figure = await figureOf(1, false);
const drawings = [{ ...figure.layout.picture, parts: [{ name: 'Block', id: '0' }], strokes }];
const plainPoints = strokes.map(({ points }) => [...points]);
const jsonMs = await medianMs(() => JSON.stringify(plainPoints));
const rows = [];
for (const format of ['svg', 'pdf', 'dxf'] as const) {
  const write = (): Promise<Uint8Array> => writePages(format, pagesOf(figure, drawings));
  const megabytes = (await write()).length / 1e6;
  const ms = await medianMs(write);
  rows.push({ Format: format, Strokes: STROKES, MB: megabytes, ms, 'Times JSON.stringify': ms / jsonMs });
}
printTable(rows);

const layouts = [];
for (const count of [10, 100, 400]) {
  const balloons = (await figureOf(count, true)).layout.callouts?.length ?? 0;
  layouts.push({ Balloons: balloons, 'Staging and layout, ms': await medianMs(() => figureOf(count, true)) });
}
printTable(layouts);
