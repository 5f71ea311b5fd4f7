import type { TypedArray } from 'three';
import { checkLimit, cutOff, damaged, Fault, referred } from '../../../spec/faults.js';
import { once } from '../../../spec/once.js';
import type { Reading } from '../../reading.js';
import type { AccessorDef, Gltf, Packing, Span } from './schema.js';

const GLB_MAGIC = 0x46546c67;
const GLB_HEADER_BYTES = 12;
const ITEM_SIZES: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

/** The array for each component type, and the value that stands for 1 when it is normalised. */
const COMPONENTS = {
  5120: [Int8Array, 127],
  5121: [Uint8Array, 255],
  5122: [Int16Array, 32767],
  5123: [Uint16Array, 65535],
  5125: [Uint32Array, 1],
  5126: [Float32Array, 1],
} as const;

export interface Values {
  array: Float32Array;
  itemSize: number;
}

/** A glTF file's JSON, and its binary data, read as it is needed. */
export class Asset {
  readonly json: Gltf;
  readonly #body: Uint8Array | undefined;
  #unpackedBytes = 0;
  #triangles = 0;

  constructor(readonly reading: Reading) {
    const { bytes } = reading;
    const isBinary = bytes.length >= 4 && new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true) === GLB_MAGIC;
    const [text, body] = isBinary ? glbChunks(bytes) : [bytes];
    this.json = parseJson(reading.utf8Text(text));
    this.#body = body;
  }

  /** Counts memory before it is taken, since a few bytes of JSON can ask for any amount. */
  reserve(byteCount: number): void {
    if (!Number.isInteger(byteCount) || byteCount < 0) throw damaged('one of its counts is not a whole number');
    this.#unpackedBytes += byteCount;
    checkLimit('unpackedBytes', this.#unpackedBytes);
  }

  /** Likewise; three corners of lines or points count as a triangle. */
  countTriangles(count: number): void {
    this.#triangles += Math.max(count, 0) || 0;
    checkLimit('triangles', this.#triangles);
  }

  readonly #buffer = once(async (index: number): Promise<Uint8Array> => {
    const { uri } = referred(this.json.buffers?.[index], `buffer ${index}`);
    return uri === undefined ? referred(this.#body, 'a binary chunk') : this.reading.sideFile(uri);
  });

  async #span({ buffer, byteOffset = 0, byteLength }: Span): Promise<Uint8Array> {
    const bytes = await this.#buffer(buffer);
    if (byteOffset + byteLength <= bytes.length) return bytes.subarray(byteOffset, byteOffset + byteLength);
    const uri = this.json.buffers?.[buffer].uri;
    throw cutOff(
      `${uri && !uri.startsWith('data:') ? uri : `buffer ${buffer}`} is shorter than the data that it should hold`,
    );
  }

  readonly view = once(async (index: number): Promise<Uint8Array> => {
    const view = referred(this.json.bufferViews?.[index], `buffer view ${index}`);
    const packed = view.extensions?.EXT_meshopt_compression ?? view.extensions?.KHR_meshopt_compression;
    if (!packed) return this.#span(view);
    this.reserve(packed.count * packed.byteStride);
    const { MeshoptDecoder } = await import('three/addons/libs/meshopt_decoder.module.js');
    await MeshoptDecoder.ready;
    const bytes = new Uint8Array(packed.count * packed.byteStride);
    MeshoptDecoder.decodeGltfBuffer(
      bytes,
      packed.count,
      packed.byteStride,
      await this.#span(packed),
      packed.mode,
      packed.filter,
    );
    return bytes;
  });

  accessor(index: number | undefined): AccessorDef {
    return referred(this.json.accessors?.[index as number], `accessor ${index}`);
  }

  /** An accessor's numbers as they are stored. The array may be a view of the file: do not write to it. */
  async stored(index: number): Promise<TypedArray> {
    const accessor = this.accessor(index);
    const { sparse, componentType } = accessor;
    const itemSize = ITEM_SIZES[accessor.type];
    const dense = await this.#unpack(accessor, accessor.count, itemSize);
    if (!sparse) return dense;
    const places = await this.#unpack(sparse.indices, sparse.count, 1);
    const values = await this.#unpack({ ...sparse.values, componentType }, sparse.count, itemSize);
    const array = dense.slice();
    for (const [item, place] of places.entries()) {
      array.set(values.subarray(item * itemSize, (item + 1) * itemSize), place * itemSize);
    }
    return array;
  }

  /** An accessor's numbers as floats, from `decoded` if they were compressed. Do not write to the array. */
  async values(index: number, decoded?: Float32Array): Promise<Values> {
    const { type, normalized, componentType } = this.accessor(index);
    const stored = decoded ?? (await this.stored(index));
    const array = stored instanceof Float32Array ? stored : new Float32Array(stored);
    const full = normalized ? componentOf(componentType)[1] : 1;
    if (full !== 1) for (let at = 0; at < array.length; at++) array[at] = Math.max(array[at] / full, -1);
    return { array, itemSize: ITEM_SIZES[type] };
  }

  async #unpack(packing: Packing, count: number, itemSize: number): Promise<TypedArray> {
    const { bufferView, byteOffset = 0, componentType } = packing;
    const [Type] = componentOf(componentType);
    const itemBytes = itemSize * Type.BYTES_PER_ELEMENT;
    this.reserve(4 * count * itemSize);
    if (bufferView === undefined || count === 0) return new Type(count * itemSize);
    const view = await this.view(bufferView);
    const stride = this.json.bufferViews?.[bufferView].byteStride || itemBytes;
    if (!(byteOffset >= 0 && stride >= itemBytes && byteOffset + stride * (count - 1) + itemBytes <= view.length)) {
      throw damaged(`an accessor reaches past the end of buffer view ${bufferView}`);
    }
    const start = view.byteOffset + byteOffset;
    if (stride === itemBytes && start % Type.BYTES_PER_ELEMENT === 0) {
      return new Type(view.buffer as ArrayBuffer, start, count * itemSize);
    }
    return new Type(deinterleave(view.subarray(byteOffset), count, stride, itemBytes));
  }
}

/** The first `itemBytes` of every `stride`, one after another. */
function deinterleave(bytes: Uint8Array, count: number, stride: number, itemBytes: number): ArrayBuffer {
  const source = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const tight = new DataView(new ArrayBuffer(count * itemBytes));
  for (let item = 0; item < count; item++) {
    let byte = 0;
    for (; byte + 4 <= itemBytes; byte += 4)
      tight.setInt32(item * itemBytes + byte, source.getInt32(item * stride + byte));
    for (; byte < itemBytes; byte++) tight.setUint8(item * itemBytes + byte, bytes[item * stride + byte]);
  }
  return tight.buffer;
}

function componentOf(componentType: number): (typeof COMPONENTS)[keyof typeof COMPONENTS] {
  return referred(COMPONENTS[componentType as keyof typeof COMPONENTS], `component type ${componentType}`);
}

function glbChunks(bytes: Uint8Array): Uint8Array[] {
  if (bytes.length < GLB_HEADER_BYTES + 8) throw cutOff('it ends within its header');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (view.getUint32(4, true) === 1) throw oldVersion();
  const length = view.getUint32(8, true);
  if (length > bytes.length) throw cutOff(`its header declares ${length} bytes, and it has ${bytes.length}`);
  const chunks: Uint8Array[] = [];
  for (let at = GLB_HEADER_BYTES; at + 8 <= length && chunks.length < 2; at += 8 + view.getUint32(at, true)) {
    chunks.push(bytes.subarray(at + 8, at + 8 + view.getUint32(at, true)));
  }
  return chunks;
}

function oldVersion(): Fault {
  return new Fault('is glTF 1.0; export it again as glTF 2.0');
}

function parseJson(text: string): Gltf {
  let json: Gltf;
  try {
    json = JSON.parse(text.replace(/\0+$/, ''));
  } catch (error) {
    const opened = text.split('{').length - text.split('}').length;
    if (opened > 0 && !text.endsWith('}\n')) throw cutOff('its JSON does not end');
    throw damaged(`its JSON is not valid (${(error as Error).message})`);
  }
  if (!json.asset) throw new Fault('is JSON but not glTF: it has no "asset"');
  if (String(json.asset.version).startsWith('1')) throw oldVersion();
  return json;
}
