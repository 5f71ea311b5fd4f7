import { signal } from '@preact/signals';

/** Where the pointer is, and how far it has come, in CSS pixels. Arrow keys move one from the handle's middle. */
export interface Pointer {
  clientX: number;
  clientY: number;
  dx: number;
  dy: number;
  shiftKey: boolean;
  altKey: boolean;
}

/** A drag ends in exactly one of `drop`, `cancel` and `click`. */
export interface Gesture {
  /** Shows a draft, and leaves the scene file alone. */
  move(pointer: Pointer): void;
  /** Makes the one edit of the scene file. */
  drop(pointer: Pointer): void;
  /** Takes the draft away. */
  cancel(): void;
  /** The pointer was let go where it was pressed. */
  click?(event: PointerEvent): void;
}

type Begin = (start: Pointer, handle: Element) => Gesture | undefined;

/** A pointer that moves further than this was dragged, not clicked. A finger is less steady. */
export const CLICK_PX = { mouse: 4, touch: 8 };
const KEY_STEP_PX = { plain: 2, shift: 16 };
/** Arrow keys that follow each other within this time are one drag. */
const KEY_REST_MS = 500;
const ARROWS: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const isDragging = signal(false);

/** There is one drag at a time. It is kept here, so that it outlives any rendering of its handle. */
let current: { gesture: Gesture; pointer: Pointer; keyed?: Element; listening: AbortController } | undefined;
let keyTimer = 0;

/**
 * The props of a handle that mouse, touch and arrow keys drag. Esc cancels. Give it the class `handle`, and for the keys
 * a `tabIndex`, a role and a name. `begin` may decline, and the event then goes on to what lies under the handle.
 */
export function draggable(begin: Begin): {
  onPointerDown(event: PointerEvent): void;
  onKeyDown(event: KeyboardEvent): void;
} {
  return { onPointerDown: (event) => dragFrom(event, begin), onKeyDown: (event) => nudge(event, begin) };
}

export function dragFrom(down: PointerEvent, begin: Begin): void {
  if (down.button !== 0 || !down.isPrimary) return;
  finish('drop');
  const handle = down.currentTarget as Element;
  const pointerOf = ({ clientX, clientY, shiftKey, altKey }: PointerEvent): Pointer => {
    return { clientX, clientY, dx: clientX - down.clientX, dy: clientY - down.clientY, shiftKey, altKey };
  };
  const gesture = begin(pointerOf(down), handle);
  if (!gesture) return;
  down.stopPropagation();
  handle.setPointerCapture(down.pointerId);
  const signal = start(gesture, pointerOf(down));
  const on = (type: 'pointermove' | 'pointerup' | 'pointercancel', act: (event: PointerEvent) => void): void =>
    addEventListener(type, (event) => event.pointerId === down.pointerId && act(event), { signal, capture: true });
  on('pointermove', (event) => {
    const pointer = pointerOf(event);
    const leastPx = down.pointerType === 'touch' ? CLICK_PX.touch : CLICK_PX.mouse;
    if (isDragging.peek() || Math.hypot(pointer.dx, pointer.dy) > leastPx) moveTo(pointer);
  });
  on('pointerup', (event) => {
    if (isDragging.peek()) finish('drop');
    else {
      finish();
      gesture.click?.(event);
    }
  });
  on('pointercancel', () => finish('cancel'));
}

function nudge(event: KeyboardEvent, begin: Begin): void {
  const handle = event.currentTarget as Element;
  if (!(event.key in ARROWS) || event.target !== handle || event.ctrlKey || event.metaKey) return;
  if (current?.keyed !== handle) {
    finish('drop');
    const { x, y, width, height } = handle.getBoundingClientRect();
    const middle = { clientX: x + width / 2, clientY: y + height / 2, dx: 0, dy: 0, shiftKey: false, altKey: false };
    const gesture = begin(middle, handle);
    if (!gesture) return;
    handle.addEventListener('blur', () => finish('drop'), { signal: start(gesture, middle, handle) });
  }
  if (!current) return;
  event.preventDefault();
  event.stopPropagation();
  const [x, y] = ARROWS[event.key].map((way) => way * (event.shiftKey ? KEY_STEP_PX.shift : KEY_STEP_PX.plain));
  const { clientX, clientY, dx, dy } = current.pointer;
  moveTo({ clientX: clientX + x, clientY: clientY + y, dx: dx + x, dy: dy + y, shiftKey: false, altKey: event.altKey });
  clearTimeout(keyTimer);
  keyTimer = window.setTimeout(() => finish('drop'), KEY_REST_MS);
}

function start(gesture: Gesture, pointer: Pointer, keyed?: Element): AbortSignal {
  const listening = new AbortController();
  current = { gesture, pointer, keyed, listening };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') {
      event.preventDefault();
      finish('cancel');
    } else if (keyed && event.key !== 'Shift' && !(event.key in ARROWS)) finish('drop');
  };
  addEventListener('keydown', onKeyDown, { signal: listening.signal, capture: true });
  return listening.signal;
}

function moveTo(pointer: Pointer): void {
  if (!current) return;
  current.pointer = pointer;
  isDragging.value = true;
  current.gesture.move(pointer);
}

function finish(how?: 'drop' | 'cancel'): void {
  const ended = current;
  current = undefined;
  clearTimeout(keyTimer);
  ended?.listening.abort();
  if (how) ended?.gesture[how](ended.pointer);
  isDragging.value = false;
}
