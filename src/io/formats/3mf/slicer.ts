import { joinPieces } from '../../bytes/inflate.js';
import { parseXml, type XmlElement } from '../../bytes/xml.js';
import type { Zip } from '../../bytes/zip.js';

/** Those of Bambu Studio and OrcaSlicer, and of PrusaSlicer. */
const SETTINGS_PARTS = ['Metadata/model_settings.config', 'Metadata/Slic3r_PE_model.config'];

/** What a slicer's project says of one of its objects. */
export interface SlicerObject {
  name?: string;
  /** By the id of a component. A modifier, such as a support blocker, is a mesh that is never printed. */
  parts: Map<string | undefined, { name?: string; isModifier: boolean }>;
  /** The first and last triangle of each modifier that is stored within the object's own mesh. */
  modifierRanges: number[][];
  /** Modifiers that the slicer cuts out of the object. */
  hasNegativeParts: boolean;
}

/** By the id of an object in the root model part. */
export function readSlicerObjects(zip: Zip): Map<string | undefined, SlicerObject> {
  const objects = SETTINGS_PARTS.filter((name) => zip.has(name)).flatMap((name) =>
    parseXml(joinPieces(zip.pieces(name))).all('object'),
  );
  return new Map(objects.map((object) => [object.attributes.id, slicerObject(object)]));
}

function slicerObject(object: XmlElement): SlicerObject {
  const parts: SlicerObject['parts'] = new Map();
  for (const part of object.all('part')) {
    const { id, subtype = 'normal_part' } = part.attributes;
    parts.set(id, { name: setting(part, 'name'), isModifier: subtype !== 'normal_part' });
  }
  const modifiers = object
    .all('volume')
    .filter((volume) => (setting(volume, 'volume_type') ?? 'ModelPart') !== 'ModelPart');
  const modifierRanges = modifiers.map(({ attributes }) => [Number(attributes.firstid), Number(attributes.lastid)]);
  const hasNegativeParts =
    object.all('part').some(({ attributes }) => attributes.subtype === 'negative_part') ||
    modifiers.some((volume) => setting(volume, 'volume_type') === 'NegativeVolume');
  return { name: setting(object, 'name'), parts, modifierRanges, hasNegativeParts };
}

function setting(element: XmlElement, key: string): string | undefined {
  return element.all('metadata').find(({ attributes }) => attributes.key === key)?.attributes.value;
}
