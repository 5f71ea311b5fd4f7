import { cutOff, Fault } from '../../../spec/faults.js';
import { once } from '../../../spec/once.js';
import { FbxRecord, type Value } from './record.js';

const OLDEST_VERSION = 7000;

/** An object of the file, with those that are connected to it. */
export class FbxObject {
  readonly name: string;
  /** Such as `Mesh`, `LimbNode` or `Skin`. */
  readonly subtype: string;
  /** `property` is set when the source is connected to one of this object's properties. */
  readonly links: { source: FbxObject; property?: string }[] = [];
  readonly targets: { target: FbxObject; property?: string }[] = [];
  readonly #properties: Map<Value, Value[]>;

  constructor(
    readonly record: FbxRecord,
    private readonly template?: FbxObject,
  ) {
    const label = String(record.values[1] ?? '');
    this.name = label.includes('\0') ? label.slice(0, label.indexOf('\0')) : label.replace(/^\w+::/, '');
    this.subtype = String(record.values[2]);
    this.#properties = new Map(
      record.child('Properties70')?.children.map(({ values }) => [values[0], values.slice(4)]),
    );
  }

  /** The numbers of a property that this object itself states. */
  own(name: string): number[] | undefined {
    return this.#properties.get(name)?.map(Number);
  }

  property(name: string): number[] | undefined {
    return this.own(name) ?? this.template?.own(name);
  }

  sources(kind: string, subtype?: string): FbxObject[] {
    const all = this.links.filter(({ property }) => !property).map(({ source }) => source);
    return all.filter((source) => source.record.name === kind && (!subtype || source.subtype === subtype));
  }

  /** What is connected to one of its properties. */
  driver(property: string): FbxObject | undefined {
    return this.links.find((link) => link.property === property)?.source;
  }
}

export interface FbxScene {
  root: FbxObject;
  settings: FbxObject;
  /** The program that wrote the file. */
  creator?: string;
  ofKind(kind: string): FbxObject[];
}

export function connectObjects(file: FbxRecord): FbxScene {
  const header = file.child('FBXHeaderExtension');
  const version = Number(header?.text('FBXVersion'));
  if (version < OLDEST_VERSION)
    throw new Fault(`is FBX ${version / 1000}, which is too old; export it as FBX 7 (2011 or later)`);
  const [records, connections] = ['Objects', 'Connections'].map((name) => file.child(name)?.children);
  if (!records || !connections) throw cutOff(`it has no ${records ? 'Connections' : 'Objects'} section`);
  const templates = new Map<Value, FbxObject>();
  for (const type of file.child('Definitions')?.children ?? []) {
    const template = type.child('PropertyTemplate');
    if (template) templates.set(type.values[0], new FbxObject(template));
  }
  const root = new FbxObject(new FbxRecord('Model'));
  const byId = new Map(
    records.map((record) => [String(record.values[0]), new FbxObject(record, templates.get(record.name))]),
  );
  byId.set('0', root);
  for (const { values } of connections) {
    const [source, target] = [values[1], values[2]].map((id) => byId.get(String(id)));
    if (!source || !target) continue;
    const property = values[3]?.toString();
    target.links.push({ source, property });
    source.targets.push({ target, property });
  }
  return {
    root,
    settings: new FbxObject(file.child('GlobalSettings') ?? new FbxRecord('')),
    creator: header?.text('Creator'),
    ofKind: once((kind) => [...byId.values()].filter(({ record }) => record.name === kind)),
  };
}
