import { heading, moved } from '../../page/plane.js';
import { singleLine, startOf } from '../../page/text/text.js';
import type { Text } from '../../page/types.js';
import { degreesOf } from '../notation.js';
import { APPLICATION, tags } from './document.js';
import type { Entity, Plane } from './geometry.js';

const JUSTIFICATIONS = { start: 0, middle: 1, end: 2, fit: 5 };
/**
 * A CAD program may set text in a font of its own that is a tenth wider. A longer line would then leave its box, so it
 * is fitted between its two ends.
 */
const LONGEST_FREE_EM = 8;

/** CAD programs draw this sign themselves, whatever the font, where a text has `%%c`. */
const DIAMETER = '\u2300';

/** The en dash and the minus sign, which the stroke fonts of CAD programs lack. */
export const DASHES = /[\u2013\u2212]/g;

/** An extended-data string holds 255 bytes. */
const NAME_BYTES = 255;

export function textEntity(item: Text, plane: Plane): Entity {
  const { text, x, y, anchor, size, angleRad, slantRad, typeface } = item;
  const pieces = text
    .replaceAll(DASHES, '-')
    .split(DIAMETER)
    .map((piece) => typeface.drawable(piece));
  const isFitted = anchor === 'start' && typeface.widthEm(text) > LONGEST_FREE_EM;
  const end = isFitted ? moved([x, y], heading(angleRad ?? 0), size * typeface.widthEm(text)) : ([x, y] as const);
  const content = tags([
    40,
    plane.length(size * typeface.capHeightEm),
    1,
    escapeText(pieces.join(DIAMETER)).replaceAll(DIAMETER, '%%c'),
    ...(angleRad ? [50, degreesOf(-angleRad)] : []),
    ...(slantRad ? [51, degreesOf(slantRad)] : []),
    72,
    JUSTIFICATIONS[isFitted ? 'fit' : anchor],
  ]);
  return [
    'TEXT',
    `100\nAcDbText\n${plane.point(10, ...startOf(item))}${content}${plane.point(11, ...end)}100\nAcDbText\n`,
  ];
}

export function partTags(name: string): string {
  const text = escapeCarets(name);
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(NAME_BYTES));
  return tags([1001, APPLICATION, 1000, text.slice(0, read).replace(/\^$/, '')]);
}

/** In any string of a DXF file, `^` starts a control character. */
const escapeCarets = (text: string): string => singleLine(text).replaceAll('^', '^ ');

/**
 * In TEXT, `%%` starts a symbol, `%<` a field and `\U+` a code point. Readers agree on no escape for them, so they are
 * broken up by a joiner that has no width.
 */
export const escapeText = (text: string): string =>
  escapeCarets(text).replace(/%(?=[%<\u2300])|\\(?=[UM]\+)/gi, '$&\u200c');

/** A dimension's text is also MTEXT, in which a backslash starts a code, braces group, and `<>` is the measure. */
export const asMtext = (text: string): string =>
  escapeText(text)
    .replace(/[\\{}]/g, '\\$&')
    .replaceAll('<>', '<\u200c>')
    .replace(/[\u2300Ø]/g, '%%c');
