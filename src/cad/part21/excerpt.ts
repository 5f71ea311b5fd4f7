import { Fault } from '../../spec/faults.js';
import {
  asciiOf,
  COMMA,
  DOLLAR,
  DOT,
  EQUALS,
  HASH,
  isDigit,
  isLetter,
  MINUS,
  PLUS,
  QUOTE,
  STRING_END,
  ZERO,
} from './characters.js';
import type { Entity, StepFile } from './file.js';

const [NEW_LINE, UPPER_E, UPPER_F] = [0x0a, 0x45, 0x46];
/** No token grows by more than this many times its length, when it is renumbered or written out in full. */
const MOST_GROWTH = 12;
/** Reals from here on are copied as they are. */
const LARGEST_ROUNDED = 1e9;
/** The square of a larger number overflows, and OpenCascade then never ends. Writers give 2e100 for "endless". */
const LARGEST_NUMBER = 1e150;

/**
 * Writes some entities of a file and all that they refer to, so that the text depends on their shape alone. They are
 * numbered in the order met, and lose their names and what else changes from one export to the next.
 */
export class Excerpt {
  /** The statements of the file that are written, in their new order. */
  readonly statements: number[] = [];
  readonly #numbers = new Map<number, number>();
  readonly #replacements = new Map<number, () => string>();
  readonly #scales: { points: number; others: number };
  #bytes = new Uint8Array(4096);
  #length = 0;

  /**
   * Numbers below `firstNumber` are left for the caller's own entities. Reals are rounded to `decimals`, since their
   * last digits are noise, which a CAD program makes anew each time that it rebuilds a part.
   */
  constructor(
    private readonly file: StepFile,
    private readonly firstNumber: number,
    decimals: { points: number; others: number },
  ) {
    this.#scales = { points: Number(`1e${decimals.points}`), others: Number(`1e${decimals.others}`) };
  }

  /** Takes the entity in, and gives the text that refers to it. */
  refer({ statement }: Entity): string {
    return statement < 0 ? '$' : `#${this.#numberOf(statement)}`;
  }

  /** Has the entity written as this text, which may `refer` to others. */
  replace({ statement }: Entity, text: () => string): void {
    this.#replacements.set(statement, text);
  }

  /** Writes all the entities that were taken in. Throws a Fault at a number that is out of range. */
  writeEntities(): void {
    for (let place = 0; place < this.statements.length; place++) {
      const statement = this.statements[place];
      const replacement = this.#replacements.get(statement);
      if (replacement) this.write(`#${this.firstNumber + place}=${replacement()};\n`);
      else this.#copy(statement, this.firstNumber + place);
    }
  }

  write(ascii: string): void {
    this.#reserve(ascii.length);
    for (let at = 0; at < ascii.length; at++) this.#bytes[this.#length++] = ascii.charCodeAt(at);
  }

  get bytes(): Uint8Array {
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
    const isSpline = file.isBSpline(statement);
    const scale = file.typeOf(statement) === 'CARTESIAN_POINT' ? this.#scales.points : this.#scales.others;
    this.#reserve(MOST_GROWTH * (end - start + 2));
    const bytes = this.#bytes;
    this.#writeReference(number);
    bytes[this.#length++] = EQUALS;
    for (let at = start; at < end; ) {
      const byte = text[at++];
      if (byte === HASH) {
        let id = 0;
        while (isDigit(text[at])) id = 10 * id + text[at++] - ZERO;
        const referred = file.statementOf(id);
        if (referred < 0) bytes[this.#length++] = DOLLAR;
        else this.#writeReference(this.#numberOf(referred));
      } else if (byte === QUOTE) {
        while (text[at++] > STRING_END);
        bytes[this.#length++] = QUOTE;
        bytes[this.#length++] = QUOTE;
      } else if (isLetter(byte)) {
        // SolidWorks writes chance values for whether a B-spline crosses itself, the last of its flags. None reads it.
        const isLastFlag =
          isSpline && text[at] === DOT && text[at - 4] === DOT && text[at - 3] === COMMA && text[at + 2] !== DOT;
        bytes[this.#length++] = isLastFlag ? UPPER_F : byte;
        while (isLetter(text[at]) || isDigit(text[at])) bytes[this.#length++] = text[at++];
      } else if (isDigit(byte) || byte === MINUS || byte === PLUS) at = this.#copyNumber(statement, at - 1, scale);
      else bytes[this.#length++] = byte;
    }
    bytes[this.#length++] = NEW_LINE;
  }

  /** Gives the place after it. */
  #copyNumber(statement: number, start: number, scale: number): number {
    const { text } = this.file;
    let at = isDigit(text[start]) ? start : start + 1;
    let value = 0;
    for (; isDigit(text[at]); at++) value = 10 * value + text[at] - ZERO;
    const isReal = text[at] === DOT;
    if (isReal) for (let unit = 0.1; isDigit(text[++at]); unit /= 10) value += unit * (text[at] - ZERO);
    if (text[at] === UPPER_E) {
      const exponentAt = ++at;
      if (text[at] === MINUS || text[at] === PLUS) at++;
      while (isDigit(text[at])) at++;
      value *= 10 ** Number(asciiOf(text, exponentAt, at));
    }
    if (value > LARGEST_NUMBER)
      throw new Fault(`#${this.file.entityAt(statement).id} has a number that is out of range`);
    if (!(isReal && value < LARGEST_ROUNDED)) {
      for (let own = start; own < at; own++) this.#bytes[this.#length++] = text[own];
      return at;
    }
    const carried = Math.round((value - Math.floor(value)) * scale);
    const whole = Math.floor(value) + (carried === scale ? 1 : 0);
    const fraction = carried === scale ? 0 : carried;
    if (text[start] === MINUS && whole + fraction > 0) this.#bytes[this.#length++] = MINUS;
    this.#writeDigits(whole);
    this.#bytes[this.#length++] = DOT;
    for (let rest = fraction, unit = scale / 10; rest > 0; unit /= 10) {
      const digit = Math.floor(rest / unit);
      this.#bytes[this.#length++] = ZERO + digit;
      rest -= digit * unit;
    }
    return at;
  }

  #writeReference(number: number): void {
    this.#bytes[this.#length++] = HASH;
    this.#writeDigits(number);
  }

  #writeDigits(number: number): void {
    if (number > 9) this.#writeDigits((number / 10) | 0);
    this.#bytes[this.#length++] = ZERO + (number % 10);
  }

  #reserve(count: number): void {
    if (this.#length + count <= this.#bytes.length) return;
    const larger = new Uint8Array(2 * this.#length + count);
    larger.set(this.#bytes.subarray(0, this.#length));
    this.#bytes = larger;
  }
}
