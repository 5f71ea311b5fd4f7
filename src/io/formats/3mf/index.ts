import { Group, type Mesh, type Object3D } from 'three';
import { checkTree, Fault, referred } from '../../../spec/faults.js';
import { once } from '../../../spec/once.js';
import { joinPieces } from '../../bytes/inflate.js';
import { parseXml } from '../../bytes/xml.js';
import { partKey, Zip } from '../../bytes/zip.js';
import { headOf } from '../../content-sniffing.js';
import type { LengthUnit } from '../../model.js';
import { placeBy } from '../../objects/placing.js';
import { nameZip } from '../../other-files.js';
import type { Content, Reading } from '../../reading.js';
import { addLattice } from './lattice.js';
import { type ModelPart, type ObjectDef, type Placement, parseModelPart } from './model-part.js';
import { Painter } from './painting.js';
import { readSlicerObjects } from './slicer.js';

const RELATIONSHIPS = '_rels/.rels';
const UNITS: Record<string, LengthUnit> = {
  micron: 'um',
  millimeter: 'mm',
  centimeter: 'cm',
  inch: 'in',
  foot: 'ft',
  meter: 'm',
};

export async function read(reading: Reading): Promise<Content> {
  const zip = new Zip(reading.bytes);
  const isEncrypted = zip.names.some((name) => name.endsWith('keystore.xml'));
  const homes = new Map<ObjectDef, ModelPart>();
  const partAt = once((key: string): ModelPart => {
    if (isCipherText(zip.pieces(key))) throw new Fault('is encrypted; save it without secure content');
    const part = parseModelPart(zip.pieces(key));
    for (const object of part.objects.values()) homes.set(object, part);
    return part;
  });
  const rootPart = partAt(rootPartKey(zip, reading.bytes));
  const homeOf = (object: ObjectDef): ModelPart => homes.get(object) as ModelPart;
  const find = ({ path, objectId }: Placement, home: ModelPart): ObjectDef =>
    referred((path ? partAt(partKey(path)) : home).objects.get(objectId), `object ${objectId}`);
  const objectOf = (placement: Placement, home: ModelPart): ObjectDef => {
    const object = find(placement, home);
    // The full model is often encrypted, which is why there is a preview.
    return object.finer && !isEncrypted ? find(object.finer, homeOf(object)) : object;
  };
  checkTree(
    rootPart.build.map((item) => objectOf(item, rootPart)),
    (object) => object.components.map((component) => objectOf(component, homeOf(object))),
  );

  const painters = new Map<ModelPart, Painter>();
  for (const part of new Set(homes.values())) painters.set(part, await Painter.of(part, zip, reading));
  const slicerObjects = readSlicerObjects(zip);
  const settingsOf = (object: ObjectDef): ReturnType<typeof slicerObjects.get> =>
    homeOf(object) === rootPart ? slicerObjects.get(object.id) : undefined;
  const meshOf = once((object: ObjectDef): Mesh => {
    const home = homeOf(object);
    if (object.lattice) addLattice(object, object.lattice, home);
    const mesh = (painters.get(home) as Painter).mesh(object, object.name, settingsOf(object)?.modifierRanges ?? []);
    if (object.lattice) mesh.geometry.userData.isOneBody = true;
    return mesh;
  });

  function build(placement: Placement, home: ModelPart, nameFromAbove?: string, numberFromAbove?: string): Object3D {
    const object = objectOf(placement, home);
    const settings = settingsOf(object);
    const name = object.name || settings?.name || nameFromAbove;
    const built = object.components.length > 0 ? new Group() : meshOf(object).clone();
    built.name = name ?? (rootPart.objects.size > 1 ? `${reading.name} ${object.id}` : reading.name);
    const partNumber = numberFromAbove || placement.partNumber || object.partNumber;
    if (partNumber) built.userData.partNumber = partNumber;
    for (const what of object.unread) reading.leaveOut(what, built.name);
    if (settings?.hasNegativeParts) reading.leaveOut("the hollows of a slicer's negative parts", built.name);
    placeBy(built, placement.transform);
    for (const component of object.components) {
      const part = settings?.parts.get(component.objectId);
      const isAlone = object.components.length === 1;
      const ownName = isAlone ? (name ?? part?.name) : part?.name;
      if (!part?.isModifier) built.add(build(component, homeOf(object), ownName, isAlone ? partNumber : undefined));
    }
    return built;
  }
  const root = new Group();
  for (const item of rootPart.build) root.add(build(item, rootPart));
  return { root, up: 'z', statedUp: 'z', unit: UNITS[rootPart.unit] ?? 'mm' };
}

function isCipherText([start]: Iterable<Uint8Array>): boolean {
  return start !== undefined && headOf(start).startsWith('%3McF');
}

function rootPartKey(zip: Zip, bytes: Uint8Array): string {
  const relationships = zip.has(RELATIONSHIPS) ? parseXml(joinPieces(zip.pieces(RELATIONSHIPS))).children : [];
  const target = relationships.find(({ attributes }) => attributes.Type?.endsWith('/3dmodel'))?.attributes.Target;
  const name = target ?? zip.names.find((own) => own.endsWith('.model'));
  if (!name) throw new Fault(nameZip(bytes) ?? 'is a zip archive with no 3MF model in it; unpack it first');
  return partKey(name);
}
