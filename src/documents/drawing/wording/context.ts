import type { Vector3 } from 'three';
import type { Features } from '../../../cad/features/types.js';
import type { Vec3 } from '../../../spec/parameters.js';
import type { ViewBasis } from '../../../stage/camera/views.js';
import { type Numbers, writeLength } from '../measure.js';

/** All that the words of a dimension depend on. */
export interface Wording {
  features: Features;
  numbers: Numbers;
  /** The view that it stands in. */
  name: string;
  basis: ViewBasis;
}

export const writerOf =
  ({ numbers }: Pick<Wording, 'numbers'>) =>
  (length: number): string =>
    writeLength(length, numbers);

/** For a scene file: with one more decimal than the sheet has. */
export function savedPoint(point: Vector3, { decimals, perModelUnit }: Numbers): Vec3 {
  const digits = Math.max(0, decimals + 1 + Math.round(Math.log10(perModelUnit)));
  return point.toArray().map((value) => Number(value.toFixed(digits)) + 0) as unknown as Vec3;
}
