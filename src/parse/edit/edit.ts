import { type Alias, isAlias, isCollection, isMap, isSeq, type ParsedNode, visit } from 'yaml';
import { originsOf } from './pairing.js';
import { type Collection, type Entry, YamlSource } from './source.js';
import { addition, removal, reordering, replacement, type Splice, spliced } from './splices.js';
import { blockOf, holdsMapping, inline, isMapping, isSame, type KeyPath, pairsOf, valueAt } from './values.js';

const LONGEST_LINE = 100;
/** Each edit reads the whole text again, so a flat list with no comments and more changes than this is written anew. */
const MOST_ITEM_EDITS = 12;

/** A YAML or JSON text that is changed in place. An edit rewrites only the text that it must, and every comment stays. */
export class YamlEdit {
  #source: YamlSource;

  constructor(text: string) {
    this.#source = new YamlSource(text);
  }

  get isReadable(): boolean {
    return isMapping(this.#source.value);
  }

  /** Mappings come as Maps. */
  get(path: KeyPath): unknown {
    return valueAt(this.#source.value, path);
  }

  has(path: KeyPath): boolean {
    return this.get(path) !== undefined;
  }

  keys(path: KeyPath): string[] {
    const value = this.get(path);
    return isMapping(value) || Array.isArray(value) ? [...value.keys()].map(String) : [];
  }

  /** Whether a comment stands above, beside or within an entry. */
  hasComment(path: KeyPath): boolean {
    const source = this.#source;
    const entry = source.entryAt(path);
    return entry !== undefined && source.commentsIn(source.headingStart(entry), source.tailEnd(entry)).length > 0;
  }

  /**
   * Of a collection, only what differs is written; a Map also gives the order of the keys. A mapping that has to be
   * made is written on one line if it lies at least `flowFrom` keys deep.
   */
  set(path: KeyPath, value: unknown, flowFrom = path.length): void {
    if (isSame(this.get(path), value)) return;
    const [above, key] = [path.slice(0, -1), path.at(-1) as string | number];
    const parent = this.#collectionAt(above);
    if (path.length > 0 && (!parent || (isSeq(parent) && typeof key !== 'number'))) {
      this.set(above, new Map([[String(key), value]]), flowFrom);
    } else if (parent && !this.has(path)) {
      const name = isMap(parent) ? String(key) : key;
      this.#apply(addition(this.#source, parent, name, value, flowFrom - path.length));
    } else {
      const [node, pairs] = [this.#source.nodeAt(path), pairsOf(value)];
      if (this.#outgrows(path, value)) this.#replace(path, value, path.length);
      else if (isMap(node) && pairs) this.#setPairs(path, pairs, isMapping(value), flowFrom);
      else if (isSeq(node) && Array.isArray(value)) this.#setItems(path, value, flowFrom);
      else this.#replace(path, value, flowFrom);
    }
  }

  /** As `set` for each, on one line. New keys of different mappings, none within another, are written in one pass. */
  setAll(changes: readonly (readonly [KeyPath, unknown])[]): void {
    const splices = new Map<Collection, Splice[]>();
    const later = changes.filter(([path, value]) => {
      const parent = this.#source.nodeAt(path.slice(0, -1));
      if (!isMap(parent) || this.has(path) || splices.has(parent)) return true;
      splices.set(parent, addition(this.#source, parent, String(path.at(-1)), value, -1));
      return false;
    });
    this.#apply([...splices.values()].flat());
    if (splices.size > 0) this.setAll(later);
    else for (const [path, value] of later) this.set(path, value, path.length - 1);
  }

  /** Also takes out each mapping above it that is left empty, down from `keptDepth`. */
  delete(path: KeyPath, keptDepth = path.length - 1): void {
    if (!this.has(path)) return;
    const above = path.slice(0, -1);
    const keys = this.keys(above);
    if (keys.length === 1 && above.length > keptDepth) {
      this.delete(above, keptDepth);
    } else if (keys.length === 1 && !this.#collectionAt(above)?.flow) {
      this.#replace(above, isMapping(this.get(above)) ? {} : [], 0);
    } else {
      this.#collectionAt(above);
      const { start, end } = this.#source.entryAt(path) as Entry;
      this.#expandAliases((_, anchor) => anchor >= start && anchor <= end);
      this.#apply(removal(this.#source, this.#collectionAt(above) as Collection, keys.indexOf(String(path.at(-1)))));
    }
  }

  /** Moves an entry, with its comments, to this index among its siblings. */
  move(path: KeyPath, index: number): void {
    const keys = this.keys(path.slice(0, -1));
    const from = keys.indexOf(String(path.at(-1)));
    if (from >= 0) this.#reorder(path.slice(0, -1), [...keys.keys()].toSpliced(from, 1).toSpliced(index, 0, from));
  }

  toString(): string {
    return this.#source.text;
  }

  #apply(splices: Splice[]): void {
    if (splices.length > 0) this.#source = new YamlSource(spliced(this.#source.text, splices));
  }

  /** An alias on the way becomes a copy, so that what else shares it stays as it is. */
  #collectionAt(path: KeyPath): Collection | undefined {
    for (let depth = 1; depth <= path.length; depth++) {
      const node = this.#source.nodeAt(path.slice(0, depth));
      if (isAlias(node)) this.#expandAliases((alias) => alias === node.range[0]);
    }
    const node = this.#source.nodeAt(path);
    return isCollection(node) ? node : undefined;
  }

  /** Writes out the aliases that are picked by their own offset and that of their anchor's value. */
  #expandAliases(picks: (alias: number, anchor: number) => boolean): void {
    const { document, conventions } = this.#source;
    const splices: Splice[] = [];
    visit(document, {
      Alias(_, alias) {
        const [[start, end], target] = [(alias as Alias.Parsed).range, alias.resolve(document) as ParsedNode];
        if (picks(start, target.range[0]))
          splices.push({ start, end, text: inline(target.toJS(document, { mapAsMap: true }), conventions) });
      },
    });
    this.#apply(splices);
  }

  #replace(path: KeyPath, value: unknown, flowFrom: number): void {
    const { node, end } = this.#source.entryAt(path) as Entry;
    if (isCollection(node)) this.#expandAliases((_, anchor) => anchor > node.range[0] && anchor <= end);
    const [parent, entry] = [this.#collectionAt(path.slice(0, -1)), this.#source.entryAt(path)];
    this.#apply(replacement(this.#source, parent as Collection, entry as Entry, value, flowFrom - path.length));
  }

  #setPairs(path: KeyPath, pairs: [string, unknown][], isOrdered: boolean, flowFrom: number): void {
    for (const [key, item] of pairs) this.set([...path, key], item, flowFrom);
    const wanted = new Set(pairs.map(([key]) => key));
    for (const key of this.keys(path)) if (!wanted.has(key)) this.delete([...path, key]);
    const keys = this.keys(path);
    const order = pairs.map(([key]) => keys.indexOf(key));
    if (isOrdered) this.#reorder(path, order);
  }

  /** Items that stay, changed or not, are found by their content, so that their comments stay with them. */
  #setItems(path: KeyPath, items: unknown[], flowFrom: number): void {
    const old = this.get(path) as unknown[];
    const origins = originsOf(items, old);
    const changes = origins.filter((from, to) => from === undefined || !isSame(old[from], items[to])).length;
    if (changes > MOST_ITEM_EDITS && !items.some(holdsMapping) && this.#isBare(path)) {
      this.#replace(path, items, flowFrom);
      return;
    }
    // A new item is written over one that goes, unless a comment on that one would then stand by a stranger.
    const isInPlace = (from: number): boolean => old.length === items.length && origins[from] === undefined;
    const taken = new Set(origins);
    const gone = [...old.keys()].filter((from) => !taken.has(from));
    const spare = gone.filter((from) => !pairsOf(old[from]) || isInPlace(from) || !this.hasComment([...path, from]));
    let count = old.length;
    const places = origins.map((from) => from ?? spare.shift() ?? count++);
    for (const [to, place] of places.entries()) this.set([...path, place], items[to], flowFrom);
    for (const from of gone.reverse()) if (!places.includes(from)) this.delete([...path, from]);
    const left = places.toSorted((a, b) => a - b);
    this.#reorder(
      path,
      places.map((place) => left.indexOf(place)),
    );
  }

  /** Whether no comment stands within the value, so that it can be written anew. */
  #isBare(path: KeyPath): boolean {
    const entry = this.#source.entryAt(path);
    return Boolean(entry?.node && this.#source.commentsIn(entry.node.range[0], entry.end).length === 0);
  }

  /** Whether a collection on one line would now make that too long, and can become a block. */
  #outgrows(path: KeyPath, value: unknown): boolean {
    const source = this.#source;
    const [node, parent] = [source.nodeAt(path), source.nodeAt(path.slice(0, -1))];
    return (
      isCollection(node) &&
      Boolean(node.flow) &&
      isCollection(parent) &&
      !parent.flow &&
      source.lineEnd(node.range[0]) >= node.range[1] &&
      inline(value, source.conventions).length > LONGEST_LINE &&
      blockOf(value, source.conventions, 0) !== undefined
    );
  }

  #reorder(path: KeyPath, order: number[]): void {
    if (order.every((from, to) => from === to)) return;
    const collection = this.#collectionAt(path) as Collection;
    const entries = this.#source.entriesOf(collection);
    const rankOf = (offset: number): number =>
      order.indexOf(entries.findIndex(({ start, end }) => offset >= start && offset <= end));
    // An anchor must stay in front of its aliases.
    this.#expandAliases((alias, anchor) => rankOf(alias) >= 0 && rankOf(alias) < rankOf(anchor));
    this.#apply(reordering(this.#source, this.#collectionAt(path) as Collection, order));
  }
}
