import type { View } from '../protocol.js';

/** The most pixels that a finished picture has, and a draft for each CSS pixel. */
const MOST = { exactPx: 4e6, draftDensity: 2 };
/** A draft gives up resolution in these steps, but keeps this many pixels for each CSS pixel. */
const DRAFT = { shrink: Math.SQRT1_2, leastDensity: 0.7 };
/** It does so after some frames in a row that took longer than `slowMs`, and takes it back after quick ones. */
const FRAMES = { slowMs: 45, quickMs: 15, inARow: 3 };
/** A finished picture is painted in bands of about this long, so that the user can break in. */
const BANDS = { ms: 120, most: 12, draftsInExact: 4 };

/** Suits the pictures' resolution to the device's speed. */
export class Pace {
  #level = 0;
  #streak = 0;
  #msPerPx = 0;

  exactDensity({ width, height, pixelRatio }: View): number {
    return Math.min(pixelRatio, Math.sqrt(MOST.exactPx / (width * height)));
  }

  draftDensity(view: View): number {
    return Math.min(MOST.draftDensity, this.exactDensity(view)) * DRAFT.shrink ** this.#level;
  }

  bandCount(view: View): number {
    const ms = BANDS.draftsInExact * this.#msPerPx * view.width * view.height * this.exactDensity(view) ** 2;
    return Math.max(1, Math.min(BANDS.most, Math.round(ms / BANDS.ms)));
  }

  noteDraft(view: View, ms: number): void {
    const density = this.draftDensity(view);
    const msPerPx = ms / (view.width * view.height * density ** 2);
    // A frame that compiled shaders tells little.
    this.#msPerPx = Math.min(msPerPx, 2 * this.#msPerPx || Infinity);
    const mayShrink = density * DRAFT.shrink >= DRAFT.leastDensity;
    const way = ms > FRAMES.slowMs && mayShrink ? 1 : ms < FRAMES.quickMs && this.#level > 0 ? -1 : 0;
    this.#streak = way === Math.sign(this.#streak) ? this.#streak + way : way;
    if (Math.abs(this.#streak) < FRAMES.inARow) return;
    [this.#level, this.#streak] = [this.#level + way, 0];
  }
}
