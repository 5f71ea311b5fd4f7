import { cutOff, damaged, type Fault } from '../../spec/faults.js';
import { type Decode, decodeText } from '../../spec/text.js';

const [LF, CR, SPACE, PLUS, COMMA, MINUS, DOT, ZERO, BACKSLASH, LOWER_E] = [...'\n\r +,-.0\\e'].map((character) =>
  character.charCodeAt(0),
);
const LOWER_CASE_BIT = 0x20;
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const NOT_FINITE = /^[-+]?(nan|inf|1\.#)/i;

/** Reads words and numbers straight from bytes, since a large model does not fit in a string. */
export class Scanner {
  at = 0;

  constructor(
    readonly bytes: Uint8Array,
    private readonly decode: Decode = decodeText,
  ) {}

  /** Skips blanks and line ends; false at the end of the text. */
  hasMore(): boolean {
    while (this.at < this.bytes.length && this.bytes[this.at] <= SPACE) this.at++;
    return this.at < this.bytes.length;
  }

  /** Skips blanks, and line ends after a backslash; false at the end of the line. */
  hasMoreOnLine(): boolean {
    const { bytes } = this;
    for (; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at];
      if (byte === LF || byte === CR) return false;
      if (byte === BACKSLASH && bytes[this.at + 1] === CR) this.at += bytes[this.at + 2] === LF ? 2 : 1;
      else if (byte === BACKSLASH && bytes[this.at + 1] === LF) this.at++;
      else if (byte > SPACE) return true;
    }
    return false;
  }

  skipLine(): void {
    while (this.at < this.bytes.length && this.bytes[this.at] !== LF && this.bytes[this.at] !== CR) this.at++;
  }

  restOfLine(): string {
    const start = this.at;
    this.skipLine();
    return this.decode(this.bytes.subarray(start, this.at)).trim();
  }

  /** Steps over `character` if it comes next. */
  take(character: string): boolean {
    if (this.bytes[this.at] !== character.charCodeAt(0)) return false;
    this.at++;
    return true;
  }

  /** Steps over the word if it comes next, in any letter case. */
  takeWord(lowerCaseWord: string): boolean {
    const { length } = lowerCaseWord;
    for (let offset = 0; offset < length; offset++) {
      if ((this.bytes[this.at + offset] | LOWER_CASE_BIT) !== lowerCaseWord.charCodeAt(offset)) return false;
    }
    if (this.bytes[this.at + length] > SPACE) return false;
    this.at += length;
    return true;
  }

  /** The next number on this line. A decimal comma, which some exporters take from the locale, is a point. */
  number(): number {
    if (!this.hasMoreOnLine()) throw this.fault('a number is missing');
    const { bytes } = this;
    const start = this.at;
    const sign = this.#sign();
    let digits = 0;
    let mantissa = 0;
    let power = 0;
    let isFraction = false;
    let { at } = this;
    for (; at < bytes.length; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) {
        mantissa = 10 * mantissa + digit;
        digits++;
        if (isFraction) power--;
      } else if (!isFraction && (bytes[at] === DOT || bytes[at] === COMMA)) isFraction = true;
      else break;
    }
    this.at = at;
    if ((bytes[at] | LOWER_CASE_BIT) === LOWER_E && digits > 0) {
      this.at++;
      power += this.integer();
    }
    if (digits === 0 || bytes[this.at] > SPACE) return this.#oddNumber(start);
    const scale = POWERS_OF_TEN[Math.abs(power)] ?? 10 ** Math.abs(power);
    return sign * (power < 0 ? mantissa / scale : mantissa * scale);
  }

  /** The whole number that starts just here. */
  integer(): number {
    const sign = this.#sign();
    const start = this.at;
    let value = 0;
    for (let digit = this.bytes[this.at] - ZERO; digit >= 0 && digit <= 9; digit = this.bytes[++this.at] - ZERO) {
      value = 10 * value + digit;
    }
    if (this.at === start) throw this.fault('a whole number is missing');
    return sign * value;
  }

  fault(detail: string): Fault {
    let line = 1;
    for (let at = this.bytes.indexOf(LF); at >= 0 && at < this.at; at = this.bytes.indexOf(LF, at + 1)) line++;
    return (this.at >= this.bytes.length ? cutOff : damaged)(`${detail} in line ${line}`);
  }

  #sign(): number {
    const byte = this.bytes[this.at];
    if (byte === MINUS || byte === PLUS) this.at++;
    return byte === MINUS ? -1 : 1;
  }

  #oddNumber(start: number): number {
    while (this.bytes[this.at] > SPACE) this.at++;
    const word = decodeText(this.bytes.subarray(start, Math.min(this.at, start + 24)));
    if (NOT_FINITE.test(word)) return Number.NaN;
    // A comment may follow a number with no blank between.
    const beforeComment = /^([^#]+)#/.exec(word)?.[1];
    if (!Number.isFinite(Number(beforeComment))) throw this.fault(`${JSON.stringify(word)} is not a number`);
    this.at = start + String(beforeComment).length;
    return Number(beforeComment);
  }
}
