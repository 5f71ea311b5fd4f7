import { placePath } from './paths.js';
import type { Group, Item, Layer, Pen } from './types.js';

export type Leaf = Exclude<Item, Group>;

/** What layers and groups hold, from the bottom to the top. */
export function leavesOf(items: readonly (Item | Layer)[], leaves: Leaf[] = []): Leaf[] {
  for (const item of items) {
    if ('items' in item) leavesOf(item.items, leaves);
    else leaves.push(item);
  }
  return leaves;
}

/** For what was laid out in another unit, such as pixels. */
export function scaleLayer({ name, pen, items }: Layer, scale: number): Layer {
  return { name, pen: scalePen(pen, scale), items: items.map((item) => scaleItem(item, scale)) };
}

export function scalePen({ name, color, width, dash }: Pen, scale: number): Pen {
  return { name, color, width: width * scale, dash: dash && [dash[0] * scale, dash[1] * scale] };
}

function scaleItem(item: Item, scale: number): Item {
  if (item.type === 'group') return { ...item, items: item.items.map((inner) => scaleItem(inner, scale)) };
  if (item.type === 'shape') {
    const { paths, pen } = item;
    return { ...item, paths: paths.map((path) => placePath(path, scale)), pen: pen && scalePen(pen, scale) };
  }
  const place = { x: item.x * scale, y: item.y * scale };
  if (item.type === 'text') return { ...item, ...place, size: item.size * scale };
  return { ...item, ...place, width: item.width * scale, height: item.height * scale };
}
