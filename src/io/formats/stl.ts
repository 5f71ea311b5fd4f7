import { BufferAttribute, BufferGeometry, Group, Mesh } from 'three';
import { weldSoup } from '../../mesh/topology/soup.js';
import { checkLimit, cutOff, Fault } from '../../spec/faults.js';
import { NumberList } from '../bytes/number-list.js';
import { Scanner } from '../bytes/text.js';
import { linearFromSrgb, srgbColor, surfaceMaterial } from '../objects/materials.js';
import type { Content, Reading } from '../reading.js';
import { declaredStlFacets, isWholeBinaryStl, STL_FACET_BYTES, STL_HEADER_BYTES } from './stl-layout.js';
import { upOfWriter } from './up-axis.js';

const NORMAL_BYTES = 12;
const CORNERS_BYTES = 36;
const COLOR_FLAG = 0x8000;

/** The facets' own normals are ignored: they are often zero or wrong, and never smooth. */
export function read(reading: Reading): Content {
  const { bytes, name, text } = reading;
  const root = new Group();
  const isText = !isWholeBinaryStl(bytes) && !bytes.subarray(0, 512).includes(0);
  for (const mesh of isText ? readText(new Scanner(bytes, text), name) : [readBinary(reading)]) root.add(mesh);
  return { root, up: 'z', statedUp: upOfWriter(bytes, 'stl') };
}

function meshOf(name: string, positions: Float32Array | Float64Array): Mesh {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  return Object.assign(new Mesh(geometry, surfaceMaterial()), { name });
}

function readBinary(reading: Reading): Mesh {
  const { bytes, name } = reading;
  if (bytes.length < STL_HEADER_BYTES) throw cutOff('it ends within its header');
  const held = Math.floor((bytes.length - STL_HEADER_BYTES) / STL_FACET_BYTES);
  // Programs that write to a stream leave the count at zero.
  const count = declaredStlFacets(bytes) || held;
  if (count > held) {
    throw new Fault(`is cut off, or is not STL: its header declares ${count} triangles, and it holds ${held}`);
  }
  if (count < held && bytes.subarray(STL_HEADER_BYTES + count * STL_FACET_BYTES).some(Boolean)) {
    reading.warn(`has room for ${held} triangles, but only the ${count} that its header declares are read`);
  }
  checkLimit('triangles', count);
  const facets = bytes.subarray(STL_HEADER_BYTES + NORMAL_BYTES);
  const view = new DataView(facets.buffer, facets.byteOffset, facets.length);
  // Welding leaves a sixth of the vertices for every later step to walk.
  const { positions, corners } = weldSoup({ view, stride: STL_FACET_BYTES, count });
  const mesh = meshOf(name, positions);
  mesh.geometry.setIndex(new BufferAttribute(corners, 1));
  paint(mesh, codesOf(view, count), bytes.subarray(0, STL_HEADER_BYTES - 4));
  return mesh;
}

/** The two bytes after each facet's corners; none when all are zero. */
function codesOf(view: DataView, count: number): Uint16Array {
  let codes = new Uint16Array();
  for (let facet = 0; facet < count; facet++) {
    const code = view.getUint16(STL_FACET_BYTES * facet + CORNERS_BYTES, true);
    if (code === 0) continue;
    if (codes.length === 0) codes = new Uint16Array(count);
    codes[facet] = code;
  }
  return codes;
}

/**
 * Five bits a channel. After `COLOR=` in the header (Materialise), red is lowest and the flag means the header's
 * colour; otherwise (VisCAM, SolidView) blue is lowest and the flag means that the facet has a colour.
 */
function paint(mesh: Mesh, codes: Uint16Array, header: Uint8Array): void {
  const markAt = String.fromCharCode(...header).indexOf('COLOR=');
  const isMaterialise = markAt >= 0;
  const [red, green, blue, alpha] = isMaterialise ? header.subarray(markAt + 6, markAt + 10) : [];
  const color = alpha ? srgbColor([red / 255, green / 255, blue / 255]) : undefined;
  const hasOwnColor = (code: number): boolean => (code & COLOR_FLAG) === (isMaterialise ? 0 : COLOR_FLAG);
  const vertexColors = codes.some((code) => code !== 0 && hasOwnColor(code));
  mesh.material = surfaceMaterial(vertexColors ? { vertexColors } : { color });
  if (!vertexColors) return;
  const plain = surfaceMaterial({ color }).color.toArray();
  const levels = Array.from({ length: 32 }, (_, level) => linearFromSrgb(level / 31));
  const colors = new Float32Array(9 * codes.length);
  for (let at = 0; at < colors.length; at++) {
    const code = codes[Math.floor(at / 9)];
    const shift = 5 * (isMaterialise ? at % 3 : 2 - (at % 3));
    colors[at] = hasOwnColor(code) ? levels[(code >> shift) & 31] : plain[at % 3];
  }
  mesh.geometry = mesh.geometry.toNonIndexed().setAttribute('color', new BufferAttribute(colors, 3));
}

function readText(scanner: Scanner, fileName: string): Mesh[] {
  const meshes: Mesh[] = [];
  let solid: { name: string; positions: NumberList<Float64Array> } | undefined;
  let cornerCount = 0;
  for (; scanner.hasMore(); scanner.skipLine()) {
    if (scanner.takeWord('vertex')) {
      solid ??= { name: '', positions: new NumberList(Float64Array) };
      for (let axis = 0; axis < 3; axis++) solid.positions.push(scanner.number());
      cornerCount++;
    } else if (scanner.takeWord('endloop')) {
      if (cornerCount !== 3) throw scanner.fault(`a facet has ${cornerCount} corners`);
      cornerCount = 0;
    } else if (!solid && scanner.takeWord('solid')) {
      solid = { name: scanner.restOfLine(), positions: new NumberList(Float64Array) };
    } else if (
      solid &&
      (scanner.takeWord('endsolid') || (scanner.takeWord('end') && /^solid/i.test(scanner.restOfLine())))
    ) {
      if (cornerCount !== 0) throw scanner.fault('a facet is not closed');
      meshes.push(meshOf(solid.name || fileName, solid.positions.values));
      checkLimit('instances', meshes.length);
      solid = undefined;
    }
  }
  if (solid) throw cutOff('it has no "endsolid" line');
  if (meshes.length === 0) throw new Fault('is not STL: it is text, but has no "solid" line');
  return meshes;
}
