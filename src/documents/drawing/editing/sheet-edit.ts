import type { YamlEdit } from '../../../parse/edit/edit.js';
import type { KeyPath } from '../../../parse/edit/values.js';
import type { TablePlace } from '../../../spec/drawing.js';
import { withoutUnset } from '../../../spec/without-unset.js';
import type { Document } from '../../document.js';
import { DrawingText } from './drawing-text.js';
import { directionsOf, Holder } from './holder.js';
import { freePlaceOf } from './placing.js';
import type { MappedDimension, MappedTable, MappedView, Offer, Place, SavedView, SheetMap } from './types.js';

/** Changes a drawing in its scene file's text, so that nothing else on the sheet moves. An undefined key is taken out. */
export class SheetEdit {
  readonly #text: DrawingText;
  readonly #holder: Holder;

  /** `sheet` and `decided` are of the drawing as it was laid out from this text. */
  constructor(
    yaml: YamlEdit,
    private readonly sheet: SheetMap,
    decided: Document['decided'],
  ) {
    this.#text = new DrawingText(yaml);
    this.#holder = new Holder(this.#text, sheet, decided, (yaml.get(['models', 0, 'up']) ?? 'auto') === 'auto');
  }

  /** Gives its index. */
  addDimension({ spec, landmarks }: Offer, place: Place): number {
    this.#holder.holdDimensions(spec.in);
    this.#text.append('dimensions', withoutUnset({ ...spec, ...place }));
    this.#holder.setLandmarks(landmarks);
    return this.#text.lengthOf('dimensions') - 1;
  }

  setDimension(dimension: MappedDimension, keys: Place): void {
    const text = this.#text;
    this.#holder.holdDimensions(dimension.view, keys.in);
    text.set([text.entryPath(dimension), keys]);
    if (dimension.flat.type !== 'ordinate' || keys.offset === undefined) return;
    // The ordinates on one side stand in one row.
    const row = this.#dimensionsIn(dimension.view).filter(
      ({ flat, place }) => flat.type === 'ordinate' && place?.side === keys.side,
    );
    text.set(...row.map((other): [KeyPath, Place] => [text.entryPath(other), { offset: keys.offset }]));
  }

  /** Lets these find their own places again. */
  release(dimensions: readonly MappedDimension[]): void {
    const text = this.#text;
    this.#holder.holdDimensions();
    for (const { entry } of dimensions) {
      if (typeof entry === 'string') text.delete('balloons', text.indicesWhere('balloons', 'item', entry));
      else text.set([['dimensions', entry], { offset: undefined, shift: undefined }]);
    }
  }

  setTable({ entry }: MappedTable, keys: TablePlace): void {
    this.#holder.holdViews();
    this.#text.set([this.#text.tablePath(entry), keys]);
  }

  addView(view: SavedView): void {
    // Rows of dimensions are left free to make room for the ends of a cutting line.
    this.#holder.holdDimensions(view.detail && view.of);
    this.#text.append('views', withoutUnset(view));
  }

  /** It takes `at` or `gap`, and loses the other. */
  moveView({ name }: MappedView, { at, gap }: MappedView['place']): void {
    this.#holder.holdViews();
    this.#text.set([this.#text.viewPath(name), { at, gap }]);
  }

  setView({ name, of }: MappedView, keys: Partial<SavedView>): void {
    const text = this.#text;
    this.#holder.holdDimensions(keys.section || keys.detail ? of : undefined);
    if ('scale' in keys) {
      // Views of two scales cannot be in projection, and a note's offset counts from a feature that has moved.
      for (const own of this.sheet.views) {
        if (own.place.gap !== undefined && [own.name, own.of].includes(name)) this.moveView(own, freePlaceOf(own));
      }
      this.release(this.#dimensionsIn(name).filter(({ flat }) => flat.type === 'note' || flat.type === 'angle'));
    }
    text.set([text.viewPath(name), keys]);
    if (keys.name === undefined) return;
    for (const list of ['views', 'dimensions', 'balloons'] as const) {
      const key = list === 'views' ? 'of' : 'in';
      for (const index of text.indicesWhere(list, key, name)) text.set([[list, index], { [key]: keys.name }]);
    }
  }

  /** A view takes its dimensions, sections and details with it. Other views that were projected from it stay. */
  delete(entries: readonly (MappedDimension | MappedTable)[], views: readonly MappedView[]): void {
    const [text, { sheet }] = [this.#text, this];
    const gone = withDependants(views, sheet);
    const isGone = (name?: string): boolean => gone.includes(name as string);
    // A view that loses a cutting line would close its rows up.
    const disturbed = [
      ...entries.map(({ view }) => view),
      ...views.map(({ of, kind }) => (isMarked(kind) ? of : undefined)),
    ];
    this.#holder.holdDimensions(...disturbed.filter((name) => !isGone(name)));
    const within = [...sheet.dimensions, ...sheet.tables].filter(({ view }) => isGone(view));
    text.delete('dimensions', [
      ...[...entries, ...within].flatMap(({ entry }) => (typeof entry === 'number' ? entry : [])),
      ...gone.flatMap((name) => text.indicesWhere('dimensions', 'in', name)),
    ]);
    for (const view of sheet.views.filter(({ name, of }) => !isGone(name) && isGone(of)))
      text.set([
        text.viewPath(view.name),
        { of: undefined, gap: undefined, ...directionsOf(view), ...freePlaceOf(view) },
      ]);
    for (const name of gone) {
      text.delete('views', text.indicesWhere('views', 'name', name));
      text.delete('balloons', text.indicesWhere('balloons', 'in', name));
    }
  }

  #dimensionsIn(view: string): MappedDimension[] {
    return this.sheet.dimensions.filter((dimension) => dimension.view === view);
  }
}

/** Whether such a view is marked on its parent, and means nothing without that. */
const isMarked = (kind: MappedView['kind']): boolean => kind === 'section' || kind === 'detail';

/** The names of these views, and of the sections and details that are marked on them. */
export function withDependants(views: readonly MappedView[], sheet: SheetMap): string[] {
  const names = new Set(views.map(({ name }) => name));
  for (const { name, of, kind } of sheet.views) if (isMarked(kind) && names.has(of as string)) names.add(name);
  return [...names];
}
