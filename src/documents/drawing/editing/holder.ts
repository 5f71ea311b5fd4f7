import { Vector3 } from 'three';
import type { KeyPath } from '../../../parse/edit/values.js';
import { withoutUnset } from '../../../spec/without-unset.js';
import type { Document } from '../../document.js';
import { savedDirection } from '../views/view.js';
import type { DrawingText } from './drawing-text.js';
import type { MappedView, Place, SavedView, SheetMap } from './types.js';

/** These hold whichever way up a revised model is taken to stand, which the name of a view does not. */
export function directionsOf({ back, up }: MappedView): Pick<SavedView, 'view' | 'up'> {
  const [view, upward] = [back, up].map((direction) => [...savedDirection(new Vector3(...direction))]);
  return { view, up: upward };
}

/** Writes into a scene file as much of what was decided as an edit would otherwise disturb. What it says already stays. */
export class Holder {
  #isOutdated: boolean;

  /** `isUpOpen` if the file leaves it to be decided which way up the model stands. */
  constructor(
    private readonly text: DrawingText,
    private readonly sheet: SheetMap,
    private readonly decided: Document['decided'],
    private readonly isUpOpen: boolean,
  ) {
    this.#isOutdated = sheet.isRevised;
  }

  /** The page, the scale, and the views and tables with their places. */
  holdViews(): void {
    const { text, sheet, decided } = this;
    const { views = [], dimensions = [], page = decided.page, scale = decided.scale } = decided.drawing ?? {};
    text.put({ page, scale });
    const placed = views.map(({ name, at, gap, ...rest }, index) => {
      const view = sheet.views[index];
      const directions = this.isUpOpen && !view.of && !view.cut && !text.has('views') && directionsOf(view);
      return { name, ...directions, ...rest, ...directions, ...view.place };
    });
    const wasOutdated = this.#isOutdated;
    this.#isOutdated = false;
    if (wasOutdated || !text.has('views')) text.put({ views: placed });
    if (wasOutdated) text.put({ dimensions });
    for (const [index, { name, kind, place }] of sheet.views.entries()) {
      const path = text.viewPath(name);
      if (!text.has(...path, 'at') && !text.has(...path, 'gap')) text.set([path, place]);
      if (kind === 'pictorial' && !text.has(...path, 'scale')) text.set([path, { scale: placed[index].scale }]);
    }
    const hasHoleTable = sheet.tables.some(({ entry }) => entry !== undefined);
    if (wasOutdated || sheet.viewsChangeDimensions || hasHoleTable) this.#listDimensions();
    for (const { entry, place } of sheet.tables)
      if (!text.has(...text.tablePath(entry))) text.set([text.tablePath(entry), place]);
  }

  /** Those, and the list of dimensions. The dimensions and balloons of the named views get their places too. */
  holdDimensions(...views: (string | undefined)[]): void {
    const { text, sheet } = this;
    this.holdViews();
    this.#listDimensions();
    const held = sheet.dimensions.filter(({ view, place }) => place && views.includes(view));
    const unlisted = held.filter(
      ({ entry }) => typeof entry === 'string' && !text.indicesWhere('balloons', 'item', entry).length,
    );
    text.append('balloons', ...unlisted.map(({ entry, view, place }) => ({ item: entry, in: view, ...place })));
    const places = held.map((dimension): [KeyPath, Place] => [
      text.entryPath(dimension),
      withoutUnset(dimension.place as Place),
    ]);
    text.set(...places.filter(([path]) => !text.has(...path, 'offset')));
  }

  /** Dimensions that were written without any stay so. */
  setLandmarks(landmarks: SheetMap['landmarks']): void {
    if (this.text.has('landmarks')) this.text.put({ landmarks });
  }

  #listDimensions(): void {
    const { text, sheet } = this;
    const { dimensions, notes } = this.decided.drawing ?? {};
    if (text.has('dimensions')) this.setLandmarks(sheet.landmarks);
    // The note about shapes that have no dimension would go with the automatic ones.
    else text.put({ notes: text.has('notes') ? undefined : notes, dimensions, landmarks: sheet.landmarks });
  }
}
