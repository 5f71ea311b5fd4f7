import type { Piece } from '../types.js';
import { ejectMember, lockedSets, snapFits } from './deadlocks.js';
import { isFastenerPiece } from './pieces.js';
import type { Preference } from './preference.js';
import type { Remains } from './remains.js';
import { EASY, isRemoval, type Removal, type Rules, tryRemoving } from './removal.js';

export interface Deadlock {
  remains: Remains;
  preference: Preference;
  /** The pieces to try, and screws that might come out by themselves. */
  leaders: Piece[];
  screws: Piece[];
  isLastResort: boolean;
}

export interface Remedy {
  rules: Rules;
  /** They are about equally good. */
  removals: Removal[];
  /** Whether a sub-assembly was opened for it. */
  hasRegrouped: boolean;
}

/** Removals whose costs differ by less are left to the builder's preference. */
const AS_GOOD = 0.3;
const FORCED: Rules = { effort: 'forced' };

/** When nothing comes straight off, harder means are tried, from the mildest. */
export function firstRemedy({ remains, preference, leaders, screws, isLastResort }: Deadlock): Remedy | undefined {
  const parts = leaders.filter((piece) => !isFastenerPiece(piece));
  const offer = (rules: Rules, all: Removal[], hasRegrouped: boolean = false): Remedy | undefined => {
    const least = Math.min(...all.map(({ cost }) => cost));
    const removals = all.filter(({ cost }) => !(cost > least + AS_GOOD));
    return removals.length > 0 ? { rules, removals, hasRegrouped } : undefined;
  };
  const tryAll = (pieces: Piece[], rules: Rules): Remedy | undefined =>
    offer(rules, pieces.map((piece) => tryRemoving(piece, remains, rules)).filter(isRemoval));
  const eject = (mustFree: boolean): Remedy | undefined => {
    const removal = ejectMember(remains, mustFree, (own) => preference.costOf(own, false));
    return offer(EASY, removal ? [removal] : [], true);
  };
  const force = (): Remedy | undefined => (isLastResort ? tryAll(leaders, FORCED) : undefined);
  if (remains.assembly.isHurried) return force();
  return (
    eject(true) ??
    tryAll(leaders, { ...EASY, leavesScrews: true }) ??
    tryAll(snapFits(parts, remains), FORCED) ??
    offer(
      EASY,
      lockedSets(parts, remains, (piece) => !isLastResort && preference.isWithBase(piece)),
    ) ??
    eject(false) ??
    tryAll(leaders, { ...EASY, leavesRiders: true }) ??
    tryAll(leaders, { effort: 'corners', leavesRiders: true }) ??
    tryAll(screws, { ...EASY, leavesRiders: true }) ??
    tryAll(leaders, { effort: 'corners', leavesScrews: true, leavesRiders: true }) ??
    force()
  );
}
