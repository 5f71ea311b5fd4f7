import { mix } from '../../../page/glaze.js';
import type { Rgba } from '../../../spec/parameters.js';

const SAMPLES = 256;

/** In steps of 1/255, by the channel that differs most. */
export const colorDistance = (a: Rgba, b: Rgba): number =>
  255 * Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]));

/** The colours that one surface takes, and how far the colour has travelled at each tone. */
export class Ramp {
  private readonly colors: Rgba[];
  private readonly travelled = new Float64Array(SAMPLES + 1);

  constructor(colorAt: (tone: number) => Rgba) {
    const { travelled } = this;
    this.colors = Array.from(travelled, (_, sample) => colorAt(sample / SAMPLES));
    for (let sample = 1; sample <= SAMPLES; sample++) {
      travelled[sample] = travelled[sample - 1] + colorDistance(this.colors[sample - 1], this.colors[sample]);
    }
  }

  colorAt(tone: number): Rgba {
    const place = Math.min(Math.max(tone, 0), 1) * SAMPLES;
    const sample = Math.min(place | 0, SAMPLES - 1);
    return mix(this.colors[sample], this.colors[sample + 1], place - sample);
  }

  distanceAt(tone: number): number {
    const { travelled } = this;
    const place = Math.min(Math.max(tone, 0), 1) * SAMPLES;
    const sample = Math.min(place | 0, SAMPLES - 1);
    return travelled[sample] + (place - sample) * (travelled[sample + 1] - travelled[sample]);
  }
}
