import { Vector2 } from 'three';

/** Points of a picture, from its top left corner. */
export type Polyline = Vector2[];

export interface Picture {
  width: number;
  height: number;
  lines: Polyline[];
}

export function lengthOf(...lines: Polyline[]): number {
  let length = 0;
  for (const line of lines) for (let i = 1; i < line.length; i++) length += line[i].distanceTo(line[i - 1]);
  return length;
}

/** The same line, with no segment longer than `step`. */
export function subdivide(line: Polyline, step: number): Polyline {
  return line.flatMap((end, i) => {
    if (i === 0) return [end];
    const count = Math.ceil(end.distanceTo(line[i - 1]) / step);
    return Array.from({ length: count }, (_, k) => new Vector2().lerpVectors(line[i - 1], end, (k + 1) / count));
  });
}
