/** The ends of the part of a line along which none of some linear limits is negative. */
export function clipLine(
  from: number[],
  to: number[],
  limitsAt: (point: number[]) => number[],
): number[][] | undefined {
  const [before, after] = [limitsAt(from), limitsAt(to)];
  let start = 0;
  let end = 1;
  for (let k = 0; k < before.length; k++) {
    if (before[k] < 0 && after[k] < 0) return undefined;
    if (before[k] < 0) start = Math.max(start, before[k] / (before[k] - after[k]));
    else if (after[k] < 0) end = Math.min(end, before[k] / (before[k] - after[k]));
  }
  if (!(start < end)) return undefined;
  if (start === 0 && end === 1) return [from, to];
  return [start, end].map((share) => from.map((place, axis) => place + share * (to[axis] - place)));
}
