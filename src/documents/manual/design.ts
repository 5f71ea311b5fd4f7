import type { Rectangle } from '../../page/balloons/types.js';
import type { Path } from '../../page/curves.js';
import { type Lettering, setLines } from '../../page/lettering.js';
import { stadium } from '../../page/paths.js';
import { loadBoldTypeface, Typeface } from '../../page/text/typeface.js';
import { LINE_HEIGHT, wrap } from '../../page/text/wrap.js';
import type { Group, Pen, Text } from '../../page/types.js';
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
const BADGE = { textSize: 1.25, padding: 0.45 };

export interface TextStyle {
  size: number;
  isBold?: boolean;
  /** Grey, for what the eye should pass over. */
  isQuiet?: boolean;
  role?: string;
}

/** Wrapped text, to be set anywhere. */
export interface Paragraph {
  width: number;
  height: number;
  at(x: number, y: number, anchor?: Text['anchor']): Text[];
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
    const typeface = hasFallbackFonts ? new Typeface(loaded.bytes, loaded.path, true) : loaded;
    return new Design(paper, { typeface, ...colors }, scene.font ? typeface : await loadBoldTypeface());
  }

  /** What does not fit in `mostLines` ends in an ellipsis. */
  paragraph(
    text: string,
    width: number,
    { size, isBold, isQuiet, role }: TextStyle,
    mostLines: number = Infinity,
  ): Paragraph {
    const typeface = isBold ? this.bold : this.lettering.typeface;
    const all = text.trim() ? wrap(text, width / size, typeface) : [];
    const lines = all.slice(0, mostLines);
    if (all.length > mostLines) {
      const letters = [...lines[mostLines - 1]];
      while (letters.length > 1 && size * typeface.widthEm(`${letters.join('')}…`) > width) letters.pop();
      lines[mostLines - 1] = `${letters.join('')}…`;
    }
    const lettering = { ...this.lettering, typeface, ink: isQuiet ? this.grey : this.lettering.ink };
    const widest = size * lines.reduce((most, line) => Math.max(most, typeface.widthEm(line)), 0);
    const isFromRight = lines.length > 1 && typeface.directionOf(lines[0]) === 'rtl';
    return {
      width: widest,
      height: lines.length * LINE_HEIGHT * size,
      at: (x, y, anchor = 'start') =>
        isFromRight && anchor === 'start'
          ? setLines(lines, { x: x + widest, y, size, anchor: 'end', role }, lettering)
          : setLines(lines, { x, y, size, anchor, role }, lettering),
    };
  }

  /** In the largest size up to the style's at which it is no higher than `height`. */
  fitted(text: string, width: number, height: number, style: TextStyle): Paragraph {
    for (let { size } = style; ; size *= 0.9) {
      const paragraph = this.paragraph(text, width, { ...style, size });
      if (paragraph.height <= height) return paragraph;
    }
  }

  /** One line, with the middle of its capitals at `y`. */
  line(text: string, x: number, y: number, anchor: Text['anchor'], { size, isBold, isQuiet, role }: TextStyle): Text {
    const typeface = isBold ? this.bold : this.lettering.typeface;
    const color = isQuiet ? this.grey : this.lettering.ink;
    return { type: 'text', text, x, y: y + (size * typeface.capHeightEm) / 2, anchor, size, color, typeface, role };
  }

  widthOf(text: string, { size, isBold }: TextStyle): number {
    return size * (isBold ? this.bold : this.lettering.typeface).widthEm(text);
  }

  badgeWidth(text: string, radius: number): number {
    const half = this.widthOf(text, { size: BADGE.textSize * radius }) / 2;
    return 2 * (half <= 0.72 * radius ? radius : Math.max(radius, half + BADGE.padding * radius));
  }

  /** An item's number in its balloon, about `x` and `y`. */
  badge(text: string, x: number, y: number, radius: number): Group {
    const paths = [stadium(x, y, radius, this.badgeWidth(text, radius) / 2 - radius)];
    return {
      type: 'group',
      role: 'item',
      items: [
        { type: 'shape', role: 'balloon', paths, pen: this.pens.thin, fill: this.lettering.paper },
        this.line(text, x, y, 'middle', { size: BADGE.textSize * radius }),
      ],
    };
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
