import { Group } from 'three';
import { stripCorners } from '../../mesh/polygons.js';
import { checkLimit, cutOff, damaged, Fault } from '../../spec/faults.js';
import { NumberList } from '../bytes/number-list.js';
import { Scanner } from '../bytes/text.js';
import { linearFromSrgb, surfaceMaterial } from '../objects/materials.js';
import { type Pool, polygonMesh } from '../objects/polygon-mesh.js';
import type { Content, Reading } from '../reading.js';

type Getter = Extract<keyof DataView, `get${'Int' | 'Uint' | 'Float'}${8 | 16 | 32 | 64}`>;

interface Scalar {
  bytes: number;
  getter: Getter;
  /** The value of a colour at its brightest. */
  full: number;
}

interface Property {
  type: Scalar;
  values: NumberList<Float64Array>;
  /** Set for a list. */
  countType?: Scalar;
  counts: NumberList<Int32Array>;
}

interface Element {
  count: number;
  properties: Map<string, Property>;
}

const SCALARS = new Map<string, Scalar>(
  (
    [
      ['char int8', 1, 'getInt8', 127],
      ['uchar uint8', 1, 'getUint8', 255],
      ['short int16', 2, 'getInt16', 255],
      ['ushort uint16', 2, 'getUint16', 65535],
      ['int int32', 4, 'getInt32', 255],
      ['uint uint32', 4, 'getUint32', 255],
      ['float float32', 4, 'getFloat32', 1],
      ['double float64', 8, 'getFloat64', 1],
    ] as const
  ).flatMap(([names, bytes, getter, full]) => names.split(' ').map((name) => [name, { bytes, getter, full }] as const)),
);

export async function read(reading: Reading): Promise<Content> {
  const scanner = new Scanner(reading.bytes, reading.text);
  const { format, elements, textureFiles } = readHeader(scanner);
  const vertices = elements.get('vertex');
  const faces = elements.get('face');
  if (!faces?.count && !elements.get('tristrips')?.count) {
    throw new Fault('has no triangles, only points; export it as a mesh');
  }
  checkLimit('triangles', faces?.count ?? 0);
  readBody(scanner, format, elements);

  const positions = interleave(vertices, 'x y z')?.values;
  if (!positions) throw damaged('its vertices have no x, y and z');
  const { corners, sizes } = facesOf(elements);
  const perCorner = faces?.properties.get('texcoord')?.values.values;
  const uv =
    perCorner?.length === 2 * corners.length
      ? { itemSize: 2, values: perCorner, items: Int32Array.from(corners, (_, corner) => corner) }
      : interleave(vertices, 's t', 'u v', 'texture_u texture_v');
  const maps = uv ? await Promise.all(textureFiles.map((file) => reading.texture(file))) : [];
  const color = maps[0] ? undefined : colorsOf(vertices, faces, sizes);
  const attributes = { normal: interleave(vertices, 'nx ny nz'), uv, color };
  const materials = faces?.properties.get('texnumber')?.values.values;
  const mesh = polygonMesh(reading.name, { positions, corners, sizes, materials, attributes }, (number) =>
    surfaceMaterial({ map: maps[number], vertexColors: Boolean(color) }),
  );
  return { root: new Group().add(mesh), up: 'y' };
}

function readHeader(scanner: Scanner): { format: string; elements: Map<string, Element>; textureFiles: string[] } {
  const header = { format: '', elements: new Map<string, Element>(), textureFiles: [] as string[] };
  const scalar = (name: string): Scalar => {
    const type = SCALARS.get(name);
    if (!type) throw scanner.fault(`${JSON.stringify(name)} is not a type`);
    return type;
  };
  let element: Element | undefined;
  while (scanner.hasMore()) {
    const line = scanner.restOfLine();
    const [keyword, ...words] = line.toLowerCase().split(/\s+/);
    if (keyword === 'end_header') return header;
    if (keyword === 'format') header.format = words[0];
    else if (words[0] === 'texturefile') header.textureFiles.push(line.replace(/^\S+\s+\S+\s+/, ''));
    else if (keyword === 'element') {
      if (!/^\d+$/.test(words[1])) throw scanner.fault('an element has no count');
      element = { count: Number(words[1]), properties: new Map() };
      header.elements.set(words[0], element);
    } else if (keyword === 'property') {
      const isList = words[0] === 'list';
      element?.properties.set(words[isList ? 3 : 1], {
        type: scalar(words[isList ? 2 : 0]),
        countType: isList ? scalar(words[1]) : undefined,
        values: new NumberList(Float64Array),
        counts: new NumberList(Int32Array),
      });
    }
  }
  throw cutOff('its header does not end');
}

function readBody(scanner: Scanner, format: string, elements: Map<string, Element>): void {
  const { bytes } = scanner;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isText = format === 'ascii';
  const isLittle = format === 'binary_little_endian';
  if (!isText && !isLittle && format !== 'binary_big_endian') throw damaged('its header names no known format');
  // The data follows a line end like that of the first line: its own first byte may look like part of one.
  scanner.at += bytes[scanner.at] === 13 && bytes[4] === 10 ? 2 : 1;
  const next = ({ getter, bytes: size }: Scalar): number => {
    if (isText ? !scanner.hasMore() : scanner.at + size > bytes.length) {
      throw cutOff('it holds less than its header declares');
    }
    if (isText) return scanner.number();
    scanner.at += size;
    return view[getter](scanner.at - size, isLittle);
  };
  for (const { count, properties } of elements.values()) {
    const columns = [...properties.values()];
    for (let row = 0; row < count && columns.length > 0; row++) {
      for (const { type, values, countType, counts } of columns) {
        const length = countType ? next(countType) : 1;
        if (countType) counts.push(length);
        for (let item = 0; item < length; item++) values.push(next(type));
      }
    }
  }
}

/** The properties of the first of these spellings that the element has. */
function columnsOf(element: Element | undefined, ...spellings: string[]): Property[] | undefined {
  const found = spellings.map((names) => names.split(' ').map((name) => element?.properties.get(name)));
  return found.find((columns): columns is Property[] => columns.every(Boolean));
}

function interleave(
  element: Element | undefined,
  ...spellings: string[]
): (Pool & { values: Float64Array }) | undefined {
  const columns = columnsOf(element, ...spellings)?.map(({ values }) => values.values);
  if (!columns) return undefined;
  const itemSize = columns.length;
  const values = new Float64Array(itemSize * columns[0].length);
  for (let at = 0; at < values.length; at++) values[at] = columns[at % itemSize][Math.floor(at / itemSize)];
  return { itemSize, values };
}

function facesOf(elements: Map<string, Element>): { corners: ArrayLike<number>; sizes?: Int32Array } {
  const [faces] = columnsOf(elements.get('face'), 'vertex_indices', 'vertex_index') ?? [];
  if (faces?.counts.length) return { corners: faces.values.values, sizes: faces.counts.values };
  const [strips] = columnsOf(elements.get('tristrips'), 'vertex_indices', 'vertex_index') ?? [];
  if (!strips) throw damaged('its faces have no vertex_indices');
  const corners = new NumberList(Int32Array);
  const all = strips.values.values;
  let start = 0;
  for (const count of strips.counts.values) {
    const end = start + count;
    // Within a list, -1 starts a new strip.
    for (let at = start; at <= end; at++) {
      if (at < end && all[at] >= 0) continue;
      for (const place of stripCorners(at - start)) corners.push(all[start + place]);
      start = Math.min(at + 1, end);
    }
  }
  return { corners: corners.values };
}

/** Where a file has both, faces' colours win if they differ among themselves. */
function colorsOf(
  vertices: Element | undefined,
  faces: Element | undefined,
  sizes: Int32Array | undefined,
): Pool | undefined {
  const [ofVertices, ofFaces] = [vertices, faces].map((element) => {
    const spellings = ['red green blue', 'diffuse_red diffuse_green diffuse_blue', 'r g b'];
    const values = interleave(element, ...spellings)?.values;
    const stated = columnsOf(element, ...spellings)?.[0].type.full ?? 1;
    const full = stated === 1 && values?.some((value) => value > 2) ? 255 : stated;
    return values?.map((value) => linearFromSrgb(value / full));
  });
  if (!ofFaces || !sizes || (ofVertices && ofFaces.every((value, at) => value === ofFaces[at % 3]))) {
    return ofVertices && { itemSize: 3, values: ofVertices };
  }
  const items = new NumberList(Int32Array);
  for (let face = 0, item = 0; face < sizes.length; face++) {
    // A run of one colour is one item, so that its faces share vertices.
    if ([0, 1, 2].some((axis) => ofFaces[3 * face + axis] !== ofFaces[3 * item + axis])) item = face;
    items.padTo(items.length + sizes[face], item);
  }
  return { itemSize: 3, values: ofFaces, items: items.values };
}
