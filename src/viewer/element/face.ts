import type { PartInfo } from '../protocol.js';
import type { Spot } from './controls.js';
import css from './viewer.css?raw';

const KEYS =
  'Arrow keys turn it, and with Shift move it. Plus and minus zoom, Home resets the view, and Enter names the part in the middle.';
/** Nearer to the top than this, in CSS pixels, a label stands under its spot. */
const LABEL_ROOM_PX = 56;

function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string> = {},
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

const captionOf = ({ item, name }: PartInfo): string => (item ? `${item} · ${name}` : name);

/** What the element shows. It sets no markup and no inline style sheet, which a strict page would refuse. */
export class Face {
  readonly surface = make('div', {
    class: 'surface',
    role: 'application',
    tabindex: '0',
    'aria-roledescription': '3D viewer',
    'aria-describedby': 'keys',
  });
  readonly picture = make('canvas', { part: 'picture', 'aria-hidden': 'true' });
  /** One gives its hue to what lies under it, and keeps the lines and the shading. The other shows on white. */
  readonly #marks = ['hue', 'wash'].map((name) => make('canvas', { class: name, 'aria-hidden': 'true' }));
  readonly #poster = make('slot');
  readonly #progress = make('div', {
    class: 'progress',
    part: 'progress',
    role: 'progressbar',
    'aria-label': 'Loading',
  });
  readonly #label = make('p', { class: 'label', part: 'label', 'aria-hidden': 'true' });
  readonly #error = make('p', { class: 'error', part: 'error', role: 'alert' });
  readonly #spoken = make('p', { class: 'spoken', role: 'status' });

  constructor(root: ShadowRoot) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    root.adoptedStyleSheets = [sheet];
    const keys = Object.assign(make('p', { id: 'keys', hidden: '' }), { textContent: KEYS });
    this.surface.append(this.picture, ...this.#marks);
    root.append(this.surface, this.#poster, this.#progress, this.#label, this.#error, this.#spoken, keys);
    this.clear();
  }

  clear(): void {
    this.showPicture(undefined);
    this.showMarks(undefined);
    this.showProgress(undefined);
    this.showError(undefined);
    this.showLabel(undefined);
  }

  showPicture(bitmap: ImageBitmap | undefined): void {
    [this.#poster.hidden, this.surface.hidden] = [Boolean(bitmap), !bitmap];
    paint([this.picture], bitmap);
  }

  showMarks(bitmap: ImageBitmap | undefined): void {
    paint(this.#marks, bitmap);
  }

  /** `busy` is for work of unknown length. */
  showProgress(fraction: number | 'busy' | undefined): void {
    this.#progress.hidden = fraction === undefined;
    this.#progress.ariaValueNow = typeof fraction === 'number' ? String(Math.round(100 * fraction)) : null;
    this.#progress.style.setProperty('--done', `${this.#progress.ariaValueNow ?? 30}%`);
  }

  showError(message: string | undefined): void {
    Object.assign(this.#error, { hidden: message === undefined, textContent: message ?? '' });
  }

  showLabel(part: PartInfo | undefined, [x, y]: Spot = [0, 0]): void {
    Object.assign(this.#label, { hidden: !part, textContent: part ? captionOf(part) : '' });
    this.#label.style.setProperty('--x', String(x));
    this.#label.style.setProperty('--y', String(y));
    this.#label.classList.toggle('below', part !== undefined && y * this.surface.clientHeight < LABEL_ROOM_PX);
  }

  announce(part: PartInfo | undefined): void {
    this.#spoken.textContent = part ? captionOf(part) : 'No part';
  }
}

/** Uses the bitmap up. With none, the canvases free their memory. */
function paint(canvases: HTMLCanvasElement[], bitmap: ImageBitmap | undefined): void {
  const { width = 0, height = 0 } = bitmap ?? {};
  for (const canvas of canvases) {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.hidden = !bitmap;
    if (!bitmap) continue;
    const context = canvas.getContext('2d');
    context?.clearRect(0, 0, width, height);
    context?.drawImage(bitmap, 0, 0);
  }
  bitmap?.close();
}
