import { plane } from 'inkwright/figure';
import { Box, type LucideIcon, ScanSearch, Square, SquareSplitHorizontal } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import {
  idOf,
  isDimension,
  isView,
  labelOf,
  selectedIds,
  selectThing,
  sheet,
  type Thing,
  viewNamed,
} from '../../state/drawing/sheet.js';
import { showOnPage } from '../pages/page-navigation.js';

const ICONS: Record<string, LucideIcon> = {
  view: Square,
  pictorial: Box,
  section: SquareSplitHorizontal,
  detail: ScanSearch,
};

/** Each view with what is written on it, also what found no room on the sheet. */
export function ContentsPanel(): JSX.Element | null {
  if (!sheet.value) return null;
  const { views, dimensions, tables } = sheet.value;
  const rowsIn = (name?: string): JSX.Element[] =>
    [...dimensions, ...tables]
      .filter(({ view }) => view === name)
      .map((thing) => (
        <li key={idOf(thing)}>
          <Row thing={thing} />
        </li>
      ));
  return (
    <ul class="sheet-contents">
      {views.map((view) => {
        const Icon = ICONS[view.kind];
        return (
          <li key={view.name}>
            <Row thing={view}>
              <Icon />
            </Row>
            <ul>{rowsIn(view.name)}</ul>
          </li>
        );
      })}
      {rowsIn()}
    </ul>
  );
}

function Row({ thing, children }: { thing: Thing; children?: ComponentChildren }): JSX.Element {
  const choose = (event: MouseEvent): void => {
    selectThing(thing, event);
    const box = boxOf(thing);
    if (box) showOnPage(0, { x: box.minX, y: box.minY, width: plane.widthOf(box), height: plane.heightOf(box) });
  };
  return (
    <button
      type="button"
      aria-pressed={selectedIds.value.includes(idOf(thing))}
      title={labelOf(thing)}
      onClick={choose}
    >
      {children}
      <span class="clipped">{labelOf(thing)}</span>
      {isDimension(thing) && <small>{thing.sketch ? kindOf(thing) : 'No room'}</small>}
    </button>
  );
}

function kindOf({ flat, spec }: Extract<Thing, { words: string }>): string {
  if (flat.type !== 'length') return flat.type === 'note' ? '' : flat.type;
  return spec.diameter ? '' : spec.along?.length === 1 ? `along ${spec.along}` : (spec.along ?? 'aligned');
}

function boxOf(thing: Thing): plane.Box | undefined {
  if (!isDimension(thing)) return isView(thing) ? plane.shifted(thing.box, thing.origin) : thing.box;
  const origin = viewNamed(thing.view)?.origin;
  return origin && thing.grip && plane.shifted(plane.barBetween(thing.grip, thing.grip, 1), origin);
}
