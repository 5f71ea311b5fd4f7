import type { Entity } from '../part21/file.js';

/** What the numbers of a representation mean. */
export interface Units {
  mm: number;
  rad: number;
  /** How far apart two points may lie and be one, if the file says. */
  uncertaintyMm?: number;
}

const PREFIXES: Record<string, number> = {
  EXA: 18,
  PETA: 15,
  TERA: 12,
  GIGA: 9,
  MEGA: 6,
  KILO: 3,
  HECTO: 2,
  DECA: 1,
  DECI: -1,
  CENTI: -2,
  MILLI: -3,
  MICRO: -6,
  NANO: -9,
  PICO: -12,
  FEMTO: -15,
  ATTO: -18,
};
/** A foot may be given in inches, and those in millimetres. */
const LONGEST_CONVERSION = 8;

export function unitsOf(representation: Entity): Units {
  const context = representation.as('REPRESENTATION').entity(2);
  const assigned = (type: string): Entity[] => context.as(type).entities();
  const units = assigned('GLOBAL_UNIT_ASSIGNED_CONTEXT');
  if (units.length > 0 && !units.some((unit) => unit.is('LENGTH_UNIT'))) context.markDamaged();
  const [mm, rad] = ['LENGTH_UNIT', 'PLANE_ANGLE_UNIT'].map((kind) => {
    const unit = units.find((own) => own.is(kind));
    const size = sizeOf(unit);
    if (size === undefined) unit?.markDamaged();
    return size ?? 1;
  });
  const uncertainty = assigned('GLOBAL_UNCERTAINTY_ASSIGNED_CONTEXT').find((own) => own.entity(1).is('LENGTH_UNIT'));
  return { mm, rad, uncertaintyMm: uncertainty && measureOf(uncertainty, 0) };
}

/** In millimetres or radians. */
function sizeOf(unit: Entity | undefined, depth = 0): number | undefined {
  if (unit?.is('SI_UNIT')) {
    const { values } = unit.as('SI_UNIT');
    const [prefix, name] = values.slice(-2);
    const power = prefix === undefined ? 0 : PREFIXES[String(prefix)];
    const hasStray = values.slice(0, -2).some((value) => typeof value === 'string');
    if (power === undefined || hasStray || (name !== 'METRE' && name !== 'RADIAN')) return undefined;
    return Number(`1e${power + (name === 'METRE' ? 3 : 0)}`);
  }
  if (!unit?.is('CONVERSION_BASED_UNIT') || depth > LONGEST_CONVERSION) return undefined;
  return measureOf(unit.as('CONVERSION_BASED_UNIT').entity(1), depth + 1);
}

function measureOf(entity: Entity, depth: number): number | undefined {
  const measure = entity.as('MEASURE_WITH_UNIT');
  const size = measure.number(0) * (sizeOf(measure.entity(1), depth) ?? 1);
  return size > 0 && size < Infinity ? size : undefined;
}
