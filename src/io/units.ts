import type { LengthUnit } from './model.js';

const MILLIMETRES: Record<LengthUnit, number> = { um: 0.001, mm: 1, cm: 10, m: 1000, in: 25.4, ft: 304.8 };

/** Models with no unit are taken to be in millimetres, as slicers take them. */
export function mmPerUnit(unit: LengthUnit | undefined): number {
  return MILLIMETRES[unit ?? 'mm'];
}

/** The unit that is this many metres long, if there is one. */
export function unitOf(metres: number): LengthUnit | undefined {
  return (Object.keys(MILLIMETRES) as LengthUnit[]).find(
    (unit) => Math.abs((1000 * metres) / mmPerUnit(unit) - 1) < 1e-4,
  );
}
