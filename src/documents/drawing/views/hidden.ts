import { levelSeen } from '../dimensions/faces.js';
import { isMouthSeen } from '../dimensions/holes.js';
import { showsTrue } from '../dimensions/plan.js';
import { isAlong, sumOf } from '../directions.js';
import type { Subject } from '../subject.js';
import type { SheetView } from './view.js';

/** Dashed lines help while a reader can tell them apart; beside a section, they are needed less. */
const MOST_LINES = { alone: 30, besideSection: 12 };
/** Above this share of free-form area, hidden lines cannot be counted beforehand. */
const FREEFORM = 0.05;

/** Whether a view has some hidden lines, and few. They are counted from the features, to spare drawing them. */
export function hasFewHiddenLines(view: SheetView, subject: Subject, hasSection: boolean): boolean {
  const { features, sight, size, isAssembly } = subject;
  if (isAssembly || view.isPictorial || view.cutAt !== undefined || features.freeformShare > FREEFORM) return false;
  // Behind a bent sheet there is only its own thickness, and lettering would clot.
  if (features.sheet?.isFlat === false || features.reliefs?.length) return false;
  const { right, up, back } = view.basis;
  const holes = new Map<string, number>();
  for (const hole of features.holes) {
    const { entry, axis, near, far, grooves, isThrough, diameter } = hole;
    const key = [entry.dot(right), entry.dot(up), diameter].map((length) => Math.round((1000 * length) / size)).join();
    const behind =
      (axis.dot(back) < 0 ? far : near).length + grooves.length + Number(!isMouthSeen(hole, view, subject));
    holes.set(
      key,
      isAlong(axis, back) ? behind : 2 + Number(!isThrough) + 3 * (near.length + far.length + grooves.length),
    );
  }
  const seen = sight.of(view);
  const lines =
    sumOf([...holes.values()], (count) => count) +
    sumOf([...features.slots, ...features.pockets], ({ axis, isThrough }) =>
      isAlong(axis, back) && (isThrough || axis.dot(back) < 0) ? 0 : 3,
    ) +
    sumOf(
      features.levels,
      (level) =>
        Number(
          !level.isOutermost &&
            showsTrue(view, features.frame[level.axis]) &&
            levelSeen(level, view, subject).length === 0,
        ) * level.faces.length,
    ) +
    sumOf(features.slants, ({ from, to }) => Number(!seen.shows(from) || !seen.shows(to))) +
    sumOf(features.rounds, ({ on }) => Number(!seen.shows(on)) / 4);
  return lines >= 1 && lines <= (hasSection ? MOST_LINES.besideSection : MOST_LINES.alone);
}
