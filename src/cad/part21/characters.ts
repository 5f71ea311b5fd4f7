const codes = (characters: string): number[] => [...characters].map((character) => character.charCodeAt(0));

export const [SPACE, QUOTE, HASH, OPEN, CLOSE, COMMA, DOT, SEMICOLON, EQUALS, DOLLAR] = codes(" '#(),.;=$");
export const [SLASH, BACKSLASH, STAR, PLUS, MINUS, ZERO, LOWER_A, LOWER_Z, UPPER_S] = codes('/\\*+-0azS');
export const [DOUBLE_QUOTE] = codes('"');
/** Closes each string in scanned text, where an apostrophe only ever opens one or lies inside it. */
export const STRING_END = 0;

export const isDigit = (byte: number): boolean => byte >= 48 && byte <= 57;

export const isHexDigit = (byte: number): boolean => isDigit(byte) || (byte >= 65 && byte <= 70);

/** Of a keyword in upper case. */
export const isLetter = (byte: number): boolean => (byte >= 65 && byte <= 90) || byte === 95 || byte === 33;

export function asciiOf(text: Uint8Array, start: number, end: number): string {
  let word = '';
  for (let at = start; at < end; at++) word += String.fromCharCode(text[at]);
  return word;
}

export function keywordEnd(text: Uint8Array, start: number): number {
  let at = start;
  while (isLetter(text[at]) || isDigit(text[at])) at++;
  return at;
}
