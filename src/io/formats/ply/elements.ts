import { cutOff, damaged } from '../../../spec/faults.js';
import { NumberList } from '../../bytes/number-list.js';
import type { Scanner } from '../../bytes/text.js';

type Getter = Extract<keyof DataView, `get${'Int' | 'Uint' | 'Float'}${8 | 16 | 32 | 64}`>;

interface Scalar {
  bytes: number;
  getter: Getter;
  /** The value of a colour at its brightest. */
  full: number;
}

export interface Property {
  type: Scalar;
  values: NumberList<Float64Array>;
  /** Set for a list. */
  countType?: Scalar;
  counts: NumberList<Int32Array>;
}

export interface Element {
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

export function readHeader(scanner: Scanner): {
  format: string;
  elements: Map<string, Element>;
  textureFiles: string[];
} {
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

export function readBody(scanner: Scanner, format: string, elements: Map<string, Element>): void {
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
