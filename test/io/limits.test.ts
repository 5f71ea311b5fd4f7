import { constants, deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/spec/limits.js';
import { CLI, start, workspace } from '../support/workspace.js';
import { type StepProduct, step } from './writers/cad.js';
import { binaryFbx, fbxTree, MODEL } from './writers/fbx.js';
import { binaryStl, dae, glb, gltfParts, model3mf, object3mf, package3mf, ply } from './writers/meshes.js';
import { box, type Content, uint32 } from './writers/shapes.js';

const BOX = box('Box');
const CAP = { dataMb: 700, cpuS: 5 };
const range = (length: number) => [...Array(length).keys()];

function patched(bytes: Uint8Array, at: number, value: number) {
  bytes.set(uint32(value), at);
  return bytes;
}

/** A package whose model is 4 GB of blanks, and whose directory declares this size for it. */
function zipBomb(declared: number) {
  const megabyte = deflateRawSync(Buffer.alloc(2 ** 20, ' '), { finishFlush: constants.Z_FULL_FLUSH });
  const zip = Buffer.from(package3mf(Buffer.concat(Array(4096).fill(megabyte)), {}, 0));
  const entry = zip.indexOf('PK\x01\x02', zip.length - 1000);
  zip.writeUint16LE(8, entry + 10);
  return patched(zip, entry + 24, declared);
}

function doubling(levels: number): StepProduct {
  if (levels === 0) return { name: 'Box', solids: [{ shape: BOX }] };
  const child = { product: doubling(levels - 1), at: [0, 0, 0] };
  return { name: `Level ${levels}`, children: [child, child] };
}

const { accessors } = gltfParts(BOX).json;
const zeros = (count: number, type = 'VEC3') => ({ componentType: 5126, type, count });
const instanced = { mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 2 } } } };
const twice3mf = (id: number) =>
  `<object id="${id + 2}"><components>${`<component objectid="${id + 1}"/>`.repeat(2)}</components></object>`;
const twiceDae = (id: number) => `<node id="n${id}">${`<instance_node url="#n${id + 1}"/>`.repeat(2)}</node>`;
const fbxWithHugeArray = Buffer.from(binaryFbx(fbxTree(BOX)));

const CASES: [string, () => Content, RegExp][] = [
  ['count.stl', () => patched(binaryStl(BOX), 80, 2 ** 32 - 1), /declares 4294967295 triangles/],
  [
    'count.ply',
    () => (ply(BOX) as string).replace('face 6', 'face 4000000000'),
    /4,000,000,000 triangles, and the limit/,
  ],
  ['vertices.ply', () => (ply(BOX) as string).replace('vertex 8', 'vertex 4000000000'), /cut off/],
  ['count.glb', () => glb(BOX, { accessors: [zeros(1e9), accessors[1]] }), /bytes when unpacked/],
  [
    'shared.glb',
    () =>
      glb(BOX, { accessors: [zeros(3e7)], meshes: [{ primitives: Array(99).fill({ attributes: { POSITION: 0 } }) }] }),
    /triangles, and the limit is 20,000,000/,
  ],
  [
    'instances.glb',
    () => glb(BOX, { accessors: [...accessors, zeros(1e8)], nodes: [instanced] }),
    /objects, and the limit is 1,000,000/,
  ],
  [
    'drawn.glb',
    () =>
      glb(BOX, {
        accessors: [accessors[0], { ...zeros(3000, 'SCALAR'), componentType: 5125 }, zeros(1e5)],
        nodes: [instanced],
      }),
    /triangles with its instances/,
  ],
  ['deep.glb', () => glb(BOX, { nodes: range(50_000).map((node) => ({ children: [node + 1] })) }), /levels of nesting/],
  ['loop.glb', () => glb(BOX, { nodes: [{ children: [1] }, { mesh: 0, children: [0] }] }), /contains itself/],
  [
    'lights.glb',
    () =>
      glb(BOX, {
        nodes: [
          { mesh: 0, children: Array(LIMITS.lights + 1).fill(1) },
          { extensions: { KHR_lights_punctual: { light: 0 } } },
        ],
        extensions: { KHR_lights_punctual: { lights: [{ type: 'point' }] } },
      }),
    /16,385 lights/,
  ],
  ['honest bomb.3mf', () => zipBomb(2 ** 30), /would unpack to 1073741824/],
  ['lying bomb.3mf', () => zipBomb(1000), /longer than it declares/],
  [
    'doubling.3mf',
    () => package3mf(model3mf(object3mf(BOX, 1) + range(40).map(twice3mf).join(''), '<item objectid="41"/>')),
    /objects, and the limit/,
  ],
  [
    'loop.3mf',
    () => package3mf(model3mf('<object id="1"><components><component objectid="1"/></components></object>')),
    /contains itself/,
  ],
  ['doubling.dae', () => dae(BOX, { nodes: range(40).map(twiceDae).join('') }), /objects, and the limit/],
  ['deep.dae', () => dae(BOX, { nodes: '<node>'.repeat(50_000) + '</node>'.repeat(50_000) }), /levels of nesting/],
  [
    'count.fbx',
    () => patched(fbxWithHugeArray, fbxWithHugeArray.indexOf('Vertices') + 9, 2 ** 31),
    /bytes when unpacked/,
  ],
  ['loop.fbx', () => binaryFbx(fbxTree(BOX, { links: [[MODEL, MODEL]] })), /contains itself/],
  ['doubling.step', () => step(doubling(40)), /objects, and the limit/],
];

test.skipIf(process.platform !== 'linux').each(CASES)(
  '%s is refused within the caps on memory and time',
  async (name, make, cause) => {
    const { folder, env } = workspace({ [name]: make() });
    const capped = `ulimit -d ${CAP.dataMb * 1024} && ulimit -t ${CAP.cpuS} && exec "$@"`;
    const { status, stderr } = await start(['sh', '-c', capped, 'sh', process.execPath, CLI, 'info', name], folder, env)
      .ended;
    expect(stderr).toMatch(cause);
    expect([status, stderr.trim().split('\n').length]).toEqual([1, 1]);
  },
);
