import { Vector3 } from 'three';
import { middleOf, moved } from '../../../page/dimensions/plane.js';
import type { YamlEdit } from '../../../parse/edit/edit.js';
import type { KeyPath } from '../../../parse/edit/values.js';
import type { SceneFile } from '../../../parse/index.js';
import type { TablePlace } from '../../../spec/drawing.js';
import type { Document } from '../../document.js';
import { withoutUnset } from '../decided.js';
import { savedDirection } from '../views/view.js';
import { savedMm } from './placing.js';
import type { MappedDimension, MappedTable, MappedView, Offer, Place, SheetMap } from './types.js';

export type SavedView = NonNullable<NonNullable<SceneFile['drawing']>['views']>[number] & { name: string; of?: string };

const [VIEWS, DIMENSIONS, BALLOONS] = ['views', 'dimensions', 'balloons'].map((key): KeyPath => ['drawing', key]);
const NO_PLACE = { offset: undefined, shift: undefined };

/**
 * Changes a drawing in its scene file's text. So that nothing else on the sheet moves, each change first writes down
 * what it would disturb: the paper and the places of the views, and those of the dimensions of the one view.
 */
export class SheetEdit {
  #isCurrent: boolean;

  /** `sheet` and `decided` are of the drawing as it was laid out from this text. */
  constructor(
    private readonly text: YamlEdit,
    private readonly sheet: SheetMap,
    private readonly decided: Document['decided'],
  ) {
    this.#isCurrent = !sheet.isRevised;
  }

  /** Gives its index. */
  addDimension({ spec, landmarks }: Offer, place: Place): number {
    this.#holdDimensions(spec.in as string);
    const index = this.text.keys(DIMENSIONS).length;
    this.#append(DIMENSIONS, withoutUnset({ ...spec, ...place }));
    this.#setLandmarks(landmarks);
    return index;
  }

  /** A key that is undefined is taken out. */
  setDimension({ view, entry }: Pick<MappedDimension, 'view' | 'entry'>, keys: Place): void {
    this.#holdDimensions(view);
    this.#set(this.#pathOf({ view, entry }), keys);
    const moved = this.sheet.dimensions.find((own) => own.entry === entry);
    if (moved?.flat.type !== 'ordinate' || keys.offset === undefined) return;
    // The ordinates on one side stand in one row.
    for (const other of this.#dimensionsIn(view)) {
      if (other.flat.type === 'ordinate' && other.place?.side === keys.side)
        this.#set(this.#pathOf(other), { offset: keys.offset });
    }
  }

  /** Lets these find their own places again. */
  release(dimensions: readonly MappedDimension[]): void {
    this.#holdDimensions();
    for (const dimension of dimensions) {
      if (typeof dimension.entry === 'string') this.#deleteWhere(BALLOONS, 'item', dimension.entry);
      else this.#set(this.#pathOf(dimension), NO_PLACE);
    }
  }

  setTable({ entry }: MappedTable, keys: TablePlace): void {
    if (entry === undefined) this.#holdViews();
    else this.#holdDimensions();
    this.#set(tablePathOf(entry), keys);
  }

  addView(view: SavedView): void {
    // Rows of dimensions make room for the ends of a cutting line.
    this.#holdDimensions(view.detail && view.of);
    this.#append(VIEWS, withoutUnset(view));
  }

  /** It takes `at` or `gap`, and loses the other. */
  moveView({ name }: MappedView, { at, gap }: MappedView['place']): void {
    this.#holdViews();
    this.#set(this.#viewPath(name), { at, gap });
  }

  setView(view: MappedView, keys: Partial<SavedView>): void {
    const { name, of } = view;
    this.#holdDimensions(keys.section || keys.detail ? of : undefined);
    if ('scale' in keys) {
      // Views of two scales cannot be in projection.
      for (const own of this.sheet.views) {
        if (own.place.gap !== undefined && [own.name, own.of].includes(name)) this.moveView(own, freePlaceOf(own));
      }
      this.release(this.#dimensionsIn(name).filter(({ flat }) => flat.type === 'note' || flat.type === 'angle'));
    }
    this.#set(this.#viewPath(name), keys);
    if (keys.name === undefined) return;
    for (const [list, key] of [
      [VIEWS, 'of'],
      [DIMENSIONS, 'in'],
      [BALLOONS, 'in'],
    ] as const) {
      for (const index of this.#indicesWhere(list, key, name)) this.text.set([...list, index, key], keys.name);
    }
  }

  /** A view takes its dimensions, sections and details with it. Other views that were projected from it stay. */
  delete(entries: readonly { view?: string; entry?: number | string }[], views: readonly MappedView[]): void {
    const gone = withDependants(views, this.sheet);
    this.#holdDimensions();
    for (const { view } of entries) if (!gone.includes(view as string)) this.#holdDimensions(view);
    const indices = new Set([
      ...[
        ...entries,
        ...[...this.sheet.dimensions, ...this.sheet.tables].filter(({ view }) => gone.includes(view as string)),
      ].map(({ entry }) => entry),
      ...gone.flatMap((name) => this.#indicesWhere(DIMENSIONS, 'in', name)),
    ]);
    for (const index of [...indices].filter((own) => typeof own === 'number').sort((a, b) => b - a))
      this.text.delete([...DIMENSIONS, index]);
    for (const view of this.sheet.views.filter(({ name, of }) => !gone.includes(name) && gone.includes(of as string))) {
      this.#set(this.#viewPath(view.name), {
        of: undefined,
        gap: undefined,
        ...directionsOf(view),
        ...freePlaceOf(view),
      });
    }
    for (const name of gone) {
      this.#deleteWhere(VIEWS, 'name', name);
      this.#deleteWhere(BALLOONS, 'in', name);
    }
  }

  #holdViews(): void {
    const { text, sheet, decided } = this;
    const { views = [], dimensions = [], notes, ...saved } = decided.drawing ?? {};
    for (const key of ['page', 'scale'] as const) {
      const value = decided[key] ?? saved[key];
      if (value !== undefined) text.set(['drawing', key], value);
    }
    const placed = views.map((view, at) => {
      // A direction holds whichever way up a revised model is taken to stand.
      const isNamed =
        !view.of &&
        !view.section &&
        !text.has(VIEWS) &&
        [undefined, 'auto'].includes(text.get(['models', 0, 'up']) as string);
      const { at: _, gap: __, ...rest } = view;
      return { ...rest, ...(isNamed && directionsOf(sheet.views[at])), ...sheet.views[at].place };
    });
    const isOutdated = !this.#isCurrent;
    this.#isCurrent = true;
    if (isOutdated || !text.has(VIEWS)) text.set(VIEWS, placed);
    for (const { name, at, gap, scale } of placed) {
      const path = this.#viewPath(String(name));
      if (!text.has([...path, 'at']) && !text.has([...path, 'gap'])) this.#set(path, { at, gap });
      if (sheet.views.some((own) => own.name === name && own.kind === 'pictorial')) this.#fill(path, { scale });
    }
    if (isOutdated) text.set(DIMENSIONS, dimensions);
    if (isOutdated || sheet.viewsChangeDimensions || sheet.tables.some(({ entry }) => entry !== undefined))
      this.#listDimensions();
    for (const { entry, place } of sheet.tables)
      if (!text.has(tablePathOf(entry))) this.#set(tablePathOf(entry), place);
  }

  #listDimensions(): void {
    const { text } = this;
    const { dimensions = [], notes } = this.decided.drawing ?? {};
    const isNew = !text.has(DIMENSIONS);
    // The note about what has no dimension goes with the automatic ones.
    if (isNew) this.#fill(['drawing'], { notes, dimensions });
    if (isNew) text.set(['drawing', 'landmarks'], this.sheet.landmarks);
    else this.#setLandmarks(this.sheet.landmarks);
  }

  /** With a view's name, its dimensions and balloons get their places too. */
  #holdDimensions(view?: string): void {
    this.#holdViews();
    this.#listDimensions();
    for (const dimension of this.#dimensionsIn(view)) {
      const path = dimension.place && this.#pathOf(dimension);
      if (path && !this.text.has([...path, 'offset'])) this.#set(path, dimension.place as Place);
    }
  }

  /** A file that was written without them stays so. */
  #setLandmarks(landmarks: SheetMap['landmarks']): void {
    if (this.text.has(['drawing', 'landmarks'])) this.text.set(['drawing', 'landmarks'], landmarks);
  }

  #dimensionsIn(view?: string): MappedDimension[] {
    return this.sheet.dimensions.filter((dimension) => dimension.view === view);
  }

  /** A balloon gets an entry if it has none. */
  #pathOf({ view, entry }: Pick<MappedDimension, 'view' | 'entry'>): KeyPath {
    if (typeof entry === 'number') return [...DIMENSIONS, entry];
    if (this.#indicesWhere(BALLOONS, 'item', entry).length === 0) this.#append(BALLOONS, { item: entry, in: view });
    return [...BALLOONS, this.#indicesWhere(BALLOONS, 'item', entry)[0]];
  }

  #viewPath(name: string): KeyPath {
    return [...VIEWS, this.#indicesWhere(VIEWS, 'name', name)[0]];
  }

  #indicesWhere(list: KeyPath, key: string, value: string): number[] {
    const indices = this.text.keys(list).map(Number);
    return indices.filter((index) => String(this.text.get([...list, index, key])) === value);
  }

  #deleteWhere(list: KeyPath, key: string, value: string): void {
    for (const index of this.#indicesWhere(list, key, value).reverse()) this.text.delete([...list, index], 1);
  }

  #append(list: KeyPath, entry: object): void {
    const { length } = this.text.keys(list);
    if (length > 0) this.text.set([...list, length], entry);
    else this.text.set(list, [entry]);
  }

  #set(path: KeyPath, keys: object): void {
    const entries = Object.entries(keys);
    for (const [key, value] of entries) if (value !== undefined) this.text.set([...path, key], value, path.length);
    for (const [key, value] of entries) if (value === undefined) this.text.delete([...path, key]);
  }

  /** Sets those that the text does not have. */
  #fill(path: KeyPath, keys: object): void {
    for (const [key, value] of Object.entries(withoutUnset(keys)))
      if (!this.text.has([...path, key])) this.text.set([...path, key], value);
  }
}

const tablePathOf = (entry?: number): KeyPath =>
  entry === undefined ? ['drawing', 'partsTable'] : [...DIMENSIONS, entry, 'table'];

const directionsOf = ({ back, up }: MappedView): Pick<SavedView, 'view' | 'up'> =>
  ({ view: savedDirection(new Vector3(...back)), up: savedDirection(new Vector3(...up)) }) as Pick<
    SavedView,
    'view' | 'up'
  >;

/** Where it is, but out of projection. */
export function freePlaceOf({ origin, box }: MappedView): MappedView['place'] {
  const [x, y] = moved(origin, middleOf(box), 1);
  return { at: [savedMm(x), savedMm(y)] };
}

/** The names of these views, and of the sections and details that are marked on them. */
export function withDependants(views: readonly MappedView[], sheet: SheetMap): string[] {
  const names = views.map(({ name }) => name);
  for (const { name, of, kind } of sheet.views)
    if ((kind === 'section' || kind === 'detail') && names.includes(of as string) && !names.includes(name))
      names.push(name);
  return names;
}
