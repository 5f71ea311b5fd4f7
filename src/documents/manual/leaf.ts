import { mergeLayers, placeItem } from '../../page/items.js';
import type { Item, Layer, Pen } from '../../page/types.js';
import type { Drawn } from '../picture.js';
import { joined, type Pending } from '../workers/pending.js';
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

/** A page while it is being filled, or a part of one. */
export class Leaf implements Pending<Layer[]> {
  readonly warnings: string[] = [];
  readonly #pieces: { drawn: Drawn; x: number; y: number }[] = [];

  constructor(private readonly pen: Pen) {}

  add(name: (typeof OVERLAYS)[number], ...items: Item[]): void {
    this.addPicture([{ name, pen: this.pen, items }]);
  }

  addPicture(drawn: Drawn, x: number = 0, y: number = 0): void {
    this.#pieces.push({ drawn, x, y });
  }

  /** Its layers, once all of its pictures are drawn. */
  async join(): Promise<Layer[]> {
    const layers: Layer[] = [];
    for (const { drawn, x, y } of this.#pieces) {
      const moved = (items: Item[]): Item[] => (x || y ? items.map((item) => placeItem(item, 1, x, y)) : items);
      for (const layer of await joined(drawn)) layers.push({ ...layer, items: moved(layer.items) });
    }
    const rankOf = ({ name }: Layer): number => ['shading', 'fills', '', ...OVERLAYS].indexOf(name);
    const ranked = (layer: Layer): number => (rankOf(layer) < 0 ? 2 : rankOf(layer));
    return mergeLayers(layers.filter(({ items }) => items.length > 0)).sort((a, b) => ranked(a) - ranked(b));
  }
}
