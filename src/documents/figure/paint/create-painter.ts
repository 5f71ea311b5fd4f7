import type { Painter } from './painter.js';

/** Loads the renderer, which a program that only writes line art then need not hold. */
export async function createPainter(): Promise<Painter> {
  return new (await import('./painter.js')).Painter();
}
