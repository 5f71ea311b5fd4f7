import { BufferAttribute, BufferGeometry, type InstancedMesh, Matrix4, type Mesh } from 'three';
import { fanCorners, stripCorners } from '../../../mesh/polygons.js';
import { damaged } from '../../../spec/faults.js';
import type { Asset, Values } from './asset.js';
import type { PrimitiveDef } from './schema.js';

export const POINTS = 0;
export const LINES = 1;
const LINE_LOOP = 2;
export const TRIANGLES = 4;
const TRIANGLE_STRIP = 5;

const ATTRIBUTES = {
  POSITION: { name: 'position', itemSize: 3, absent: 0 },
  NORMAL: { name: 'normal', itemSize: 3, absent: 0 },
  TEXCOORD_0: { name: 'uv', itemSize: 2, absent: 0 },
  TEXCOORD_1: { name: 'uv1', itemSize: 2, absent: 0 },
  TEXCOORD_2: { name: 'uv2', itemSize: 2, absent: 0 },
  TEXCOORD_3: { name: 'uv3', itemSize: 2, absent: 0 },
  COLOR_0: { name: 'color', itemSize: 3, absent: 1 },
  JOINTS_0: { name: 'skinIndex', itemSize: 4, absent: 0 },
  WEIGHTS_0: { name: 'skinWeight', itemSize: 4, absent: 0 },
} as const;

type Streams = Record<string, Values | undefined>;

/** Vertices that one or more primitives use. */
interface Block {
  first: number;
  count: number;
  attributes: Streams;
  targets: Streams[];
  dracoIndex?: Uint32Array;
}

/** Strips, loops and fans count as the plain kind that they unfold to. */
export function kindOf({ mode = TRIANGLES }: PrimitiveDef): number {
  return mode >= TRIANGLES ? TRIANGLES : Math.min(mode, LINES);
}

/** Primitives of one kind as one geometry of floats, with a group for each if there are several. */
export async function mergePrimitives(asset: Asset, primitives: PrimitiveDef[]): Promise<BufferGeometry> {
  for (const { indices, attributes, mode = TRIANGLES } of primitives) {
    asset.countTriangles(asset.accessor(indices ?? attributes.POSITION).count / (mode > TRIANGLES ? 1 : 3));
  }
  const blocks = new Map<string, Block>();
  const indices: Uint32Array[] = [];
  let vertexCount = 0;
  for (const primitive of primitives) {
    const key = JSON.stringify([primitive.attributes, primitive.targets, primitive.extensions]);
    const block = blocks.get(key) ?? (await readBlock(asset, primitive, vertexCount));
    if (!blocks.has(key)) vertexCount += block.count;
    blocks.set(key, block);
    const stored =
      block.dracoIndex ?? (primitive.indices === undefined ? undefined : await asset.stored(primitive.indices));
    indices.push(unfold(primitive.mode ?? TRIANGLES, block, stored));
  }

  const geometry = new BufferGeometry();
  const all = [...blocks.values()];
  const join = (streams: (Values | undefined)[], leastSize: number, absent: number): BufferAttribute => {
    const itemSize = absent === 1 && streams.some((stream) => stream?.itemSize === 4) ? 4 : leastSize;
    if (all.length > 1 || !streams[0]) asset.reserve(4 * itemSize * vertexCount);
    const array = new Float32Array(itemSize * vertexCount).fill(absent);
    for (const [place, stream] of streams.entries()) if (stream) copyItems(stream, all[place], array, itemSize);
    return new BufferAttribute(array, itemSize);
  };
  for (const [key, { name, itemSize, absent }] of Object.entries(ATTRIBUTES)) {
    const streams = all.map(({ attributes }) => attributes[key]);
    if (streams.some(Boolean)) geometry.setAttribute(name, join(streams, itemSize, absent));
  }
  const targetCount = all.reduce((most, { targets }) => Math.max(most, targets.length), 0);
  for (const key of targetCount > 0 ? (['POSITION', 'NORMAL'] as const) : []) {
    if (key === 'NORMAL' && !all.some(({ targets }) => targets.some((target) => target.NORMAL))) continue;
    geometry.morphAttributes[ATTRIBUTES[key].name] = Array.from({ length: targetCount }, (_, target) =>
      join(
        all.map(({ targets }) => targets[target]?.[key]),
        3,
        0,
      ),
    );
    geometry.morphTargetsRelative = true;
  }
  const index = new Uint32Array(indices.reduce((sum, { length }) => sum + length, 0));
  let start = 0;
  for (const [place, own] of indices.entries()) {
    index.set(own, start);
    if (indices.length > 1) geometry.addGroup(start, own.length, place);
    start += own.length;
  }
  return geometry.setIndex(new BufferAttribute(index, 1));
}

/** Lines or points at the place of each instance, as one object: only meshes can be instanced. */
export function repeated(prototype: Mesh, instances: InstancedMesh, asset: Asset): Mesh {
  const { array } = prototype.geometry.toNonIndexed().attributes.position;
  asset.countTriangles((array.length / 9) * instances.count);
  const positions = new Float32Array(array.length * instances.count);
  const matrix = new Matrix4();
  for (let instance = 0; instance < instances.count; instance++) {
    const own = positions.subarray(instance * array.length, (instance + 1) * array.length);
    own.set(array);
    instances.getMatrixAt(instance, matrix);
    new BufferAttribute(own, 3).applyMatrix4(matrix);
  }
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  return new (prototype.constructor as typeof Mesh)(geometry, [prototype.material].flat()[0]);
}

async function readBlock(asset: Asset, primitive: PrimitiveDef, first: number): Promise<Block> {
  const packed = primitive.extensions?.KHR_draco_mesh_compression;
  const draco =
    packed && (await (await import('./draco.js')).decodeDraco(await asset.view(packed.bufferView), packed.attributes));
  const readStreams = async (
    accessors: PrimitiveDef['attributes'],
    decoded?: Record<string, Float32Array>,
  ): Promise<Streams> => {
    const streams: Streams = {};
    for (const key of Object.keys(ATTRIBUTES)) {
      if (decoded?.[key]) asset.reserve(decoded[key].byteLength);
      if (accessors[key] !== undefined) streams[key] = await asset.values(accessors[key], decoded?.[key]);
    }
    return streams;
  };
  const attributes = await readStreams(primitive.attributes, draco?.attributes);
  if (attributes.POSITION?.itemSize !== 3) throw damaged('the positions of a mesh do not have three coordinates');
  const targets: Streams[] = [];
  for (const target of primitive.targets ?? []) targets.push(await readStreams(target));
  return {
    first,
    count: Math.floor(attributes.POSITION.array.length / 3),
    attributes,
    targets,
    dracoIndex: draco?.index,
  };
}

function copyItems(
  { array, itemSize }: Values,
  { first, count }: Block,
  target: Float32Array,
  targetSize: number,
): void {
  if (itemSize === targetSize) {
    target.set(array.subarray(0, count * itemSize), first * itemSize);
    return;
  }
  for (let item = 0; item < Math.min(count, array.length / itemSize); item++) {
    for (let axis = 0; axis < Math.min(itemSize, targetSize); axis++) {
      target[(first + item) * targetSize + axis] = array[item * itemSize + axis];
    }
  }
}

function unfold(mode: number, { first, count }: Block, stored: ArrayLike<number> | undefined): Uint32Array {
  const length = stored?.length ?? count;
  const [cornerCount, placeOf] = layoutOf(mode, length);
  const index = new Uint32Array(Math.max(0, cornerCount));
  for (let corner = 0; corner < index.length; corner++) {
    const vertex = stored ? stored[placeOf(corner)] : placeOf(corner);
    if (!(vertex >= 0 && vertex < count)) throw damaged('a face uses a vertex that does not exist');
    index[corner] = first + vertex;
  }
  return index;
}

/** How many corners a primitive of this many vertices unfolds to, and which of them each corner is. */
function layoutOf(mode: number, length: number): [number, (corner: number) => number] {
  if (mode === POINTS || mode === LINES || mode === TRIANGLES) {
    return [length - (length % Math.min(mode + 1, 3)), (corner) => corner];
  }
  if (mode < TRIANGLES)
    return [2 * (mode === LINE_LOOP ? length : length - 1), (corner) => ((corner + 1) >> 1) % length];
  const places = (mode === TRIANGLE_STRIP ? stripCorners : fanCorners)(length);
  return [places.length, (corner) => places[corner]];
}
