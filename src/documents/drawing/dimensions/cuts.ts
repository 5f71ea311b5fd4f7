import type { Vector3 } from 'three';
import type { Cut, Pocket, Slot } from '../../../cad/features/types.js';
import { isAlong, offsetBy } from '../directions.js';
import type { Numbers } from '../measure.js';
import type { Subject } from '../subject.js';
import type { SheetView } from '../views/view.js';
import type { Wording } from '../wording/context.js';
import {
  bossNote,
  equalBosses,
  equalPockets,
  equalSlots,
  facingEnd,
  hasOwnSides,
  pocketNote,
  slotNote,
  topOf,
} from '../wording/cuts.js';
import { ESSENTIAL, type Plan, type Want } from './plan.js';

/** How well a note serves in a view that shows the feature aslant. */
const ASLANT = 0.5;

/** Slots, pockets and bosses: one note for each set of equal ones, and a place for each. */
export function cutWants(subject: Subject, numbers: Numbers): Want[] {
  const { features, sight } = subject;
  const wording = { features, numbers } as Wording;
  const setsOf = <T>(all: T[], equals: (one: T, wording: Wording) => T[]): T[][] => {
    const left = new Set(all);
    return all.flatMap((one) => {
      const set = left.has(one) ? equals(one, wording) : [];
      for (const member of set) left.delete(member);
      return set.length > 0 ? [set] : [];
    });
  };
  const fitnessOf = (view: SheetView, into: Vector3, points: Vector3[], isThrough: boolean): number => {
    const facing = isThrough ? Math.abs(into.dot(view.basis.back)) : -into.dot(view.basis.back);
    const share = points.filter((point) => sight.of(view).shows(point)).length / points.length;
    if (facing < 0.3 || share === 0) return 0;
    return (
      (isAlong(into, view.basis.back) ? 1 : ASLANT * facing) *
      (0.8 + 0.2 * share) *
      (view.cutAt === undefined ? 1 : 0.95)
    );
  };
  const cutFitness = <T extends Cut>(view: SheetView, cuts: T[], middleOf: (cut: T) => Vector3): number =>
    fitnessOf(
      view,
      cuts[0].axis,
      cuts.map((cut) => facingEnd(middleOf(cut), cut, view.basis.back)),
      cuts[0].isThrough,
    );

  return [
    ...setsOf(features.slots, equalSlots).map(
      (slots): Want => ({
        kind: 'slots',
        weight: ESSENTIAL,
        fitness: (view) => cutFitness(view, slots, ({ ends }) => ends[0]),
        give(view, plan) {
          plan.measures.push(slotNote(slots[0], plan.wordingIn(view)));
          for (const slot of slots) locateSlot(slot, view, plan);
        },
      }),
    ),
    ...setsOf(features.pockets, equalPockets).map(
      (pockets): Want => ({
        kind: 'pockets',
        weight: ESSENTIAL,
        fitness: (view) =>
          cutFitness(view, pockets, ({ centre, along, length }) => offsetBy(centre, along, 0.49 * length)),
        give(view, plan) {
          const [first] = pockets;
          const hasSides = hasOwnSides(first, wording);
          if (!hasSides || !first.isThrough || first.cornerRadius > 0)
            plan.measures.push(pocketNote(first, plan.wordingIn(view)));
          if (hasSides) giveSides(first, view, plan);
          else
            for (const pocket of pockets)
              plan.locate(view, facingEnd(pocket.centre, pocket, view.basis.back), ESSENTIAL);
        },
      }),
    ),
    ...setsOf(features.bosses, equalBosses).map(
      (bosses): Want => ({
        kind: 'bosses',
        weight: ESSENTIAL,
        // From the side, its note and one of its two places can still be given.
        fitness: (view) => Math.max(fitnessOf(view, bosses[0].axis.clone().negate(), bosses.map(topOf), false), 0.01),
        give(view, plan) {
          plan.measures.push(bossNote(bosses[0], plan.wordingIn(view)));
          for (const boss of bosses) plan.locate(view, topOf(boss), ESSENTIAL);
        },
      }),
    ),
  ];
}

/** By the centre of one end, since the note gives its length; by both if it lies aslant. */
function locateSlot(slot: Slot, view: SheetView, plan: Plan): void {
  const [first, second] = slot.ends.map((end) => facingEnd(end, slot, view.basis.back));
  const starts = plan.locate(view, first, ESSENTIAL);
  if (slot.arc) plan.locate(view, slot.arc.centre, ESSENTIAL);
  if (slot.isOpen || slot.arc) return;
  const along = second.clone().sub(first).normalize();
  const isSquare = plan.subject.features.frame.some((axis) => isAlong(axis, along));
  for (const [at, to] of plan.locate(view, second, ESSENTIAL).entries()) {
    if (isSquare) plan.links.push({ from: starts[at], to, kind: 'known' });
  }
}

function giveSides(pocket: Pocket, view: SheetView, plan: Plan): void {
  const centre = facingEnd(pocket.centre, pocket, view.basis.back);
  for (const axis of plan.axesIn(view)) {
    const direction = plan.subject.features.frame[axis];
    const size = isAlong(direction, pocket.along) ? pocket.length : pocket.width;
    const [from, to] = [-size / 2, size / 2].map((reach) =>
      plan.station(view, axis, [offsetBy(centre, direction, reach)], ESSENTIAL),
    );
    plan.links.push({ from, to, kind: 'size' });
  }
}
