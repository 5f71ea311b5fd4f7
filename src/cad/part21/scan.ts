import {
  BACKSLASH,
  CLOSE,
  COMMA,
  LOWER_A,
  LOWER_Z,
  QUOTE,
  SEMICOLON,
  SLASH,
  SPACE,
  STAR,
  STRING_END,
  UPPER_S,
} from './characters.js';

export interface Statements {
  /** In upper case and with no blanks or comments, but for its strings. Those end in `STRING_END`. */
  text: Uint8Array;
  /** Where each statement begins, and last where the final one ends. */
  starts: number[];
}

const CASE_BIT = 0x20;

/**
 * Splits the clear text of ISO 10303-21 into statements, in one pass. A line break means nothing anywhere, even inside
 * a name or a number: some writers wrap at a fixed column.
 */
export function scanStatements(bytes: Uint8Array): Statements {
  const text = new Uint8Array(bytes.length + 1);
  const starts = [0];
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte <= SPACE) continue;
    if (byte === QUOTE) {
      const end = closingQuote(bytes, at + 1);
      for (; at < end; at++) if (bytes[at] >= SPACE) text[length++] = bytes[at];
      text[length++] = STRING_END;
    } else if (byte === SLASH && bytes[at + 1] === STAR) {
      at += 3;
      while (at < bytes.length && !(bytes[at] === SLASH && bytes[at - 1] === STAR)) at++;
    } else {
      text[length++] = byte >= LOWER_A && byte <= LOWER_Z ? byte - CASE_BIT : byte;
      if (byte === SEMICOLON) starts.push(length);
    }
  }
  return { text: text.subarray(0, length), starts };
}

/** Writers forget to double an apostrophe, so a single one closes a string only where a parameter can end. */
function closingQuote(bytes: Uint8Array, start: number): number {
  for (let at = start; at < bytes.length; at++) {
    if (bytes[at] !== QUOTE) continue;
    let next = at + 1;
    while (bytes[next] < SPACE) next++;
    if (bytes[next] === QUOTE) {
      const isShifted = bytes[at - 1] === BACKSLASH && bytes[at - 2] === UPPER_S && bytes[at - 3] === BACKSLASH;
      // `\S\'` is the section sign, which has its apostrophe only once.
      if (!isShifted || !endsParameter(bytes, next + 1)) at = next;
    } else if (endsParameter(bytes, next)) return at;
  }
  return bytes.length;
}

function endsParameter(bytes: Uint8Array, start: number): boolean {
  let at = start;
  while (bytes[at] <= SPACE) at++;
  return bytes[at] === COMMA || bytes[at] === CLOSE || (bytes[at] === SLASH && bytes[at + 1] === STAR);
}
