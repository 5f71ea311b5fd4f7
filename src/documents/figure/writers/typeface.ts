import { create, type Font } from 'fontkit';
import { toUint8Array } from 'js-base64';
import { InkwrightError } from '../../../spec/errors.js';
import type { Resolver } from '../../../spec/resolver.js';
import type { Typeface } from '../layout-types.js';

/** The user's font, or else Arimo, which covers Latin, Greek and Cyrillic. */
export async function loadTypeface(path?: string, resolver?: Resolver): Promise<Typeface> {
  if (path === undefined) {
    const { default: uri } = await import('@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf?inline');
    return parse(toUint8Array(uri.slice(uri.indexOf(',') + 1)));
  }
  if (!resolver) throw new InkwrightError(`${path}: a font is read through a resolver, and none was given.`);
  const bytes = await resolver.read(path);
  try {
    return parse(bytes);
  } catch (cause) {
    throw new InkwrightError(`${path} cannot be read as a font. Use a TTF, OTF, TTC or WOFF file.`, { cause });
  }
}

function parse(bytes: Uint8Array): Typeface {
  const opened = create(bytes);
  const font = 'fonts' in opened ? opened.fonts[0] : opened;
  if (font.type === 'WOFF2') throw new Error('The accented letters of a WOFF2 font cannot be embedded in a PDF.');
  // Tables are read on demand, so a damaged file would otherwise fail in the middle of the drawing.
  for (const glyph of font.layout('0123456789').glyphs) glyph.path.toSVG();
  return { font, bytes };
}

/** Refuses a text that would come out as empty boxes. */
export function requireGlyphs(font: Font, text: string, fontPath?: string): void {
  const missing = [...new Set(text)].filter((character) => font.layout(character).glyphs.some(({ id }) => id === 0));
  if (missing.length === 0) return;
  const codeOf = (character: string): string => (character.codePointAt(0) as number).toString(16).toUpperCase();
  const listed = missing.map((character) => `"${character}" (U+${codeOf(character).padStart(4, '0')})`).join(', ');
  throw new InkwrightError(
    `The label "${text}" needs ${listed}, for which ${fontPath ?? 'the built-in font'} has no glyph. ` +
      'Name a font that has, with --font or `font` in the scene file.',
  );
}
