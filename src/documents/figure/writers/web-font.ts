import type { Font, Glyph } from 'fontkit';
import * as opentype from 'opentype.js/dist/opentype.mjs';
import type { Typeface } from '../layout-types.js';

const HEAD_TAG = 0x68656164;

/**
 * A font for an SVG to embed: only the glyphs of these texts, or the whole file where the script joins or reorders
 * its letters. The family is named after its content, since figures inlined in one web page share their font names.
 */
export function webFont({ font, bytes }: Typeface, texts: string[]): { family: string; bytes: Uint8Array } {
  const characters = [...new Set(texts.join(''))].sort();
  const family = `Inkwright ${checksum(`${font.postscriptName}${characters.join('')}`)}`;
  if (texts.some((text) => needsShaping(font, text))) return { family, bytes };
  const glyphs = characters
    .map((character) => character.codePointAt(0) as number)
    .filter((codePoint) => font.hasGlyphForCodePoint(codePoint))
    .map((codePoint) => copyGlyph(font.glyphForCodePoint(codePoint), `u${codePoint.toString(16)}`, codePoint));
  const subset = new opentype.Font({
    familyName: family,
    styleName: 'Regular',
    copyright: font.copyright ?? undefined,
    unitsPerEm: font.unitsPerEm,
    ascender: font.ascent,
    descender: -Math.abs(font.descent),
    glyphs: [copyGlyph(font.getGlyph(0), '.notdef'), ...glyphs],
  });
  return { family, bytes: withoutDates(subset.toArrayBuffer()) };
}

/** Clears the dates in the `head` table, and mends its checksum, so that an unchanged figure keeps its bytes. */
function withoutDates(file: ArrayBuffer): Uint8Array {
  const view = new DataView(file);
  let record = 12;
  while (view.getUint32(record) !== HEAD_TAG) record += 16;
  const head = view.getUint32(record + 8);
  for (let date = head + 20; date < head + 36; date += 4) {
    view.setUint32(record + 4, view.getUint32(record + 4) - view.getUint32(date));
    // The whole file's checksum counts each word twice: in the table, and in the table's own checksum.
    view.setUint32(head + 8, view.getUint32(head + 8) + 2 * view.getUint32(date));
    view.setUint32(date, 0);
  }
  return new Uint8Array(file);
}

function needsShaping(font: Font, text: string): boolean {
  const ids = (glyphs: Glyph[]): string => glyphs.map(({ id }) => id).join();
  return ids(font.layout(text).glyphs) !== ids(font.glyphsForString(text)) || /\p{M}/u.test(text);
}

function copyGlyph(glyph: Glyph, name: string, unicode?: number): opentype.Glyph {
  const path = new opentype.Path();
  glyph.path.toFunction()(path as never);
  return new opentype.Glyph({ name, unicode, advanceWidth: glyph.advanceWidth, path });
}

function checksum(text: string): string {
  let sum = 0;
  for (let i = 0; i < text.length; i++) sum = (Math.imul(sum, 31) + text.charCodeAt(i)) >>> 0;
  return sum.toString(36);
}
