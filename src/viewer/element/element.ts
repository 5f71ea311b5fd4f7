import type { Contents, Draft, Gesture, PartInfo, StepInfo, View } from '../protocol.js';
import { ATTRIBUTES, ViewerAttributes } from './attributes.js';
import { control } from './controls.js';
import type { DetailOf, InkViewerEventMap, OwnEvent } from './events.js';
import { Face } from './face.js';
import { Playback } from './playback.js';
import { Pointing } from './pointing.js';
import { type Connector, type Screen, Session } from './session.js';

const PROPERTIES = ['src', 'alt', 'inkStyle', 'background', 'section', 'explode', 'step', 'travel', 'selection'];

type Listen = <K extends keyof InkViewerEventMap>(
  type: K,
  listener: (this: InkViewerElement, event: InkViewerEventMap[K]) => unknown,
  options?: boolean | AddEventListenerOptions,
) => void;

let connect: Connector;

export function defineViewer(connector: Connector): void {
  connect = connector;
  if (globalThis.customElements && !customElements.get('ink-viewer')) {
    customElements.define('ink-viewer', InkViewerElement);
  }
}

/** Shows a model or a scene file as an illustration that can be turned, cut and taken apart. */
export class InkViewerElement extends ViewerAttributes {
  static readonly observedAttributes = ATTRIBUTES;

  declare addEventListener: Listen & HTMLElement['addEventListener'];

  readonly #face = new Face(this.attachShadow({ mode: 'open' }));
  readonly #playback = new Playback();
  readonly #pointing = new Pointing(
    this.#face,
    () => this.#session,
    (type, part) => this.#tell(type, part),
  );
  readonly #sizes = new ResizeObserver(([{ contentRect }]) => this.#follow({ size: contentRect }));
  readonly #sights = new IntersectionObserver((entries) => this.#follow({ isInSight: entries.at(-1)?.isIntersecting }));
  #place: { size?: DOMRectReadOnly; isInSight?: boolean } = {};
  #session?: Session;
  #contents?: Contents;
  #status: InkViewerElement['status'] = 'empty';
  #gestures: Gesture[] = [];
  /** The step whose parts the draft under way shows seated for the first time. */
  #endedStep?: number;

  constructor() {
    super();
    control(this.#face.surface, {
      gesture: (gesture) => this.#move(gesture),
      hover: (spot) => this.#pointing.hover(spot),
      pick: (spot) => this.#pointing.pick(spot),
      ownsScrolling: () => getComputedStyle(this).touchAction === 'none',
    });
    this.#face.picture.addEventListener('contextrestored', () => this.#redraw());
  }

  /** `draft` from a change until its exact lines are shown. */
  get status(): 'empty' | 'loading' | 'draft' | 'exact' | 'error' {
    return this.#status;
  }

  get parts(): PartInfo[] {
    return this.#contents?.parts ?? [];
  }

  /** Known once it has loaded with a `step`, or with a scene file that has a `manual`. */
  get steps(): StepInfo[] {
    return this.#contents?.steps ?? [];
  }

  /** The parts that are tinted, as a scene file or the parts list names them. A pick sets it. */
  get selection(): string[] {
    return this.#pointing.selection;
  }
  set selection(patterns: readonly string[] | string | null | undefined) {
    this.#pointing.selection = typeof patterns === 'string' ? [patterns] : Array.from(patterns ?? [], String);
    void this.#session?.remark();
  }

  /** How far the step's parts have come, from standing off at 0 to seated at 1. Setting it stops them there. */
  get travel(): number {
    return this.#playback.travel;
  }
  set travel(share: number) {
    this.#playback.seek(Math.max(0, Math.min(1, Number(share) || 0)));
    this.#redraw();
  }

  /** Plays the step again. */
  replay(): void {
    if (!this.step) return;
    this.#playback.play();
    this.#redraw();
  }

  resetView(): void {
    this.#move({ type: 'reset' });
  }

  override focus(options?: FocusOptions): void {
    this.#face.surface.focus(options);
  }

  connectedCallback(): void {
    // What a script set before the element was defined hides the accessors.
    for (const name of PROPERTIES.filter((own) => Object.hasOwn(this, own))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#sizes.observe(this);
    this.#sights.observe(this);
  }

  disconnectedCallback(): void {
    // One that is only moved keeps its model.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#sizes.disconnect();
      this.#sights.disconnect();
      this.#place = {};
      this.#close();
    });
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (before === value) return;
    if (name === 'alt') this.#name();
    else if (name === 'src') {
      this.#close();
      this.#follow({});
    } else {
      if (name === 'step') this.#playback.enter(Boolean(this.step));
      this.#redraw();
    }
  }

  /** Nothing is loaded until it first comes into sight. */
  #follow(change: { size?: DOMRectReadOnly; isInSight?: boolean }): void {
    const { size, isInSight } = Object.assign(this.#place, change);
    const isVisible = Boolean(isInSight && size?.width && size.height);
    if (this.#session) {
      this.#session.isVisible = isVisible;
      if (change.size) this.#redraw();
    } else if (isVisible && this.src) {
      this.#status = 'loading';
      this.#face.showProgress(0);
      this.#session = new Session(this.src, connect, this.#screen);
    }
  }

  #close(): void {
    this.#session?.close();
    [this.#session, this.#contents, this.#status, this.#gestures] = [undefined, undefined, 'empty', []];
    this.#pointing.reset();
    this.#face.clear();
  }

  #move(gesture: Gesture): void {
    if (!this.#contents) return;
    if (gesture.type === 'reset') this.#playback.glide();
    this.#gestures.push(gesture);
    this.#redraw();
  }

  #redraw(): void {
    if (this.#contents) this.#status = 'draft';
    this.#pointing.forget();
    this.#session?.redraw();
  }

  #name(): void {
    this.#face.surface.setAttribute('aria-label', this.alt || this.#contents?.name || 'Model');
  }

  #tell<K extends OwnEvent>(type: K, detail: DetailOf<K>): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #showDraft({ picture, marks, contents }: Draft): void {
    const [session, isFirst] = [this.#session, !this.#contents];
    this.#contents = contents ?? this.#contents;
    this.#status = 'draft';
    this.#face.showPicture(picture);
    this.#face.showMarks(marks);
    this.#face.showProgress(undefined);
    this.#face.showError(undefined);
    this.#name();
    if (this.#playback.isMoving) session?.redraw();
    if (isFirst) this.#tell('load', { warnings: contents?.warnings ?? [] });
    this.#tell('draw', { quality: 'draft' });
    if (this.#endedStep && this.#endedStep === this.step) this.#tell('stepend', { step: this.#endedStep });
  }

  readonly #screen: Screen = {
    nextView: (): View => {
      const wishes = this.wishes();
      const [width, height] = [this.clientWidth || 1, this.clientHeight || 1];
      this.#endedStep = this.#playback.advance(performance.now()) ? wishes.step : undefined;
      const { arrival, travel } = this.#playback;
      const [gestures, { marked }] = [this.#gestures.splice(0), this.#pointing];
      return { ...wishes, width, height, pixelRatio: devicePixelRatio, arrival, travel, gestures, marked };
    },
    marked: () => this.#pointing.marked,
    showDraft: (draft) => this.#showDraft(draft),
    showExact: (picture) => {
      this.#status = 'exact';
      this.#face.showPicture(picture);
      this.#tell('draw', { quality: 'exact' });
    },
    showMarks: (marks) => this.#face.showMarks(marks),
    showProgress: (fraction) => {
      if (this.#status !== 'loading') return;
      this.#face.showProgress(fraction);
      this.#tell('progress', { fraction });
    },
    showBusy: () => this.#face.showProgress('busy'),
    showError: (message) => {
      this.#status = 'error';
      this.#face.showProgress(undefined);
      this.#face.showError(message);
      this.#tell('error', { message });
    },
  };
}
