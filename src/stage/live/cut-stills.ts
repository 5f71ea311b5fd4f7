import { type Camera, DoubleSide, Group, type LineSegments, type Material, type Mesh, Vector3 } from 'three';
import { overlayOf } from '../../mesh/materials/overlay-material.js';
import { bodiesOf } from '../../mesh/topology/bodies.js';
import { once } from '../../spec/once.js';
import type { InkOptions } from '../../spec/part.js';
import { cutWire } from '../parts/wires.js';
import { hatchViewOf } from '../section/hatch.js';
import { Section } from '../section/section.js';
import type { Cuttable } from '../section/shared-solids.js';
import { boundsOf, supportOf } from '../support-function.js';
import { eachMaterial, hidesItsInside } from './emphasised.js';
import { type SectionFrame, sideOf } from './planes.js';
import { boxIn } from './solids.js';
import { placed, type Still } from './still.js';

/** A still copy of a scene, cut exactly as a scene file's section would cut it. */
export interface CutStills {
  root: Group;
  stills: readonly Still[];
  warnings: string[];
  /** Spaces the hatching for this camera. */
  hatchFor(camera: Camera): void;
  /** The still that the object with this `inkId`, or that hatching, was made from. */
  stillOf(id: string): Still;
}

/** Yields the share that is done. With no section, the stills are merely gathered. */
export function* cutStills(stills: readonly Still[], frame?: SectionFrame): Generator<number, CutStills> {
  const root = new Group();
  const cuttable: Still['object'][] = [];
  for (const [index, { object }] of stills.entries()) {
    object.userData.inkId = `part ${index}`;
    // Instances that are still together are clear of the planes.
    if (frame && object.userData.ink.section !== false && !('isInstancedMesh' in object)) cuttable.push(object);
    else root.add(object);
  }
  const section = frame && (yield* cutInto(root, cuttable, frame));
  return {
    root,
    stills,
    warnings: section?.warnings ?? [],
    hatchFor(camera) {
      section?.hatch(hatchViewOf(camera, frame?.frameFromWorld));
      for (const lines of section?.guides.children ?? []) lines.layers.mask = camera.layers.mask;
      root.updateMatrixWorld(true);
    },
    stillOf: (id) => stills[Number(id.split(' ')[1])],
  };
}

/** Moves the objects into the frame's space, cuts them there, and adds what is left to `root`. */
function* cutInto(root: Group, objects: Still['object'][], frame: SectionFrame): Generator<number, Section> {
  const meshes = objects.filter((object): object is Mesh => 'isMesh' in object);
  const crossed = meshes.filter((mesh) => sideOf(boxIn(frame, mesh), frame.planes) === 'crossed');
  for (const { matrix } of objects) matrix.premultiply(frame.frameFromWorld);
  // A wide floor must not set the scale at which caps count as neighbours.
  const solids: Mesh[] = [];
  for (const mesh of crossed) {
    if (bodiesOf(mesh.geometry).solid.includes(1)) solids.push(mesh);
    yield 0;
  }
  const parts = meshes.map(partOf);
  const section = yield* Section.cutting(
    frame.planes,
    parts,
    boundsOf(supportOf(solids.length > 0 ? solids : crossed)),
  );
  section.place();

  const inFrame = Object.assign(new Group(), { matrixAutoUpdate: false });
  inFrame.matrix.copy(frame.worldFromFrame);
  const laidOpen = once((own: Material) =>
    hidesItsInside(own) ? Object.assign(overlayOf(own), { side: DoubleSide }) : own,
  );
  for (const { object, standIn } of parts) {
    if (standIn) {
      placed(standIn, object, false, standIn.matrix);
      Object.assign(standIn, { userData: object.userData, material: eachMaterial(object.material, laidOpen) });
    }
    inFrame.add(standIn ?? object);
  }
  for (const object of objects.filter((own): own is LineSegments => !('isMesh' in own))) {
    cutWire({ object }, frame.planes);
    inFrame.add(object);
  }
  root.add(inFrame.add(section.guides));
  return section;
}

function partOf(object: Mesh): Cuttable {
  const { merge, hatch }: InkOptions = object.userData.ink;
  const name = object.name || 'an unnamed part';
  return { object, name, offset: new Vector3(), rule: { merge, hatch }, rig: { isAnimated: false } };
}
