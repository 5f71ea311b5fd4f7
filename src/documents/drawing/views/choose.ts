import { Box3, Vector3 } from 'three';
import type { DrawingViewSpec } from '../../../spec/drawing.js';
import type { View } from '../../../spec/views.js';
import type { Item } from '../../parts-list.js';
import { spotsIn } from '../dimensions/balloons.js';
import { type Want, WORTH_A_VIEW } from '../dimensions/plan.js';
import { bestOf, isAlong, sumOf } from '../directions.js';
import type { Numbers } from '../measure.js';
import type { Subject } from '../subject.js';
import { chooseFront } from './front.js';
import { hasFewHiddenLines } from './hidden.js';
import { type Cut, chooseCuts, isEdgeOnIn, sectionSpec } from './sections.js';
import { nextLetter, type SheetView, viewOf } from './view.js';

/** In the order in which they are preferred. */
const OTHERS = ['right', 'top', 'left', 'bottom', 'back'] as const;
const ISOMETRIC_DEG = 35.264;
/** Planes that are tried for a section through an assembly's hidden parts. */
const MOST_TRIED = 3;

/** The front, the sections and the other views that add something, and a pictorial one. */
export function chooseViews(
  wants: readonly Want[],
  items: readonly Item[],
  subject: Subject,
  numbers: Numbers,
): SheetView[] {
  const front = chooseFront(wants, subject);
  const others = OTHERS.map((name) => viewOf({ name, of: front.name, view: name }, [front], subject));
  const outside = [front, ...others];
  const chosen = [front];
  const gainOf = (view: SheetView, among: readonly SheetView[] = chosen): number =>
    sumOf(wants, ({ weight, fitness }) => weight * Math.max(0, fitness(view) - Math.max(...among.map(fitness))));
  const sectionOf = (cut: Cut, sign: number, name: string, parent: SheetView): SheetView => {
    const section = sectionSpec(
      { normal: cut.normal.clone().multiplyScalar(sign), at: sign * cut.at },
      subject,
      numbers,
    );
    return viewOf({ name, of: parent.name, section }, [parent], subject);
  };
  const addSection = (cut: Cut, scoreOf: (view: SheetView) => number): void => {
    const parent =
      chosen.find((view) => view.cutAt === undefined && isEdgeOnIn(cut, view)) ??
      (bestOf(others.slice(0, -1), gainOf) as SheetView);
    if (!chosen.includes(parent)) chosen.push(parent);
    const sides = [1, -1].map((sign) => sectionOf(cut, sign, nextLetter(chosen), parent));
    // It had best not stand where an outside view will be needed.
    const isInTheWay = ({ basis }: SheetView): boolean =>
      outside.some(
        (view) =>
          view.basis.back.dot(basis.back) > 0.99 &&
          (chosen.includes(view) || gainOf(view, [...chosen, ...sides]) >= WORTH_A_VIEW),
      );
    chosen.push(bestOf(sides, (view) => Math.round(scoreOf(view)) - 0.5 * Number(isInTheWay(view))) as SheetView);
  };

  if (!subject.isAssembly) for (const cut of chooseCuts(subject, outside)) addSection(cut, gainOf);
  for (;;) {
    const next = bestOf(
      others.filter((view) => !chosen.includes(view)),
      (view) => Math.round(gainOf(view) * 2) + thinness(view, subject),
    );
    if (!next || gainOf(next) < WORTH_A_VIEW) break;
    chosen.push(next);
  }
  // A shape that its features do not tell needs all three directions.
  if (subject.isAssembly || subject.features.freeformShare > 0.05) {
    for (const view of others.slice(0, 2)) {
      if (!chosen.some((other) => other.cutAt === undefined && isAlong(other.basis.back, view.basis.back)))
        chosen.push(view);
    }
  }
  const pictorial = choosePictorial(front, wants, items, subject);
  if (subject.isAssembly) {
    const unseen = unseenIn([pictorial, ...chosen], items, subject);
    const shownBy = (view: SheetView): number => unseen.length - unseenIn([view], unseen, subject).length;
    const cuts = cutsThrough(unseen, front);
    const best = bestOf(cuts, (cut) => shownBy(sectionOf(cut, 1, '', front)));
    if (best && shownBy(sectionOf(best, 1, '', front)) > 0) addSection(best, shownBy);
  }

  const hasSection = chosen.some(({ cutAt }) => cutAt !== undefined);
  for (const view of chosen) if (hasFewHiddenLines(view, subject, hasSection)) view.spec.hiddenLines = 'dashed';
  const rankOf = (view: SheetView): number => (outside.includes(view) ? outside.indexOf(view) : outside.length);
  return [...chosen.sort((a, b) => rankOf(a) - rankOf(b)), pictorial];
}

/** A hair more for a view that leaves the sheet nearer to the paper's shape. */
function thinness({ seenFrom, parent }: SheetView, { features }: Subject): number {
  const lengthAlong = (direction: Vector3): number =>
    features.farthest(direction).dot(direction) - features.farthest(direction.clone().negate()).dot(direction);
  const isWide = parent !== undefined && lengthAlong(parent.basis.right) > 1.6 * lengthAlong(parent.basis.up);
  return isWide && (seenFrom === 'top' || seenFrom === 'bottom') ? 0.1 : 0;
}

/** The isometric view from the corner that shows the most. */
function choosePictorial(
  front: SheetView,
  wants: readonly Want[],
  items: readonly Item[],
  subject: Subject,
): SheetView {
  const corners = [45, -45, ...(subject.isAssembly ? [135, -135] : [])].map((azimuthDeg): DrawingViewSpec => {
    const view: View = azimuthDeg === 45 ? 'iso' : { azimuthDeg, elevationDeg: ISOMETRIC_DEG };
    return { name: 'iso', of: front.name, view };
  });
  const views = corners.map((spec) => viewOf(spec, [front], subject));
  const scoreOf = (view: SheetView): number =>
    subject.isAssembly
      ? sumOf(spotsIn(view, items, subject), ([spot]) => (spot ? 3 + spot.inset : 0))
      : sumOf(wants, ({ kind, fitness }) => Number(kind === 'holes' && fitness(view) > 0.1));
  return bestOf(views, scoreOf) as SheetView;
}

function unseenIn(views: readonly SheetView[], items: readonly Item[], subject: Subject): Item[] {
  return views.reduce(
    (left, view) => {
      const spots = left.length > 0 ? spotsIn(view, left, subject) : [];
      return left.filter((_, at) => spots[at].length === 0);
    },
    [...items],
  );
}

/** The planes through the middles of items that pass through the most of them. */
function cutsThrough(items: readonly Item[], { basis }: SheetView): Cut[] {
  const boxes = items.map(({ parts }) => parts.slice(0, 8).map(({ mesh }) => new Box3().setFromObject(mesh)));
  const passes = ({ normal, at }: Cut, box: Box3): boolean =>
    (box.min.dot(normal) - at) * (box.max.dot(normal) - at) < 0;
  return [basis.right, basis.up, basis.back]
    .flatMap((normal) => {
      const cuts = boxes.flat().map((box) => ({ normal, at: box.getCenter(new Vector3()).dot(normal) }));
      return bestOf(cuts, (cut) => sumOf(boxes, (own) => Number(own.some((box) => passes(cut, box))))) ?? [];
    })
    .slice(0, MOST_TRIED);
}
