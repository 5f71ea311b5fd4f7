import { decode } from 'fast-png';
import { type Leaf, leavesOf } from '../../page/items.js';
import type { Image, Page } from '../../page/types.js';
import { blankPixels, blendPixel, fillPixels, type Pixels } from '../pixels.js';
import { marksOf } from './marks.js';
import { paintMarks } from './raster.js';

const BAND_PIXELS = 2 ** 22;

type Coat = (band: Pixels, top: number) => void;

/** A whole page as bands of pixels, from the top down. Its images must lie on its pixels, one for one. */
export function* paintPage(page: Page): Generator<Pixels> {
  const { width, height } = page.picture;
  const coats = coatsOf(page);
  const rows = Math.ceil(BAND_PIXELS / width);
  for (let top = 0; top < height; top += rows) {
    const band = fillPixels(blankPixels(width, Math.min(rows, height - top)), page.background);
    for (const coat of coats) coat(band, top);
    yield band;
  }
}

function coatsOf({ layers, picture: { pxPerMm } }: Page): Coat[] {
  const runs: Leaf[][] = [[]];
  for (const leaf of leavesOf(layers)) {
    if (leaf.type === 'image') runs.push([]);
    runs[runs.length - 1].push(leaf);
  }
  return runs.flatMap((items): Coat[] => {
    const marks = marksOf([{ items }], pxPerMm);
    const image = items[0]?.type === 'image' ? [imageCoat(items[0], pxPerMm)] : [];
    return [...image, (band, top) => paintMarks(band, top, marks)];
  });
}

function imageCoat({ png, x, y }: Image, pxPerMm: number): Coat {
  const { width, height, data } = decode(png);
  const [left, imageTop] = [Math.round(x * pxPerMm), Math.round(y * pxPerMm)];
  return (band, top) => {
    const [bottom, right] = [Math.min(top + band.height, imageTop + height), Math.min(band.width, left + width)];
    for (let row = Math.max(top, imageTop); row < bottom; row++) {
      for (let column = Math.max(0, left); column < right; column++) {
        const at = 4 * ((row - imageTop) * width + column - left);
        const color = [data[at] / 255, data[at + 1] / 255, data[at + 2] / 255, 1] as const;
        blendPixel(band.data, (row - top) * band.width + column, color, data[at + 3] / 255);
      }
    }
  };
}
