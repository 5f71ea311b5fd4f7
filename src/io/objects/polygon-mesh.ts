import { BufferAttribute, BufferGeometry, type Material, Mesh } from 'three';
import { triangulatePolygon } from '../../mesh/polygons.js';
import { checkLimit, damaged } from '../../spec/faults.js';

/** In place of a material's number: the face is not wanted. */
export const LEFT_OUT = -1;

/** The values of one vertex attribute. */
export interface Pool {
  itemSize: number;
  values: ArrayLike<number>;
  /** The item of each corner, or -1 for none. Without it, items go with positions. */
  items?: ArrayLike<number>;
}

/** Faces as most formats hold them: each corner picks its position and its other values from separate pools. */
export interface Polygons {
  positions: ArrayLike<number>;
  /** The position of each corner. */
  corners: ArrayLike<number>;
  /** How many corners each face has. Without it, three. */
  sizes?: ArrayLike<number>;
  /** A number for each face's material. Without it, 0. */
  materials?: ArrayLike<number>;
  attributes?: Record<string, Pool | undefined>;
  /** For each morph target, how far each position moves. */
  morphs?: ArrayLike<number>[];
}

export function polygonMesh(name: string, polygons: Polygons, materialOf: (slot: number) => Material): Mesh {
  const { geometry, slots } = polygonGeometry(name, polygons);
  return shapedMesh(name, geometry, slots.map(materialOf));
}

/** `materials` holds one for each of the geometry's slots. */
export function shapedMesh(name: string, geometry: BufferGeometry, materials: Material[]): Mesh {
  return Object.assign(new Mesh(geometry, materials.length === 1 ? materials[0] : materials), { name });
}

/** `slots` lists the material numbers in use, with a group for each if there are several. Positions are still doubles. */
export function polygonGeometry(name: string, polygons: Polygons): { geometry: BufferGeometry; slots: number[] } {
  const { positions, corners, morphs = [] } = polygons;
  for (let corner = 0; corner < corners.length; corner++) {
    if (!(corners[corner] >= 0 && 3 * corners[corner] + 2 < positions.length)) {
      throw damaged(`a face of ${name || 'a mesh'} uses a vertex that does not exist`);
    }
  }
  const pools = Object.entries(polygons.attributes ?? {}).filter((entry): entry is [string, Pool] => !!entry[1]);
  const { vertexOfCorner, cornerOfVertex } = shareVertices([
    corners,
    ...pools.flatMap(([, { items }]) => (items ? [items] : [])),
  ]);
  const gather = (pool: Pool, Type: typeof Float32Array | typeof Float64Array, absent = 0): BufferAttribute => {
    const { itemSize, values, items = corners } = pool;
    const array = new Type(itemSize * cornerOfVertex.length);
    for (let vertex = 0; vertex < cornerOfVertex.length; vertex++) {
      const start = itemSize * items[cornerOfVertex[vertex]];
      const exists = start >= 0 && start + itemSize <= values.length;
      for (let axis = 0; axis < itemSize; axis++)
        array[itemSize * vertex + axis] = exists ? values[start + axis] : absent;
    }
    return new BufferAttribute(array, itemSize);
  };

  const geometry = new BufferGeometry();
  geometry.setAttribute('position', gather({ itemSize: 3, values: positions }, Float64Array));
  for (const [key, pool] of pools) geometry.setAttribute(key, gather(pool, Float32Array, key === 'color' ? 1 : 0));
  if (morphs.length > 0) {
    checkLimit('unpackedBytes', 12 * morphs.length * cornerOfVertex.length);
    geometry.morphAttributes.position = morphs.map((values) => gather({ itemSize: 3, values }, Float32Array));
    geometry.morphTargetsRelative = true;
  }
  const runs = triangleRuns(polygons);
  geometry.setIndex(new BufferAttribute(triangulate(polygons, runs, vertexOfCorner), 1));
  if (runs.size > 1)
    for (const { start, count } of runs.values()) geometry.addGroup(start, count, geometry.groups.length);
  return { geometry, slots: [...runs.keys()] };
}

/** Corners that agree in every list become one vertex. */
function shareVertices(lists: ArrayLike<number>[]): { vertexOfCorner: Uint32Array; cornerOfVertex: Uint32Array } {
  const count = lists[0].length;
  const mask = 2 ** Math.ceil(Math.log2(1.5 * count + 2)) - 1;
  const table = new Int32Array(mask + 1).fill(-1);
  const vertexOfCorner = new Uint32Array(count);
  const cornerOfVertex = new Uint32Array(count);
  let vertexCount = 0;
  for (let corner = 0; corner < count; corner++) {
    let hash = 0;
    for (const list of lists) hash = Math.imul(hash ^ list[corner], 0x9e3779b1) + 1;
    let slot = (hash ^ (hash >>> 15)) & mask;
    while (table[slot] >= 0 && !agree(lists, corner, table[slot])) slot = (slot + 1) & mask;
    if (table[slot] < 0) {
      table[slot] = corner;
      cornerOfVertex[vertexCount] = corner;
      vertexOfCorner[corner] = vertexCount++;
    } else vertexOfCorner[corner] = vertexOfCorner[table[slot]];
  }
  return { vertexOfCorner, cornerOfVertex: cornerOfVertex.subarray(0, vertexCount) };
}

function agree(lists: ArrayLike<number>[], a: number, b: number): boolean {
  for (const list of lists) if (list[a] !== list[b]) return false;
  return true;
}

type Runs = Map<number, { start: number; count: number }>;

/** Where each material's triangles lie in the index. */
function triangleRuns({ corners, sizes, materials }: Polygons): Runs {
  const counts = new Map<number, number>();
  let cornerCount = 0;
  for (let face = 0; face < (sizes?.length ?? corners.length / 3); face++) {
    const size = sizes ? sizes[face] : 3;
    const material = materials?.[face] ?? 0;
    if (size > 2 && material !== LEFT_OUT) counts.set(material, (counts.get(material) ?? 0) + 3 * (size - 2));
    cornerCount += size >= 0 ? size : Number.NaN;
  }
  if (cornerCount !== corners.length) throw damaged('its faces and their corners do not add up');
  const runs: Runs = new Map();
  let start = 0;
  for (const [material, count] of counts) {
    runs.set(material, { start, count });
    start += count;
  }
  checkLimit('triangles', start / 3);
  return runs;
}

function triangulate(polygons: Polygons, runs: Runs, vertexOfCorner: Uint32Array): Uint32Array {
  const { positions, corners, sizes, materials } = polygons;
  const ends = new Map([...runs].map(([material, { start }]) => [material, { at: start }]));
  const index = new Uint32Array([...runs.values()].reduce((sum, { count }) => sum + count, 0));
  const rim: number[] = [];
  for (let face = 0, first = 0; first < corners.length; face++) {
    const size = sizes ? sizes[face] : 3;
    const end = ends.get(materials?.[face] ?? 0);
    if (end && size === 3) {
      for (let place = 0; place < 3; place++) index[end.at++] = vertexOfCorner[first + place];
    } else if (end && size > 3) {
      rim.length = size;
      for (let place = 0; place < size; place++) rim[place] = corners[first + place];
      const places = triangulatePolygon(positions, rim);
      for (let at = 0; at < 3 * (size - 2); at++) index[end.at++] = vertexOfCorner[first + places[at]];
    }
    first += size;
  }
  return index;
}
