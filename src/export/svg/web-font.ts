import { fromUint8Array as toBase64 } from 'js-base64';
import type { Typeface } from '../../page/text/typeface.js';
import { InkwrightError } from '../../spec/errors.js';
import { subsetFont } from './subset.js';
import { unwrapWoff } from './woff.js';

/** Programs that ignore an embedded font fall back on these, which have the built-in font's widths. */
const FALLBACK_FAMILIES = "'Liberation Sans', Arial, Helvetica, sans-serif";

export interface WebFont {
  /** The CSS that embeds it. */
  rule: string;
  /** What a `<text>` names it by. */
  attributes: string;
}

/** The glyphs that `text` needs. The family is named after them, since figures inlined in one web page share names. */
export async function webFont({ font, bytes, path }: Typeface, text: string): Promise<WebFont> {
  const characters = [...new Set(text)].sort().join('');
  const subset = await subsetFont(font.type === 'WOFF' ? unwrapWoff(bytes) : bytes, characters);
  if (!subset) throw new InkwrightError(`${path} is damaged, and cannot be embedded in an SVG. Use another font.`);
  const family = `Inkwright ${hashOf(`${font.postscriptName}${characters}`)}`;
  const weight = font['OS/2']?.usWeightClass || 400;
  const slant = font.italicAngle ? 'italic' : 'normal';
  const installedFamily = (font.familyName ?? '').replace(/[^\p{L}\p{N} -]/gu, '');
  const source = `url(data:font/otf;base64,${toBase64(subset)})`;
  const face = `font-weight="${weight}" font-style="${slant}"`;
  return {
    rule: `@font-face { font-family: '${family}'; font-weight: ${weight}; font-style: ${slant}; src: ${source}; }`,
    // Fitted to the screen's pixels, text would not have the width at which it was laid out.
    attributes: `font-family="'${family}', '${installedFamily}', ${FALLBACK_FAMILIES}" ${face} text-rendering="geometricPrecision"`,
  };
}

function hashOf(text: string): string {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) >>> 0;
  return hash.toString(36);
}
