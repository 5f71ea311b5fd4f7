import { create, type Font, type Glyph, type GlyphRun } from 'fontkit';
import { toUint8Array } from 'js-base64';
import { InkwrightError } from '../../spec/errors.js';
import { once } from '../../spec/once.js';
import type { Resolver } from '../../spec/resolver.js';
import type { Path } from '../curves.js';
import { placePath } from '../paths.js';
import { type Direction, directionOf, runsOf } from './bidi.js';
import { standInsFor } from './stand-ins.js';

/** Glyphs from left to right, in the font's units. */
export type ShapedLine = Pick<GlyphRun, 'glyphs' | 'positions' | 'advanceWidth'>;

let builtIn: Typeface | undefined;
let builtInBold: Typeface | undefined;
/** By path. A file embeds each typeface that its texts refer to, so one font must be one object, whoever reads it. */
const usersOwn = new Map<string, Typeface>();

/** The user's font, or else Arimo, which covers Latin, Greek, Cyrillic and Hebrew. */
export async function loadTypeface(path?: string, resolver?: Resolver): Promise<Typeface> {
  if (path === undefined) {
    const { default: uri } = await import('@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf?inline');
    builtIn ??= new Typeface(toUint8Array(uri.slice(uri.indexOf(',') + 1)));
    return builtIn;
  }
  if (!resolver) throw new InkwrightError(`${path}: a font is read through a resolver, and none was given.`);
  const bytes = await resolver.read(path);
  const known = usersOwn.get(path);
  if (known?.bytes.length === bytes.length && known.bytes.every((byte, at) => byte === bytes[at])) return known;
  try {
    const typeface = new Typeface(bytes, path);
    usersOwn.set(path, typeface);
    return typeface;
  } catch (cause) {
    throw new InkwrightError(`${path} cannot be read as a font. Use a TTF, OTF, TTC or WOFF file.`, { cause });
  }
}

/** The built-in font's bold. */
export async function loadBoldTypeface(): Promise<Typeface> {
  const { default: uri } = await import('@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf?inline');
  builtInBold ??= new Typeface(toUint8Array(uri.slice(uri.indexOf(',') + 1)));
  return builtInBold;
}

/** Shapes and measures text. Lengths are in ems. */
export class Typeface {
  readonly font: Font;
  readonly capHeightEm: number;
  #withFallbacks?: Typeface;

  constructor(
    readonly bytes: Uint8Array,
    /** Unset for the built-in font. */
    readonly path?: string,
    /** It is for a web page, where the browser takes the letters that it lacks from other fonts. */
    private readonly hasFallbacks: boolean = false,
  ) {
    const opened = create(bytes);
    this.font = 'fonts' in opened ? opened.fonts[0] : opened;
    if (this.font.type === 'WOFF2')
      throw new Error('The accented letters of a WOFF2 font cannot be embedded in a PDF.');
    // Tables are read on demand, so a damaged file would otherwise fail in the middle of the drawing.
    this.outlines('0123456789');
    // Measured on a digit, since old fonts do not state it.
    const height = this.font.layout('1').glyphs[0].bbox.maxY;
    this.capHeightEm = height > 0 ? height / this.font.unitsPerEm : 0.7;
  }

  /** The same font for a web page. */
  get withFallbacks(): Typeface {
    this.#withFallbacks ??= new Typeface(this.bytes, this.path, true);
    return this.#withFallbacks;
  }

  /** The text with a stand-in for each character that the font lacks and that has one. */
  drawable(text: string): string {
    const has = (piece: string): boolean =>
      [...piece].every((one) => this.font.hasGlyphForCodePoint(one.codePointAt(0) as number));
    return text
      .replace(/[^ -~]/gu, (one) => (has(one) ? one : (standInsFor(one).find(has) ?? one)))
      .replace(/ {2,}/g, ' ');
  }

  directionOf(text: string): Direction {
    return directionOf(this.drawable(text));
  }

  /** What is measured, painted and put in a PDF. */
  shape(line: string): ShapedLine {
    const runs = runsOf(this.drawable(line)).map(({ text, direction }) =>
      this.font.layout(text, undefined, undefined, undefined, direction),
    );
    const positions = runs.flatMap((run) => run.positions);
    return {
      glyphs: runs.flatMap((run) => run.glyphs),
      positions,
      get advanceWidth(): number {
        return positions.reduce((sum, { xAdvance }) => sum + xAdvance, 0);
      },
    };
  }

  /** A letter that the font lacks counts as an em, which is what an ideograph from a browser's other fonts takes. */
  readonly widthEm: (text: string) => number = once((text: string) => {
    const [{ glyphs, positions }, { unitsPerEm }] = [this.shape(text), this.font];
    return positions.reduce((sum, { xAdvance }, at) => sum + (glyphs[at].id ? xAdvance : unitsPerEm), 0) / unitsPerEm;
  });

  /** From the left end of the baseline, with y downward. */
  outlines(text: string): Path[] {
    const { glyphs, positions } = this.shape(text);
    const em = 1 / this.font.unitsPerEm;
    let penX = 0;
    return positions.flatMap(({ xOffset, yOffset, xAdvance }, index) => {
      const left = penX + xOffset;
      penX += xAdvance;
      return contoursOf(glyphs[index]).map((path) => placePath(path, em, left * em, -yOffset * em));
    });
  }

  /** Whether some of a text would come out as empty boxes. */
  lacks(text: string): boolean {
    return !this.hasFallbacks && this.shape(text).glyphs.some(({ id }) => id === 0);
  }

  /** The characters of a text that would come out as empty boxes. */
  lackedIn(text: string): string[] {
    // Shaping is slow, and needed only to tell whether a missing character has a stand-in.
    if ([...text].every((one) => this.font.hasGlyphForCodePoint(one.codePointAt(0) as number))) return [];
    return this.lacks(text) ? [...new Set(text)].filter((one) => this.lacks(one)) : [];
  }

  /** Refuses a text that has any. `what` says which text it is, such as "label". */
  requireGlyphs(text: string, what: string): void {
    const lacked = this.lackedIn(text);
    if (lacked.length === 0) return;
    const codeOf = (character: string): string => (character.codePointAt(0) as number).toString(16).toUpperCase();
    const listed = lacked.map((one) => `"${one}" (U+${codeOf(one).padStart(4, '0')})`);
    throw new InkwrightError(
      `The ${what} "${text}" needs ${listed.join(', ')}, for which ${this.path ?? 'the built-in font'} has no glyph. ` +
        'Name a font that has, with --font or `font` in the scene file.',
    );
  }
}

const contoursOf = once((glyph: Glyph): Path[] => {
  const contours: Required<Path>[] = [];
  for (const { command, args } of glyph.path.commands) {
    if (command === 'moveTo') contours.push({ points: [], closed: true, curves: [] });
    if (command === 'closePath') continue;
    const { points, curves } = contours[contours.length - 1];
    const p = args.map((value, at) => (at % 2 ? -value : value));
    const segment = points.length / 2 - 1;
    if (command === 'bezierCurveTo') curves[segment] = [p[0], p[1], p[2], p[3]];
    if (command === 'quadraticCurveTo') {
      const [x, y] = points.slice(-2);
      curves[segment] = [(x + 2 * p[0]) / 3, (y + 2 * p[1]) / 3, (p[2] + 2 * p[0]) / 3, (p[3] + 2 * p[1]) / 3];
    }
    points.push(...p.slice(-2));
  }
  return contours;
});
