import { Vector3 } from 'three';
import type { Path } from '../../../page/curves.js';
import type { Draft } from '../../../page/dimensions/draft.js';
import { placeTag } from '../../../page/dimensions/tags.js';
import { OUTWARD } from '../../../page/dimensions/types.js';
import { circle, polyline } from '../../../page/paths.js';
import { dot, leftTurn, middleOf, minus, moved, reversed, towards } from '../../../page/plane.js';
import type { Pen, Point } from '../../../page/types.js';
import { SIDES, type Side } from '../../../spec/drawing.js';
import { isSquareTo, offsetBy } from '../directions.js';
import type { Projection } from '../projection.js';
import type { SheetView } from '../views/view.js';

/** In millimetres of paper: the thick ends of a cutting line from the view's outline, and its arrows. */
const END_MM = { from: 2.5, to: 8.5, arrowAt: 7 };
const ARROW = { lengthMm: 9, size: 1.5 };
const LETTER_MM = 5;
/** The depth that a cutting line's ends add to the gap before the first dimension. */
const RESERVED_MM = 5;

export interface References {
  reserved: Partial<Record<Side, number>>;
  /** The outer ends of each section's line, by its name. */
  cuttingLines: Map<string, Point[]>;
  /** Writes the letters, once the dimension lines that they must avoid are drawn. */
  letter(): void;
}

type Placing = Projection & { mmPerUnit: number; origin: Vector3 };

/** A point of the line along which a section cuts this view, and the direction in which it is looked at. */
function cuttingLineOf(
  { basis: { back }, cutAt, spec }: SheetView,
  view: SheetView,
  { project, mmPerUnit, origin }: Placing,
): { on: Point; sight: Point } | undefined {
  if (cutAt === undefined || spec.detail || !isSquareTo(back, view.basis.back)) return undefined;
  const point = offsetBy(origin, back, cutAt - origin.dot(back));
  return { on: project(point), sight: towards(project(offsetBy(point, back, 1 / mmPerUnit)), project(point)) };
}

export function liesOnCuttingLine(
  { points, curves }: Path,
  view: SheetView,
  children: readonly SheetView[],
  placing: Placing,
): boolean {
  const ends: Point[] = [
    [points[0], points[1]],
    [points[2], points[3]],
  ];
  return (
    !curves &&
    children.some((child) => {
      const cut = cuttingLineOf(child, view, placing);
      return cut && ends.every((end) => Math.abs(dot(minus(end, cut.on), cut.sight)) < 0.05);
    })
  );
}

/** Marks on a view where its sections cut it, with arrows in their direction of sight, and what its details magnify. */
export function drawReferences(
  draft: Draft,
  view: SheetView,
  children: readonly SheetView[],
  placing: Placing,
  pens: { thick: Pen; chain: Pen },
): References {
  const { project, mmPerUnit } = placing;
  const reserved: References['reserved'] = {};
  const cuttingLines: References['cuttingLines'] = new Map();
  const letters: { name: string; at: Point; radius: number }[] = [];
  for (const child of children) {
    const { name, spec } = child;
    const cut = cuttingLineOf(child, view, placing);
    if (spec.detail) {
      const [at, radius] = [project(new Vector3(...spec.detail.at)), spec.detail.radius * mmPerUnit];
      draft.stroke('extension', circle(...at, radius));
      draft.finish('detail');
      letters.push({ name, at, radius });
    } else if (cut) {
      const { on, sight } = cut;
      const along = leftTurn(sight);
      const start = moved(on, along, dot(minus(middleOf(draft.outline.box), on), along));
      const ends = [along, reversed(along)].map((outward) => {
        const rim = moved(start, outward, draft.outline.exit(start, outward));
        const tip = moved(rim, outward, END_MM.arrowAt);
        const tail = moved(tip, sight, -ARROW.lengthMm);
        draft.stroke(
          'extension',
          polyline(...moved(rim, outward, END_MM.from), ...moved(rim, outward, END_MM.to)),
          pens.thick,
        );
        draft.line('arrow', tail, moved(tip, sight, -1));
        draft.arrow(tip, sight, ARROW.size);
        letters.push({ name, at: moved(tail, sight, -1), radius: 0 });
        for (const side of SIDES) if (dot(OUTWARD[side], outward) > 0.7) reserved[side] = RESERVED_MM;
        return moved(rim, outward, END_MM.from);
      });
      draft.stroke('view', polyline(...ends.flat()), pens.chain);
      draft.finish('cutting-line');
      cuttingLines.set(name, [
        moved(ends[0], along, END_MM.to - END_MM.from),
        moved(ends[1], along, END_MM.from - END_MM.to),
      ]);
    }
  }
  return {
    reserved,
    cuttingLines,
    letter() {
      for (const { name, at, radius } of letters)
        if (placeTag(draft, name, at, radius, LETTER_MM)) draft.finish('letter');
    },
  };
}
