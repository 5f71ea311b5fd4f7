import type { Gradient } from '../../../page/types.js';
import type { Rgba } from '../../../spec/parameters.js';
import type { Gleam } from '../../../styles/toning.js';
import { Steepness } from './bands.js';
import type { Field } from './field.js';
import { Profile, SAMPLE, samplesOf, trendOf } from './gradient.js';
import { colorDistance, type Ramp } from './ramp.js';

/** In steps of 1/255: how far a gradient may be from the true colours, as a root mean square. A narrow face hides more. */
const GRADIENT_ERROR = 1.5;
const ERROR_BY_WIDTH_PX = 12;
/** No gradient is tried on a face whose tone changes in many directions, unless it is as narrow as a chamfer. */
const LEAST_STRAIGHTNESS = 0.8;
const WIDEST_RING_PX = 16;
/** In steps of 1/255: how far it may be at the worst point of a highlight. */
const GLEAM_ERROR = 10;
/** A highlight's amount is about e to the power of minus half of this, or less than a 1,000th. */
const FAINTEST_GLEAM = 14;

/** A highlight's amount, where its two unit vectors are this far apart, squared. */
export const gleamAmount = ({ exponent }: Gleam, squared: number): number =>
  exponent * squared > FAINTEST_GLEAM ? 0 : Math.max(0, 1 - squared / 2) ** exponent;

/** What the light does over the cells of one face. Distances are those of a `Ramp`. */
export class FaceLight {
  area = 0;
  meanTone = 0;
  leastTone = Infinity;
  mostTone = -Infinity;
  /** The most that the tone changes within one cell. */
  coarseness = 0;
  readonly steepness = new Steepness();
  /** The least and greatest of `Field.nearness`. */
  leastNearness = Infinity;
  mostNearness = -Infinity;
  /** The tone where the highlight is nearest. */
  toneAtGleam = 0;
  /** The direction in which the tone changes most, whether up or down. */
  private readonly steepestRad: number;
  /** From 0 to 1: how much it keeps to that direction. */
  private readonly straightness: number;

  constructor(
    private readonly field: Field,
    private readonly cells: readonly number[],
    private readonly ramp: Ramp,
  ) {
    const { shades, nearness } = field;
    const { nexts } = field.subdivision;
    const distanceAt = (edge: number): number => ramp.distanceAt(-shades[edge]);
    let [xx, xy, yy] = [0, 0, 0];
    for (const cell of cells) {
      let sum = 0;
      let count = 0;
      let least = Infinity;
      let most = -Infinity;
      let edge = cell;
      do {
        const tone = -shades[edge];
        if (tone < least) least = tone;
        if (tone > most) most = tone;
        if (nearness[edge] < this.leastNearness) this.leastNearness = nearness[edge];
        if (nearness[edge] > this.mostNearness) {
          this.mostNearness = nearness[edge];
          this.toneAtGleam = tone;
        }
        sum += tone;
        count++;
        edge = nexts[edge];
      } while (edge !== cell);
      field.slopeOf(cell, distanceAt);
      const { slopeX, slopeY } = field;
      const area = field.areas[cell];
      const slope = Math.sqrt(slopeX * slopeX + slopeY * slopeY);
      this.leastTone = Math.min(this.leastTone, least);
      this.mostTone = Math.max(this.mostTone, most);
      this.coarseness = Math.max(this.coarseness, most - least);
      this.area += area;
      this.meanTone += (area * sum) / count;
      if (!(slope > 1e-3)) continue;
      this.steepness.add(least, most, area, slope);
      xx += (area * slopeX * slopeX) / slope;
      xy += (area * slopeX * slopeY) / slope;
      yy += (area * slopeY * slopeY) / slope;
    }
    this.meanTone = this.area > 0 ? this.meanTone / this.area : this.mostTone;
    this.steepestRad = Math.atan2(2 * xy, xx - yy) / 2;
    this.straightness = Math.hypot(2 * xy, xx - yy) / (xx + yy);
  }

  /** A linear gradient that gives the face's tones, if there is one, and whether it gives its highlight too. */
  fitGradient(gleam: Gleam | undefined, widthPx: number): { gradient: Gradient; hasGleam: boolean } | undefined {
    const { ramp } = this;
    const isStraight = this.straightness > LEAST_STRAIGHTNESS;
    if (!isStraight && widthPx > WIDEST_RING_PX) return undefined;
    const samples = samplesOf(this.field, this.cells, this.area);
    const mostError = GRADIENT_ERROR + ERROR_BY_WIDTH_PX / widthPx;
    for (const angleRad of [...(isStraight ? [this.steepestRad] : []), trendOf(samples)]) {
      const profile = new Profile(samples, angleRad);
      const { values } = profile;
      let [squares, gleamError] = [0, 0];
      for (let at = 0; at < samples.length; at += SAMPLE) {
        profile.moveTo(profile.along(samples[at], samples[at + 1]));
        squares += samples[at + 2] * (ramp.distanceAt(values[0]) - ramp.distanceAt(samples[at + 3])) ** 2;
        if (!gleam) continue;
        const own = gleamAmount(gleam, samples[at + 4] ** 2 + samples[at + 5] ** 2 + samples[at + 6] ** 2);
        gleamError = Math.max(
          gleamError,
          Math.abs(own - gleamAmount(gleam, values[1] ** 2 + values[2] ** 2 + values[3] ** 2)),
        );
      }
      if (!(squares <= mostError ** 2 * this.area)) continue;
      const under = ramp.colorAt(this.toneAtGleam);
      const hasGleam = !gleam || colorDistance(under, gleam.on(under, gleamError)) < GLEAM_ERROR + mostError;
      const gradient = profile.toGradient(samples[0], samples[1], ([tone, x, y, z]): Rgba => {
        const color = ramp.colorAt(tone);
        return gleam && hasGleam ? gleam.on(color, gleamAmount(gleam, x * x + y * y + z * z)) : color;
      });
      return { gradient, hasGleam };
    }
    return undefined;
  }
}
