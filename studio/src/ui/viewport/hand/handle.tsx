import type { ComponentChildren, JSX } from 'preact';
import { viewer } from '../../../engine/client.js';
import type { Handles, Liftable, Point } from '../../../engine/hand/types.js';
import { activeHandle, cancelDraft, ghost, landing } from '../../../state/hand/live.js';
import { sheetWidthPx } from '../../../state/view.js';
import { draggable, type Gesture, type Pointer } from '../../controls/drag.js';

/** One thing in the picture that can be dragged. Shifts are in pixels of the figure. */
export interface Movable {
  id: string;
  name: string;
  /** The part of the pointer's shift that it follows. */
  constrain(shift: Point): Point;
  /** Is taken off the picture to follow the pointer. */
  piece?: Liftable;
  /** Is called as a drag starts. */
  begin(): { show?(shift: Point): void; drop(shift: Point): void };
  click?: Gesture['click'];
  /** Set once it has been placed by hand. */
  reset?: (() => void) | false;
}

/** Pixels of the figure to one of the screen. */
export const pxOf = ({ picture }: Handles): number => (picture.width * devicePixelRatio) / (sheetWidthPx.value || 1);

export const shiftOf = (id: string): Point => (ghost.value?.id === id ? ghost.value.shift : { x: 0, y: 0 });

export const translation = ({ x, y }: Point): string => `translate(${x} ${y})`;

const IDLE: Gesture = { move() {}, drop() {}, cancel() {} };

export function gestureOf({ id, constrain, piece, begin, click }: Movable, handles: Handles): Gesture {
  if (landing.value) return IDLE;
  const { show, drop } = begin();
  const shiftBy = ({ dx, dy }: Pointer): Point => constrain({ x: dx * pxOf(handles), y: dy * pxOf(handles) });
  const lift = async (own: Liftable): Promise<void> => {
    const lifted = await viewer.lift(own);
    if (ghost.value?.id === id) ghost.value = { ...ghost.value, ...lifted };
  };
  return {
    move(pointer) {
      if (piece && !ghost.value) void lift(piece);
      ghost.value = { ...ghost.value, id, shift: shiftBy(pointer) };
      show?.(ghost.value.shift);
    },
    drop(pointer) {
      const shift = shiftBy(pointer);
      if (shift.x === 0 && shift.y === 0) cancelDraft();
      else drop(shift);
    },
    cancel: cancelDraft,
    click,
  };
}

interface HandleProps {
  of: Movable;
  handles: Handles;
  class?: string;
  children: ComponentChildren;
}

export function Handle({ of: thing, handles, class: kind = '', children }: HandleProps): JSX.Element {
  const { onPointerDown, onKeyDown } = draggable(() => gestureOf(thing, handles));
  const onKey = (event: KeyboardEvent): void => {
    if (['Delete', 'Backspace'].includes(event.key) && thing.reset) thing.reset();
    else onKeyDown(event);
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button
    <g
      class={`handle ${kind} ${activeHandle.value === thing.id ? 'is-active' : ''}`}
      role="button"
      aria-label={thing.name}
      aria-roledescription="handle"
      tabindex={0}
      onPointerDown={onPointerDown}
      onKeyDown={onKey}
      onFocus={() => {
        activeHandle.value = thing.id;
      }}
    >
      {children}
    </g>
  );
}

/** An arrow from the origin, with a wide margin for the pointer. Its lengths are in pixels of the screen. */
export function Arrow({ way, px, from, to }: { way: Point; px: number; from: number; to: number }): JSX.Element {
  const head = (tip: number, sign: number): string => `M${tip} 0l${-9 * sign} 4.5v-9z`;
  const heads = head(to, 1) + (from < 0 ? head(from, -1) : '');
  const shaft = `M${from < 0 ? from + 6 : from} 0H${to - 6}`;
  return (
    <g transform={`matrix(${[way.x, way.y, -way.y, way.x].map((value) => px * value)} 0 0)`}>
      <rect class="reach" x={from} y={-10} width={to - from + 4} height={20} />
      <path class="halo" d={shaft + heads} />
      <path class="arrow" d={shaft + heads} />
    </g>
  );
}
