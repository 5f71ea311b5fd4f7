import type { YamlEdit } from '../../../parse/edit/edit.js';
import type { KeyPath } from '../../../parse/edit/values.js';
import type { MappedDimension } from './types.js';

export type ListName = 'views' | 'dimensions' | 'balloons';

/** The entries under `drawing` in a scene file's text. */
export class DrawingText {
  constructor(private readonly yaml: YamlEdit) {}

  has(...path: KeyPath): boolean {
    return this.yaml.has(['drawing', ...path]);
  }

  lengthOf(list: ListName): number {
    return this.yaml.keys(['drawing', list]).length;
  }

  /** Keys of `drawing` itself. Those that are undefined stay as they are. */
  put(keys: object): void {
    for (const [key, value] of Object.entries(keys)) if (value !== undefined) this.yaml.set(['drawing', key], value);
  }

  /** Keys of entries, none of which lies within another. Those that are undefined are taken out. */
  set(...entries: [path: KeyPath, keys: object][]): void {
    const changes = entries.flatMap(([path, keys]) =>
      Object.entries(keys).map(([key, value]) => [['drawing', ...path, key], value] as [KeyPath, unknown]),
    );
    this.yaml.setAll(changes.filter(([, value]) => value !== undefined));
    for (const [path, value] of changes) if (value === undefined) this.yaml.delete(path);
  }

  append(list: ListName, ...entries: object[]): void {
    if (this.lengthOf(list) === 0 && entries.length > 0) this.put({ [list]: entries });
    else for (const entry of entries) this.yaml.set(['drawing', list, this.lengthOf(list)], entry);
  }

  /** With no `dimensions` they would all be chosen again, so only that list is left empty. */
  delete(list: ListName, indices: Iterable<number>): void {
    for (const index of [...new Set(indices)].sort((a, b) => b - a))
      this.yaml.delete(['drawing', list, index], list === 'dimensions' ? 2 : 1);
  }

  indicesWhere(list: ListName, key: string, value: string): number[] {
    const indices = Array.from({ length: this.lengthOf(list) }, (_, index) => index);
    return indices.filter((index) => String(this.yaml.get(['drawing', list, index, key])) === value);
  }

  viewPath(name: string): KeyPath {
    return ['views', this.indicesWhere('views', 'name', name)[0]];
  }

  /** A balloon gets an entry if it has none. */
  entryPath({ view, entry }: Pick<MappedDimension, 'view' | 'entry'>): KeyPath {
    if (typeof entry === 'number') return ['dimensions', entry];
    if (this.indicesWhere('balloons', 'item', entry).length === 0) this.append('balloons', { item: entry, in: view });
    return ['balloons', this.indicesWhere('balloons', 'item', entry)[0]];
  }

  /** That of a hole table's entry, or else of the parts table. */
  tablePath(entry?: number): KeyPath {
    return entry === undefined ? ['partsTable'] : ['dimensions', entry, 'table'];
  }
}
