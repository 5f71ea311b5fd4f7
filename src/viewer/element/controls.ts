import type { Gesture } from '../protocol.js';

/** From the surface's top left corner, in shares of its sides. */
export type Spot = [x: number, y: number];

export interface Controlled {
  gesture(gesture: Gesture): void;
  /** With no spot, at nothing. */
  hover(spot?: Spot): void;
  pick(spot?: Spot): void;
  /** Whether the page has left all scrolling gestures to the viewer. */
  ownsScrolling(): boolean;
}

/** A press that strays less than this is a click, in CSS pixels. */
const CLICK_PX = { mouse: 4, touch: 9 };
/** What one press of a key does: in heights of the picture, and as a factor. */
const KEY = { move: 0.06, zoom: 1.25 };
/** For each pixel that a wheel scrolls. A pinch on a touchpad reports far fewer. */
const WHEEL = { rate: 0.002, pinchRate: 0.01, linePx: 30, mostExponent: 0.3 };
const ARROWS: Record<string, Spot> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_KEYS: Record<string, number> = { '+': KEY.zoom, '=': KEY.zoom, '-': 1 / KEY.zoom };

/** Turns the mouse, touches and keys on a surface into gestures. */
export function control(surface: HTMLElement, target: Controlled): void {
  followPointers(surface, target);
  surface.addEventListener('dblclick', () => target.gesture({ type: 'reset' }));
  surface.addEventListener('contextmenu', (event) => event.preventDefault());
  // One finger may scroll the page, but two are the viewer's.
  const keepPinch = (event: TouchEvent): void =>
    void (event.targetTouches.length > 1 && event.cancelable && event.preventDefault());
  surface.addEventListener('touchmove', keepPinch, { passive: false });

  const zoomByWheel = (event: WheelEvent): void => {
    const isPinch = event.ctrlKey || event.metaKey;
    // A reader who scrolls past the viewer must not be caught in it.
    if (!isPinch && !surface.matches(':focus') && !target.ownsScrolling()) return;
    event.preventDefault();
    const exponent = -event.deltaY * (event.deltaMode ? WHEEL.linePx : 1) * (isPinch ? WHEEL.pinchRate : WHEEL.rate);
    const factor = Math.exp(Math.max(-WHEEL.mostExponent, Math.min(WHEEL.mostExponent, exponent)));
    target.gesture({ type: 'zoom', ...fromMiddle(surface, event), factor });
  };
  surface.addEventListener('wheel', zoomByWheel, { passive: false });

  surface.addEventListener('keydown', (event) => {
    const { key, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === 'Escape') return target.pick();
    if (key in ARROWS) {
      const [x, y] = ARROWS[key].map((way) => way * KEY.move);
      target.gesture({ type: shiftKey ? 'pan' : 'turn', x, y });
    } else if (key in ZOOM_KEYS) target.gesture({ type: 'zoom', x: 0, y: 0, factor: ZOOM_KEYS[key] });
    else if (key === 'Home' || key === '0') target.gesture({ type: 'reset' });
    else if (key === 'Enter') target.pick([0.5, 0.5]);
    else return;
    event.preventDefault();
  });
}

function followPointers(surface: HTMLElement, target: Controlled): void {
  const pressed = new Map<number, PointerEvent>();
  /** The press that may yet be a click. */
  let press: PointerEvent | undefined;
  const grip = (): { x: number; y: number; span: number } => {
    const [first, second = first] = [...pressed.values()].map((event) => fromMiddle(surface, event));
    const span = Math.hypot(first.x - second.x, first.y - second.y);
    return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, span };
  };

  surface.addEventListener('pointerdown', (event) => {
    surface.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
    press = pressed.size === 1 && event.button === 0 ? event : undefined;
  });
  surface.addEventListener('pointermove', (event) => {
    if (!pressed.has(event.pointerId)) return target.hover(event.buttons ? undefined : spotOf(surface, event));
    const slackPx = event.pointerType === 'mouse' ? CLICK_PX.mouse : CLICK_PX.touch;
    if (press && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < slackPx) return;
    press = undefined;
    const before = grip();
    pressed.set(event.pointerId, event);
    const { x, y, span } = grip();
    const pans = pressed.size > 1 || event.buttons > 1 || event.shiftKey || event.ctrlKey;
    target.hover();
    target.gesture({ type: pans ? 'pan' : 'turn', x: x - before.x, y: y - before.y });
    if (before.span > 0 && span > 0) target.gesture({ type: 'zoom', x, y, factor: span / before.span });
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    surface.addEventListener(type, (event) => {
      if (press && type === 'pointerup') target.pick(spotOf(surface, event));
      press = undefined;
      pressed.delete(event.pointerId);
    });
  }
  surface.addEventListener('pointerleave', () => target.hover());
}

function spotOf(surface: HTMLElement, { clientX, clientY }: MouseEvent): Spot {
  const { left, top, width, height } = surface.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}

function fromMiddle(surface: HTMLElement, event: MouseEvent): { x: number; y: number } {
  const [x, y] = spotOf(surface, event);
  return { x: ((x - 0.5) * surface.clientWidth) / surface.clientHeight, y: y - 0.5 };
}
