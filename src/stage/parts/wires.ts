import { BufferGeometry, type LineBasicMaterial, type LineSegments, Plane, SRGBColorSpace, Vector3 } from 'three';
import { clipSegment } from '../../mesh/cut/clipping.js';
import type { CutPlane } from '../../mesh/cut/cut.js';
import { grouped } from '../../mesh/grouped.js';
import type { InkOptions } from '../../spec/part.js';
import { withoutUnset } from '../../spec/without-unset.js';
import type { Part, Wire } from '../instances.js';

/** A wire takes the colour that the scene or its file gives it, and else that of the style's lines. */
export function inkWires(wires: readonly Wire[]): void {
  for (const { object, rule } of wires) {
    const { color } = object.material as LineBasicMaterial;
    const { r, g, b } = color.getRGB({ r: 0, g: 0, b: 0 }, SRGBColorSpace);
    // Black, white and grey are what programs write for no colour, and each would vanish on some paper.
    const stated = r === g && g === b ? undefined : [r, g, b, 1];
    const { style, parameters, lineColor = rule.color ?? stated } = rule;
    const ink: InkOptions = { guide: 'wire', style, parameters, lineColor };
    object.userData.ink = withoutUnset(ink);
    object.visible = !rule.hidden;
  }
}

/** Takes away what lies beyond every one of the planes. */
export function cutWire({ object }: Pick<Wire, 'object'>, planes: readonly CutPlane[]): void {
  const localFromWorld = object.matrix.clone().invert();
  const all = planes.map(({ axis, at, sign }) =>
    new Plane(new Vector3().setComponent(axis, -sign), sign * at).applyMatrix4(localFromWorld),
  );
  const ends = segmentsOf(object).flatMap(([from, to]) => clipSegment(from, to, { any: [], all }).flat());
  object.geometry = new BufferGeometry().setFromPoints(ends);
}

/** In an exploded view or a step, a wire goes with the one part of its own node. */
export function carriersOf(wires: readonly Wire[], parts: readonly Part[]): Map<Wire, Part | undefined> {
  const byParent = grouped(parts, ({ ancestors }) => ancestors.at(-1));
  return new Map(
    wires.map((wire) => {
      const siblings = byParent.get(wire.ancestors.at(-1));
      return [wire, siblings?.length === 1 ? siblings[0] : undefined];
    }),
  );
}

function segmentsOf({ geometry: { index, attributes } }: LineSegments): Vector3[][] {
  const pointAt = (corner: number): Vector3 =>
    new Vector3().fromBufferAttribute(attributes.position, index?.getX(corner) ?? corner);
  const length = (index ?? attributes.position).count >> 1;
  return Array.from({ length }, (_, segment) => [pointAt(2 * segment), pointAt(2 * segment + 1)]);
}
