import { Box3, type Camera, DoubleSide, Group, type LineSegments, type Material, type Mesh, Vector3 } from 'three';
import { overlayOf } from '../../mesh/overlay-material.js';
import { bodiesOf } from '../../mesh/topology/bodies.js';
import { once } from '../../spec/once.js';
import type { InkOptions } from '../../spec/part.js';
import { sightFrom } from '../section/hatch.js';
import { Section } from '../section/section.js';
import type { Cuttable } from '../section/shared-solids.js';
import { boundsOf, supportOf } from '../support-function.js';
import { cutWire } from '../wires.js';
import { eachMaterial, hidesItsInside } from './emphasised.js';
import { type SectionFrame, sideOf } from './planes.js';
import { boxIn } from './solids.js';
import { placed, type Still } from './still.js';

const AT_REST = { isAnimated: false };

/**
 * A still copy of a scene, cut exactly as a scene file's section would cut it. The id of each object is its place among
 * the stills, and that of its hatching has ` hatch` after it.
 */
export class CutStills {
  readonly root = new Group();
  readonly warnings: string[] = [];
  readonly #section?: Section;

  constructor(
    readonly stills: readonly Still[],
    private readonly frame?: SectionFrame,
  ) {
    for (const [index, { object }] of stills.entries()) object.userData.inkId = `part ${index}`;
    const inFrame = Object.assign(new Group(), { matrixAutoUpdate: false });
    const parts: Cuttable[] = [];
    const crossed: Mesh[] = [];
    for (const { object } of stills) {
      const { section, merge, hatch }: InkOptions = object.userData.ink;
      if (!frame || section === false || 'isInstancedMesh' in object) {
        this.root.add(object);
        continue;
      }
      const side = 'isMesh' in object && sideOf(boxIn(frame, object), frame.planes);
      object.matrix.premultiply(frame.frameFromWorld);
      if (side === 'crossed') crossed.push(object as Mesh);
      if (side)
        parts.push({
          object: object as Mesh,
          name: object.name || 'an unnamed part',
          offset: new Vector3(),
          rule: { merge, hatch },
          rig: AT_REST,
        });
      else cutWire({ object: object as LineSegments }, frame.planes);
      if (!side) inFrame.add(object);
    }
    if (!frame) return;

    // A wide floor must not set the scale at which caps count as neighbours.
    const solids = crossed.filter(({ geometry }) => bodiesOf(geometry).solid.includes(1));
    const bounds = crossed.length > 0 ? boundsOf(supportOf(solids.length > 0 ? solids : crossed)) : new Box3();
    const laidOpen = once((own: Material) =>
      hidesItsInside(own) ? Object.assign(overlayOf(own), { side: DoubleSide }) : own,
    );
    this.#section = new Section(frame.planes, parts, bounds);
    this.#section.place();
    this.warnings = this.#section.warnings;
    for (const { object, standIn } of parts) {
      if (standIn) Object.assign(placed(standIn, object, false, standIn.matrix), { userData: object.userData });
      if (standIn) standIn.material = eachMaterial(standIn.material, laidOpen);
      inFrame.add(standIn ?? object);
    }
    inFrame.matrix.copy(frame.worldFromFrame);
    this.root.add(inFrame.add(this.#section.guides));
  }

  /** Spaces the hatching for this camera. */
  hatchFor(camera: Camera): void {
    this.#section?.hatch(sightFrom(camera, this.frame?.frameFromWorld));
    for (const lines of this.#section?.guides.children ?? []) lines.layers.mask = camera.layers.mask;
    this.root.updateMatrixWorld(true);
  }

  /** The still that an object of the copy, or its hatching, was made from. */
  stillOf(id: string): Still {
    return this.stills[Number(id.split(' ')[1])];
  }
}
