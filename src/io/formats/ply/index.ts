import { Group } from 'three';
import { stripCorners } from '../../../mesh/polygons.js';
import { checkLimit, damaged, Fault } from '../../../spec/faults.js';
import { NumberList } from '../../bytes/number-list.js';
import { Scanner } from '../../bytes/text.js';
import { looseLines, twoCornerFaces } from '../../objects/lines.js';
import { linearFromSrgb, surfaceMaterial } from '../../objects/materials.js';
import { type Pool, polygonMesh } from '../../objects/polygon-mesh.js';
import type { Content, Reading } from '../../reading.js';
import { upOfWriter } from '../up-axis.js';
import { type Element, type Property, readBody, readHeader } from './elements.js';

/** The other elements in use that add to the picture. */
const UNREAD = { material: 'material tables', cell: 'volume cells', range_grid: 'range grids' };

export async function read(reading: Reading): Promise<Content> {
  const scanner = new Scanner(reading.bytes, reading.text);
  const { format, elements, textureFiles } = readHeader(scanner);
  const vertices = elements.get('vertex');
  const faces = elements.get('face');
  if (!['face', 'tristrips', 'edge'].some((name) => elements.get(name)?.count)) {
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
  for (const [name, what] of Object.entries(UNREAD)) if (elements.get(name)?.count) reading.leaveOut(what);
  const ends = looseEdges(elements.get('edge'), corners, sizes).concat(twoCornerFaces({ corners, sizes }));
  return {
    root: new Group().add(mesh, ...looseLines(reading.name, positions, ends)),
    up: 'y',
    statedUp: upOfWriter(reading.bytes, 'ply'),
  };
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

function facesOf(elements: Map<string, Element>): { corners: ArrayLike<number>; sizes: Int32Array } {
  const [faces, strips] = ['face', 'tristrips'].map((name) => {
    const [lists] = columnsOf(elements.get(name), 'vertex_indices', 'vertex_index') ?? [];
    if (!lists && elements.get(name)?.count) throw damaged('its faces have no vertex_indices');
    return lists as Property | undefined;
  });
  const { values: corners = new NumberList(Float64Array), counts: sizes = new NumberList(Int32Array) } = faces ?? {};
  if (strips) {
    const cornerCount = corners.length;
    unfoldStrips(strips, corners);
    sizes.padTo(sizes.length + (corners.length - cornerCount) / 3, 3);
  }
  return { corners: corners.values, sizes: sizes.values };
}

function unfoldStrips(strips: Property, corners: NumberList<Float64Array>): void {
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
}

/** The ends of the listed edges that are no side of a face: some programs list every edge of the mesh. */
function looseEdges(edges: Element | undefined, corners: ArrayLike<number>, sizes: Int32Array): number[] {
  const ends = interleave(edges, 'vertex1 vertex2', 'v1 v2')?.values ?? [];
  const keyOf = (a: number, b: number): number => Math.min(a, b) * 2 ** 26 + Math.max(a, b);
  const loose = new Map<number, number[]>();
  for (let at = 0; at < ends.length; at += 2) loose.set(keyOf(ends[at], ends[at + 1]), [ends[at], ends[at + 1]]);
  for (let face = 0, first = 0; face < sizes.length && loose.size > 0; first += sizes[face++]) {
    for (let k = 0; k < sizes[face]; k++)
      loose.delete(keyOf(corners[first + k], corners[first + ((k + 1) % sizes[face])]));
  }
  return [...loose.values()].flat();
}

/** Where a file has both, faces' colours win if they differ among themselves. */
function colorsOf(vertices: Element | undefined, faces: Element | undefined, sizes: Int32Array): Pool | undefined {
  const [ofVertices, ofFaces] = [vertices, faces].map((element) => {
    const spellings = ['red green blue', 'diffuse_red diffuse_green diffuse_blue', 'r g b'];
    const values = interleave(element, ...spellings)?.values;
    const stated = columnsOf(element, ...spellings)?.[0].type.full ?? 1;
    const full = stated === 1 && values?.some((value) => value > 2) ? 255 : stated;
    return values?.map((value) => linearFromSrgb(value / full));
  });
  if (!ofFaces?.length || (ofVertices && ofFaces.every((value, at) => value === ofFaces[at % 3]))) {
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
