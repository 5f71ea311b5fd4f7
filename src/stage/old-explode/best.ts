/** The first of the items with the highest score. */
export function best<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  const scores = items.map(score);
  return items[scores.reduce((top, value, at) => (value > scores[top] ? at : top), 0)];
}
