import { zlibSync } from 'fflate';
import { bytesOf, concat, raw, type Shape, uint32 } from './shapes.js';

type Value = string | number | bigint | Float64Array | Int32Array;
export type FbxNode = [name: string, values: Value[], children?: FbxNode[]];

export const properties = (values: Record<string, number[]>): FbxNode => [
  'Properties70',
  [],
  Object.entries(values).map(([name, numbers]) => ['P', [name, '', '', '', ...numbers]]),
];

/** Ids that differ only beyond what a double can hold. */
export const [MODEL, GEOMETRY, OTHER] = [1n, 2n, 3n].map((last) => 2n ** 60n + last);

export function fbxTree(
  shape: Shape,
  { upAxis = 1, model = {}, objects = [] as FbxNode[], links = [] as Value[][] } = {},
): FbxNode[] {
  const corners = shape.faces.flatMap((face) => face.map((vertex, at) => (at === face.length - 1 ? ~vertex : vertex)));
  const mesh: FbxNode[] = [
    ['Vertices', [Float64Array.from(shape.points.flat())]],
    ['PolygonVertexIndex', [Int32Array.from(corners)]],
  ];
  return [
    ['FBXHeaderExtension', [], [['FBXVersion', [7400]]]],
    ['GlobalSettings', [], [properties({ UpAxis: [upAxis], UnitScaleFactor: [2.54] })]],
    [
      'Objects',
      [],
      [
        ['Geometry', [GEOMETRY, 'Geometry::', 'Mesh'], mesh],
        ['Model', [MODEL, `Model::${shape.name}`, 'Mesh'], [properties(model)]],
        ...objects,
      ],
    ],
    [
      'Connections',
      [],
      [[MODEL, 0n], [GEOMETRY, MODEL], ...links].map((link) => ['C', [link.length > 2 ? 'OP' : 'OO', ...link]]),
    ],
  ];
}

export function textFbx(nodes: FbxNode[], indent = ''): string {
  const text = (value: Value) =>
    typeof value === 'string'
      ? `"${value}"`
      : typeof value === 'object'
        ? `*${value.length} {\n${indent}\ta: ${value.join()}\n${indent}}`
        : value;
  const lines = nodes.map(
    ([name, values, children]) =>
      `${indent}${name}: ${values.map(text).join(', ')}${children ? ` {\n${textFbx(children, `${indent}\t`)}${indent}}` : ''}\n`,
  );
  return (indent ? '' : '; FBX 7.4.0 project file\n') + lines.join('');
}

function binaryValue(value: Value) {
  if (typeof value === 'bigint') return concat('L', raw(BigInt64Array.of(value)));
  if (typeof value === 'number') return concat('D', raw(Float64Array.of(value)));
  if (typeof value === 'string') {
    const bytes = bytesOf(value.replace(/^(\w+)::(.*)/, '$2\0\x01$1'));
    return concat('S', uint32(bytes.length), bytes);
  }
  const packed = zlibSync(raw(value));
  return concat(value instanceof Int32Array ? 'i' : 'd', uint32(value.length, 1, packed.length), packed);
}

function binaryNodes(nodes: FbxNode[], start: number): Uint8Array {
  let bytes = new Uint8Array();
  for (const [name, values, children] of nodes) {
    const packed = concat(...values.map(binaryValue));
    const childrenAt = start + bytes.length + 13 + name.length + packed.length;
    const below = children ? binaryNodes(children, childrenAt) : new Uint8Array();
    bytes = concat(
      bytes,
      uint32(childrenAt + below.length, values.length, packed.length),
      Uint8Array.of(name.length),
      name,
      packed,
      below,
    );
  }
  return concat(bytes, new Uint8Array(13));
}

export const binaryFbx = (nodes: FbxNode[]) =>
  concat('Kaydara FBX Binary  \0\x1a\0', uint32(7400), binaryNodes(nodes, 27));
