import { addTo } from '../../mesh/grouped.js';
import { type Choice, chooserOf, type Surroundings } from './choice.js';
import type { Exit } from './exits.js';
import type { Unit } from './units.js';

export interface Removal extends Choice {
  unit: Unit;
  /** Units of one round were free to leave together. */
  round: number;
}

/** Takes units away as a fitter would: first all that is free to leave along its natural axis, and so on inwards. */
export function removalOrder(exits: Map<Unit, Exit[]>, surroundings: Surroundings): Removal[] {
  const left = new Set(exits.keys());
  const waitingFor = new Map<Unit, Unit[]>();
  const choosers = new Map<Unit, (left: Set<Unit>) => Choice>();
  for (const [unit, own] of exits) {
    if (unit === surroundings.base) continue;
    choosers.set(unit, chooserOf(unit, own, surroundings));
    const blockers = own.flatMap(({ ahead }) => ahead.map((blocker) => blocker.unit));
    for (const blocker of new Set(blockers)) addTo(waitingFor, blocker, unit);
  }
  const choices = new Map<Unit, Choice>();
  const byRank: Set<Unit>[] = [];
  const reconsider = (unit: Unit): void => {
    const choice = left.has(unit) && choosers.get(unit)?.(left);
    if (!choice) return;
    byRank[choices.get(unit)?.rank ?? 0]?.delete(unit);
    byRank[choice.rank] = (byRank[choice.rank] ?? new Set()).add(unit);
    choices.set(unit, choice);
  };
  for (const unit of choosers.keys()) reconsider(unit);

  const order: Removal[] = [];
  for (let round = 0; left.size > 1; round++) {
    const ready = byRank.find((units) => units?.size) as Set<Unit>;
    const freed = new Set<Unit>();
    for (const unit of [...ready].sort((a, b) => a.size - b.size)) {
      const choice = choices.get(unit) as Choice;
      // What has just lost a neighbour may now have a better way out.
      if (choice.rank > 0 && freed.has(unit)) continue;
      order.push({ ...choice, unit, round });
      ready.delete(unit);
      left.delete(unit);
      for (const other of waitingFor.get(unit) ?? []) freed.add(other);
    }
    for (const unit of freed) reconsider(unit);
  }
  return order;
}
