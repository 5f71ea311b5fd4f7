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
  readonly marks = make('canvas', { part: 'marks', 'aria-hidden': 'true' });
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
    this.surface.append(this.picture, this.marks);
    root.append(this.surface, this.#poster, this.#progress, this.#label, this.#error, this.#spoken, keys);
    this.clear();
  }

  clear(): void {
    for (const canvas of [this.picture, this.marks]) this.paint(canvas, undefined);
    this.showProgress(undefined);
    this.showError(undefined);
    this.showLabel(undefined);
  }

  /** Uses the bitmap up. With none, the canvas frees its memory. */
  paint(canvas: HTMLCanvasElement, bitmap: ImageBitmap | undefined): void {
    const { width = 0, height = 0 } = bitmap ?? {};
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    if (canvas === this.picture) [this.#poster.hidden, this.surface.hidden] = [Boolean(bitmap), !bitmap];
    if (!bitmap) return;
    const context = canvas.getContext('2d');
    context?.clearRect(0, 0, width, height);
    context?.drawImage(bitmap, 0, 0);
    bitmap.close();
  }

  showProgress(fraction: number | undefined): void {
    const percent = Math.round(100 * (fraction ?? 0));
    this.#progress.hidden = fraction === undefined;
    this.#progress.setAttribute('aria-valuenow', String(percent));
    this.#progress.style.setProperty('--done', `${percent}%`);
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
