import type { Ink } from '../../../stage/pens.js';

/** A line on the picture with its pen chosen. */
export interface InkedStroke {
  /** x, y pairs in pixels from the top left corner. */
  points: ArrayLike<number>;
  depths: ArrayLike<number>;
  closed: boolean;
  ink: Ink;
  /** In place of the ink's colour, it takes whatever colour its surface has beside it, times this. */
  surfaceShade?: number;
  /** Which surfaces may still hide it. */
  hiddenBy: keyof typeof HIDDEN_BY;
}

const HIDDEN_BY = { nothing: -1, untraced: 0, all: 1 } as const;
export const FLOATS_PER_SEGMENT = 16;

export interface Segments {
  data: Float32Array;
  nearestDepth: number;
  furthestDepth: number;
}

/** Lays strokes out as the table that segment.vert reads. */
export function segmentsOf(strokes: readonly InkedStroke[], pictureHeight: number): Segments {
  const countOf = ({ depths, closed }: InkedStroke): number => depths.length - (closed ? 0 : 1);
  const count = strokes.reduce((sum, stroke) => sum + countOf(stroke), 0);
  const data = new Float32Array(count * FLOATS_PER_SEGMENT);
  let nearestDepth = Number.POSITIVE_INFINITY;
  let furthestDepth = Number.NEGATIVE_INFINITY;
  let segment = 0;
  for (const stroke of strokes) {
    const { points, depths, ink } = stroke;
    const [dashPx, gapPx] = ink.dashPx ?? [0, 1];
    const color = stroke.surfaceShade === undefined ? ink.color : [stroke.surfaceShade, 0, 0, -ink.color[3]];
    let travelledPx = 0;
    for (let from = 0; from < countOf(stroke); from++, segment++) {
      const to = (from + 1) % depths.length;
      const at = segment * FLOATS_PER_SEGMENT;
      data[at] = points[2 * from];
      data[at + 1] = pictureHeight - points[2 * from + 1];
      data[at + 2] = points[2 * to];
      data[at + 3] = pictureHeight - points[2 * to + 1];
      data[at + 4] = depths[from];
      data[at + 5] = depths[to];
      data[at + 6] = travelledPx;
      data[at + 7] = HIDDEN_BY[stroke.hiddenBy];
      data[at + 8] = ink.widthPx / 2;
      data[at + 9] = dashPx;
      data[at + 10] = gapPx;
      data[at + 11] = segment % 256;
      for (let channel = 0; channel < 4; channel++) data[at + 12 + channel] = color[channel];
      travelledPx += Math.hypot(points[2 * to] - points[2 * from], points[2 * to + 1] - points[2 * from + 1]);
      nearestDepth = Math.min(nearestDepth, depths[from], depths[to]);
      furthestDepth = Math.max(furthestDepth, depths[from], depths[to]);
    }
  }
  return { data, nearestDepth, furthestDepth };
}
