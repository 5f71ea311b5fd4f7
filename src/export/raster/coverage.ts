import { gradientAt } from '../../page/glaze.js';
import type { Gradient } from '../../page/types.js';
import type { Rgba } from '../../spec/parameters.js';
import { blendPixel, type Pixels } from '../pixels.js';

/**
 * How much of each pixel of a band one colour covers. A pixel keeps the most that any shape covers of it, since
 * blending segments one by one would darken every joint.
 */
export class Coverage {
  readonly width: number;
  readonly bottom: number;
  readonly #shares: Uint8Array;
  /** The pixels with any share, so that laying a colour costs only what it covers. */
  readonly #touched: number[] = [];

  /** `top` is the band's first row in the picture. */
  constructor(
    private readonly band: Pixels,
    readonly top: number,
  ) {
    this.width = band.width;
    this.bottom = top + band.height;
    this.#shares = new Uint8Array(band.width * band.height);
  }

  cover(x: number, y: number, share: number): void {
    const pixel = (y - this.top) * this.width + x;
    const level = Math.min(255, Math.round(share * 255));
    if (!(level > this.#shares[pixel])) return;
    if (this.#shares[pixel] === 0) this.#touched.push(pixel);
    this.#shares[pixel] = level;
  }

  /** Paints all that is covered, and starts afresh. */
  lay(flat: Rgba, gradient?: Gradient): void {
    const { width, top } = this;
    for (const pixel of this.#touched) {
      const color = gradient
        ? gradientAt(gradient, (pixel % width) + 0.5, top + Math.floor(pixel / width) + 0.5)
        : flat;
      blendPixel(this.band.data, pixel, color, (color[3] * this.#shares[pixel]) / 255);
      this.#shares[pixel] = 0;
    }
    this.#touched.length = 0;
  }
}
