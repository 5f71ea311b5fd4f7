import { MathUtils } from 'three';
import type { Rectangle } from '../../../page/types.js';
import type { PictureSize } from '../../../spec/lines.js';

/** A piece of the picture that lies within one view. With none, it is bare paper. */
export interface Tile extends Rectangle {
  view?: number;
}

/** Rows of the picture, and the tiles that cover them. Those of details come last, and lie over others. */
export interface Band {
  y: number;
  height: number;
  tiles: Tile[];
}

type Area = Rectangle & { isDetail?: boolean };

/**
 * Holds the usual sizes in one piece. Tiles overlap by a share of the picture's shorter side, so a poster gets larger
 * ones, up to what a modest GPU and one band in memory allow.
 */
export function largestTileFor({ width, height }: PictureSize): PictureSize {
  const side = Math.round(Math.min(width, height) / 5);
  return { width: MathUtils.clamp(side, 2048, 3400), height: MathUtils.clamp(side, 1280, 2560) };
}

/** From the top down. A tile draws the whole scene, so a view is cut only where it must be, into pieces near one size. */
export function cutIntoBands(picture: PictureSize, views: readonly Area[], largest: PictureSize): Band[] {
  const areas: Tile[] = [
    ...gapsBetween(
      views.filter(({ isDetail }) => !isDetail),
      picture,
    ),
    ...views.map((area, view) => ({ ...area, view })),
  ];
  return spans(0, picture.height, largest.height).map(([top, bandHeight]) => ({
    y: top,
    height: bandHeight,
    tiles: areas.flatMap((area) => {
      const y = Math.max(top, area.y);
      const height = Math.min(top + bandHeight, area.y + area.height) - y;
      const columns = height > 0 ? spans(area.x, area.width, largest.width) : [];
      return columns.map(([x, width]) => ({ x, y, width, height, view: area.view }));
    }),
  }));
}

/** The cells that no area covers, of the grid that their edges make. */
function gapsBetween(areas: readonly Rectangle[], { width, height }: PictureSize): Rectangle[] {
  const cellsAlong = (edges: number[]): [number, number][] => {
    const sorted = [...new Set([0, ...edges])].sort((a, b) => a - b);
    return sorted.slice(1).map((end, index) => [sorted[index], end - sorted[index]]);
  };
  const columns = cellsAlong([width, ...areas.flatMap((area) => [area.x, area.x + area.width])]);
  const rows = cellsAlong([height, ...areas.flatMap((area) => [area.y, area.y + area.height])]);
  return rows
    .flatMap(([y, height]) => columns.map(([x, width]) => ({ x, y, width, height })))
    .filter(({ x, y }) => !areas.some((a) => x >= a.x && x < a.x + a.width && y >= a.y && y < a.y + a.height));
}

/** Starts and lengths; all but the last are equally long. */
function spans(start: number, length: number, longest: number): [number, number][] {
  const count = Math.ceil(length / longest);
  const step = Math.ceil(length / count);
  return Array.from({ length: count }, (_, index) => [start + index * step, Math.min(step, length - index * step)]);
}
