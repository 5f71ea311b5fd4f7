import { addTo } from '../../mesh/grouped.js';
import { cutOff, Fault } from '../../spec/faults.js';
import { asciiOf, EQUALS, HASH, isDigit, keywordEnd, OPEN, ZERO } from './characters.js';
import { type Parameter, ParameterReader } from './parameters.js';
import { scanStatements } from './scan.js';
import { unescapeString } from './strings.js';

export type Value = Parameter<Entity>;

/** The type of an entity that has several. */
const COMPLEX = '()';

/** The entities of a STEP file. All are found at once, and each is parsed only when it is asked about. */
export class StepFile {
  readonly text: Uint8Array;
  /** The numbers of the entities that were referred to, but are not in the file. */
  readonly missing = new Set<number>();
  /** The numbers of the entities that were found garbled, given twice, or referring to the wrong kind of thing. */
  readonly damaged = new Set<number>();
  readonly #starts: number[];
  /** Of each statement. One that is no entity has no type. */
  readonly #ids: Float64Array;
  readonly #types: string[] = [];
  /** Statements plus one, hashed by id: a Map holds too few for the largest files. */
  readonly #table: Int32Array;
  readonly #statementsByType = new Map<string, number[]>();
  #complexByType?: Map<string, number[]>;

  constructor(
    bytes: Uint8Array,
    readonly decode: (bytes: Uint8Array) => string = (own) => new TextDecoder().decode(own),
  ) {
    const { text, starts } = scanStatements(bytes);
    this.text = text;
    this.#starts = starts;
    this.#ids = new Float64Array(starts.length);
    this.#table = new Int32Array(2 ** (33 - Math.clz32(starts.length)));
    const others = this.#indexEntities().map((own) =>
      asciiOf(text, starts[own], Math.min(starts[own] + 200, starts[own + 1])),
    );
    const frame = new Set(others.map((statement) => /(END-)?ISO-10303-21/.exec(statement)?.[0]));
    if (!frame.has('ISO-10303-21')) throw new Fault('is not STEP: it does not begin with ISO-10303-21');
    const rest = starts[starts.length - 1];
    if (!frame.has('END-ISO-10303-21') && asciiOf(text, rest, rest + 16) !== 'END-ISO-10303-21') {
      throw cutOff('it does not end with END-ISO-10303-21');
    }
  }

  /** One with no type and no parameters, if the file lacks it. */
  readonly entity = (id: number): Entity => new Entity(this, id, this.statementOf(id));

  /** Those of these types, complex ones included, in the file's order. */
  all(...types: string[]): Entity[] {
    this.#complexByType ??= this.#indexComplex();
    const lists = [this.#statementsByType, this.#complexByType];
    const statements = new Set(types.flatMap((type) => lists.flatMap((list) => list.get(type) ?? [])));
    return [...statements].sort((a, b) => a - b).map((statement) => this.entityAt(statement));
  }

  entityAt(statement: number): Entity {
    return new Entity(this, this.#ids[statement], statement);
  }

  /** -1 if there is none. */
  statementOf(id: number): number {
    const statement = this.#table[this.#slotOf(id)] - 1;
    if (statement < 0) this.missing.add(id);
    return statement;
  }

  typeOf(statement: number): string {
    return this.#types[statement] ?? '';
  }

  /** Without parsing it. The types of a complex entity come in alphabetical order. */
  isBSpline(statement: number): boolean {
    const type = this.#types[statement];
    if (type !== COMPLEX) return type.startsWith('B_SPLINE');
    const start = this.startOf(statement) + 1;
    return /^(BOUNDED_\w+\(\))?B_SPLINE/.test(asciiOf(this.text, start, start + 26));
  }

  /** Where a statement's type begins in `text`. */
  startOf(statement: number): number {
    let at = this.#starts[statement];
    while (this.text[at] !== EQUALS) at++;
    return at + 1;
  }

  endOf(statement: number): number {
    return this.#starts[statement + 1];
  }

  /** Gives the statements that are no entities. */
  #indexEntities(): number[] {
    const { text } = this;
    const starts = this.#starts;
    const others: number[] = [];
    const names = new Map<number, string>();
    for (let statement = 0; statement + 1 < starts.length; statement++) {
      let at = starts[statement];
      let id = 0;
      if (text[at] === HASH) while (isDigit(text[++at])) id = 10 * id + text[at] - ZERO;
      if (text[at] === EQUALS) this.#add(statement, id, typeAt(text, at + 1, names));
      else others.push(this.#types.push('') - 1);
    }
    return others;
  }

  #add(statement: number, id: number, type: string): void {
    this.#ids[statement] = id;
    this.#types.push(type);
    const slot = this.#slotOf(id);
    if (this.#table[slot] > 0) this.damaged.add(id);
    this.#table[slot] = statement + 1;
    addTo(this.#statementsByType, type, statement);
  }

  #slotOf(id: number): number {
    const table = this.#table;
    const mask = table.length - 1;
    let slot = Math.imul(id + id / 2 ** 32, 0x9e3779b1) >>> Math.clz32(mask);
    while (table[slot] > 0 && this.#ids[table[slot] - 1] !== id) slot = (slot + 1) & mask;
    return slot;
  }

  #indexComplex(): Map<string, number[]> {
    const byType = new Map<string, number[]>();
    for (const statement of this.#statementsByType.get(COMPLEX) ?? []) {
      // Rational B-splines are many and long, and are never asked for by type.
      if (this.isBSpline(statement)) continue;
      for (const type of this.entityAt(statement).records.keys()) addTo(byType, type, statement);
    }
    return byType;
  }
}

/** `names` keeps one string for each type, by its hash. */
function typeAt(text: Uint8Array, start: number, names: Map<number, string>): string {
  if (text[start] === OPEN) return COMPLEX;
  const end = keywordEnd(text, start);
  let hash = 0;
  for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + text[at]) & 0x3fffffff;
  let name = names.get(hash) ?? '';
  let isSame = name.length === end - start;
  for (let at = start; isSame && at < end; at++) isSame = name.charCodeAt(at - start) === text[at];
  if (!isSame) {
    name = new TextDecoder().decode(text.subarray(start, end));
    names.set(hash, name);
  }
  return name;
}

/** Its accessors take a parameter's place, and give something harmless where the file has the wrong kind of value. */
export class Entity {
  readonly type: string;
  #values?: Value[];
  #records?: Map<string, Value[]>;

  constructor(
    readonly file: StepFile,
    readonly id: number,
    readonly statement: number,
  ) {
    this.type = file.typeOf(statement);
  }

  get isComplex(): boolean {
    return this.type === COMPLEX;
  }

  /** By type. A complex entity has several, each with only the parameters that it adds. */
  get records(): Map<string, Value[]> {
    this.#records ??= this.isComplex
      ? this.#parse(0, (reader) => reader.records())
      : new Map([[this.type, this.values]]);
    return this.#records;
  }

  get values(): Value[] {
    this.#values ??= this.isComplex
      ? [...this.records.values()].flat()
      : this.#parse(this.type.length, (reader) => reader.list());
    return this.#values;
  }

  is(...types: string[]): boolean {
    return this.isComplex ? types.some((type) => this.records.has(type)) : types.includes(this.type);
  }

  /** A complex entity as the simple one would be written whose supertypes are these, from the most general on. */
  as(...types: string[]): Entity {
    if (!this.isComplex) return this;
    const view = new Entity(this.file, this.id, this.statement);
    view.#records = this.records;
    view.#values = types.flatMap((type) => this.records.get(type) ?? []);
    return view;
  }

  entity(place: number): Entity {
    const value = this.values[place];
    return value instanceof Entity ? value : new Entity(this.file, -1, -1);
  }

  /** Those in one parameter, or in all, at any depth of lists. */
  entities(place?: number): Entity[] {
    const value = place === undefined ? this.values : this.list(place);
    return (value as unknown[]).flat(2).filter((own) => own instanceof Entity);
  }

  /** As `entities`, of a list in which anything else is damage. */
  members(place: number): Entity[] {
    const members = this.entities(place);
    if (members.length !== this.list(place).length) this.markDamaged();
    return members;
  }

  list(place: number): Value[] {
    const value = this.values[place];
    return Array.isArray(value) ? value : value === undefined ? [] : [value];
  }

  number(place: number): number {
    return numberOf(this.values[place]);
  }

  numbers(place: number): number[] {
    return (this.list(place) as unknown[]).flat().map(numberOf);
  }

  isFalse(place: number): boolean {
    return this.values[place] === 'F';
  }

  text(place: number): string {
    const value = this.values[place];
    return value instanceof Uint8Array ? unescapeString(this.file.decode(value)) : '';
  }

  /** Has it named in a warning. One that the file lacks is named as such already. */
  markDamaged(): void {
    if (this.statement >= 0) this.file.damaged.add(this.id);
  }

  #parse<T>(skipped: number, read: (reader: ParameterReader<Entity>) => T): T {
    const { file, statement } = this;
    if (statement < 0) return read(new ParameterReader(new Uint8Array(), 0, 0, file.entity));
    const reader = new ParameterReader(
      file.text,
      file.startOf(statement) + skipped,
      file.endOf(statement),
      file.entity,
    );
    const parsed = read(reader);
    if (!reader.isSound) this.markDamaged();
    return parsed;
  }
}

function numberOf(value: unknown): number {
  return typeof value === 'number' ? value : Number.NaN;
}
