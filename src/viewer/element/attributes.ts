import type { Wishes } from '../protocol.js';

/** A server has no elements, and may still import this. */
const Element = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

export const ATTRIBUTES = ['src', 'alt', 'ink-style', 'background', 'section', 'explode', 'step'];

/** The viewer's attributes as properties. One that is unset leaves the matter to the scene. */
export class ViewerAttributes extends Element {
  /** The address of a model or a scene file. */
  get src(): string {
    return this.getAttribute('src') ?? '';
  }
  set src(value: string | undefined) {
    this.#set('src', value);
  }

  /** What it shows, for those who cannot see it. */
  get alt(): string {
    return this.getAttribute('alt') ?? '';
  }
  set alt(value: string | undefined) {
    this.#set('alt', value);
  }

  /** The name of a built-in style. */
  get inkStyle(): string | undefined {
    return this.#text('ink-style');
  }
  set inkStyle(value: string | undefined) {
    this.#set('ink-style', value);
  }

  /** A colour, or `transparent`. */
  get background(): string | undefined {
    return this.#text('background');
  }
  set background(value: string | undefined) {
    this.#set('background', value);
  }

  /** Planes as `--section` takes them, such as `x`, `-y=10` or `x,z`; or `none`. */
  get section(): string | undefined {
    return this.#text('section');
  }
  set section(value: string | undefined) {
    this.#set('section', value);
  }

  /** 1 takes the parts just clear of each other. The attribute alone means 1. */
  get explode(): number | undefined {
    return this.hasAttribute('explode') ? Number(this.#text('explode') ?? 1) : undefined;
  }
  set explode(value: number | undefined) {
    this.#set('explode', value);
  }

  /** Of the assembly manual, counted from 1. With 0, the steps are planned and the finished product is shown. */
  get step(): number | undefined {
    const text = this.#text('step');
    return text === undefined ? undefined : Number(text);
  }
  set step(value: number | undefined) {
    this.#set('step', value);
  }

  protected wishes(): Wishes {
    const { inkStyle: style, background, section, explode, step } = this;
    const refuse = (name: string, rule: string): never => {
      throw new RangeError(`${name} is "${this.getAttribute(name)}", but must be ${rule} from 0 up.`);
    };
    if (explode !== undefined && !(explode >= 0 && explode < Infinity)) refuse('explode', 'a number');
    if (step !== undefined && !(step >= 0 && Number.isInteger(step))) refuse('step', 'a whole number');
    return { style, background, section, explode, step };
  }

  #text(name: string): string | undefined {
    return this.getAttribute(name)?.trim() || undefined;
  }

  #set(name: string, value: string | number | undefined | null): void {
    if (value === undefined || value === null) this.removeAttribute(name);
    else this.setAttribute(name, String(value));
  }
}
