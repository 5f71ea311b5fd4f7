/** A line on its way to becoming a stroke. */
export interface Path {
  kind: number;
  hidden: boolean;
  part: number;
  /** x, y, z in screen space. A closed path repeats its first point. */
  points: number[];
}

export function pathWith({ kind, hidden, part }: Path, points: number[]): Path {
  return { kind, hidden, part, points };
}

/** On screen, between the points that start at `a` and `b`. */
export function distancePx(points: number[], a: number, b: number): number {
  const dx = points[b] - points[a];
  const dy = points[b + 1] - points[a + 1];
  return Math.sqrt(dx * dx + dy * dy);
}

export function lengthPx({ points }: Path): number {
  let length = 0;
  for (let at = 3; at < points.length; at += 3) length += distancePx(points, at - 3, at);
  return length;
}

export function isClosed({ points }: Path): boolean {
  return points.length > 9 && points[0] === points[points.length - 3] && points[1] === points[points.length - 2];
}

/** Appends the point at `share` of the way along the segment that starts at `at`. Its ends come out exactly. */
export function pushBetween(target: number[], points: ArrayLike<number>, at: number, share: number): void {
  const rest = 1 - share;
  target.push(
    rest * points[at] + share * points[at + 3],
    rest * points[at + 1] + share * points[at + 4],
    rest * points[at + 2] + share * points[at + 5],
  );
}

/** The piece between two shares of the segment that starts at `at`. An array that is pushed to would take thrice the room. */
export function pointsBetween(ends: Float64Array, at: number, start: number, end: number): number[] {
  return [
    (1 - start) * ends[at] + start * ends[at + 3],
    (1 - start) * ends[at + 1] + start * ends[at + 4],
    (1 - start) * ends[at + 2] + start * ends[at + 5],
    (1 - end) * ends[at] + end * ends[at + 3],
    (1 - end) * ends[at + 1] + end * ends[at + 4],
    (1 - end) * ends[at + 2] + end * ends[at + 5],
  ];
}
