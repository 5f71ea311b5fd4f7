import { Matrix4 } from 'three';
import { checkLimit } from '../../../spec/faults.js';
import { NumberList } from '../../bytes/number-list.js';
import { streamXml, type XmlAttributes } from '../../bytes/xml.js';

export interface Placement {
  /** The model part that holds the object, when it is another. */
  path?: string;
  objectId: string;
  transform: Matrix4;
}

export class ObjectDef {
  readonly positions = new NumberList(Float64Array);
  readonly corners = new NumberList(Int32Array);
  /** For each triangle up to the last that has any: its property group, and the item of it at each corner. */
  readonly properties = new NumberList(Int32Array);
  readonly components: Placement[] = [];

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

const GROUP_KINDS = new Set(['basematerials', 'colorgroup', 'texture2d', 'texture2dgroup', 'multiproperties']);

export function parseModelPart(pieces: Iterable<Uint8Array>): ModelPart {
  const part: ModelPart = { unit: 'millimeter', objects: new Map(), groups: new Map(), build: [] };
  let object: ObjectDef | undefined;
  let group: PropertyGroup | undefined;
  streamXml(pieces, {
    open(name, attributes, decode) {
      if (object && name === 'vertex') {
        object.positions.push(coordinate(attributes.x));
        object.positions.push(coordinate(attributes.y));
        object.positions.push(coordinate(attributes.z));
      } else if (object && name === 'triangle') addTriangle(object, attributes);
      else if (name === 'component') object?.components.push(placementOf(attributes));
      else if (name === 'item') part.build.push(placementOf(attributes));
      else if (name === 'model') part.unit = attributes.unit ?? part.unit;
      else if (name === 'object') {
        const { id = '', pid = -1, pindex = 0 } = attributes;
        object = new ObjectDef(id, decode(attributes.name ?? ''), Number(pid), Number(pindex));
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

function coordinate(text: string | undefined): number {
  const value = Number(text);
  return Number.isNaN(value) ? Number(text?.replace(',', '.')) : value;
}

function addTriangle({ corners, properties, groupId }: ObjectDef, attributes: XmlAttributes): void {
  const { v1, v2, v3, pid = groupId, p1, p2 = p1, p3 = p1 } = attributes;
  if (p1 !== undefined) {
    properties.padTo((4 * corners.length) / 3, -1);
    for (const value of [pid, p1, p2, p3]) properties.push(Number(value));
  }
  for (const vertex of [v1, v2, v3]) corners.push(Number(vertex) >= 0 ? Math.min(Number(vertex), 2 ** 31 - 1) : -1);
  checkLimit('triangles', corners.length / 3);
}

function placementOf(attributes: XmlAttributes): Placement {
  const pathKey = Object.keys(attributes).find((key) => key.endsWith(':path'));
  const transform = new Matrix4();
  // Four rows of three, for row vectors: the columns of our matrix.
  const numbers = attributes.transform?.match(/\S+/g)?.map(coordinate);
  for (let at = 0; numbers && at < 12; at++) transform.elements[at + Math.floor(at / 3)] = numbers[at] ?? Number.NaN;
  return { path: pathKey && attributes[pathKey], objectId: attributes.objectid ?? '', transform };
}
