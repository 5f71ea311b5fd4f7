import { withoutCopyMarks } from '../../assembly/copy-names.js';
import type { Named } from '../../io/selectors.js';
import { grouped } from '../../mesh/grouped.js';
import { firstFew } from '../../spec/first-few.js';
import type { ItemSpec } from '../../spec/manual.js';
import type { Finder, Node } from './finder.js';
import { type Whole, wholesOf } from './wholes.js';

/** A row of the bill of materials. */
export interface Row<T> {
  number: number;
  name: string;
  copies: Node<T>[];
  /** The author's entry for it. */
  spec?: ItemSpec;
}

/** What a part is by its shape and name alone. The pieces of one solid have one `solid`. */
export type Identify<T> = (part: T) => { number: number; name: string; solid?: unknown };

const NAMES_IN_WARNING = 12;

/** The bill of materials: the author's `items`, and the next numbers for all else. */
export class Bill<T extends Named> {
  /** Groups that the author names, which never come apart. */
  readonly wholes: Whole<T>[];
  readonly #found: Node<T>[][];

  constructor(
    private readonly specs: readonly ItemSpec[],
    private readonly finder: Finder<T>,
    private readonly identify: Identify<T>,
  ) {
    // What stands in the place of a retired part is another.
    const sought = specs.filter(({ at, retired }) => !(at && retired));
    const found = new Map(finder.findAll(sought).map((nodes, index) => [sought[index], nodes]));
    this.#found = specs.map((spec) => (found.get(spec)?.length ? (found.get(spec) as Node<T>[]) : this.#renamed(spec)));
    const groups = this.#found
      .flat()
      .filter((node) => new Set(node.map((part) => identify(part).solid ?? part)).size > 1);
    this.wholes = wholesOf(groups, finder.parts, (part) => identify(part).number);
  }

  /** In order of number. `units` are further wholes, which the author need not have named. */
  list(units: Whole<T>[] = []): { rows: Row<T>[]; gone: ItemSpec[]; warnings: string[] } {
    const rows = this.#unnumberedRows(units);
    const placeOf = new Map(
      rows.flatMap((row) => row.copies.flatMap((copy) => copy.map((part) => [part, { row, copy }]))),
    );
    const [gone, warnings]: [ItemSpec[], string[]] = [[], []];
    const claimed = new Set<Node<T>>();
    for (const [index, spec] of this.specs.entries()) {
      const places = [...new Set(this.#found[index].map(([part]) => placeOf.get(part)))].flatMap(
        (place) => place ?? [],
      );
      const open = places.filter(({ copy }) => !claimed.has(copy));
      const [own, ...others] = [...grouped(open, ({ row }) => row).values()].sort((a, b) => b.length - a.length);
      const entry = `Item ${spec.number} (${spec.part})`;
      if (!own) {
        gone.push(spec);
        if (places.length > 0) warnings.push(`${entry} is not used: its part belongs to item ${places[0].row.number}.`);
        continue;
      }
      if (others.length > 0) {
        warnings.push(
          `${entry} matches ${others.length + 1} different items. Only ${own[0].row.name} has that number.`,
        );
      }
      const copies = new Set(own.map(({ copy }) => copy));
      let [{ row }] = own;
      // The author lists identical parts apart.
      if (row.spec) {
        row.copies = row.copies.filter((copy) => !copies.has(copy));
        row = { ...row, copies: [...copies] };
        rows.push(row);
      }
      for (const copy of copies) claimed.add(copy);
      Object.assign(row, { number: spec.number, spec });
    }
    let last = this.specs.reduce((most, { number }) => Math.max(most, number), 0);
    for (const row of rows) {
      row.number ||= ++last;
      row.name = row.spec?.name ?? row.name;
    }
    const left = this.specs.filter(({ retired }, index) => !retired && this.#found[index].length === 0);
    return { rows: rows.sort((a, b) => a.number - b.number), gone, warnings: [...warnings, ...leftWarning(left)] };
  }

  #unnumberedRows(units: Whole<T>[]): Row<T>[] {
    const { finder, identify } = this;
    const wholeOf = new Map([...units, ...this.wholes].flatMap((whole) => whole.parts.map((part) => [part, whole])));
    const copies = [...grouped(finder.parts, (part) => wholeOf.get(part) ?? identify(part).solid ?? part).values()];
    const rows = [...grouped(copies, ([part]) => wholeOf.get(part)?.key ?? identify(part).number).values()];
    const firstNumberOf = ([[part]]: Node<T>[]): number => identify(part).number;
    return rows
      .sort((a, b) => firstNumberOf(a) - firstNumberOf(b))
      .map((own) => ({ number: 0, name: (wholeOf.get(own[0][0]) ?? identify(own[0][0])).name, copies: own }));
  }

  /** `Bolt (1)` may have left while `Bolt (2)` is still there. */
  #renamed({ part, at, retired }: ItemSpec): Node<T>[] {
    if (at || retired) return [];
    const names = [...new Set(this.finder.parts.flatMap(({ name, path }) => [...path.slice(1), name]))];
    const [stem, ...stems] = withoutCopyMarks([part, ...names].map((name) => ({ name })));
    const listed = new Set(this.specs.map((spec) => spec.part));
    const namesakes = names.filter((_, index) => stems[index] === stem);
    return namesakes.some((name) => listed.has(name)) ? [] : namesakes.flatMap((name) => this.finder.nodesNamed(name));
  }
}

function leftWarning(left: ItemSpec[]): string[] {
  if (left.length === 0) return [];
  const named = left.map(({ number, part }) => `${number} (${part})`);
  return [
    `These items are not in the model, and their numbers are not used again: ${firstFew(named, NAMES_IN_WARNING)}. ` +
      'Mark them `retired: true`, or give each the new name of its part.',
  ];
}
