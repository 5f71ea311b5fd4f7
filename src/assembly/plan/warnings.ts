import { grouped } from '../../mesh/grouped.js';
import { firstFew } from '../../spec/first-few.js';
import type { Assembly } from '../assembly.js';
import { connectedSets, unitsIn } from '../order/pieces.js';
import type { Taken } from '../order/removal.js';
import type { Piece, Step, StepFault, Unit } from '../types.js';
import { soundsElastic } from '../units/names.js';
import { findWay } from '../ways/ways.js';
import type { Work } from '../ways/work.js';
import { labelOf } from './authored.js';

/** Parts that touch nothing may be thousands, so only so many are named. */
const MOST_LOOSE = 12;

/** For a step whose pieces have been put on the work. */
export function faultsOf(step: Step, taken: readonly Taken[], work: Work): StepFault[] {
  const { assembly } = work;
  const faults = taken.flatMap(({ piece, way }): StepFault[] =>
    way?.through === undefined || springsOver(piece, assembly.unitOf[way.through], assembly)
      ? []
      : [{ sort: way.path ? 'misled' : 'blocked', step, piece, other: assembly.unitOf[way.through] }],
  );
  const own = new Set(taken.flatMap(({ piece }) => unitsIn(piece)));
  const starts = new Set(taken.filter(({ way }) => !way).map(({ piece }) => piece));
  if (work.units.size === own.size && taken.length > 0) starts.add(taken[0].piece);
  const isSeated = (piece: Piece): boolean =>
    starts.has(piece) ||
    unitsIn(piece).some((unit) =>
      [...assembly.linksOf(unit)].some((other) => work.units.has(other) && !own.has(other)),
    );
  for (const set of connectedSets(
    taken.map(({ piece }) => piece),
    assembly,
  ))
    if (!set.some(isSeated)) faults.push({ sort: 'loose', step, piece: set[0] });
  return [...faults, ...earlyScrews(step, own, work)];
}

/** A circlip is meant to pass over the shoulder of its own groove. */
const springsOver = (piece: Piece, obstacle: Unit, assembly: Assembly): boolean =>
  piece.type === 'unit' && soundsElastic(piece.name) && assembly.linksOf(piece).has(obstacle);

/** Screws of earlier steps that hold a part of this one, and that could as well go in now. */
function earlyScrews(step: Step, added: ReadonlySet<Unit>, work: Work): StepFault[] {
  if (step.given === undefined) return [];
  return [...added].flatMap((other) =>
    (work.assembly.jointsOn.get(other) ?? []).flatMap(({ fastener }): StepFault[] => {
      if (fastener.kind !== 'screw' || added.has(fastener) || !work.has(fastener)) return [];
      work.lift(fastener);
      const way = findWay(fastener, work, 'axial');
      work.put(fastener);
      return way ? [{ sort: 'early', step, piece: fastener, other }] : [];
    }),
  );
}

export function warningsOf(faults: readonly StepFault[], shown: readonly Step[], { bodies }: Assembly): string[] {
  const numbers = new Map(shown.flatMap((step, at) => [step, ...step.repeats].map((own) => [own, at + 1] as const)));
  const label = (piece: Piece): string => labelOf(piece, bodies);
  const alike = grouped(
    faults.filter(({ sort }) => sort !== 'loose'),
    ({ sort, step, piece, other }) => [sort, numbers.get(step), piece.key, other?.key].join(' '),
  );
  const warnings = [...alike.values()].map((set) => {
    const [{ sort, step, other }] = set;
    const names = set.map(({ piece }) => label(piece)).join(', ');
    const obstacle = label(other as Unit);
    if (sort === 'early')
      return `Step ${numbers.get(step)} adds ${obstacle} after what holds it: ${names}. Change the order.`;
    return sort === 'misled'
      ? `Step ${numbers.get(step)} cannot be built as it is: ${obstacle} is in the way of ${names}. Change the order, or the "from".`
      : `Step ${numbers.get(step)}: no free way was found for ${names}, which passes through ${obstacle}.`;
  });
  const loose = faults.filter(({ sort }) => sort === 'loose');
  if (loose.length > 0) {
    const names = loose.map(({ piece, step }) => `${label(piece)} (step ${numbers.get(step)})`);
    warnings.push(`Nothing is there to carry ${firstFew(names, MOST_LOOSE)}.`);
  }
  return warnings;
}
