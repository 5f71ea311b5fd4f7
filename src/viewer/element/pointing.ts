import type { Marked, PickedPart } from '../protocol.js';
import type { Spot } from './controls.js';
import type { Face } from './face.js';
import type { Session } from './session.js';

type Tell = (type: 'pick' | 'hover', part: PickedPart | null) => void;

/** The part under the pointer and those that are selected, with their label. */
export class Pointing {
  selection: string[] = [];
  #picked?: string[];
  #hovered?: PickedPart;
  #spot?: Spot;
  #isAsking = false;

  constructor(
    private readonly face: Face,
    private readonly session: () => Session | undefined,
    private readonly tell: Tell,
  ) {}

  get marked(): Marked {
    const [hovered, isPicked] = [this.#hovered ? [this.#hovered.selector] : [], this.selection === this.#picked];
    return isPicked
      ? { pointed: [...hovered, ...this.selection], sought: [] }
      : { pointed: hovered, sought: this.selection };
  }

  /** The worker is asked of one spot at a time, and then of the latest. */
  async hover(spot?: Spot): Promise<void> {
    this.#spot = spot;
    if (!spot) return this.#setHovered(undefined);
    if (this.#isAsking) return;
    this.#isAsking = true;
    const part = await this.session()?.pick(...spot);
    this.#isAsking = false;
    if (!this.#spot) return;
    this.#setHovered(part);
    this.face.showLabel(part, this.#spot);
    if (this.#spot !== spot) await this.hover(this.#spot);
  }

  async pick(spot?: Spot): Promise<void> {
    const part = spot && (await this.session()?.pick(...spot));
    this.#picked = part ? [part.selector] : [];
    this.selection = this.#picked;
    this.face.showLabel(part, spot);
    this.face.announce(part);
    this.tell('pick', part ?? null);
    await this.session()?.remark();
  }

  /** For when the picture changes under the pointer. */
  forget(): void {
    void this.hover();
    this.face.showLabel(undefined);
  }

  /** For another model. What a program has selected may be meant for that one. */
  reset(): void {
    this.forget();
    if (this.selection === this.#picked) this.selection = [];
    // A worker that has ended will never answer.
    this.#isAsking = false;
  }

  #setHovered(part: PickedPart | undefined): void {
    if (part?.selector === this.#hovered?.selector) return;
    this.#hovered = part;
    this.face.surface.classList.toggle('on-part', part !== undefined);
    if (!part) this.face.showLabel(undefined);
    this.tell('hover', part ?? null);
    void this.session()?.remark();
  }
}
