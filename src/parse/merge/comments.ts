import { isCollection } from 'yaml';
import { type Entry, YamlSource } from '../edit/source.js';
import { spliced } from '../edit/splices.js';
import type { KeyPath } from '../edit/values.js';

const commentsOf = (source: YamlSource): Set<string> => new Set(source.comments.map(source.slice));

/** Puts back each comment that `side` added to the base and `merged` lacks, above the entry that it spoke of. */
export function withCommentsOf(side: YamlSource, base: YamlSource, merged: string): string {
  const target = new YamlSource(merged);
  const known = new Set([...commentsOf(base), ...commentsOf(target)]);
  const lost = side.comments.filter((comment) => !known.has(side.slice(comment)));
  const entries = lost.length > 0 ? entriesUnder(side, []) : [];
  const splices = lost.map((comment) => {
    const from = side.lineStart(comment.start);
    const path = entries.find(([, { start }]) => start >= from)?.[0] ?? [];
    const entry = path.map((_, depth) => target.entryAt(path.slice(0, depth + 1))).findLast(Boolean);
    const at = entry ? target.lineStart(entry.start) : merged.length;
    const indent = entry ? /^\s*/.exec(merged.slice(at, entry.start))?.[0] : merged.endsWith('\n') ? '' : '\n';
    return { start: at, end: at, text: `${indent}${side.slice(comment)}\n` };
  });
  return spliced(merged, splices);
}

function entriesUnder(source: YamlSource, path: KeyPath, node = source.nodeAt(path)): [KeyPath, Entry][] {
  if (!isCollection(node)) return [];
  return source.entriesOf(node).flatMap((entry): [KeyPath, Entry][] => {
    const own = [...path, entry.key];
    return [[own, entry], ...entriesUnder(source, own, entry.node)];
  });
}
