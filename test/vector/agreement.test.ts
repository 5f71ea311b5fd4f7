import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { loadModel } from '../../src/io/index.js';
import { surfaceKind } from '../../src/mesh/materials/surface-kind.js';
import { corpusPath, hasCorpus, manifest } from '../support/corpus.js';
import { tessellator } from '../support/tessellator.js';
import { warmWorkspace } from '../support/workspace.js';
import { inkAgreement } from './support.js';

const MINUTES = 60_000;
/** This ring of 32 sides fills the picture. The SVG has its true circles, and the GPU their chords, 2.9 px inside. */
const COARSE_RING = /concave_?polygon\./i;

/** CAD files are slow to read and have no textures, so they are taken unread. */
async function isSolid(file) {
  if (/^(step|iges)\//.test(file)) return true;
  if (/^image\/|points_ascii/.test(file)) return false;
  const { root } = await loadModel(corpusPath(file), { read: readFile }, { normals: false, tessellator });
  const kinds = new Set();
  root.traverse(({ isMesh, material }) => isMesh && [material].flat().map((own) => kinds.add(surfaceKind(own))));
  return !kinds.has('cutout') && !kinds.has('glass');
}

test.skipIf(!hasCorpus)(
  "on every solid corpus model, 97% of the SVG's ink is within 2 px of the PNG's, and the reverse",
  async () => {
    const files = [];
    for (const { file } of manifest) if (await isSolid(file)) files.push(file);
    expect(files.length).toBeGreaterThan(70);
    const figures = files.flatMap((file, i) =>
      ['svg', 'png'].map((format) => ({ models: [{ source: corpusPath(file) }], output: `${i}.${format}` })),
    );
    // Asking for the sprites of lights, though there are none, sends the pixels to the GPU and not through the page.
    const scene = {
      version: 1,
      models: figures[0].models,
      style: 'line',
      showLights: true,
      size: '1600x1200',
      figures,
    };
    const { run, picture } = warmWorkspace({ 'all.json': JSON.stringify(scene) });
    const { status, stderr } = await run(['render', 'all.json', '--root', corpusPath('.')]);
    expect(status, stderr).toBe(0);

    const failures = {};
    for (const [i, file] of files.entries()) {
      const [svg, png] = await Promise.all([picture(`${i}.svg`), picture(`${i}.png`)]);
      const reach = COARSE_RING.test(file) ? 3 : 2;
      const shares = [inkAgreement(svg, png, reach), inkAgreement(png, svg, reach)];
      if (!(Math.min(...shares) >= 0.97)) failures[file] = shares;
    }
    expect(failures).toEqual({});
  },
  15 * MINUTES,
);
