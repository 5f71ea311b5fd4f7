import { drawBalloon, stretchFor } from '../../page/balloons/draw.js';
import type { Path } from '../../page/curves.js';
import { type Lettering, type Paragraph, paragraphOf, setLine } from '../../page/lettering.js';
import { loadBoldTypeface, type Typeface } from '../../page/text/typeface.js';
import type { Group, Pen, Rectangle, Text } from '../../page/types.js';
import { InkwrightError } from '../../spec/errors.js';
import type { Rgba } from '../../spec/parameters.js';
import type { Resolver } from '../../spec/resolver.js';
import { letteringOf } from '../lettering.js';
import type { Paper } from '../paper.js';

/** Lengths in this folder are stated for A4, and `Design.unit` takes them to other paper. */
const A4_SIDE_MM = 210;
const MARGINS = { side: 13, top: 13, bottom: 18 };
/** A6 is 105 mm wide. Much smaller paper has no room for a picture beside legible text. */
const LEAST_SIDE_MM = 70;
/** In radii. These balloons are smaller than a figure's, so their numbers fill more of them. */
const BALLOON_FONT_SIZE = 1.25;

export interface TextStyle {
  size: number;
  isBold?: boolean;
  /** Grey, for what the eye should pass over. */
  isQuiet?: boolean;
  role?: string;
}

/** The type, colours and margins that all pages of a booklet share. */
export class Design {
  /** What a millimetre on A4 becomes. Type grows and shrinks less than the paper does. */
  readonly unit: number;
  /** The page within its margins. */
  readonly body: Rectangle;
  readonly grey: Rgba;
  readonly pens: Record<'rule' | 'thin' | 'heavy' | 'halo', Pen>;

  constructor(
    { widthMm, heightMm }: Paper,
    readonly lettering: Lettering,
    readonly bold: Typeface,
  ) {
    const share = Math.min(widthMm, heightMm) / A4_SIDE_MM;
    const unit = share ** (share < 1 ? 0.5 : 0.75);
    const [side, top, bottom] = Object.values(MARGINS).map((margin) => margin * Math.min(unit, share * 1.15));
    const { ink, paper } = lettering;
    const mixed = (inked: number): Rgba =>
      [...[0, 1, 2].map((k) => paper[k] + inked * (ink[k] - paper[k])), 1] as unknown as Rgba;
    this.unit = unit;
    this.body = { x: side, y: top, width: widthMm - 2 * side, height: heightMm - top - bottom };
    this.grey = mixed(0.62);
    this.pens = {
      rule: { name: 'rule', color: mixed(0.4), width: 0.25 * unit },
      thin: { name: 'leader', color: ink, width: 0.25 * unit },
      heavy: { name: 'frame', color: ink, width: 0.5 * unit },
      halo: { name: 'halo', color: paper, width: 0.9 * unit },
    };
  }

  static async of(paper: Paper, resolver: Resolver, hasFallbackFonts?: boolean): Promise<Design> {
    const { scene, style, widthMm, heightMm } = paper;
    if (Math.min(widthMm, heightMm) < LEAST_SIDE_MM) {
      throw new InkwrightError(`A manual needs a page of at least ${LEAST_SIDE_MM} mm a side. Use a larger --page.`);
    }
    const { typeface: loaded, ...colors } = await letteringOf(scene, style, resolver);
    const typeface = hasFallbackFonts ? loaded.withFallbacks : loaded;
    return new Design(paper, { typeface, ...colors }, scene.font ? typeface : await loadBoldTypeface());
  }

  paragraph(text: string, width: number, style: TextStyle, mostLines?: number): Paragraph {
    return paragraphOf(text, width, style, this.#letteringFor(style), mostLines);
  }

  /** In the largest size up to the style's at which it is no higher than `height`. */
  fitted(text: string, width: number, height: number, style: TextStyle): Paragraph {
    for (let { size } = style; ; size *= 0.9) {
      const paragraph = this.paragraph(text, width, { ...style, size });
      if (paragraph.height <= height) return paragraph;
    }
  }

  /** One line, with the middle of its capitals at `y`. */
  line(text: string, x: number, y: number, anchor: Text['anchor'], style: TextStyle): Text {
    return setLine(text, { ...style, x, y, anchor }, this.#letteringFor(style));
  }

  widthOf(text: string, style: TextStyle): number {
    return style.size * this.#letteringFor(style).typeface.widthEm(text);
  }

  balloonWidth(text: string, radius: number): number {
    return 2 * (radius + this.#stretchOf(text, radius));
  }

  /** An item's number in its balloon, about `x` and `y`. */
  balloon(text: string, x: number, y: number, radius: number): Group {
    const place = { x, y, radius, stretch: this.#stretchOf(text, radius) };
    return {
      type: 'group',
      role: 'item',
      items: drawBalloon(text, place, this.pens.thin, this.lettering, BALLOON_FONT_SIZE),
    };
  }

  #stretchOf(text: string, radius: number): number {
    return radius * stretchFor(this.lettering.typeface.widthEm(text), BALLOON_FONT_SIZE);
  }

  #letteringFor({ isBold, isQuiet }: TextStyle): Lettering {
    const { typeface, ink, paper } = this.lettering;
    return { typeface: isBold ? this.bold : typeface, ink: isQuiet ? this.grey : ink, paper };
  }
}

export function roundedBox({ x, y, width, height }: Rectangle, radius: number): Path {
  const [left, top, right, bottom] = [x + radius, y + radius, x + width - radius, y + height - radius];
  const corners = [
    [right, top],
    [right, bottom],
    [left, bottom],
    [left, top],
  ];
  const arcs = corners.map(([cornerX, cornerY], index) => ({
    x: cornerX,
    y: cornerY,
    radiusX: radius,
    radiusY: radius,
    rotationRad: 0,
    startRad: ((index - 1) * Math.PI) / 2,
    sweepRad: Math.PI / 2,
  }));
  return {
    points: [
      right,
      y,
      x + width,
      top,
      x + width,
      bottom,
      right,
      y + height,
      left,
      y + height,
      x,
      bottom,
      x,
      top,
      left,
      y,
    ],
    closed: true,
    curves: arcs.flatMap((arc) => [arc, undefined]),
  };
}

export const shrunk = ({ x, y, width, height }: Rectangle, by: number): Rectangle => ({
  x: x + by,
  y: y + by,
  width: width - 2 * by,
  height: height - 2 * by,
});
