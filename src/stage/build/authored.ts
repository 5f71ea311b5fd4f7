import type { Box3 } from 'three';
import type { Items } from '../../assembly/items.js';
import type { ItemSpec } from '../../spec/manual.js';
import type { Part } from '../instances.js';
import { seatedBoundsOf } from '../support-function.js';
import { Bill, type Row } from './bill.js';
import { Finder, type Node } from './finder.js';
import type { Whole } from './wholes.js';

export interface Listing {
  /** In order of number. */
  rows: Row<Part>[];
  /** Entries of `items` that name nothing. */
  gone: ItemSpec[];
  warnings: string[];
  placeOf: Map<Part, { row: Row<Part>; copy: Node<Part> }>;
}

/** A scene's `items`, and the names in its `manual`, resolved to parts. Each of those is one instance. */
export class Authored {
  readonly finder: Finder<Part>;
  /** Further parts that count as one: in a manual, the bought units. Set it before the listing is asked for. */
  units: () => Whole<Part>[] = () => [];
  readonly #bill: Bill<Part>;
  readonly #wholeOf: Map<Part, Whole<Part>>;
  #listing?: Listing;

  constructor(specs: readonly ItemSpec[], parts: readonly Part[], items: Items) {
    this.finder = new Finder(parts, seatedBox);
    this.#bill = new Bill(specs, this.finder, (part) => ({ ...items.itemOf(part), solid: part.whole }));
    this.#wholeOf = new Map(this.#bill.wholes.flatMap((whole) => whole.parts.map((part) => [part, whole])));
  }

  /** The group that `items` keeps whole, if the part is in one. */
  wholeOf(part: Part): Whole<Part> | undefined {
    return this.#wholeOf.get(part);
  }

  get listing(): Listing {
    if (!this.#listing) {
      const listed = this.#bill.list(this.units());
      const places = listed.rows.flatMap((row) =>
        row.copies.flatMap((copy) => copy.map((part) => [part, { row, copy }] as const)),
      );
      this.#listing = { ...listed, placeOf: new Map(places) };
    }
    return this.#listing;
  }
}

function seatedBox([first, ...rest]: Node<Part>): Box3 {
  return rest.reduce((box, part) => box.union(seatedBoundsOf(part)), seatedBoundsOf(first));
}
