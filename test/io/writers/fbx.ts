import { zlibSync } from 'fflate';
import { bytesOf, concat, raw, type Shape } from './shapes.js';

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

function inOrder(array, isBig: boolean) {
  const size = array.BYTES_PER_ELEMENT;
  return raw(array).map((byte, at, bytes) => (isBig ? bytes[at + size - 1 - 2 * (at % size)] : byte));
}

function binaryValue(value: Value, isBig: boolean) {
  const ordered = (array) => inOrder(array, isBig);
  if (typeof value === 'bigint') return concat('L', ordered(BigInt64Array.of(value)));
  if (typeof value === 'number') return concat('D', ordered(Float64Array.of(value)));
  if (typeof value === 'string') {
    const bytes = bytesOf(value.replace(/^(\w+)::(.*)/, '$2\0\x01$1'));
    return concat('S', ordered(Uint32Array.of(bytes.length)), bytes);
  }
  const packed = zlibSync(ordered(value));
  return concat(
    value instanceof Int32Array ? 'i' : 'd',
    ordered(Uint32Array.of(value.length, 1, packed.length)),
    packed,
  );
}

function binaryNodes(nodes: FbxNode[], start: number, isBig: boolean): Uint8Array {
  let bytes = new Uint8Array();
  for (const [name, values, children] of nodes) {
    const packed = concat(...values.map((value) => binaryValue(value, isBig)));
    const childrenAt = start + bytes.length + 13 + name.length + packed.length;
    const below = children ? binaryNodes(children, childrenAt, isBig) : new Uint8Array();
    bytes = concat(
      bytes,
      inOrder(Uint32Array.of(childrenAt + below.length, values.length, packed.length), isBig),
      Uint8Array.of(name.length),
      name,
      packed,
      below,
    );
  }
  return concat(bytes, new Uint8Array(13));
}

export const binaryFbx = (nodes: FbxNode[], isBig = false) =>
  concat(
    'Kaydara FBX Binary  \0\x1a',
    Uint8Array.of(Number(isBig)),
    inOrder(Uint32Array.of(7400), isBig),
    binaryNodes(nodes, 27, isBig),
  );

/** A node that shows the file's one mesh, unless it is of another `kind`, and its connections. */
export function fbxNode(id: bigint, name: string, parent: bigint, values = {}, kind = 'Mesh') {
  const object: FbxNode = ['Model', [id, `Model::${name}`, kind], [properties(values)]];
  return { objects: [object], links: [[id, parent], ...(kind === 'Mesh' ? [[GEOMETRY, id]] : [])] };
}

export const fbxWith = (shape: Shape, model: object, ...more: { objects: FbxNode[]; links: Value[][] }[]) =>
  textFbx(
    fbxTree(shape, {
      model,
      objects: more.flatMap(({ objects }) => objects),
      links: more.flatMap(({ links }) => links),
    }),
  );
