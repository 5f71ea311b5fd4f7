import {
  CST,
  type Document,
  isCollection,
  isMap,
  isPair,
  Lexer,
  type ParsedNode,
  parseDocument,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { LIMITS } from '../../spec/limits.js';
import { type Conventions, jsonOf, type KeyPath } from './values.js';

export type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

export interface Span {
  start: number;
  end: number;
}

/** A key with its value, or an item of a list with its dash. Comments after it are no part of it. */
export interface Entry extends Span {
  key: string | number;
  node: ParsedNode | null;
  /** Where the colon or the dash ends, with any anchor after it. */
  headEnd: number;
}

interface Token extends Span {
  type: CST.TokenType | null;
}

const PREFIXES: Token['type'][] = ['anchor', 'tag', 'explicit-key-ind'];
const MARKERS = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];

/** A YAML or JSON text, and where each of its entries and comments lies. */
export class YamlSource {
  readonly document: Document.Parsed;
  /** Undefined when the text has an error. */
  readonly value: unknown;
  readonly comments: Span[] = [];
  /** All but space and comments. */
  readonly #tokens: Token[] = [];

  constructor(readonly text: string) {
    this.document = parseDocument(text, { stringKeys: true, logLevel: 'error' });
    this.value = valueIn(this.document);
    let [start, isScalar] = [0, false];
    for (const source of new Lexer().lex(text)) {
      if (isScalar || !MARKERS.includes(source)) {
        const token = { start, end: start + source.length, type: isScalar ? null : CST.tokenType(source) };
        if (token.type === 'comment') this.comments.push(token);
        else if (source.trim() !== '') this.#tokens.push(token);
        start = token.end;
      }
      isScalar = source === CST.SCALAR;
    }
  }

  get conventions(): Conventions {
    const isJson = this.text.trimStart().startsWith('{');
    const brace = this.#tokens.find(({ type, end }) => type === 'flow-map-start' && !/[\n}]/.test(this.text[end]));
    return { isJson, isPadded: brace !== undefined && this.text[brace.end] === ' ', step: ' '.repeat(this.#step()) };
  }

  /** Aliases are not followed. */
  nodeAt(path: KeyPath): ParsedNode | null | undefined {
    return path.length === 0 ? this.document.contents : this.entryAt(path)?.node;
  }

  entryAt(path: KeyPath): Entry | undefined {
    const parent = this.nodeAt(path.slice(0, -1));
    if (!isCollection(parent)) return undefined;
    const key = String(path.at(-1));
    const index = isMap(parent) ? parent.items.findIndex((pair) => String(pair.key) === key) : Number(key);
    return index in parent.items ? this.#entry(parent, index) : undefined;
  }

  entriesOf(collection: Collection): Entry[] {
    return collection.items.map((_, index) => this.#entry(collection, index));
  }

  commentsIn(start: number, end: number): Span[] {
    return this.comments.filter((comment) => comment.start >= start && comment.start < end);
  }

  commaAfter({ end }: Span): Span | undefined {
    const token = this.#tokens[this.#tokenIndex(end)];
    return token?.type === 'comma' ? token : undefined;
  }

  slice = ({ start, end }: Span): string => this.text.slice(start, end);
  lineStart = (offset: number): number => (offset === 0 ? 0 : this.text.lastIndexOf('\n', offset - 1) + 1);
  column = (offset: number): number => offset - this.lineStart(offset);
  startsLine = (offset: number): boolean => this.text.slice(this.lineStart(offset), offset).trim() === '';
  /** Space that reaches this offset's column, with the line's own tabs. */
  indentTo = (offset: number): string => this.text.slice(this.lineStart(offset), offset).replace(/\S/g, ' ');

  lineEnd(offset: number): number {
    const end = this.text.indexOf('\n', offset);
    return end < 0 ? this.text.length : end;
  }

  /** The start of the comment lines that stand right above an entry, or else of its own line. */
  headingStart({ start }: Span): number {
    let top = this.lineStart(start);
    while (top > 0 && this.startsLine(start)) {
      const [above] = this.commentsIn(this.lineStart(top - 1), top);
      if (!above || !this.startsLine(above.start) || this.column(above.start) > this.column(start)) break;
      top = this.lineStart(above.start);
    }
    return top;
  }

  /** The end of an entry's last line, or of the comment lines that are indented under it. */
  tailEnd({ start, end }: Span): number {
    for (let bottom = this.lineEnd(end); ; ) {
      const [below] = this.commentsIn(bottom + 1, this.lineEnd(bottom + 1));
      if (!below || !this.startsLine(below.start) || this.column(below.start) <= this.column(start)) return bottom;
      bottom = below.end;
    }
  }

  #entry(collection: Collection, index: number): Entry {
    const item = collection.items[index];
    const [key, node] = isPair(item) ? [item.key, item.value] : [undefined, item];
    const valueIndex = this.#tokenIndex(node ? node.range[0] : (key as ParsedNode).range[1]);
    let first = key ? this.#tokenIndex(key.range[0]) : valueIndex;
    // An anchor on the line above a key is the mapping's own.
    const least = key ? this.lineStart(key.range[0]) : 0;
    while (PREFIXES.includes(this.#tokens[first - 1]?.type) && this.#tokens[first - 1].start >= least) first--;
    if (!key && !collection.flow) first--;
    const headEnd = this.#tokens[valueIndex - 1].end;
    const start = this.#tokens[first].start;
    return { key: key ? String(key) : index, node, start, headEnd, end: Math.max(headEnd, this.#endOf(node)) };
  }

  /** A block's own range takes in the comments after it. */
  #endOf(node: ParsedNode | null): number {
    if (isCollection(node) && !node.flow) return this.#entry(node, node.items.length - 1).end;
    const length = node ? this.text.slice(node.range[0], node.range[1]).trimEnd().length : 0;
    return node && length > 0 ? node.range[0] + length : 0;
  }

  /** Of the first token that starts at or after an offset. */
  #tokenIndex(offset: number): number {
    let [low, high] = [0, this.#tokens.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#tokens[middle].start < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** As the first nested block mapping is indented, or else the first indented list. */
  #step(): number {
    const steps = { mapping: 0, list: 0 };
    visit(this.document, {
      Pair: (_, { key, value }) => {
        if (!isCollection(value) || value.flow) return;
        const [outer, inner] = [key, value].map((node) => this.column((node as ParsedNode).range[0]));
        steps[isMap(value) ? 'mapping' : 'list'] ||= Math.max(0, inner - outer);
      },
    });
    return steps.mapping || steps.list || 2;
  }
}

function valueIn(document: Document): unknown {
  if (document.errors.length > 0) return undefined;
  try {
    const value = document.toJS({ mapAsMap: true, maxAliasCount: LIMITS.aliasUses });
    // Throws on a value that holds itself.
    jsonOf(value);
    return value;
  } catch {
    return undefined;
  }
}
