import { Matrix4 } from 'three';
import { checkLimit } from '../../../spec/faults.js';
import { NumberList } from '../../bytes/number-list.js';
import { streamXml, type XmlAttributes } from '../../bytes/xml.js';

export interface Placement {
  /** The model part that holds the object, when it is another. */
  path?: string;
  objectId: string;
  transform: Matrix4;
  /** A build item's own. */
  partNumber?: string;
}

/** The attributes of a `beamlattice`, and of its elements. */
export interface Lattice {
  settings: XmlAttributes;
  beams: XmlAttributes[];
  balls: XmlAttributes[];
}

export class ObjectDef {
  readonly positions = new NumberList(Float64Array);
  readonly corners = new NumberList(Int32Array);
  /** For each triangle up to the last that has any: its property group, and the item of it at each corner. */
  readonly properties = new NumberList(Int32Array);
  readonly components: Placement[] = [];
  partNumber?: string;
  lattice?: Lattice;
  /** The same object at full resolution, where this is a preview of it. */
  finer?: Placement;
  /** The kinds of its content that are not read. */
  readonly unread = new Set<string>();

  constructor(
    readonly id: string,
    readonly name: string,
    /** The group and item of triangles that name none, or -1. */
    readonly groupId: number,
    readonly item: number,
  ) {}
}

/** A resource such as `colorgroup`, with the attributes of each element in it. */
export interface PropertyGroup {
  kind: string;
  attributes: XmlAttributes;
  items: XmlAttributes[];
}

export interface ModelPart {
  unit: string;
  objects: Map<string, ObjectDef>;
  groups: Map<number, PropertyGroup>;
  build: Placement[];
}

const GROUP_KINDS = new Set([
  'basematerials',
  'colorgroup',
  'texture2d',
  'texture2dgroup',
  'multiproperties',
  'compositematerials',
]);
/** By the name of an element in an object. */
const UNREAD = new Map([
  ['boolean', 'boolean operations'],
  ['displacementmesh', 'displacement maps'],
  ['levelset', 'implicit surfaces'],
  ['volumedata', 'volumetric properties'],
  ['mirrormesh', 'mirrored copies'],
]);

export function parseModelPart(pieces: Iterable<Uint8Array>): ModelPart {
  const part: ModelPart = { unit: 'millimeter', objects: new Map(), groups: new Map(), build: [] };
  let object: ObjectDef | undefined;
  let isPreview = false;
  let group: PropertyGroup | undefined;
  streamXml(pieces, {
    open(name, attributes, decode) {
      if (object && name === 'vertex') {
        object.positions.push(coordinate(attributes.x));
        object.positions.push(coordinate(attributes.y));
        object.positions.push(coordinate(attributes.z));
      } else if (object && name === 'triangle') addTriangle(object, attributes);
      else if (name === 'component' || name === 'booleanshape') object?.components.push(placementOf(attributes));
      else if (object && name === 'beamlattice')
        object.lattice = { settings: unprefixed(attributes), beams: [], balls: [] };
      else if (object?.lattice && (name === 'beam' || name === 'ball'))
        checkLimit('instances', object.lattice[`${name}s`].push(attributes));
      else if (object && name === 'alternative') {
        if (isPreview && isFullResolution(attributes)) object.finer ??= placementOf(attributes);
      } else if (object && UNREAD.has(name)) object.unread.add(UNREAD.get(name) as string);
      else if (name === 'item')
        part.build.push({ ...placementOf(attributes), partNumber: decode(attributes.partnumber ?? '').trim() });
      else if (name === 'model') part.unit = attributes.unit ?? part.unit;
      else if (name === 'object') {
        const { id = '', pid = -1, pindex = 0 } = attributes;
        object = new ObjectDef(id, decode(attributes.name ?? ''), Number(pid), Number(pindex));
        object.partNumber = decode(attributes.partnumber ?? '').trim();
        isPreview = !isFullResolution(attributes);
        if (unprefixed(attributes).meshresolution === 'lowres')
          object.unread.add('slices that are finer than the mesh');
        part.objects.set(id, object);
        checkLimit('instances', part.objects.size);
      } else if (GROUP_KINDS.has(name)) {
        group = { kind: name, attributes, items: [] };
        part.groups.set(Number(attributes.id), group);
      } else group?.items.push(attributes.name ? { ...attributes, name: decode(attributes.name) } : attributes);
      checkLimit('instances', part.build.length + (object?.components.length ?? 0));
    },
    close(name) {
      if (name === 'object') object = undefined;
      else if (name === group?.kind) group = undefined;
    },
  });
  return part;
}

/** An extension's attributes bear whatever prefix the file gave its namespace. */
function unprefixed(attributes: XmlAttributes): XmlAttributes {
  return Object.fromEntries(Object.entries(attributes).map(([key, value]) => [key.slice(key.indexOf(':') + 1), value]));
}

function isFullResolution(attributes: XmlAttributes): boolean {
  return (unprefixed(attributes).modelresolution ?? 'fullres') === 'fullres';
}

export function coordinate(text: string | undefined): number {
  const value = Number(text);
  return Number.isNaN(value) ? Number(text?.replace(',', '.')) : value;
}

function addTriangle({ corners, properties, groupId, unread }: ObjectDef, attributes: XmlAttributes): void {
  const { v1, v2, v3, pid = groupId, p1, p2 = p1, p3 = p1 } = attributes;
  if (attributes.paint_color || attributes['slic3rpe:mmu_segmentation']) unread.add("a slicer's painted colours");
  if (p1 !== undefined) {
    properties.padTo((4 * corners.length) / 3, -1);
    for (const value of [pid, p1, p2, p3]) properties.push(Number(value));
  }
  for (const vertex of [v1, v2, v3]) corners.push(Number(vertex) >= 0 ? Math.min(Number(vertex), 2 ** 31 - 1) : -1);
  checkLimit('triangles', corners.length / 3);
}

function placementOf(attributes: XmlAttributes): Placement {
  const transform = new Matrix4();
  // Four rows of three, for row vectors: the columns of our matrix.
  const numbers = attributes.transform?.match(/\S+/g)?.map(coordinate);
  for (let at = 0; numbers && at < 12; at++) transform.elements[at + Math.floor(at / 3)] = numbers[at] ?? Number.NaN;
  return { path: unprefixed(attributes).path, objectId: attributes.objectid ?? '', transform };
}
