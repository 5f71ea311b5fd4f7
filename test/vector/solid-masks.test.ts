import { CompressedTexture, Float32BufferAttribute, Group, MeshStandardMaterial, Texture } from 'three';
import { expect, test } from 'vitest';
import { prepareFigure } from '../../src/documents/figure/figure.js';
import { parseScene } from '../../src/figure.js';
import { box } from '../stage/support.js';

function masked(name, options, alpha = 1) {
  const mesh = box(name, [1, 1, 1], [0, 0, 0]);
  const colors = Array.from({ length: mesh.geometry.attributes.position.count }, () => [1, 1, 1, alpha]);
  mesh.geometry.setAttribute('color', new Float32BufferAttribute(colors.flat(), 4));
  mesh.material = new MeshStandardMaterial({ alphaTest: 0.5, ...options });
  return mesh;
}

function textureOf(type) {
  const texture = new Texture();
  Object.assign(texture.source, { encoded: { type, name: `mask.${type}`, bytes: new Uint8Array() } });
  return texture;
}

async function warningsFor(format) {
  const root = new Group().add(
    masked('leaf', { map: textureOf('ktx2') }),
    masked('fern', { map: new CompressedTexture([], 4, 4) }),
    masked('grille', { map: textureOf('png') }),
    masked('lace', { vertexColors: true }, 0.2),
    masked('painted', { vertexColors: true }),
  );
  const resolver = { read: async () => new Uint8Array() };
  const scene = await parseScene({ version: 1, models: [{ source: 'a.glb' }] }, { resolver });
  const model = { root, name: 'a', warnings: [], clips: [], up: 'y' };
  return (await prepareFigure(scene, [model], { format, resolver })).warnings;
}

test('a vector file warns of the masks that it cannot trace, and names their parts', async () => {
  expect(await warningsFor('svg')).toEqual([
    expect.stringMatching(/a KTX2 image .*: in leaf, fern\. /),
    expect.stringMatching(/vertex colours .*: in lace\. /),
  ]);
  expect(await warningsFor('png')).toEqual([]);
});
