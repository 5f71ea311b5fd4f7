import { createPainter } from '../documents/figure/paint/create-painter.js';
import type { Painter } from '../documents/figure/paint/painter.js';
import { InkwrightError } from '../spec/errors.js';

/** Owns the painter. When its GL context is lost, the next piece of work gets a new one. */
export class RenderContext {
  #painter?: Painter;

  /** Does the work, and once more if the context was lost meanwhile. */
  async use<T>(work: (painter: Painter) => Promise<T> | T): Promise<T> {
    for (let attempt = 0; attempt < 2; attempt++) {
      if (this.#painter?.isLost) this.#painter.dispose();
      if (!this.#painter || this.#painter.isLost) this.#painter = await createPainter();
      const painter = this.#painter;
      try {
        const result = await work(painter);
        if (!painter.isLost) return result;
      } catch (error) {
        if (!painter.isLost) throw error;
      }
    }
    throw new InkwrightError(
      'The graphics driver keeps giving up on this picture. Try a simpler style or a smaller window.',
    );
  }
}
