import { grouped } from '../mesh/grouped.js';
import { placeGradient } from './glaze.js';
import { placePath } from './paths.js';
import type { Dimension, Group, Item, Layer, Pen, Point } from './types.js';

export type Leaf = Exclude<Item, Group>;

/** What layers and groups hold, from the bottom to the top. */
export function leavesOf(items: readonly (Item | Pick<Layer, 'items'>)[], leaves: Leaf[] = []): Leaf[] {
  for (const item of items) {
    if ('items' in item) leavesOf(item.items, leaves);
    else leaves.push(item);
  }
  return leaves;
}

/** For what was laid out in another unit, such as pixels. */
export function scaleLayer({ name, pen, items }: Layer, scale: number): Layer {
  return { name, pen: scalePen(pen, scale), items: items.map((item) => placeItem(item, scale)) };
}

export function scalePen({ name, color, width, dash }: Pen, scale: number): Pen {
  return { name, color, width: width * scale, dash: dash?.map((length) => length * scale) };
}

/** Scaled about the origin, and then moved. */
export function placeItem(item: Item, scale: number, x: number = 0, y: number = 0): Item {
  if (item.type === 'group') {
    const items = item.items.map((inner) => placeItem(inner, scale, x, y));
    return { ...item, items, ...(item.dimension && { dimension: placeDimension(item.dimension, scale, x, y) }) };
  }
  if (item.type === 'shape') {
    const { paths, pen } = item;
    const placed = paths.map((path) => placePath(path, scale, x, y));
    const gradient = item.gradient && { gradient: placeGradient(item.gradient, scale, x, y) };
    // Writers join runs of shapes that share a pen.
    return { ...item, ...gradient, paths: placed, pen: pen && scale !== 1 ? scalePen(pen, scale) : pen };
  }
  const place = { x: item.x * scale + x, y: item.y * scale + y };
  if (item.type === 'text') return { ...item, ...place, size: item.size * scale };
  return { ...item, ...place, width: item.width * scale, height: item.height * scale };
}

function placeDimension(dimension: Dimension, scale: number, x: number, y: number): Dimension {
  const points = Object.entries(dimension).filter((entry): entry is [string, Point] => Array.isArray(entry[1]));
  const placed = points.map(([key, point]) => [key, [point[0] * scale + x, point[1] * scale + y]]);
  return { ...dimension, ...Object.fromEntries(placed), unitsPerMm: dimension.unitsPerMm / scale };
}

/** One layer of each name, in the order in which the names first come. */
export function mergeLayers(layers: readonly Layer[]): Layer[] {
  return [...grouped(layers, ({ name }) => name).values()].map((same) => ({
    ...same[0],
    items: same.flatMap(({ items }) => items),
  }));
}
