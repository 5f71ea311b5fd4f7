import type { Item } from '../../figure/parts-list.js';
import { NOTHING } from '../depth-map.js';
import { bestOf } from '../directions.js';
import type { Measure } from '../measure.js';
import type { Subject } from '../subject.js';
import type { SheetView } from '../views/view.js';

/** In cells of a depth map: a spot this far inside its part cannot be bettered, and each square offers one. */
const AMPLE_INSET = 5;
const BLOCK = 14;
const MOST_SPOTS = 10;
/** How much better a view with dimensions must show an item, to take its balloon from the pictorial one. */
const PICTORIAL_BONUS = 2.5;

interface Spot {
  cell: number;
  inset: number;
}

/** For each item, the cells of a view's depth map where a leader may end. */
export function spotsIn(view: SheetView, items: readonly Item[], { stage, sight }: Subject): Spot[][] {
  const { parts, columns, rows } = sight.of(view).map;
  const indices = new Map(stage.parts.map((part, index) => [part, index]));
  const itemOf = new Map(items.flatMap((item, at) => item.parts.map((part) => [indices.get(part), at] as const)));
  // The chessboard distance to another part, in a pass down and a pass up.
  const insets = Uint8Array.from(parts, (part) => (part === NOTHING ? 0 : AMPLE_INSET));
  const steps = [1, columns - 1, columns, columns + 1];
  const relax = (cell: number, sign: number): void => {
    for (const step of steps) {
      const other = cell + sign * step;
      insets[cell] = Math.min(insets[cell], 1 + (parts[other] === parts[cell] ? insets[other] : 0));
    }
  };
  for (let cell = 0; cell < columns * rows; cell++) if (insets[cell]) relax(cell, -1);
  for (let cell = columns * rows - 1; cell >= 0; cell--) if (insets[cell]) relax(cell, 1);

  const blocks = items.map(() => new Map<number, Spot>());
  for (let cell = 0; cell < insets.length; cell++) {
    const own = insets[cell] > 0 ? blocks[itemOf.get(parts[cell]) ?? NOTHING] : undefined;
    const block = Math.floor(cell / columns / BLOCK) * columns + Math.floor((cell % columns) / BLOCK);
    if (own && insets[cell] > (own.get(block)?.inset ?? 0)) own.set(block, { cell, inset: insets[cell] });
  }
  return blocks.map((own) => {
    const best = Math.max(0, ...[...own.values()].map(({ inset }) => inset));
    const good = [...own.values()].filter(({ inset }) => inset >= best - (best > 3 ? 1 : 0));
    return good.filter((_, at) => at % Math.ceil(good.length / MOST_SPOTS) === 0);
  });
}

/** One balloon for each item, in the view that shows it best, and the items that no view shows. */
export function chooseBalloons(
  items: readonly Item[],
  allViews: readonly SheetView[],
  subject: Subject,
): { balloons: Measure[]; unseen: Item[] } {
  const views = allViews
    .filter(({ spec }) => !spec.detail)
    .map((view) => ({ view, spots: spotsIn(view, items, subject) }));
  const unseen: Item[] = [];
  const balloons = items.flatMap((item, at): Measure[] => {
    const best = bestOf(
      views.filter(({ spots }) => spots[at].length > 0),
      ({ view, spots }) => Math.max(...spots[at].map(({ inset }) => inset)) * (view.isPictorial ? PICTORIAL_BONUS : 1),
    );
    if (!best) unseen.push(item);
    if (!best) return [];
    const targets = best.spots[at].map(({ cell }) => subject.sight.of(best.view).pointAt(cell).toArray());
    return [
      { type: 'note', spec: { in: best.view.name }, lines: [item.text], targets, isOnFace: true, part: item.name },
    ];
  });
  return { balloons, unseen };
}
