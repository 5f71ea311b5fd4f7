import { stringify } from 'yaml';

export type KeyPath = readonly (string | number)[];

/** Mappings are Maps: an object would move number-like part names to the front, and the order of rules matters. */
export type Mapping = Map<string, unknown>;

/** How a file writes things, which new text follows. */
export interface Conventions {
  isJson: boolean;
  /** Whether there are spaces inside braces. */
  isPadded: boolean;
  /** One level of indentation. */
  step: string;
}

/** Readers of YAML 1.1 take a bare `30:20` for a number in base 60. */
const NEEDS_QUOTES = /\p{Cc}|^[-+]?\d+:[-\d.]+$/u;

export const isMapping = (value: unknown): value is Mapping => value instanceof Map;

/** Of a Map or a plain object, without the keys that are undefined. Undefined for any other value. */
export function pairsOf(value: unknown): [string, unknown][] | undefined {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return undefined;
  return (isMapping(value) ? [...value] : Object.entries(value)).filter(([, item]) => item !== undefined);
}

export function valueAt(root: unknown, path: KeyPath): unknown {
  return path.reduce((value, step) => {
    if (isMapping(value)) return value.get(String(step));
    return Array.isArray(value) ? value[Number(step)] : undefined;
  }, root);
}

/** Equal for equal values with their keys in one order. */
export const jsonOf = (value: unknown): string => inline(value, { isJson: true, isPadded: false, step: '' });

export const isSame = (a: unknown, b: unknown): boolean => a === b || jsonOf(a) === jsonOf(b);

/** A value on one line, in flow style. */
export function inline(value: unknown, conventions: Conventions): string {
  if (Array.isArray(value)) return `[${value.map((item) => inline(item, conventions)).join(', ')}]`;
  const pairs = pairsOf(value)?.map((pair) => pair.map((half) => inline(half, conventions)).join(': '));
  if (pairs) return conventions.isPadded && pairs.length > 0 ? `{ ${pairs.join(', ')} }` : `{${pairs.join(', ')}}`;
  if (typeof value === 'number' && !Number.isFinite(value)) return stringify(value).trim();
  if (conventions.isJson || typeof value !== 'string' || NEEDS_QUOTES.test(value)) return String(JSON.stringify(value));
  // Inside a list, so that it gets the quotes that flow style needs.
  return stringify([value], { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 }).slice(1, -2);
}

export const holdsMapping = (value: unknown): boolean =>
  (Array.isArray(value) ? value : (pairsOf(value)?.map(([, item]) => item) ?? [])).some(
    (item) => pairsOf(item)?.length || holdsMapping(item),
  );

/** JSON with a line for each entry of whatever holds a mapping. */
export function jsonBlock(value: unknown, indent: string = ''): string {
  if (!holdsMapping(value)) return inline(value, { isJson: true, isPadded: true, step: '' });
  const inner = `${indent}  `;
  const entries =
    pairsOf(value)?.map(([key, item]) => `${JSON.stringify(key)}: ${jsonBlock(item, inner)}`) ??
    (value as unknown[]).map((item) => jsonBlock(item, inner));
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  return `${open}\n${inner}${entries.join(`,\n${inner}`)}\n${indent}${close}`;
}

/**
 * A value's lines in block style, or undefined where it belongs on one line. Its first `blockLevels` levels are
 * blocks, and so is whatever holds a mapping.
 */
export function blockOf(value: unknown, conventions: Conventions, blockLevels: number): string[] | undefined {
  if (conventions.isJson || !(holdsMapping(value) || (blockLevels > 0 && pairsOf(value)?.length))) return undefined;
  const entries: [string | number, unknown][] = pairsOf(value) ?? [...(value as unknown[]).entries()];
  return entries.flatMap(([key, item]) => entryLines(key, item, conventions, blockLevels - 1));
}

/** An entry of a block mapping, or of a block list when the key is a number. */
export function entryLines(
  key: string | number,
  value: unknown,
  conventions: Conventions,
  blockLevels: number,
): string[] {
  const lines = blockOf(value, conventions, blockLevels);
  const head = typeof key === 'number' ? '-' : `${inline(key, conventions)}:`;
  if (!lines) return [`${head} ${inline(value, conventions)}`];
  if (typeof key === 'number') return lines.map((line, index) => `${index === 0 ? '-' : ' '} ${line}`);
  return [head, ...lines.map((line) => conventions.step + line)];
}
