import { MathUtils } from 'three';
import type { Rectangle } from '../../../page/balloons/types.js';
import type { PictureSize } from '../../../spec/lines.js';

/** A piece of the picture that lies within one view. */
export interface Tile extends Rectangle {
  view: number;
}

/** A row of tiles as wide as the picture. */
export interface Band {
  y: number;
  height: number;
  tiles: Tile[];
}

/**
 * Holds the usual sizes in one piece. Tiles overlap by a share of the picture's shorter side, so a poster gets larger
 * ones, up to what a modest GPU and one band in memory allow.
 */
export function largestTileFor({ width, height }: PictureSize): PictureSize {
  const side = Math.round(Math.min(width, height) / 5);
  return { width: MathUtils.clamp(side, 2048, 3400), height: MathUtils.clamp(side, 1280, 2560) };
}

/** Cuts views that partition a picture into bands, from the top down. Tiles come out near one size. */
export function cutIntoBands(views: readonly Rectangle[], largest: PictureSize): Band[] {
  const edges = [...new Set(views.flatMap(({ y, height }) => [y, y + height]))].sort((a, b) => a - b);
  const rows = edges.slice(1).flatMap((bottom, index) => spans(edges[index], bottom - edges[index], largest.height));
  return rows.map(([y, height]) => ({
    y,
    height,
    tiles: views.flatMap((area, view) => {
      const columns = y >= area.y && y < area.y + area.height ? spans(area.x, area.width, largest.width) : [];
      return columns.map(([x, width]) => ({ x, y, width, height, view }));
    }),
  }));
}

/** Starts and lengths; all but the last are equally long. */
function spans(start: number, length: number, longest: number): [number, number][] {
  const count = Math.ceil(length / longest);
  const step = Math.ceil(length / count);
  return Array.from({ length: count }, (_, index) => [start + index * step, Math.min(step, length - index * step)]);
}
