import { mkdir, writeFile } from 'node:fs/promises';
import { NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3d';
import { Mesh, MeshStandardMaterial } from 'three';
import { stringify } from 'yaml';
import { glbOf } from './glb-writer.js';
import { KNOT_CAMERA, knotGeometry, knotLights } from './knot.js';

/** Writes the knot and its two scene files. */
export async function writeLightsExample(folder: URL): Promise<void> {
  await mkdir(folder, { recursive: true });
  const knot = Object.assign(new Mesh(knotGeometry(), new MeshStandardMaterial()), { name: 'Knot' });
  await writeFile(new URL('knot.glb', folder), await compressed(await glbOf(knot, [])));
  for (const count of [8, 1024]) await writeFile(new URL(`knot-${count}.yaml`, folder), sceneText(count));
}

async function compressed(glb: Uint8Array): Promise<Uint8Array> {
  const io = new NodeIO()
    .registerExtensions([KHRDracoMeshCompression])
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  const document = await io.readBinary(glb);
  document
    .createExtension(KHRDracoMeshCompression)
    .setRequired(true)
    .setEncoderOptions({ quantizationBits: { POSITION: 16, NORMAL: 12 } });
  return io.writeBinary(document);
}

function sceneText(count: number): string {
  // Spaced as the formatter would have it.
  const inOneLine = (value: object): string =>
    stringify(value, { collectionStyle: 'flow', lineWidth: 0 })
      .replace(/(?<=\[) | (?=\])/g, '')
      .trim();
  return `# A torus knot of 32,000 vertices under ${count.toLocaleString('en')} moving lights. Written by \`npm run samples\`.
version: 1
models:
  - source: knot.glb
camera: ${inOneLine(KNOT_CAMERA)}
size: 1280x720
style: lit
lighting: deferred # or standard
showLights: true
lights:
${knotLights(count)
  .map(({ color, radius, path }) => `  - color: "${color}"\n    radius: ${radius}\n    path: ${inOneLine(path)}\n`)
  .join('')}`;
}
