import { zipSync } from 'fflate';
import { bytesOf, type Content, concat, fanned, float32, raw, type Shape, uint32 } from './shapes.js';

export function textStl(shape: Shape) {
  const facets = fanned(shape).map((face) => {
    const vertices = face.map(
      (vertex) => `      vertex ${shape.points[vertex].map((value) => value.toExponential()).join(' ')}\n`,
    );
    return `  facet normal 0 0 0\n    outer loop\n${vertices.join('')}    endloop\n  endfacet\n`;
  });
  return `solid ${shape.name}\n${facets.join('')}endsolid ${shape.name}\n`;
}

export function binaryStl(shape: Shape, header: Content = 'solid, yet binary', code = 0) {
  const facets = fanned(shape).map((face) =>
    concat(float32(0, 0, 0, ...face.flatMap((vertex) => shape.points[vertex])), raw(Uint16Array.of(code))),
  );
  return concat(header, new Uint8Array(80 - header.length), uint32(facets.length), ...facets);
}

export function obj({ name, points, faces }: Shape) {
  const lines = [
    ...points.map((point) => `v ${point.join(' ')}`),
    ...faces.map((face) => `f ${face.map((vertex) => vertex - points.length).join(' ')}`),
  ];
  return `o ${name}\n${lines.join('\n')}\n`;
}

export function ply({ points, faces }: Shape, format = 'ascii') {
  const header = `ply\nformat ${format} 1.0\nelement vertex ${points.length}\n${[...'xyz'].map((axis) => `property double ${axis}\n`).join('')}element face ${faces.length}\nproperty list uchar uint vertex_indices\nend_header\n`;
  if (format === 'ascii')
    return `${header}${[...points, ...faces.map((face) => [face.length, ...face])].map((row) => row.join(' ')).join('\n')}\n`;
  const ordered = (bytes: Uint8Array) => (format === 'binary_big_endian' ? bytes.reverse() : bytes);
  const vertices = points.flat().map((value) => ordered(raw(Float64Array.of(value))));
  return concat(
    header,
    ...vertices,
    ...faces.flatMap((face) => [Uint8Array.of(face.length), ...face.map((vertex) => ordered(uint32(vertex)))]),
  );
}

/** A glTF document of one mesh, whose keys `changes` may replace, and its buffer. */
export function gltfParts(shape: Shape, changes: object = {}) {
  const [positions, indices] = [float32(...shape.points.flat()), uint32(...fanned(shape).flat())];
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ name: shape.name, mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, type: 'VEC3', count: shape.points.length },
      { bufferView: 1, componentType: 5125, type: 'SCALAR', count: indices.length / 4 },
    ],
    bufferViews: [
      { buffer: 0, byteLength: positions.length },
      { buffer: 0, byteOffset: positions.length, byteLength: indices.length },
    ],
    buffers: [{ byteLength: positions.length + indices.length }] as object[],
    ...changes,
  };
  return { json, body: concat(positions, indices) };
}

export function gltf(shape: Shape, changes: object = {}) {
  const { json, body } = gltfParts(shape, changes);
  const uri = `data:application/octet-stream;base64,${btoa(String.fromCharCode(...body))}`;
  return JSON.stringify({ ...json, buffers: [{ uri, ...json.buffers[0] }] }, null, 1);
}

export function glb(shape: Shape, changes: object = {}) {
  const { json, body } = gltfParts(shape, changes);
  const text = concat(JSON.stringify(json), ' '.repeat(-bytesOf(JSON.stringify(json)).length & 3));
  return concat(
    'glTF',
    uint32(2, 28 + text.length + body.length, text.length),
    'JSON',
    text,
    uint32(body.length),
    'BIN\0',
    body,
  );
}

const escapeXml = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

export function object3mf(shape: Shape, id: number, attributes = '', triangleAttributes = (_triangle: number) => '') {
  const vertices = shape.points.map(([x, y, z]) => `<vertex x="${x}" y="${y}" z="${z}"/>`);
  const triangles = fanned(shape).map(
    ([a, b, c], at) => `<triangle v1="${a}" v2="${b}" v3="${c}" ${triangleAttributes(at)}/>`,
  );
  return `<object id="${id}" name="${escapeXml(shape.name)}" ${attributes}><mesh><vertices>${vertices.join('\n')}</vertices><triangles>${triangles.join('\n')}</triangles></mesh></object>`;
}

export const model3mf = (resources: string, build = '<item objectid="1"/>', unit = 'millimeter') =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<model unit="${unit}" xmlns:p="p" xmlns:m="m"><resources>${resources}</resources><build>${build}</build></model>`;

export function package3mf(model: Content, others: Record<string, Content> = {}, level: 0 | 6 = 6) {
  const relationships =
    '<Relationships><Relationship Target="/3D/3dmodel.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>';
  const parts = { '3D/3dmodel.model': model, '_rels/.rels': relationships, ...others };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, content]) => [name, bytesOf(content)])), {
    level,
    mtime: '2020-01-01',
  });
}

export const daeSource = (id: string, values: number[], stride: number) =>
  `<source id="${id}"><float_array>${values.join(' ')}</float_array><technique_common><accessor stride="${stride}"/></technique_common></source>`;

export const DAE_INPUT = '<input semantic="VERTEX" source="#vertices" offset="0"/>';

export function dae(shape: Shape, { up = 'Y_UP', faces = '', nodes = '', libraries = '' } = {}) {
  const polylist = `<polylist material="paint">${DAE_INPUT}<vcount>${shape.faces.map(({ length }) => length).join(' ')}</vcount><p>${shape.faces.flat().join(' ')}</p></polylist>`;
  return `<?xml version="1.0" encoding="utf-8"?>
<COLLADA version="1.4.1">
  <asset><unit meter="0.001"/><up_axis>${up}</up_axis></asset>${libraries}
  <library_geometries><geometry id="shape"><mesh>
    ${daeSource('points', shape.points.flat(), 3)}
    <vertices id="vertices"><input semantic="POSITION" source="#points"/></vertices>
    ${faces || polylist}
  </mesh></geometry></library_geometries>
  <library_visual_scenes><visual_scene id="scene">
    ${nodes || `<node id="node" name="${escapeXml(shape.name)}"><instance_geometry url="#shape"/></node>`}
  </visual_scene></library_visual_scenes>
  <scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
`;
}

/** A glTF file of several shapes, each a node with a single-sided colour unless `nodes` places them otherwise. */
export function gltfScene(shapes: (Shape & { color?: number[]; doubleSided?: boolean })[], changes: object = {}) {
  const parts = shapes.map((shape) => JSON.parse(gltf(shape)));
  return JSON.stringify({
    asset: { version: '2.0' },
    nodes: shapes.map(({ name }, mesh) => ({ name, mesh })),
    meshes: shapes.map((_, at) => ({
      primitives: [{ attributes: { POSITION: 2 * at }, indices: 2 * at + 1, material: at }],
    })),
    materials: shapes.map(({ color = [1, 1, 1], doubleSided }) => ({
      pbrMetallicRoughness: { baseColorFactor: [...color, 1] },
      doubleSided,
    })),
    accessors: parts.flatMap(({ accessors }, at) =>
      accessors.map((own) => ({ ...own, bufferView: 2 * at + own.bufferView })),
    ),
    bufferViews: parts.flatMap(({ bufferViews }, buffer) => bufferViews.map((own) => ({ ...own, buffer }))),
    buffers: parts.flatMap(({ buffers }) => buffers),
    ...changes,
  });
}
