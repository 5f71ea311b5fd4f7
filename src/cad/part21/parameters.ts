import {
  asciiOf,
  CLOSE,
  COMMA,
  DOLLAR,
  DOT,
  DOUBLE_QUOTE,
  HASH,
  isDigit,
  isHexDigit,
  isLetter,
  keywordEnd,
  MINUS,
  OPEN,
  PLUS,
  QUOTE,
  SEMICOLON,
  STAR,
  STRING_END,
  ZERO,
} from './characters.js';

/** An enumeration is its name, a string its bytes, a typed value the value alone, and `$`, `*` or a binary undefined. */
export type Parameter<Reference> = number | string | Uint8Array | Reference | undefined | Parameter<Reference>[];

/** No entity has lists within lists deeper than a few levels. */
const DEEPEST_LIST = 16;
/** Whole numbers up to this many digits are exact in a double, and so is their quotient by a power of ten. */
const EXACT_DIGITS = 15;

/** Reads the parameters of one scanned statement. It never fails: what is garbled becomes undefined or NaN. */
export class ParameterReader<Reference> {
  #hasSkipped = false;

  constructor(
    private readonly text: Uint8Array,
    private at: number,
    private readonly end: number,
    private readonly refer: (id: number) => Reference,
  ) {}

  /** Whether what has been read was the whole statement, and all of it made sense. */
  get isSound(): boolean {
    return !this.#hasSkipped && this.text[this.at] === SEMICOLON;
  }

  /** The parameters of each type: one for a simple entity, several for a complex one. */
  records(): Map<string, Parameter<Reference>[]> {
    const records = new Map<string, Parameter<Reference>[]>();
    if (this.text[this.at] === OPEN) this.at++;
    while (isLetter(this.text[this.at])) records.set(this.#keyword(), this.list());
    if (this.text[this.at] === CLOSE) this.at++;
    return records;
  }

  list(depth = 0): Parameter<Reference>[] {
    const { text, end } = this;
    const values: Parameter<Reference>[] = [];
    if (text[this.at] !== OPEN || depth > DEEPEST_LIST) return values;
    if (text[++this.at] === CLOSE) this.at++;
    else {
      do {
        let value = this.#value(depth);
        for (; this.at < end && text[this.at] !== COMMA && text[this.at] !== CLOSE; this.at++) {
          value = undefined;
          this.#hasSkipped = true;
        }
        values.push(value);
      } while (this.at < end && text[this.at++] === COMMA);
    }
    return values;
  }

  #value(depth: number): Parameter<Reference> {
    const { text } = this;
    const byte = text[this.at];
    if (byte === HASH) {
      let id = 0;
      while (isDigit(text[++this.at])) id = 10 * id + text[this.at] - ZERO;
      return this.refer(id);
    }
    if (byte === OPEN) return this.list(depth + 1);
    if (byte === QUOTE) {
      const start = this.at + 1;
      while (text[this.at++] > STRING_END);
      return text.subarray(start, this.at - 1);
    }
    if (byte === DOT && isLetter(text[this.at + 1])) {
      this.at++;
      const name = this.#keyword();
      if (text[this.at] === DOT) this.at++;
      return name;
    }
    if (isLetter(byte)) return this.#keyword() && this.list(depth + 1)[0];
    if (byte === DOUBLE_QUOTE) this.#skipBinary();
    if (byte === DOLLAR || byte === STAR) this.at++;
    return isDigit(byte) || byte === MINUS || byte === PLUS || byte === DOT ? this.#number() : undefined;
  }

  /** Hexadecimal digits in double quotes, such as a texture's pixels. No shape is given by one. */
  #skipBinary(): void {
    let at = this.at + 1;
    while (isHexDigit(this.text[at])) at++;
    if (this.text[at] === DOUBLE_QUOTE) this.at = at + 1;
  }

  #keyword(): string {
    const start = this.at;
    this.at = keywordEnd(this.text, start);
    return asciiOf(this.text, start, this.at);
  }

  #number(): number {
    const { text, end, at: start } = this;
    let at = text[start] === MINUS ? start + 1 : start;
    let whole = 0;
    let divisor = 1;
    for (; isDigit(text[at]); at++) whole = 10 * whole + text[at] - ZERO;
    if (text[at] === DOT) {
      for (at++; isDigit(text[at]); at++, divisor *= 10) whole = 10 * whole + text[at] - ZERO;
    }
    this.at = at;
    while (this.at < end && text[this.at] !== COMMA && text[this.at] !== CLOSE) this.at++;
    if (this.at > at || at - start > EXACT_DIGITS) return Number(asciiOf(text, start, this.at));
    return (text[start] === MINUS ? -whole : whole) / divisor;
  }
}
