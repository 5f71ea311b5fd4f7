import type { LineSegments } from 'three';
import { fanCorners, stripCorners, triangulatePolygon } from '../../../mesh/polygons.js';
import { damaged, referred } from '../../../spec/faults.js';
import { NumberList } from '../../bytes/number-list.js';
import type { XmlElement } from '../../bytes/xml.js';
import { looseLines } from '../../objects/lines.js';
import { linearFromSrgb } from '../../objects/materials.js';
import type { Polygons, Pool } from '../../objects/polygon-mesh.js';
import { type Collada, numbersOf } from './document.js';

const CHANNELS = { POSITION: 3, NORMAL: 3, TEXCOORD: 2, COLOR: 3 } as const;
type Semantic = keyof typeof CHANNELS;

const FACE_LISTS = new Set(['triangles', 'polylist', 'polygons', 'tristrips', 'trifans']);
const LINE_LISTS = new Set(['lines', 'linestrips']);

export interface DaeMesh {
  polygons: Polygons;
  /** For each material number, the symbol that an instance binds, and whether its faces have colours. */
  slots: { symbol?: string; vertexColors: boolean }[];
}

/** One attribute of a mesh, whose face lists may each draw on a different source. */
class Channel {
  readonly values = new NumberList(Float64Array);
  readonly items = new NumberList(Int32Array);
  readonly #starts = new Map<Pool, number>();

  constructor(readonly itemSize: number) {}

  /** Where the pool's items begin among `values`. */
  startOf(pool: Pool): number {
    if (!this.#starts.has(pool)) {
      this.#starts.set(pool, this.values.length / this.itemSize);
      for (let at = 0; at + pool.itemSize <= pool.values.length; at += pool.itemSize) {
        for (let axis = 0; axis < this.itemSize; axis++)
          this.values.push(axis < pool.itemSize ? pool.values[at + axis] : 0);
      }
    }
    return this.#starts.get(pool) as number;
  }
}

export function readMesh(document: Collada, geometry: XmlElement): DaeMesh {
  const channels = Object.entries(CHANNELS).map(([semantic, size]) => ({
    semantic: semantic as Semantic,
    channel: new Channel(size),
  }));
  const [position, normal, uv, color] = channels.map(({ channel }) => channel);
  const sizes = new NumberList(Int32Array);
  const materials = new NumberList(Int32Array);
  const slots: DaeMesh['slots'] = [];
  for (const list of listsOf(geometry, FACE_LISTS)) {
    const { inputs, stride } = inputsOf(document, list);
    const used = channels.flatMap(({ semantic, channel }) => {
      const input = inputs.get(semantic);
      if (input) channel.items.padTo(position.items.length, -1);
      return input ? [{ channel, offset: input.offset, start: channel.startOf(input.pool) }] : [];
    });
    if (used[0]?.channel !== position) throw damaged(`the faces of ${geometry.attributes.id} have no positions`);
    const positionOf = (indices: ArrayLike<number>, corner: number): number =>
      used[0].start + indices[corner * stride + used[0].offset];
    const triangulate = (rings: Float64Array[]): number[] => {
      const [rim, ...holes] = rings.map((ring) =>
        Array.from({ length: ring.length / stride }, (_, corner) => positionOf(ring, corner)),
      );
      return triangulatePolygon(position.values.values, rim, holes);
    };
    for (const { indices, places, faceSizes } of runsOf(list, stride, triangulate)) {
      const count = places?.length ?? Math.floor(indices.length / stride);
      for (const { channel, offset, start } of used) {
        for (let corner = 0; corner < count; corner++)
          channel.items.push(start + indices[(places?.[corner] ?? corner) * stride + offset]);
      }
      if (faceSizes) for (let face = 0; face < faceSizes.length; face++) sizes.push(faceSizes[face]);
      else sizes.padTo(sizes.length + count / 3, 3);
    }
    materials.padTo(sizes.length, slots.length);
    slots.push({ symbol: list.attributes.material, vertexColors: inputs.has('COLOR') });
  }
  const poolOf = ({ itemSize, values, items }: Channel, convert?: (value: number) => number): Pool | undefined => {
    if (items.length === 0) return undefined;
    items.padTo(position.items.length, -1);
    return { itemSize, values: convert ? values.values.map(convert) : values.values, items: items.values };
  };
  const attributes = { normal: poolOf(normal), uv: poolOf(uv), color: poolOf(color, linearFromSrgb) };
  const polygons = {
    positions: position.values.values,
    corners: position.items.values,
    sizes: sizes.values,
    materials: materials.values,
    attributes,
  };
  return { polygons, slots };
}

/** One object for each of the geometry's lists of lines. */
export function readLines(document: Collada, geometry: XmlElement): LineSegments[] {
  return listsOf(geometry, LINE_LISTS).flatMap((list) => {
    const { inputs, stride } = inputsOf(document, list);
    const { pool, offset } = referred(inputs.get('POSITION'), 'the positions of a line');
    const position = new Channel(3);
    position.startOf(pool);
    const ends: number[] = [];
    for (const indices of list.all('p').map(numbersOf)) {
      for (let at = offset; at + stride < indices.length; at += list.name === 'lines' ? 2 * stride : stride)
        ends.push(indices[at], indices[at + stride]);
    }
    return looseLines(geometry.attributes.id ?? '', position.values.values, ends);
  });
}

/** An empty list is passed over, since what it refers to is often missing too. */
function listsOf(geometry: XmlElement, kinds: Set<string>): XmlElement[] {
  const isFilled = (list: XmlElement): boolean => list.tree().some(({ name, text }) => name === 'p' && /\S/.test(text));
  return (
    (geometry.first('mesh') ?? geometry.first('convex_mesh'))?.children.filter(
      (list) => kinds.has(list.name) && isFilled(list),
    ) ?? []
  );
}

/** The first input of each kind; those of `<vertices>` share the offset of the input that names them. */
function inputsOf(
  document: Collada,
  list: XmlElement,
): { inputs: Map<string, { pool: Pool; offset: number }>; stride: number } {
  const inputs = new Map<string, { pool: Pool; offset: number }>();
  let stride = 1;
  for (const input of list.all('input')) {
    const offset = Number(input.attributes.offset ?? 0);
    if (!(Number.isInteger(offset) && offset >= 0)) throw damaged('an input has no sound offset');
    stride = Math.max(stride, offset + 1);
    const isVertex = input.attributes.semantic === 'VERTEX';
    for (const { attributes } of isVertex ? document.get(input.attributes.source, 'vertices').all('input') : [input]) {
      const { semantic = '', source } = attributes;
      const found = Object.hasOwn(CHANNELS, semantic) && !inputs.has(semantic) && document.find(source, 'source');
      if (found) inputs.set(semantic, { pool: document.pool(found), offset });
    }
  }
  return { inputs, stride };
}

interface Run {
  indices: Float64Array;
  /** The corners to take from `indices`; without it, all in order. */
  places?: ArrayLike<number>;
  /** Without it, the corners make triangles. */
  faceSizes?: ArrayLike<number>;
}

function runsOf(list: XmlElement, stride: number, triangulate: (rings: Float64Array[]) => number[]): Run[] {
  const runs = list
    .all('p')
    .map(numbersOf)
    .map((indices): Run => {
      const length = Math.floor(indices.length / stride);
      if (list.name === 'tristrips') return { indices, places: stripCorners(length) };
      if (list.name === 'trifans') return { indices, places: fanCorners(length) };
      if (list.name === 'polygons') return { indices, faceSizes: [length] };
      return { indices, faceSizes: list.name === 'polylist' ? numbersOf(list.first('vcount')) : undefined };
    });
  const holed = list.all('ph').map((face): Run => {
    const rings = [referred(face.first('p'), 'the rim of a face'), ...face.all('h')].map(numbersOf);
    return { indices: Float64Array.from(rings.flatMap((ring) => [...ring])), places: triangulate(rings) };
  });
  return [...runs, ...holed];
}
