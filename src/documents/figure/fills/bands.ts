import { MathUtils } from 'three';
import type { Ramp } from './ramp.js';

const BINS = 64;
/** Where a surface turns quickly, bands take greater steps rather than grow narrower than this, up to this many times greater. */
const NARROWEST_BAND_PX = 1.75;
const MOST_STEPS_IN_ONE = 5;
/** The stripes of metal would take more. */
const MOST_BANDS = 160;

/** For each tone of a face, how steeply its colour changes there: the mean slope of a `Ramp`'s distance, by area. */
export class Steepness {
  private readonly areas = new Float64Array(BINS + 1);
  private readonly variations = new Float64Array(BINS + 1);

  /** A cell, over which the tone runs evenly from `least` to `most`. */
  add(least: number, most: number, area: number, slope: number): void {
    const [first, last] = [binOf(least), binOf(most)];
    const share = area / (last - first + 1);
    for (let bin = first; bin <= last; bin++) {
      this.areas[bin] += share;
      this.variations[bin] += share * slope;
    }
  }

  /** The step that suits a tone, given the least that is wanted. */
  stepAt(tone: number, step: number): number {
    const bin = binOf(tone);
    const slope = this.areas[bin] > 0 ? this.variations[bin] / this.areas[bin] : Infinity;
    return MathUtils.clamp(NARROWEST_BAND_PX * slope, step, MOST_STEPS_IN_ONE * step);
  }

  /** From `most` down to `least`: the middle of the lightest band, the border to the next, its middle, and so on. */
  bandsBetween(least: number, most: number, ramp: Ramp, step: number): number[] {
    const toneAt = (place: number): number => most + ((least - most) * place) / BINS;
    const passed = [0];
    for (let place = 0; place < BINS; place++) {
      const distance = ramp.distanceAt(toneAt(place)) - ramp.distanceAt(toneAt(place + 1));
      passed.push(passed[place] + distance / this.stepAt(toneAt(place + 0.5), step));
    }
    const count = MathUtils.clamp(Math.round(passed[BINS]), 1, MOST_BANDS);
    let place = 0;
    return Array.from({ length: 2 * count - 1 }, (_, half) => {
      const wanted = (passed[BINS] * (half + 1)) / (2 * count);
      while (passed[place + 1] < wanted) place++;
      return toneAt(place + MathUtils.inverseLerp(passed[place], passed[place + 1], wanted));
    });
  }
}

const binOf = (tone: number): number => Math.min(Math.max(tone * BINS, 0), BINS) | 0;
