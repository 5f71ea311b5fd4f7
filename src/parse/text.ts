import { decodeText, withoutByteOrderMark } from '../spec/text.js';

/** A file's content with no byte order mark, and with every kind of line end as `\n`. */
export function textOf(content: string | Uint8Array): string {
  const text = typeof content === 'string' ? content.replace(/^\uFEFF/, '') : decodeText(withoutByteOrderMark(content));
  return text.replace(/\r\n?/g, '\n');
}

/** The inverse, in UTF-8: a text with the line ends and the byte order mark of the file that it is to replace. */
export function inFormOf(old: Uint8Array | undefined, text: string): Uint8Array {
  const unmarked = old && withoutByteOrderMark(old);
  const [lineEnd] = /\r\n?|\n/.exec(unmarked ? decodeText(unmarked) : '') ?? ['\n'];
  return new TextEncoder().encode((unmarked === old ? '' : '\uFEFF') + text.replaceAll('\n', lineEnd));
}

/** A file's name with no folder or extension. */
export function stemOf(path: string): string {
  return path.replace(/^.*[\\/]/, '').replace(/(?<=.)\.[^.]*$/, '');
}

/** Items of the form `name=value`, as `--set` gives them. */
export const assignmentsOf = (items: readonly string[]): Record<string, string> =>
  Object.fromEntries(items.map((item) => item.split(/=(.*)/s, 2).map((side) => side.trim())));
