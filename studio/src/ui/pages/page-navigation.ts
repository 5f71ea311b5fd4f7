import { effect } from '@preact/signals';
import { chosenZoom, pxPerMm, ZOOM_LIMITS } from '../../state/pages/zoom.js';

type Point = [x: number, y: number];

/** A pointer that moves further than this pans, and does not click. */
const CLICK_PX = 4;
export const ZOOM_STEP = 1.3;
/** The turn of the wheel that doubles the zoom. A pinch on a touchpad comes as a wheel with Ctrl, in smaller steps. */
const DOUBLING_PX = { wheel: 400, pinch: 100, mostAtOnce: 120 };

const pagesOn = (desk: Element): HTMLElement[] => [...desk.querySelectorAll<HTMLElement>('.paper')];
const isInField = ({ target }: Event): boolean => (target as Element).matches('input, textarea, select');
const shownDesk = (): HTMLElement | null => document.querySelector('.pages');

/** Where a pointer is on the page that holds `element`, in millimetres from its top left corner. */
export function pointOnPage(element: Element, { clientX, clientY }: Pick<MouseEvent, 'clientX' | 'clientY'>): Point {
  const { left, top } = (element.closest('.paper') as Element).getBoundingClientRect();
  return [(clientX - left) / pxPerMm.peek(), (clientY - top) / pxPerMm.peek()];
}

/** Scrolls no further than it must to show a page, or a box of it in millimetres. */
export function showOnPage(index: number, box?: { x: number; y: number; width: number; height: number }): void {
  const desk = shownDesk();
  const page = desk && pagesOn(desk)[index]?.getBoundingClientRect();
  if (!desk || !page) return;
  const [room, zoom] = [desk.getBoundingClientRect(), pxPerMm.peek()];
  const { x, y, width, height } = box ?? { x: 0, y: 0, width: page.width / zoom, height: page.height / zoom };
  const shift = (start: number, length: number, roomLength: number): number =>
    start >= 0 && start + length <= roomLength ? 0 : start - Math.max(0, roomLength - length) / 2;
  desk.scrollBy(
    shift(page.left + x * zoom - room.left, width * zoom, desk.clientWidth),
    shift(page.top + y * zoom - room.top, height * zoom, desk.clientHeight),
  );
}

/** Keeps the point of the paper that is under `about`, or else in the middle, where it is. With no factor, it fits. */
export function zoomPages(factor?: number, about?: Point): void {
  const desk = shownDesk();
  if (!desk?.querySelector('.paper')) return;
  const room = desk.getBoundingClientRect();
  const [clientX, clientY] = about ?? [room.left + room.width / 2, room.top + room.height / 2];
  const gapTo = (page: Element): number => {
    const { left, right, top, bottom } = page.getBoundingClientRect();
    return Math.max(left - clientX, clientX - right, top - clientY, clientY - bottom);
  };
  const page = pagesOn(desk).reduce((nearest, other) => (gapTo(other) < gapTo(nearest) ? other : nearest));
  const before = pointOnPage(page, { clientX, clientY });
  chosenZoom.value = factor && Math.min(ZOOM_LIMITS.most, Math.max(ZOOM_LIMITS.least, factor * pxPerMm.peek()));
  const after = pointOnPage(page, { clientX, clientY });
  if (factor) desk.scrollBy((before[0] - after[0]) * pxPerMm.peek(), (before[1] - after[1]) * pxPerMm.peek());
  else showOnPage(pagesOn(desk).indexOf(page));
}

/**
 * Lets mouse, touch and keys zoom and pan. A handle keeps a press or a key to itself by `preventDefault` or
 * `stopPropagation`. Gives the function that ends this.
 */
export function navigateWith(desk: HTMLElement): () => void {
  const pointers = new Map<number, Point>();
  let isPanning = false;

  const onPointerDown = (event: PointerEvent): void => {
    const isOnScrollbar = event.target === desk;
    if (event.defaultPrevented || isOnScrollbar || isInField(event)) return;
    pointers.set(event.pointerId, [event.clientX, event.clientY]);
  };
  const onPointerMove = ({ pointerId, clientX, clientY }: PointerEvent): void => {
    const last = pointers.get(pointerId);
    if (!last || (!isPanning && Math.hypot(clientX - last[0], clientY - last[1]) <= CLICK_PX)) return;
    isPanning = true;
    desk.setPointerCapture(pointerId);
    desk.classList.add('is-panning');
    pointers.set(pointerId, [clientX, clientY]);
    const [, other] = [...pointers].find(([id]) => id !== pointerId) ?? [];
    if (other) {
      const spanTo = ([x, y]: Point): number => Math.max(1, Math.hypot(x - other[0], y - other[1]));
      zoomPages(spanTo([clientX, clientY]) / spanTo(last), [(last[0] + other[0]) / 2, (last[1] + other[1]) / 2]);
    }
    desk.scrollBy((last[0] - clientX) / pointers.size, (last[1] - clientY) / pointers.size);
  };
  const onPointerEnd = ({ pointerId }: PointerEvent): void => {
    pointers.delete(pointerId);
    isPanning &&= pointers.size > 0;
    desk.classList.toggle('is-panning', isPanning);
  };
  // The wheel scrolls through a booklet, and zooms into a single sheet.
  const onWheel = (event: WheelEvent): void => {
    const isPinch = event.ctrlKey || event.metaKey;
    if (!isPinch && (event.shiftKey || pagesOn(desk).length > 1)) return;
    event.preventDefault();
    const turn = Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), DOUBLING_PX.mostAtOnce);
    const doubling = isPinch && Math.abs(turn) < DOUBLING_PX.mostAtOnce / 4 ? DOUBLING_PX.pinch : DOUBLING_PX.wheel;
    zoomPages(2 ** (-turn / doubling), [event.clientX, event.clientY]);
  };
  // Arrows, Page Up and Page Down scroll as they do anywhere.
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.defaultPrevented || isInField(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!['+', '=', '-', '0'].includes(event.key)) return;
    event.preventDefault();
    zoomPages(event.key === '0' ? undefined : event.key === '-' ? 1 / ZOOM_STEP : ZOOM_STEP);
  };

  const listening = new AbortController();
  const { signal } = listening;
  desk.addEventListener('pointerdown', onPointerDown, { signal });
  addEventListener('pointermove', onPointerMove, { signal });
  addEventListener('pointerup', onPointerEnd, { signal, capture: true });
  addEventListener('pointercancel', onPointerEnd, { signal, capture: true });
  desk.addEventListener('wheel', onWheel, { signal, passive: false });
  // The right button pans too, also from a handle.
  desk.addEventListener('contextmenu', (event) => isInField(event) || event.preventDefault(), { signal });
  desk.addEventListener('keydown', onKeyDown, { signal });
  // Set at once, and not by a render, so that a zoom can measure the pages that it has made.
  const stopSizing = effect(() => {
    desk.style.setProperty('--px-per-mm', String(pxPerMm.value));
    desk.toggleAttribute('data-zoomed', chosenZoom.value !== undefined);
  });
  return () => {
    listening.abort();
    stopSizing();
  };
}
