import type { Font, Glyph } from 'fontkit';
import * as opentype from 'opentype.js/dist/opentype.mjs';
import type { Typeface } from './types.js';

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
    // A fixed date keeps the file's bytes the same from run to run.
    createdTimestamp: 1,
    glyphs: [copyGlyph(font.getGlyph(0), '.notdef'), ...glyphs],
  });
  return { family, bytes: new Uint8Array(subset.toArrayBuffer()) };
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
