const SECONDS = { arrival: 0.7, standOff: 0.8, travel: 1.5 };
/** On a slow device the motion takes longer, and is not skipped. */
const LONGEST_FRAME_S = 0.25;

const prefersStill = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

/** The camera's glide to a step, and then its parts' way in. Time passes only from one frame to the next. */
export class Playback {
  arrival = 1;
  travel = 1;
  #isTravelling = false;
  #waitS = 0;
  #lastMs?: number;

  get isMoving(): boolean {
    return this.arrival < 1 || this.#isTravelling;
  }

  glide(): void {
    this.arrival = prefersStill() ? 1 : 0;
    this.#lastMs = undefined;
  }

  /** For one who wants no motion, the parts stay standing off, as in a booklet. */
  enter(hasParts: boolean): void {
    this.glide();
    if (hasParts && !prefersStill()) this.play();
    else this.seek(hasParts ? 0 : 1);
  }

  play(): void {
    [this.travel, this.#isTravelling, this.#waitS, this.#lastMs] = [0, true, SECONDS.standOff, undefined];
  }

  seek(travel: number): void {
    [this.travel, this.#isTravelling] = [travel, false];
  }

  /** Tells whether the parts have just been seated. */
  advance(nowMs: number): boolean {
    const passedS = Math.min(LONGEST_FRAME_S, (nowMs - (this.#lastMs ?? nowMs)) / 1000);
    this.#lastMs = nowMs;
    if (this.arrival < 1) this.arrival = Math.min(1, this.arrival + passedS / SECONDS.arrival);
    else if (this.#waitS > 0) this.#waitS -= passedS;
    else if (this.#isTravelling) {
      this.travel = Math.min(1, this.travel + passedS / SECONDS.travel);
      this.#isTravelling = this.travel < 1;
      return !this.#isTravelling;
    }
    return false;
  }
}
