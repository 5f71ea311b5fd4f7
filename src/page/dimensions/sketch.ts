import { flatten, type Path } from '../curves.js';
import type { Lettering } from '../lettering.js';
import type { Outline } from '../outline.js';
import type { Pen, Point } from '../types.js';
import { Draft, type DrawnDimension } from './draft.js';
import { placeLines, placeNotes } from './place.js';
import { SIZES } from './sizes.js';
import type { FlatDimension } from './types.js';

/** A dimension's ink as plain data, for an editor to draw over the page. Lines and arrows are SVG path data. */
export interface Sketch {
  lines: string;
  arrows: string;
  labels: { text: string; middle: Point; along: Point; width: number }[];
}

const FLATNESS_MM = 0.05;
const PEN: Pen = { name: 'sketch', color: [0, 0, 0, 1], width: 0 };

export function pathDataOf(paths: readonly Path[]): string {
  return paths.map((path) => `M${flatten(path, FLATNESS_MM).map((value) => +value.toFixed(2))}`).join('');
}

export function sketchOf({ items, labels }: DrawnDimension): Sketch {
  const shapes = items.filter((item) => item.type === 'shape');
  return {
    lines: pathDataOf(shapes.flatMap(({ pen, paths }) => (pen ? paths : []))),
    arrows: pathDataOf(shapes.flatMap(({ pen, paths }) => (pen ? [] : paths))),
    labels: labels.map(({ words: text, bar: { middle, along, halfLength } }) => ({
      text,
      middle,
      along,
      width: 2 * (halfLength - SIZES.clearance),
    })),
  };
}

/** How it is drawn with nothing in its way. `widths` are those of its texts in millimetres, so it needs no font. */
export function sketchAlone(dimension: FlatDimension, outline: Outline, widths: Record<string, number>): Sketch {
  const typeface = { capHeightEm: SIZES.text, widthEm: (text: string) => widths[text] ?? SIZES.text };
  const draft = new Draft(outline, [], { typeface } as Lettering, PEN, 1);
  placeLines(draft, [dimension]);
  placeNotes(draft, [dimension]);
  return sketchOf(draft.placed.get(dimension) ?? { items: [], labels: [], grip: [0, 0] });
}
