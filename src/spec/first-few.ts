export const MOST_NAMED = 8;

/** Lists at most `most` names for a message, and counts the rest. */
export function firstFew(names: string[], most: number = MOST_NAMED, separator: string = ', '): string {
  return names.slice(0, most).join(separator) + (names.length > most ? ` and ${names.length - most} more` : '');
}
