import { Group } from 'three';
import { grouped } from '../../mesh/grouped.js';
import { checkLimit, Fault } from '../../spec/faults.js';
import { NumberList } from '../bytes/number-list.js';
import { Scanner } from '../bytes/text.js';
import { looseLines, twoCornerFaces } from '../objects/lines.js';
import { linearFromSrgb, type MaterialSpec, materialVariants } from '../objects/materials.js';
import { type Pool, polygonMesh } from '../objects/polygon-mesh.js';
import { type Content, type Reading, someNames } from '../reading.js';
import { materialOf, readLibraries, withoutComment } from './mtl.js';
import { upOfWriter } from './up-axis.js';

const HASH = '#'.charCodeAt(0);
/** The other statements that add to the picture. */
const UNREAD = [
  ['surf', 'free-form surfaces'],
  ['bsp', 'free-form surfaces'],
  ['bzp', 'free-form surfaces'],
  ['cdp', 'free-form surfaces'],
  ['curv', 'free-form curves'],
  ['cdc', 'free-form curves'],
  ['p', 'points'],
  ['call', 'calls of other files'],
];
/** What programs write for a face with no material. */
const NO_MATERIAL = /^\(?(|null|none|default\w*)\)?$/i;

class Part {
  readonly corners = new NumberList(Int32Array);
  readonly uvItems = new NumberList(Int32Array);
  readonly normalItems = new NumberList(Int32Array);
  readonly sizes = new NumberList(Int32Array);
  readonly materials = new NumberList(Int32Array);
  readonly lineEnds: number[] = [];
}

class ObjFile {
  readonly positions = new NumberList(Float64Array);
  readonly colors = new NumberList(Float32Array);
  readonly uvs = new NumberList(Float32Array);
  readonly normals = new NumberList(Float32Array);
  readonly libraries = new Set<string>();
  readonly materialNumbers = new Map([['', 0]]);
  /** For each `o` line, its parts by the names of their `g` lines. */
  readonly objects: { name: string; parts: Map<string, Part> }[] = [{ name: '', parts: new Map() }];
  #group = '';
  #part: Part | undefined;
  #material = 0;
  #partCount = 0;

  constructor(
    private readonly scanner: Scanner,
    private readonly reading: Reading,
  ) {
    for (; scanner.hasMore(); scanner.skipLine()) this.#readStatement();
  }

  #readStatement(): void {
    const { scanner } = this;
    if (scanner.takeWord('v')) this.#readVertex();
    else if (scanner.takeWord('f')) this.#readFace();
    else if (scanner.takeWord('vn')) for (let axis = 0; axis < 3; axis++) this.normals.push(scanner.number());
    else if (scanner.takeWord('vt')) {
      this.uvs.push(scanner.number());
      this.uvs.push(this.#hasValue() ? scanner.number() : 0);
    } else if (scanner.takeWord('l')) this.#readLine();
    else if (scanner.takeWord('g')) this.#enterGroup(withoutComment(scanner.restOfLine()));
    else if (scanner.takeWord('o')) {
      this.objects.push({ name: withoutComment(scanner.restOfLine()), parts: new Map() });
      checkLimit('instances', this.objects.length);
      this.#enterGroup('');
    } else if (scanner.takeWord('usemtl')) {
      const name = scanner.restOfLine();
      this.#material = this.materialNumbers.get(name) ?? this.materialNumbers.size;
      this.materialNumbers.set(name, this.#material);
    } else if (scanner.takeWord('mtllib')) this.libraries.add(scanner.restOfLine());
    else {
      const what = UNREAD.find(([keyword]) => scanner.takeWord(keyword))?.[1];
      if (what) this.reading.leaveOut(what, this.#group || this.objects[this.objects.length - 1].name);
    }
  }

  #hasValue(): boolean {
    return this.scanner.hasMoreOnLine() && this.scanner.bytes[this.scanner.at] !== HASH;
  }

  #enterGroup(name: string): void {
    this.#group = name;
    this.#part = this.objects[this.objects.length - 1].parts.get(name);
  }

  #currentPart(): Part {
    if (!this.#part) {
      checkLimit('instances', ++this.#partCount);
      this.#part = new Part();
      this.objects[this.objects.length - 1].parts.set(this.#group, this.#part);
    }
    return this.#part;
  }

  #readVertex(): void {
    for (let axis = 0; axis < 3; axis++) this.positions.push(this.scanner.number());
    if (!this.#hasValue()) return;
    const redOrWeight = this.scanner.number();
    if (!this.#hasValue()) return;
    this.colors.padTo(this.positions.length - 3, 1);
    for (const value of [redOrWeight, this.scanner.number(), this.scanner.number()]) this.colors.push(value);
  }

  /** Items are counted from 1, or backwards from the latest. */
  #item(countSoFar: number): number {
    const written = this.scanner.integer();
    return written < 0 ? countSoFar + written : Math.min(written, 2 ** 31) - 1;
  }

  #readFace(): void {
    const { scanner } = this;
    const { corners, uvItems, normalItems, sizes, materials } = this.#currentPart();
    const first = corners.length;
    while (this.#hasValue()) {
      corners.push(this.#item(this.positions.length / 3));
      if (!scanner.take('/')) continue;
      let hasNormal = scanner.take('/');
      if (!hasNormal && scanner.bytes[scanner.at] > HASH) {
        uvItems.padTo(corners.length - 1, -1);
        uvItems.push(this.#item(this.uvs.length / 2));
        hasNormal = scanner.take('/');
      }
      if (hasNormal && scanner.bytes[scanner.at] > HASH) {
        normalItems.padTo(corners.length - 1, -1);
        normalItems.push(this.#item(this.normals.length / 3));
      }
    }
    if (corners.length - first < 3 && scanner.at >= scanner.bytes.length) throw scanner.fault('a face is not whole');
    sizes.push(corners.length - first);
    materials.push(this.#material);
  }

  #readLine(): void {
    const { lineEnds } = this.#currentPart();
    for (let previous: number | undefined; this.#hasValue(); ) {
      const vertex = this.#item(this.positions.length / 3);
      while (this.scanner.bytes[this.scanner.at] > HASH) this.scanner.at++;
      if (previous !== undefined) lineEnds.push(previous, vertex);
      previous = vertex;
    }
  }
}

export async function read(reading: Reading): Promise<Content> {
  const file = new ObjFile(new Scanner(reading.bytes, reading.text), reading);
  if (file.positions.length === 0) throw new Fault('is not OBJ, or is cut off: it has no vertices');
  if (seemsCutOff(file, reading.bytes))
    reading.warn('may be cut off: it ends within a line, and no face uses its last vertex');
  const colors = vertexColorsOf(file);
  const surfaces = await materialSpecsOf(file, reading);
  const materials = surfaces.map((surface) => materialVariants({ ...surface, singleSided: true }));
  const root = new Group();
  for (const { name: objectName, parts } of file.objects) {
    const holder = objectName && parts.size > 1 ? Object.assign(new Group(), { name: objectName }) : root;
    if (holder !== root) root.add(holder);
    for (const [groupName, part] of parts) {
      const name = (parts.size > 1 ? groupName || objectName : objectName || groupName) || reading.name;
      const pool = (itemSize: number, values: Float32Array, items: NumberList<Int32Array>): Pool | undefined => {
        if (items.length === 0 || values.length === 0) return undefined;
        items.padTo(part.corners.length, -1);
        return { itemSize, values, items: items.values };
      };
      const corners = part.corners.values;
      const vertexColors = corners.some((vertex) => 3 * vertex < colors.length);
      const attributes = {
        uv: pool(2, file.uvs.values, part.uvItems),
        normal: pool(3, file.normals.values, part.normalItems),
        color: vertexColors ? { itemSize: 3, values: colors } : undefined,
      };
      const polygons = {
        positions: file.positions.values,
        corners,
        sizes: part.sizes.values,
        materials: part.materials.values,
        attributes,
      };
      if (corners.length > 0) holder.add(polygonMesh(name, polygons, (slot) => materials[slot](vertexColors)));
      for (const lines of looseLines(name, polygons.positions, part.lineEnds.concat(twoCornerFaces(polygons))))
        holder.add(lines);
    }
  }
  return { root, up: 'y', statedUp: upOfWriter(reading.bytes, 'obj') };
}

/** Nothing in OBJ marks its end. */
function seemsCutOff({ objects, positions }: ObjFile, bytes: Uint8Array): boolean {
  const last = positions.length / 3 - 1;
  const usesLast = ({ corners, lineEnds }: Part): boolean => corners.values.includes(last) || lineEnds.includes(last);
  return bytes[bytes.length - 1] > HASH && !objects.some(({ parts }) => [...parts.values()].some(usesLast));
}

/** They are in sRGB, from 0 to 1 or from 0 to 255. */
function vertexColorsOf({ colors: { values } }: ObjFile): Float32Array {
  const full = values.some((value) => value > 2) ? 255 : 1;
  return values.map((value) => linearFromSrgb(value / full));
}

async function materialSpecsOf(file: ObjFile, reading: Reading): Promise<MaterialSpec[]> {
  const entries = await readLibraries(file.libraries, reading);
  const loosely = (name: string): string => name.replace(/\s+#.*/, '').toLowerCase();
  const byLooseName = grouped(entries, ([name]) => loosely(name));
  const inLowerCase = new Map([...entries].map(([name, entry]) => [name.toLowerCase(), entry]));
  const surfaces: MaterialSpec[] = [];
  const missing: string[] = [];
  for (const written of file.materialNumbers.keys()) {
    const name = withoutComment(written);
    // `Red #paint` ends in a comment, and 3ds Max's `Material #25` does not: only the library can tell.
    const alike = /\s#\d+$/.test(name) ? undefined : byLooseName.get(loosely(name));
    const entry = entries.get(name) ?? inLowerCase.get(name.toLowerCase()) ?? alike?.[0][1];
    if (!entry && entries.size > 0 && !NO_MATERIAL.test(name)) missing.push(name);
    surfaces.push(entry ? await materialOf(name, entry, reading) : { name });
  }
  if (missing.length > 0)
    reading.warn(`uses materials that its library lacks (drawn without them): ${someNames(missing)}`);
  return surfaces;
}
