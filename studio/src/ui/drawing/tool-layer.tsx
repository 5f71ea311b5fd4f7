import { plane } from 'inkwright/figure';
import type { JSX } from 'preact';
import { lineData, toPage } from '../../state/drawing/geometry.js';
import { isPoint, SNAP_PX, snapsIn } from '../../state/drawing/snapping.js';
import { aim, clickAt, cursor, picks, pointAt, tool } from '../../state/drawing/tools/tools.js';
import type { Aim } from '../../state/drawing/tools/types.js';
import { pxPerMm } from '../../state/pages/zoom.js';
import { CLICK_PX } from '../controls/drag.js';
import { pointOnPage } from '../pages/page-navigation.js';

/** Half the size of a mark, in pixels. */
const MARK_PX = { corner: 4.5, centre: 4.5, cross: 11 };
/** The points that can be snapped to are dotted this far around the pointer, in pixels. */
const DOTTED_PX = 70;

let pressed: PointerEvent | undefined;

function cursorOf(event: PointerEvent): NonNullable<typeof cursor.value> {
  const reachPx = event.altKey ? 0 : SNAP_PX[event.pointerType === 'touch' ? 'touch' : 'mouse'];
  return { at: pointOnPage(event.currentTarget as Element, event), reachPx };
}

/** Takes the pointer while a tool is chosen, and marks what it snaps to. */
export function ToolLayer(): JSX.Element {
  const onPointerDown = (event: PointerEvent): void => {
    pressed = event.button === 0 && event.isPrimary ? event : undefined;
    pointAt(cursorOf(event));
    if (!pressed || !tool.value?.isDrawn) return;
    // Such a drag draws, where any other pans.
    event.stopPropagation();
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    if (picks.value.length > 0) return;
    clickAt(cursorOf(event));
  };
  const onPointerUp = (event: PointerEvent): void => {
    if (event.pointerId !== pressed?.pointerId) return;
    const isClick = Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) <= CLICK_PX.touch;
    pressed = undefined;
    if (isClick || tool.value?.isDrawn) clickAt(cursorOf(event));
  };
  return (
    <g class="tool-layer">
      <rect
        width="100%"
        height="100%"
        onPointerDown={onPointerDown}
        onPointerUp={onPointerUp}
        onPointerMove={(event) => pointAt(cursorOf(event))}
      />
      <Dots />
      {picks.value.map((pick) => (
        <SnapMark key={String(pick.at)} aim={pick} class="picked" />
      ))}
      <Cursor />
    </g>
  );
}

function Dots(): JSX.Element | null {
  if (!aim.value) return null;
  const { view, at } = aim.value;
  const kinds = tool.value?.snapsTo(picks.value.length) ?? [];
  const points = snapsIn(view).filter(
    (snap) => isPoint(snap) && kinds.includes(snap.kind) && plane.distance(snap.at, at) < DOTTED_PX / pxPerMm.value,
  );
  return <path class="dots" d={points.map((snap) => `M${toPage(view, snap.at)}h0`).join('')} />;
}

function Cursor(): JSX.Element {
  const reach = MARK_PX.cross / pxPerMm.value;
  const { at, isKeyed } = cursor.value ?? {};
  return (
    <>
      {aim.value && <SnapMark aim={aim.value} class="aimed" />}
      {isKeyed && <path class="cross" d={`M${at}m${-reach} 0h${2 * reach}m${-reach} ${-reach}v${2 * reach}`} />}
    </>
  );
}

/** A square on a corner, a ring on a centre, and a broad line along an edge or a circle. */
function SnapMark({ aim: { view, snap }, class: name }: { aim: Aim; class: string }): JSX.Element | null {
  if (!snap) return null;
  const [[x, y], className] = [toPage(view, snap.at), `snap ${snap.kind} ${name}`];
  if (snap.kind === 'centre') return <circle class={className} cx={x} cy={y} r={MARK_PX.centre / pxPerMm.value} />;
  if (snap.kind === 'corner') {
    const half = MARK_PX.corner / pxPerMm.value;
    return <rect class={className} x={x - half} y={y - half} width={2 * half} height={2 * half} />;
  }
  return <path class={className} d={snap.runs.map((run) => lineData(...run.map((at) => toPage(view, at)))).join('')} />;
}
