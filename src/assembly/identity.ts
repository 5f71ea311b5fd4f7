import type { Mesh, MeshStandardMaterial, Object3D } from 'three';
import { materialsOf } from '../io/objects/materials.js';
import { CAD_FACE } from '../mesh/attributes.js';
import { once } from '../spec/once.js';
import { isMadeUp, madeUpStem, withoutCopyMarks } from './copy-names.js';

/** A placed mesh, and the file's own mesh that it shows. */
export interface Part {
  name: string;
  /** Set when the name is ours: this, and a number. */
  numberedAfter?: string;
  /** The nodes above it, from the model's root down. */
  ancestors: Object3D[];
  object: Mesh;
  source: Mesh;
  /** Set when it is only some faces of this solid. */
  whole?: Part;
}

/** All but its shape that tells a part from others. */
export interface Identity {
  name: string;
  /** The name without its copy marks. Unset where it tells nothing. */
  stem?: string;
  /** The author's name for this very copy, if there is one. */
  copyName?: string;
  /** The group that a part with no name of its own belongs to. */
  owner: string;
  partNumber: string;
  /** The names of its materials, or else their colours. */
  material: string;
  key: string;
}

/** What exporters call a material that its author never named. */
const MADE_UP_MATERIAL = /^(default)?[ _]?(material|mat|mtl|colou?r)?[\s\d_.#-]*$/i;

export function identitiesOf(parts: readonly Part[]): Identity[] {
  const namings = namingsOf(parts);
  const stemsOf = (names: string[]): string[] =>
    withoutCopyMarks(
      parts.map(({ object: { geometry } }, at) => ({
        name: names[at],
        // Equal solids of a CAD file share a mesh by our doing.
        definition: geometry.hasAttribute(CAD_FACE) ? undefined : geometry,
      })),
    );
  const stems = stemsOf(namings.map(({ name, numberedAfter }) => numberedAfter ?? name));
  const owners = stemsOf(namings.map(({ owner }) => owner));
  const partNumbers = partNumbersOf(parts);
  return namings.map(({ name, numberedAfter, isUnnamed, wrapper }, at) => {
    const isNamed = !isUnnamed && numberedAfter === undefined;
    const stem = isUnnamed ? (madeUpStem(stems[at]) ?? '') : stems[at];
    const [owner, partNumber] = [owners[at], partNumbers[at]];
    const { colors, names } = materialsWornBy(parts[at]);
    return {
      name,
      stem: isNamed ? stem : undefined,
      copyName: isNamed ? (wrapper ?? name).normalize().trim() : undefined,
      owner,
      partNumber,
      material: (names.length > 0 ? names : colors).join(', '),
      // One product may have another colour in each place.
      key: JSON.stringify([stem, owner, partNumber, isNamed ? partNumber || [colors, names] : colors]),
    };
  });
}

interface Naming {
  name: string;
  numberedAfter?: string;
  isUnnamed: boolean;
  owner: string;
  /** The name of a node that holds nothing else, where the mesh has a name too. */
  wrapper?: string;
}

/** Exporters put the author's name on a node, and call the meshes in it `Body1` or nothing. */
function namingsOf(parts: readonly Part[]): Naming[] {
  const contentOf = once((_node: Object3D) => new Set<Mesh>());
  for (const { ancestors, source } of parts) for (const node of ancestors) contentOf(node).add(source);
  return parts.map(({ name, ancestors, source, object, numberedAfter = source.userData.numberedAfter }) => {
    const isUnnamed = Boolean(source.userData.isUnnamed) || isMadeUp(numberedAfter ?? name);
    // The root has the file's name.
    const holder = ancestors.findLast((node, depth) => depth > 0 && !isMadeUp(node.name));
    const isAlone = holder !== undefined && numberedAfter === undefined && contentOf(holder).size === 1;
    if (isUnnamed && isAlone) return { name: holder.name, isUnnamed: false, owner: '' };
    const wrapper = isAlone && !object.geometry.hasAttribute(CAD_FACE) ? holder.name : undefined;
    const hasOwner = isUnnamed && !source.userData.partNumber;
    return { name, numberedAfter, isUnnamed, owner: (hasOwner && holder?.name) || '', wrapper };
  });
}

/** `MK.002` looks like a copy, but is one only if `MK` is another part's number, or this part's whole name. */
function partNumbersOf(parts: readonly Part[]): string[] {
  const written = parts.map(({ source }): string => source.userData.partNumber ?? '');
  const known = new Set(written);
  const originals = parts.map(({ name }) => ({ name }));
  const stems = withoutCopyMarks([...written.map((name) => ({ name })), ...originals]);
  return written.map((own, at) => (known.has(stems[at]) || stems[at] === parts[at].name ? stems[at] : own));
}

/** The file's own: a body of a mesh may wear only some. */
function materialsWornBy({ source, object }: Part): { colors: string[]; names: string[] } {
  const all = materialsOf(source) as (MeshStandardMaterial | undefined)[];
  const worn = all.length > 1 ? object.geometry.groups.map(({ materialIndex = 0 }) => all[materialIndex]) : all;
  const distinct = (texts: string[]): string[] => [...new Set(texts)].sort();
  const names = worn.map((material) => material?.name.replace(/\.\d{3}$/, '') ?? '');
  return {
    colors: distinct(worn.flatMap((material) => (material?.color ? `#${material.color.getHexString()}` : []))),
    names: distinct(names.filter((name) => !MADE_UP_MATERIAL.test(name))),
  };
}
