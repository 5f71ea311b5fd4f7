import { Items } from '../../assembly/items.js';
import type { Model } from '../../io/model.js';
import { finished } from '../../spec/finished.js';
import type { Scene } from '../../spec/scene.js';
import type { UpAxis } from '../../spec/views.js';
import { Authored } from '../build/authored.js';
import { withoutStrays } from '../camera/strays.js';
import { ViewChooser } from '../camera/view-chooser.js';
import { layerCoincident } from '../coincident/layers.js';
import { joinFaces } from '../faces/join.js';
import { findFacedSolids, withSolidNames } from '../faces/solids.js';
import { follow, type Instance, instancesOf, type Part, shownMesh, type Wire } from '../instances.js';
import { overrideMaterials } from '../material-overrides.js';
import { partsMatching, requireParts } from '../names.js';
import type { Rig } from '../pose/rig.js';
import { cutPlanesOf, Section } from '../section/section.js';
import { boundsOf, supportOf } from '../support-function.js';
import type { StageOptions } from '../types.js';
import { applyRules } from './rules.js';
import { isHiddenInFile, separateBodies, separateInstances } from './separate.js';
import { cutWire, inkWires } from './wires.js';

export interface Arrangement {
  parts: Part[];
  wires: Wire[];
  /** The models' own lights. */
  extras: Instance[];
  items: Items;
  /** Set when the scene has `items` or a `manual`. */
  authored?: Authored;
  section?: Section;
  views: ViewChooser;
  warnings: string[];
}

/** Makes the parts of posed models, then colours and cuts them. */
export function arrange(
  scene: Scene,
  models: readonly Model[],
  rigs: readonly Rig[],
  up: UpAxis,
  { shaded = true, posable = false }: StageOptions,
): Arrangement {
  const staged = models.map((model, i) => instancesOf(model, i, rigs[i]));
  const rules = scene.models.flatMap((placement) => placement.parts);
  const comesApart = posable || scene.explode > 0 || scene.section !== undefined;
  const patterns = [...rules.map(({ pattern }) => pattern), ...(scene.camera.frame ?? [])];
  const wholeParts = staged.flatMap((found) => found.parts);
  const wires = staged.flatMap((found) => found.wires);
  const isListed = Boolean(scene.items || scene.manual);
  const picksInstances = isListed || patterns.some((pattern) => /#\d+$/.test(pattern));
  const countsBodies =
    comesApart ||
    picksInstances ||
    scene.callouts ||
    scene.partsList ||
    scene.partsTable ||
    Boolean(scene.details?.length) ||
    patterns.some((pattern) => partsMatching(pattern, [...wholeParts, ...wires]).length === 0);
  const bodies = countsBodies ? staged.flatMap((found) => separateBodies(found.parts)) : wholeParts;
  const meshes = comesApart || picksInstances ? separateInstances(bodies) : bodies;
  const solids = countsBodies ? staged.flatMap((found, i) => findFacedSolids(found.parts, models[i])) : [];
  const extras = staged.flatMap((found) => found.extras);

  applyRules(scene.models, [...withSolidNames(meshes, solids), ...wires]);
  const parts = joinFaces(meshes, solids, scene.camera.frame);
  const wholes = parts.flatMap(({ whole }) => whole ?? []);
  for (const instance of [...parts, ...wholes, ...wires, ...extras]) follow(instance);
  const items = new Items([...parts].sort((a, b) => Number(isHiddenInFile(a)) - Number(isHiddenInFile(b))));
  const authored = isListed ? new Authored(scene.items ?? [], parts, items) : undefined;
  overrideMaterials(parts, scene);
  if (shaded) layerCoincident(parts);
  inkWires(wires);
  const arrangement: Arrangement = {
    parts,
    wires,
    extras,
    items,
    authored,
    views: new ViewChooser(parts, up),
    warnings: staged.flatMap((found) => found.warnings),
  };
  if (!scene.section && scene.explode === 0) return arrangement;

  const bounds = boundsOf(
    supportOf(withoutStrays(parts.map(({ object }) => object).filter(({ visible }) => visible)).shapes),
  );
  if (bounds.isEmpty()) return arrangement;
  const { planes, warnings: misses } = cutPlanesOf(scene.section?.planes ?? [], bounds);
  const whole = new Set(scene.section?.except.flatMap((pattern) => requireParts(pattern, parts, 'section.except')));
  const isCut = (part: Part): boolean => part.object.visible && !whole.has(part);
  const section = scene.section && finished(Section.cutting(planes, parts.filter(isCut), bounds));
  if (section) for (const wire of wires) cutWire(wire, section.planes);
  section?.place();
  const warnings = [...arrangement.warnings, ...misses, ...(section?.warnings ?? [])];
  const shown = parts.filter((part) => shownMesh(part).visible);
  if (scene.explode > 0 && shown.length === 1) warnings.push('There is only one part, so there is nothing to explode.');
  return { ...arrangement, views: new ViewChooser(parts, up, section), section, warnings };
}
