import { EQUALS, HASH, isDigit, QUOTE, STRING_END, ZERO } from './characters.js';
import type { Entity, StepFile } from './file.js';

const [DOLLAR, NEW_LINE] = [0x24, 0x0a];
/** The most bytes by which an entity grows when it gets a number, or a reference a longer one. */
const MOST_DIGITS = 10;

/**
 * Writes some entities of a file and all that they refer to. They are numbered in the order met and lose their names,
 * so the text depends on their content alone.
 */
export class Excerpt {
  /** The statements of the file that are written, in their new order. */
  readonly statements: number[] = [];
  readonly #numbers = new Map<number, number>();
  readonly #replacements = new Map<number, () => string>();
  #bytes = new Uint8Array(4096);
  #length = 0;

  /** Numbers below `firstNumber` are left for the caller's own entities. */
  constructor(
    private readonly file: StepFile,
    private readonly firstNumber: number,
  ) {}

  /** Takes the entity in, and gives the text that refers to it. */
  refer({ statement }: Entity): string {
    return statement < 0 ? '$' : `#${this.#numberOf(statement)}`;
  }

  /** Has the entity written as this text, which may `refer` to others. */
  replace({ statement }: Entity, text: () => string): void {
    this.#replacements.set(statement, text);
  }

  write(before: string, after: string): Uint8Array {
    this.#append(before);
    for (let place = 0; place < this.statements.length; place++) {
      const statement = this.statements[place];
      const replacement = this.#replacements.get(statement);
      if (replacement) this.#append(`#${this.firstNumber + place}=${replacement()};\n`);
      else this.#copy(statement, this.firstNumber + place);
    }
    this.#append(after);
    return this.#bytes.slice(0, this.#length);
  }

  #numberOf(statement: number): number {
    let number = this.#numbers.get(statement);
    if (number === undefined) {
      number = this.firstNumber + this.statements.push(statement) - 1;
      this.#numbers.set(statement, number);
    }
    return number;
  }

  #copy(statement: number, number: number): void {
    const { file } = this;
    const { text } = file;
    const start = file.startOf(statement);
    const end = file.endOf(statement);
    const bytes = this.#reserve(MOST_DIGITS * (end - start + 2));
    let length = writeReference(bytes, this.#length, number);
    bytes[length++] = EQUALS;
    for (let at = start; at < end; ) {
      const byte = text[at++];
      if (byte === HASH) {
        let id = 0;
        while (isDigit(text[at])) id = 10 * id + text[at++] - ZERO;
        const referred = file.statementOf(id);
        if (referred < 0) bytes[length++] = DOLLAR;
        else length = writeReference(bytes, length, this.#numberOf(referred));
      } else if (byte === QUOTE) {
        while (text[at++] > STRING_END);
        bytes[length++] = QUOTE;
        bytes[length++] = QUOTE;
      } else bytes[length++] = byte;
    }
    bytes[length++] = NEW_LINE;
    this.#length = length;
  }

  #append(ascii: string): void {
    const bytes = this.#reserve(ascii.length);
    for (let at = 0; at < ascii.length; at++) bytes[this.#length++] = ascii.charCodeAt(at);
  }

  #reserve(count: number): Uint8Array {
    if (this.#length + count > this.#bytes.length) {
      const larger = new Uint8Array(2 * this.#length + count);
      larger.set(this.#bytes.subarray(0, this.#length));
      this.#bytes = larger;
    }
    return this.#bytes;
  }
}

/** Gives the place after it. */
function writeReference(bytes: Uint8Array, start: number, number: number): number {
  bytes[start] = HASH;
  let end = start + 1;
  for (let rest = number; rest > 0; rest = (rest / 10) | 0) end++;
  for (let at = end - 1, rest = number; rest > 0; rest = (rest / 10) | 0) bytes[at--] = ZERO + (rest % 10);
  return end;
}
