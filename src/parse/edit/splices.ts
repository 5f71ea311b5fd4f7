import { isCollection, isScalar } from 'yaml';
import type { Collection, Entry, Span, YamlSource } from './source.js';
import { blockOf, entryLines, inline } from './values.js';

// Each kind of change to a collection, as the least text that makes it. None of them takes a comment away.

export interface Splice extends Span {
  text: string;
}

const insertion = (at: number, text: string): Splice => ({ start: at, end: at, text });

export function spliced(text: string, splices: Splice[]): string {
  let [result, at] = ['', 0];
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(at, splice.start) + splice.text;
    at = splice.end;
  }
  return result + text.slice(at);
}

export function replacement(
  source: YamlSource,
  parent: Collection,
  entry: Entry,
  value: unknown,
  blockLevels: number,
): Splice[] {
  const { node, headEnd, end } = entry;
  const { conventions } = source;
  const lines = parent.flow ? undefined : blockOf(value, conventions, blockLevels);
  const text = quotedAs(entry, value) ?? inline(value, conventions);
  const isBlock = isCollection(node) ? !node.flow : isScalar(node) && node.type?.startsWith('BLOCK');
  if (!lines && !isBlock) {
    if (!node || end === headEnd) return [insertion(headEnd, `${node ? '' : ':'} ${text}`)];
    if (parent.flow || source.commentsIn(node.range[0], end).length === 0)
      return [withinFlow(source, entry, { start: node.range[0], end }, text)];
  }
  const indent = source.indentTo(entry.start);
  const [beside] = source.commentsIn(headEnd, source.lineEnd(headEnd));
  const gap = beside && /\s*$/.exec(source.text.slice(headEnd, beside.start))?.[0];
  const comments = commentLines(source, source.lineEnd(headEnd), source.lineEnd(end), indent + conventions.step);
  if (lines && typeof entry.key === 'number' && !beside && comments.length === 0 && headEnd === entry.start + 1) {
    return [{ start: headEnd, end: source.lineEnd(end), text: ` ${lines.join(`\n${indent}  `)}` }];
  }
  const below = [...comments, ...(lines ?? []).map((line) => indent + conventions.step + line)];
  const head = `${lines ? '' : ` ${text}`}${beside ? (gap || ' ') + source.slice(beside) : ''}`;
  return [{ start: headEnd, end: source.lineEnd(end), text: [head, ...below].join('\n') }];
}

/** A string keeps the quotes of the one that it replaces. */
function quotedAs({ node }: Entry, value: unknown): string | undefined {
  if (!isScalar(node) || typeof value !== 'string' || /\p{Cc}/u.test(value)) return undefined;
  if (node.type === 'QUOTE_SINGLE') return `'${value.replaceAll("'", "''")}'`;
  return node.type === 'QUOTE_DOUBLE' ? JSON.stringify(value) : undefined;
}

/** Adds a last entry. For a list, the key is a number. */
export function addition(
  source: YamlSource,
  parent: Collection,
  key: string | number,
  value: unknown,
  blockLevels: number,
): Splice[] {
  const { conventions } = source;
  const last = source.entriesOf(parent).at(-1);
  if (last && !parent.flow) {
    const lines = entryLines(key, value, conventions, blockLevels);
    return [insertion(source.tailEnd(last), lines.map((line) => `\n${source.indentTo(last.start)}${line}`).join(''))];
  }
  const text = `${typeof key === 'number' ? '' : `${inline(key, conventions)}: `}${inline(value, conventions)}`;
  if (!last) {
    const padding = conventions.isPadded && source.text[parent.range[0] + 1] === '}' ? ' ' : '';
    return [insertion(parent.range[0] + 1, padding + text + padding)];
  }
  if (!hasOwnLines(source, last)) return [insertion(last.end, `, ${text}`)];
  const line = `\n${source.indentTo(last.start)}${text}`;
  return source.commaAfter(last)
    ? [insertion(source.tailEnd(last), `${line},`)]
    : [insertion(last.end, ','), insertion(source.tailEnd(last), line)];
}

/** Takes out one of a collection's entries. A block must have another. */
export function removal(source: YamlSource, parent: Collection, index: number): Splice[] {
  const entries = source.entriesOf(parent);
  const [before, entry, after] = [entries[index - 1], entries[index], entries[index + 1]];
  const comma = parent.flow ? source.commaAfter(entry) : undefined;
  const spareComma = parent.flow && !comma && before ? source.commaAfter(before) : undefined;
  if (parent.flow && !hasOwnLines(source, entry)) {
    const span = { start: spareComma?.start ?? entry.start, end: after?.start ?? comma?.end ?? entry.end };
    return [withinFlow(source, entry, span, '')];
  }
  const [start, end] = [source.lineStart(entry.start), source.lineEnd(entry.end)];
  const kept = commentLines(source, start, end, source.indentTo(entry.start));
  const splices = [{ start, end: end + 1, text: kept.map((line) => `${line}\n`).join('') }];
  if (spareComma) splices.push({ ...spareComma, text: '' });
  // The first entry of a list's item shares its line with the dash, which passes to the next.
  if (!source.startsLine(entry.start))
    splices.push({
      start: source.lineStart(after.start),
      end: after.start,
      text: source.text.slice(start, entry.start),
    });
  return splices;
}

/** `order` gives the old index of each entry. An entry with lines of its own takes its comments along. */
export function reordering(source: YamlSource, parent: Collection, order: number[]): Splice[] {
  const entries = source.entriesOf(parent);
  const withComments = !parent.flow || entries.every((entry) => hasOwnLines(source, entry));
  const piecesOf = (entry: Entry): Span[] => {
    if (!withComments) return [entry];
    const heading = { start: source.headingStart(entry), end: source.lineStart(entry.start) };
    const comma = parent.flow ? source.commaAfter(entry) : undefined;
    return [heading, entry, { start: comma?.end ?? entry.end, end: source.tailEnd(entry) }];
  };
  return order.flatMap((from, to) => {
    if (from === to) return [];
    const moved = piecesOf(entries[from]);
    return piecesOf(entries[to]).map(({ start, end }, piece) => ({ start, end, text: source.slice(moved[piece]) }));
  });
}

function hasOwnLines(source: YamlSource, entry: Entry): boolean {
  const comma = source.commaAfter(entry);
  const end = source.lineEnd(entry.end);
  const isAlone = /^[ \t]*,?[ \t]*(#.*)?$/.test(source.text.slice(entry.end, end));
  return source.startsLine(entry.start) && isAlone && (!comma || comma.start < end);
}

/** The comments of lines that go, each as a line. */
function commentLines(source: YamlSource, start: number, end: number, indent: string): string[] {
  return source
    .commentsIn(start, end)
    .map(
      (comment) => (source.startsLine(comment.start) ? source.indentTo(comment.start) : indent) + source.slice(comment),
    );
}

/** Replaces part of an entry in flow style, where a comment that stays must still end its line. */
function withinFlow(source: YamlSource, entry: Entry, { start, end }: Span, text: string): Splice {
  const kept = source.commentsIn(start, end).map((one) => ` ${source.slice(one)}\n${source.indentTo(entry.start)}`);
  return { start, end, text: text + kept.join('') };
}
