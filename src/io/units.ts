import type { Object3D } from 'three';
import type { LengthUnit, Model } from './model.js';

const MILLIMETRES: Record<LengthUnit, number> = { um: 0.001, mm: 1, cm: 10, m: 1000, in: 25.4, ft: 304.8 };

/** Models with no unit are taken to be in millimetres, as slicers take them. */
export function mmPerUnit(unit: LengthUnit | undefined): number {
  return MILLIMETRES[unit ?? 'mm'];
}

export type Units = Pick<Model, 'unit' | 'authoredUnit'>;

/** The unit in which a document gives the model's sizes: inches if it was designed in inches or feet. */
export function writtenUnitOf({ unit, authoredUnit = unit }: Units): 'mm' | 'in' | undefined {
  return authoredUnit && (authoredUnit === 'in' || authoredUnit === 'ft' ? 'in' : 'mm');
}

export function unitOfLength(mm: number): LengthUnit | undefined {
  return (Object.keys(MILLIMETRES) as LengthUnit[]).find((unit) => Math.abs(mm / mmPerUnit(unit) - 1) < 1e-4);
}

/** The unit that is this many metres long. A model in one that has no name here, such as yards, is scaled to metres. */
export function settleUnit(root: Object3D, metres: number): LengthUnit | undefined {
  if (!(metres > 0 && metres < Infinity)) return undefined;
  const named = unitOfLength(1000 * metres);
  if (!named) root.scale.multiplyScalar(metres);
  return named ?? 'm';
}
