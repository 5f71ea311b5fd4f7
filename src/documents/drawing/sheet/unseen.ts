import { Vector3 } from 'three';
import type { Measure } from '../measure.js';
import type { Block } from './block.js';
import { OnInk } from './on-ink.js';

/** The diameters in a section whose plane misses their axis, so that their extension lines end on no edge. */
export function unseenDiametersIn({ view, drawn, picture, projection }: Block, tolerance: number): Measure[] {
  const { cutAt, basis } = view;
  if (cutAt === undefined || view.spec.detail) return [];
  const endsOf = (measure: Measure): Vector3[] =>
    measure.type === 'length' && (measure.spec.diameter || measure.spec.prefix === 'Ø')
      ? [measure.from, measure.to].map((end) => new Vector3(...end))
      : [];
  const offPlane = [...drawn.keys()].filter((measure) =>
    endsOf(measure).some((end) => Math.abs(end.dot(basis.back) - cutAt) > 10 * tolerance),
  );
  if (offPlane.length === 0) return [];
  const ink = new OnInk(picture);
  return offPlane.filter((measure) => endsOf(measure).every((end) => !ink.holds(projection.project(end))));
}
