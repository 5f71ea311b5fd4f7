import type { Image } from '../../../page/types.js';
import { pxPerMmOf } from '../../paper.js';
import type { ShownFigure } from '../figure.js';

/** libxml2, and so librsvg, refuses an attribute of over 10,000,000 bytes, which is 7,500,000 before base64. */
const MOST_PNG_BYTES = 7_400_000;

/** A frame's pixels as images for its page: one, or strips where that would be too large for an SVG's readers. */
export async function shadingOf(
  { scene, style, layout: { picture } }: ShownFigure,
  isSvg: boolean,
  pngOfRows: (top: number, count: number) => Promise<Uint8Array>,
): Promise<Image[]> {
  const mm = (px: number): number => px / pxPerMmOf(picture);
  // Where nothing shows through, strips overlap, so that no seam opens when they are scaled.
  const overlap = (scene.background ?? style.background)[3] < 1 ? 0 : 2;
  const stripsOf = async (top: number, count: number): Promise<Image[]> => {
    const rows = Math.min(count + overlap, picture.height - top);
    const png = await pngOfRows(top, rows);
    if (!isSvg || png.length <= MOST_PNG_BYTES) {
      return [{ type: 'image', png, x: 0, y: mm(top), width: mm(picture.width), height: mm(rows) }];
    }
    const step = Math.ceil(count / Math.ceil((1.5 * png.length) / MOST_PNG_BYTES));
    const strips: Image[] = [];
    for (let done = 0; done < count; done += step) {
      strips.push(...(await stripsOf(top + done, Math.min(step, count - done))));
    }
    return strips;
  };
  return stripsOf(0, picture.height);
}
