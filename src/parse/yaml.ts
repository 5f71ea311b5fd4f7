import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from 'yaml';
import type { z } from 'zod';
import { LIMITS } from '../spec/limits.js';
import { takesText } from './schema/text-keys.js';
import type { Path, SourcePositions, TextPosition } from './source.js';
import { show } from './suggest.js';

export interface ParsedText extends SourcePositions {
  value: unknown;
  faults: (TextPosition & { message: string })[];
}

const STARRED_NAME = 'a name that starts with * needs quotes';
/** Text that is pasted from a web page has no-break spaces here. */
const LAYOUT_SPACE = /^[ \u00A0-]+|:\u00A0+/gm;
const TAB_WIDTHS = [2, 4, 8];
const UNQUOTED_COLOR = /^\s*?:[ \t]+(#(?:[\da-f]{8}|[\da-f]{6}|[\da-f]{3,4}))[ \t]*(?:$|[,}#])/im;

/** Reads YAML, and so JSON, keeping the position and the order of every key. */
export function parseYaml(written: string, schema: z.ZodObject): ParsedText {
  const { text, document, lines } = parseWithTabs(withPlainSpaces(written));
  const positionOf = (offset: number): TextPosition => {
    const { line, col } = lines.linePos(offset);
    return { line, column: col };
  };
  const faults: ParsedText['faults'] = [];
  const fault = (offset: number, message: string): void => void faults.push({ ...positionOf(offset), message });

  let isBroken = document.errors.length > 0;
  let value: unknown;
  try {
    checkKeys(document, text, fault);
    const slashes = isBroken ? text.search(/(?<=^|\s)\/\/ /m) : -1;
    if (faults.length === 0 && slashes >= 0) fault(slashes, 'a comment starts with #, not //');
    // After either kind of unmeant comment, the library's errors would only mislead.
    if (faults.length === 0) {
      for (const { pos, code, message } of document.errors) {
        const isStarred = /(^|[{[,])\s*\*/.test(text.slice(pos[0] - positionOf(pos[0]).column + 1, pos[0] + 1));
        if (positionOf(pos[0]).line === faults.at(-1)?.line) continue;
        fault(pos[0], isStarred ? STARRED_NAME : explain(code, message));
      }
    }
    keepTypedDigits(document, schema);
    if (!isBroken) value = document.toJS({ maxAliasCount: LIMITS.aliasUses }) ?? {};
  } catch (error) {
    isBroken = true;
    fault(0, explain(error instanceof RangeError ? 'RESOURCE_EXHAUSTION' : '', (error as Error).message));
  }

  const pairIndex = new WeakMap<object, Map<string, { key: unknown; value: unknown }>>();
  const follow = (path: Path): { key: unknown; node: unknown } => {
    let found = { key: undefined as unknown, node: document.contents as unknown };
    for (const step of path) {
      const parent = isAlias(found.node) ? found.node.resolve(document) : found.node;
      if (isMap(parent) && !pairIndex.has(parent)) {
        pairIndex.set(parent, new Map(parent.items.map((pair) => [keyText(pair.key), pair])));
      }
      const pair = isMap(parent) ? pairIndex.get(parent)?.get(String(step)) : undefined;
      const item = isSeq(parent) ? parent.items[Number(step)] : undefined;
      if (!pair && !item) return { key: undefined, node: found.key ?? found.node };
      found = { key: pair?.key, node: pair?.value ?? item };
    }
    return found;
  };

  return {
    value: isBroken ? undefined : value,
    faults,
    locate(path, part) {
      const { key, node } = follow(path);
      const target = part === 'key' || isMap(node) ? (key ?? node) : (node ?? key);
      return positionOf((isNode(target) && target.range?.[0]) || 0);
    },
    keysInOrder(path) {
      const { node } = follow(path);
      const map = isAlias(node) ? node.resolve(document) : node;
      return isMap(map) ? map.items.map(({ key }) => keyText(key)) : [];
    },
  };
}

/** Where the schema wants text, `007` and `1.10` are not the numbers 7 and 1.1. */
export function keepTypedDigits(document: Document, schema: z.ZodObject): void {
  visit(document, {
    Scalar(_, scalar, ancestors) {
      if (typeof scalar.value !== 'number' || String(scalar.value) === scalar.source) return;
      // Which item of a list it is makes no difference to its type.
      const path = ancestors.flatMap<PropertyKey>((above) =>
        isPair(above) ? keyText(above.key) : isSeq(above) ? 0 : [],
      );
      if (takesText(schema, path)) scalar.value = scalar.source;
    },
  });
}

/** The text as strict YAML has it, with plain spaces for the tabs and no-break spaces that lay it out. */
export const strictYaml = (written: string): string => parseWithTabs(withPlainSpaces(written)).text;

const withPlainSpaces = (text: string): string =>
  text.replace(LAYOUT_SPACE, (space) => space.replaceAll('\u00A0', ' '));

/** YAML forbids indenting with tabs, but editors do it. The tab width under which the text parses is the meant one. */
function parseWithTabs(written: string): { text: string; document: Document; lines: LineCounter } {
  const parse = (text: string): { text: string; document: Document; lines: LineCounter } => {
    const lines = new LineCounter();
    // The library's own check for repeated keys takes quadratic time.
    const options = { lineCounter: lines, stringKeys: true, uniqueKeys: false, prettyErrors: false };
    return { text, lines, document: parseDocument(text, { ...options, merge: true, logLevel: 'error' }) };
  };
  const asWritten = parse(written);
  if (asWritten.document.errors.length === 0 || !/^ *\t/m.test(written)) return asWritten;
  for (const width of TAB_WIDTHS) {
    const spaced = parse(written.replace(/^[ \t]+/gm, (indent) => indent.replaceAll('\t', ' '.repeat(width))));
    if (spaced.document.errors.length === 0) return spaced;
  }
  return asWritten;
}

function checkKeys(document: Document, text: string, fault: (offset: number, message: string) => void): void {
  visit(document, {
    Map(_, map) {
      const seen = new Set<string>();
      for (const { key, value } of map.items) {
        if (!isScalar(key) || !key.range) continue;
        const name = keyText(key);
        if (name === '<<' && key.type === 'PLAIN') continue;
        if (seen.has(name)) fault(key.range[0], `the key ${show(name)} is given twice; keep one`);
        seen.add(name);
        const isEmpty = value === null || (isScalar(value) && value.value === null) || document.errors.length > 0;
        const color = isEmpty && UNQUOTED_COLOR.exec(text.slice(key.range[1], key.range[1] + 80));
        if (color && color.index === 0) {
          fault(key.range[0], `in YAML a # starts a comment, so put the colour in quotes: ${name}: "${color[1]}"`);
        }
      }
    },
  });
}

function keyText(key: unknown): string {
  return isScalar(key) ? String(key.value) : '';
}

function explain(code: string, message: string): string {
  if (code === 'RESOURCE_EXHAUSTION') return 'the text is nested too deeply';
  if (code === 'MULTIPLE_DOCS') return 'a second YAML document starts here; put several pictures under `figures`';
  if (/alias count/i.test(message)) return 'its aliases expand to too much data';
  if (/unresolved alias|alias cannot be/i.test(message)) return `${message}; ${STARRED_NAME}`;
  return `not valid YAML or JSON: ${message}`;
}
