import { Vector3 } from 'three';
import { grouped } from '../../../mesh/grouped.js';
import type { DrawingBalloonSpec } from '../../../spec/drawing.js';
import { once } from '../../../spec/once.js';
import type { Item } from '../../parts-list.js';
import { type DepthMap, NOTHING } from '../depth-map.js';
import { bestOf } from '../directions.js';
import type { Measure } from '../measure.js';
import type { Subject } from '../subject.js';
import type { SheetView } from '../views/view.js';

/** In cells of a depth map: a spot this far inside its part cannot be bettered, and each square offers one. */
const AMPLE_INSET = 4;
const BLOCK = 12;
const MOST_SPOTS = 10;
/** How much better a view with dimensions must show an item, to take its balloon from the pictorial one. */
const PICTORIAL_BONUS = 2.5;

interface Spot {
  cell: number;
  inset: number;
}

/** By part, the deepest cell of each square. Depth is the chessboard distance to another part, from two passes. */
const spotsOfParts = once(({ parts, columns }: DepthMap): Map<number, Spot[]> => {
  const insets = new Uint8Array(parts.length);
  const beside = (cell: number, other: number): number => (parts[other] === parts[cell] ? insets[other] : 0);
  const relaxed = (cell: number, way: number): number => {
    const row = cell + way * columns;
    return 1 + Math.min(beside(cell, cell + way), beside(cell, row - 1), beside(cell, row), beside(cell, row + 1));
  };
  for (let cell = 0; cell < parts.length; cell++) {
    if (parts[cell] !== NOTHING) insets[cell] = Math.min(AMPLE_INSET, relaxed(cell, -1));
  }
  const best = new Map<number, Spot>();
  for (let cell = parts.length - 1; cell >= 0; cell--) {
    if (parts[cell] === NOTHING) continue;
    const inset = Math.min(insets[cell], relaxed(cell, 1));
    insets[cell] = inset;
    const square =
      Math.floor(cell / columns / BLOCK) * Math.ceil(columns / BLOCK) + Math.floor((cell % columns) / BLOCK);
    const key = parts[cell] * parts.length + square;
    if (inset > (best.get(key)?.inset ?? 0)) best.set(key, { cell, inset });
  }
  return grouped(best.values(), ({ cell }) => parts[cell]);
});

/** For each item, the cells of a view's depth map where a leader may end. */
export function spotsIn(view: SheetView, items: readonly Item[], { stage, sight }: Subject): Spot[][] {
  const spots = spotsOfParts(sight.of(view).map);
  const indices = new Map(stage.parts.map((part, index) => [part, index]));
  const blocks = items.map(({ parts }) => parts.flatMap((part) => spots.get(indices.get(part) ?? NOTHING) ?? []));
  return blocks.map((own) => {
    const best = Math.max(0, ...own.map(({ inset }) => inset));
    const good = own.filter(({ inset }) => inset >= best - (best > 2 ? 1 : 0));
    return good.filter((_, at) => at % Math.ceil(good.length / MOST_SPOTS) === 0);
  });
}

/** One balloon for each item, where the author has put it or else in the view that shows it best, and the items that no view shows. */
export function chooseBalloons(
  items: readonly Item[],
  allViews: readonly SheetView[],
  subject: Subject,
  given: readonly DrawingBalloonSpec[] = [],
): { balloons: Measure[]; unseen: Item[] } {
  const views = allViews
    .filter(({ spec }) => !spec.detail)
    .map((view) => ({ view, spots: spotsIn(view, items, subject) }));
  const unseen: Item[] = [];
  const balloons = items.flatMap((item, at): Measure[] => {
    const showing = views.filter(({ spots }) => spots[at].length > 0);
    const suits = ({ view }: (typeof views)[0], own?: DrawingBalloonSpec): boolean =>
      (own?.in ?? view.name) === view.name;
    const entry = given.findIndex(
      (own) => [item.name, item.text].includes(own.item) && showing.some((one) => suits(one, own)),
    );
    const own: DrawingBalloonSpec | undefined = given[entry];
    const best = bestOf(
      showing.filter((one) => suits(one, own)),
      ({ view, spots }) => Math.max(...spots[at].map(({ inset }) => inset)) * (view.isPictorial ? PICTORIAL_BONUS : 1),
    );
    if (!best) unseen.push(item);
    if (!best) return [];
    const points = best.spots[at].map(({ cell }) => subject.sight.of(best.view).pointAt(cell));
    const wanted = own?.at && new Vector3(...own.at);
    if (wanted) points.sort((a, b) => a.distanceTo(wanted) - b.distanceTo(wanted));
    const hasNamesake = items.some((other) => other !== item && other.name === item.name);
    return [
      {
        type: 'note',
        spec: { in: best.view.name, offset: own?.offset },
        entry: own && entry,
        lines: [item.text],
        targets: points.slice(0, wanted && !own?.offset ? 1 : undefined).map((point) => point.toArray()),
        isOnFace: true,
        part: item.name,
        item: hasNamesake || !item.name ? item.text : item.name,
      },
    ];
  });
  return { balloons, unseen };
}
