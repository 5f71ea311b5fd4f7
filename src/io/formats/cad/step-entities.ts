import { addTo } from '../../../mesh/grouped.js';

/** A string, a comment, or the start of an entity with its type; a complex entity has none. */
const STATEMENT = /'[^']*'|\/\*[\s\S]*?\*\/|#(\d+)\s*=\s*(\w*)/g;
const TOKEN = /'((?:[^']|'')*)'|\/\*[\s\S]*?\*\/|#(\d+)|([-+]?\d[\d.]*(?:E[-+]?\d+)?)|;/giy;

/** An entity's arguments by kind, each in order, with all lists flattened. */
export interface Entity {
  id: number;
  type: string;
  strings: string[];
  references: number[];
  numbers: number[];
}

/** Finds the entities of a STEP file in one pass, and reads each only when it is asked for. */
export class StepEntities {
  readonly #text: string;
  readonly #starts = new Map<number, number>();
  readonly #idsByType = new Map<string, number[]>();

  constructor(text: string) {
    this.#text = text;
    for (const { 0: whole, 1: id, 2: type, index } of this.#text.matchAll(STATEMENT)) {
      // Points are most of a file, and nothing here needs them.
      if (id === undefined || type === 'CARTESIAN_POINT') continue;
      this.#starts.set(Number(id), index + whole.length - type.length);
      addTo(this.#idsByType, type, Number(id));
    }
  }

  all(...types: string[]): Entity[] {
    return types.flatMap((type) => this.#idsByType.get(type) ?? []).map((id) => this.get(id));
  }

  /** One with no type and no arguments, if the file lacks it. */
  get(id: number): Entity {
    const text = this.#text;
    const start = this.#starts.get(id) ?? text.length;
    const type = /^\w*/.exec(text.slice(start, start + 100))?.[0] ?? '';
    const entity: Entity = { id, type, strings: [], references: [], numbers: [] };
    for (let at = start + type.length; at < text.length; ) {
      TOKEN.lastIndex = at;
      const [whole = ' ', string, reference, number] = TOKEN.exec(text) ?? [];
      if (whole === ';') break;
      if (string !== undefined) entity.strings.push(unescapeString(string));
      else if (reference) entity.references.push(Number(reference));
      else if (number) entity.numbers.push(Number(number));
      at += whole.length;
    }
    return entity;
  }
}

/** The escapes of ISO 10303-21. */
function unescapeString(text: string): string {
  const codes = (hex: string, digits: number): string =>
    String.fromCodePoint(
      ...(hex.match(new RegExp(`.{${digits}}`, 'g')) ?? []).map((code) => Number.parseInt(code, 16) % 0x110000),
    );
  return text
    .replace(/[\r\n]/g, '')
    .replace(
      /''|\\\\|\\X([24])\\([\dA-F]*)\\X0\\|\\X\\([\dA-F]{2})|\\S\\(.)/gi,
      (whole, width, wide, narrow, shifted) => {
        if (shifted) return String.fromCharCode(shifted.charCodeAt(0) + 128);
        return width ? codes(wide, 2 * width) : narrow ? codes(narrow, 2) : whole[0];
      },
    );
}
