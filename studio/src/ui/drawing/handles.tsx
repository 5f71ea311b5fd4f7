import { type MappedDimension, type MappedView, type Point, plane, type SheetMap } from 'inkwright/figure';
import type { ComponentChildren, JSX } from 'preact';
import { boxData, circleData, lineData, toPage, toView } from '../../state/drawing/geometry.js';
import { type Move, moveCut, moveDetail, moveDimension, moveTable, moveView } from '../../state/drawing/moves.js';
import {
  dragged,
  dropped,
  editSheet,
  idOf,
  labelOf,
  selectedIds,
  selectThing,
  sheet,
  type Thing,
  viewNamed,
} from '../../state/drawing/sheet.js';
import { inMm, loadSnaps } from '../../state/drawing/snapping.js';
import { tool } from '../../state/drawing/tools/tools.js';
import { pxPerMm } from '../../state/pages/zoom.js';
import { showPanel } from '../../state/view.js';
import { draggable, type Pointer } from '../controls/drag.js';
import { labelsData } from './ghosts.js';

/** The room around a view that its handle takes too, in millimetres. */
const VIEW_MARGIN_MM = 2;
const KNOB_PX = 5;

/** Shows the Sheet panel, and puts the focus in its first field, or in the one of this name. */
function focusField(label?: string): void {
  showPanel('sheet');
  const selector = label ? `.sheet-panel [aria-label="${label}"]` : '.selected-card :is(input, select)';
  requestAnimationFrame(() => document.querySelector<HTMLElement>(selector)?.focus());
}

/** All that can be selected and dragged, the small over the large. */
export function Handles(): JSX.Element | null {
  const map = sheet.value;
  if (!map) return null;
  const deselect = (): void => {
    selectedIds.value = [];
  };
  return (
    <g class={`sheet-handles ${dragged.value ? 'is-dragging' : ''}`}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: Esc does the same */}
      <rect width="100%" height="100%" onClick={deselect} />
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only leads to fields that the keys reach too */}
      <path class="area title-block" d={boxData(map.titleBlock)} onClick={() => focusField('Title')} />
      {map.views.map((view) => (
        <Handle key={idOf(view)} thing={view} isLarge move={() => moveView(view, map)}>
          <path class="area" d={outlineOf(view)} />
        </Handle>
      ))}
      {map.tables.map((table) => (
        <Handle key={idOf(table)} thing={table} isLarge move={() => moveTable(table)}>
          <path class="area" d={boxData(table.box)} />
        </Handle>
      ))}
      {map.views.map((view) => (
        <Reference key={idOf(view)} view={view} map={map} />
      ))}
      {map.dimensions.map((dimension) => (
        <DimensionHandle key={idOf(dimension)} dimension={dimension} map={map} />
      ))}
    </g>
  );
}

const outlineOf = ({ box, origin, detail }: MappedView): string =>
  detail
    ? circleData(origin, box.maxX + VIEW_MARGIN_MM)
    : boxData(plane.shifted(plane.grown(box, VIEW_MARGIN_MM), origin));

function DimensionHandle({ dimension, map }: { dimension: MappedDimension; map: SheetMap }): JSX.Element | null {
  const { sketch, view } = dimension;
  if (!sketch) return null;
  return (
    <Handle thing={dimension} move={() => moveDimension(dimension, map)}>
      <g transform={`translate(${viewNamed(view)?.origin})`}>
        <Line d={sketch.lines} />
        <path class="words" d={labelsData(sketch)} />
      </g>
    </Handle>
  );
}

/** A section's cutting line or a detail's circle, on the view that it was taken from. */
function Reference({ view, map }: { view: MappedView; map: SheetMap }): JSX.Element | null {
  const [parent, ends, detail] = [viewNamed(view.of), view.cut?.ends, view.detail];
  if (!parent) return null;
  const snapping = (move: Move): Move => {
    void loadSnaps(parent);
    return move;
  };
  if (ends) {
    return (
      <Handle thing={view} label={`Cutting line ${view.name}`} move={() => snapping(moveCut(view, map))}>
        <Line d={lineData(...ends.map((end) => toPage(parent, end)))} />
      </Handle>
    );
  }
  if (!detail) return null;
  const [[x, y], radius] = [toPage(parent, toView(parent, detail.at)), detail.radius * parent.mmPerUnit];
  return (
    <>
      <Handle
        thing={view}
        label={`Circle of detail ${view.name}`}
        move={() => snapping(moveDetail(view, map, 'circle'))}
      >
        <Line d={circleData([x, y], radius)} />
      </Handle>
      {selectedIds.value.includes(idOf(view)) && (
        <Handle thing={view} label={`Size of detail ${view.name}`} move={() => moveDetail(view, map, 'rim')}>
          <circle class="knob" cx={x + radius} cy={y} r={KNOB_PX / pxPerMm.value} />
        </Handle>
      )}
    </>
  );
}

/** It is hit well beside where it lights up. */
function Line({ d }: { d: string }): JSX.Element {
  return (
    <>
      <path class="reach" d={d} />
      <path class="glow" d={d} />
    </>
  );
}

interface HandleProps {
  thing: Thing;
  label?: string;
  /** A finger pans and pinches over it, until it is selected. */
  isLarge?: boolean;
  move(): Move;
  children: ComponentChildren;
}

function Handle({ thing, label = labelOf(thing), isLarge, move, children }: HandleProps): JSX.Element {
  const isSelected = selectedIds.value.includes(idOf(thing));
  // Its place on the new page is not known yet.
  const isUnderWay = dropped.value.some(({ leaving }) => leaving?.some((own) => idOf(own) === idOf(thing)));
  const select = (keys?: MouseEvent): void => {
    selectThing(thing, keys);
    if (!document.querySelector('.shows-code')) showPanel('sheet');
  };
  const drag = draggable(() => {
    if (isUnderWay) return undefined;
    const moveBy = move();
    const moved = ({ dx, dy, altKey }: Pointer): ReturnType<Move> => moveBy([inMm(dx), inMm(dy)] as Point, altKey);
    return {
      move(pointer) {
        if (!dragged.peek()) select();
        dragged.value = moved(pointer).ghost;
      },
      drop(pointer) {
        const { ghost, change } = moved(pointer);
        editSheet(change, ghost);
      },
      cancel() {
        dragged.value = undefined;
      },
      click: select,
    };
  });
  const isPassedBy = (event: MouseEvent): boolean =>
    Boolean(isLarge) && !isSelected && (event as PointerEvent).pointerType === 'touch';
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button
    <g
      class={`handle ${isSelected ? 'is-selected' : ''} ${isUnderWay ? 'is-under-way' : ''}`}
      role="button"
      aria-label={label}
      aria-pressed={isSelected}
      tabindex={tool.value ? -1 : 0}
      onPointerDown={(event) => isPassedBy(event) || drag.onPointerDown(event)}
      onClick={(event) => isPassedBy(event) && select()}
      onDblClick={() => focusField()}
      onKeyDown={(event) => (event.key === 'Enter' ? focusField() : drag.onKeyDown(event))}
      onFocus={(event) => event.currentTarget.matches(':focus-visible') && !isSelected && select()}
    >
      {children}
    </g>
  );
}
