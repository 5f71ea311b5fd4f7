import type { ShownFigure } from '../../documents/figure/figure.js';
import { pixelsKeyOf } from '../../documents/figure/look-key.js';
import { compositionOf } from '../../documents/figure/paint/composition.js';
import { isVector } from '../../export/formats.js';
import { paintMarks } from '../../export/raster/raster.js';
import { type PaintContext, paintInBrowser } from './paint-in-browser.js';
import type { Job } from './plan.js';

/** A poster is never held whole. */
const MOST_KEPT_PIXELS = 2 ** 25;

type TakeRows = (rows: Uint8Array) => Promise<undefined>;

/**
 * Hands `add` the rows of each frame. The page paints the drawing alone, and the annotation is laid on here, so that a
 * new caption or balloon needs no new pixels.
 */
export async function paintFrames(job: Job, figure: ShownFigure, add: TakeRows, context: PaintContext): Promise<void> {
  const { layout, cache } = figure;
  const { width, height } = layout.picture;
  const { overlay } = compositionOf(figure, { isBare: isVector(job.format) });
  let top = 0;
  const annotate: TakeRows = (rows) => {
    if (overlay.length === 0) return add(rows);
    const band = { width, height: rows.length / (4 * width), data: new Uint8ClampedArray(rows) };
    paintMarks(band, top, overlay);
    top = (top + band.height) % height;
    return add(new Uint8Array(band.data.buffer));
  };
  const paint = (take: TakeRows, warn: PaintContext['warn']): Promise<void> => {
    const bare = { ...figure, layout: { ...layout, annotation: [] } };
    return paintInBrowser(job, bare, { band: (_, rows) => take(rows) }, { ...context, warn });
  };
  if (!cache || width * height > MOST_KEPT_PIXELS) return paint(annotate, context.warn);

  const { bands, warnings } = await cache.keep(pixelsKeyOf(figure), async () => {
    const made = { bands: [] as Uint8Array[], warnings: [] as string[] };
    await paint(
      async (rows) => void made.bands.push(rows),
      (message) => made.warnings.push(message),
    );
    return made;
  });
  warnings.forEach(context.warn);
  for (const rows of bands) await annotate(rows);
}
