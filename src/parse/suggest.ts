import { closestMatch } from 'leven';

const MOST_LISTED = 24;
const LONGEST_SHOWN = 60;

const plain = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '').replace('colour', 'color');

/** The known name that `name` is most likely a slip for. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const names = known.map(plain);
  const target = plain(name);
  const match = closestMatch(target, names, { maxDistance: target.length < 4 ? 1 : target.length < 12 ? 2 : 3 });
  return match === undefined ? undefined : known[names.indexOf(match)];
}

/** A user's value on one short line. */
export function show(value: unknown): string {
  const text = typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? 'nothing');
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

export function unknownName(what: string, name: string, known: readonly string[]): string {
  const start = `unknown ${what} ${show(name)}`;
  const nearest = nearestName(name, known);
  if (nearest) return `${start}; did you mean "${nearest}"?`;
  if (known.length === 0) return `${start}; none is defined`;
  return `${start}; use one of ${known.slice(0, MOST_LISTED).join(', ')}${known.length > MOST_LISTED ? ', …' : ''}`;
}
