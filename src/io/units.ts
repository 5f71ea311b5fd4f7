import type { LengthUnit } from './model.js';

const METRES: Record<LengthUnit, number> = { um: 1e-6, mm: 1e-3, cm: 0.01, m: 1, in: 0.0254, ft: 0.3048 };

/** The unit that is this many metres long, if there is one. */
export function unitOf(metres: number): LengthUnit | undefined {
  return (Object.keys(METRES) as LengthUnit[]).find((unit) => Math.abs(metres / METRES[unit] - 1) < 1e-4);
}
