import { mergeLayers, placeItem } from '../../page/items.js';
import type { Item, Layer, Pen } from '../../page/types.js';
import type { StepPlace } from './editing/types.js';

/** What lies over the pictures, from the bottom to the top. */
const OVERLAYS = ['details', 'frame', 'arrows', 'callouts', 'table', 'text'] as const;

/** A page that has its place in the booklet, but is not drawn yet. */
export interface PlannedLeaf {
  /** All that it shows, as for `Booklet.keep`. */
  key: unknown[];
  bookmark?: string;
  steps?: StepPlace[];
  draw(leaf: Leaf): Promise<void> | void;
}

/** A page while it is being filled. */
export class Leaf {
  readonly warnings: string[] = [];
  readonly #layers: Layer[] = [];

  constructor(private readonly pen: Pen) {}

  add(name: (typeof OVERLAYS)[number], ...items: Item[]): void {
    this.#layers.push({ name, pen: this.pen, items });
  }

  addPicture(layers: readonly Layer[], x: number = 0, y: number = 0): void {
    const moved = (items: Item[]): Item[] => (x || y ? items.map((item) => placeItem(item, 1, x, y)) : items);
    this.#layers.push(...layers.map((layer) => ({ ...layer, items: moved(layer.items) })));
  }

  get layers(): Layer[] {
    const rankOf = ({ name }: Layer): number => ['shading', 'fills', '', ...OVERLAYS].indexOf(name);
    const ranked = (layer: Layer): number => (rankOf(layer) < 0 ? 2 : rankOf(layer));
    return mergeLayers(this.#layers.filter(({ items }) => items.length > 0)).sort((a, b) => ranked(a) - ranked(b));
  }
}
