import { SIZES } from '../../../page/dimensions/sizes.js';
import { type Sketch, sketchAlone } from '../../../page/dimensions/sketch.js';
import type { FlatDimension } from '../../../page/dimensions/types.js';
import { placeThrough } from '../../../page/dimensions/ways.js';
import { Outline } from '../../../page/outline.js';
import { distance, middleOf, moved } from '../../../page/plane.js';
import type { Point } from '../../../page/types.js';
import type { MappedView, Movable, Place } from './types.js';

/** A leader goes over to another of its features once that one is nearer by this share. */
const NEARER = 0.6;
/** In millimetres: the least room between a view and its ordinates, and the least radius of an angle. */
const LEAST = { ordinate: 1, angle: SIZES.arrowLength };

/** Places on paper are written to a tenth of a millimetre. */
export const savedMm = (mm: number): number => Number(mm.toFixed(1)) + 0;

/** Where a view is, but out of projection. */
export function freePlaceOf({ origin, box }: Pick<MappedView, 'origin' | 'box'>): MappedView['place'] {
  const [x, y] = moved(origin, middleOf(box), 1);
  return { at: [savedMm(x), savedMm(y)] };
}

/** The keys that put a dimension's grip at a point of its view. */
export function placeAt({ flat, ends }: Movable, { supports }: Pick<MappedView, 'supports'>, point: Point): Place {
  if (flat.type === 'angle') return { offset: savedMm(Math.max(LEAST.angle, distance(flat.vertex, point))) };
  if (flat.type === 'note') {
    const gaps = ends.map(({ origin }, at) => distance(origin, point) * (at === 0 ? NEARER : 1));
    const { origin, keys } = ends[gaps.indexOf(Math.min(...gaps))];
    return { ...keys, offset: [savedMm(point[0] - origin[0]), savedMm(origin[1] - point[1])] };
  }
  const { side, offset, shift } = placeThrough(new Outline(supports), flat, point);
  return flat.type === 'ordinate'
    ? { side, offset: savedMm(Math.max(LEAST.ordinate, offset)) }
    : { side, offset: savedMm(offset), shift: savedMm(shift) };
}

/** How a dimension is drawn at a place that `placeAt` gave, by the code that draws the sheet. */
export function sketchAt(
  { flat, ends, widths }: Movable,
  { supports }: Pick<MappedView, 'supports'>,
  place: Place,
): Sketch {
  const { side, offset, shift } = place;
  let placed = { ...flat, side, offset, shift } as FlatDimension;
  if (flat.type === 'note' && Array.isArray(offset)) {
    const isNamed = ({ keys }: Movable['ends'][0]): boolean =>
      Object.entries(keys).every(([key, point]) => place[key as keyof Place] === point);
    const { origin, targets } = ends.findLast(isNamed) ?? ends[0];
    placed = { ...flat, targets, elbow: [origin[0] + offset[0], origin[1] - offset[1]] };
  }
  return sketchAlone(placed, new Outline(supports), widths);
}
