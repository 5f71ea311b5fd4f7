import { fromUint8Array as toBase64 } from 'js-base64';
import { glazedStops, glazeOf } from '../../page/glaze.js';
import { leavesOf } from '../../page/items.js';
import { singleLine } from '../../page/text/text.js';
import type { Typeface } from '../../page/text/typeface.js';
import type { Gradient, Group, Image, Item, Page, Pen, Shape, Text } from '../../page/types.js';
import { once } from '../../spec/once.js';
import type { Rgba } from '../../spec/parameters.js';
import { degreesOf, escapeMarkup, hexColor, pxText } from '../notation.js';
import { pathData } from './path-data.js';
import type { WebFont } from './web-font.js';

const NAMESPACES =
  'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ' +
  'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"';

/**
 * libxml2, and so librsvg, fails once it holds 10 MB, and lets go of what it has parsed only where one of its reads, of
 * 4,000 bytes, ends outside a tag. These follow each image, to give it such a place.
 */
const BLANKS = ' '.repeat(5000);

export async function writeSvg(page: Page): Promise<Uint8Array> {
  const { name, background, layers, picture } = page;
  const fonts = await embeddedFonts(page);
  const body = new SvgBody(picture.pxPerMm, fonts);
  const { lines } = body;
  lines.push(
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<svg ${NAMESPACES} ${sizeAttributes(page)}>`,
    `<title>${escapeXml(name)}</title>`,
    ...[...fonts.values()].map(({ rule }) => `<style>${rule}</style>`),
  );
  if (background[3] > 0) lines.push(`<rect id="background" width="100%" height="100%"${paint('fill', background)}/>`);
  for (const { name, items } of layers) {
    // Inkscape and plotter software take these groups as layers.
    const layer = `id="${name}" inkscape:groupmode="layer" inkscape:label="${name}"`;
    lines.push(`<g ${layer} fill="none" stroke-linecap="round" stroke-linejoin="round">`);
    body.add(items);
    lines.push('</g>');
  }
  if (body.gradients.length > 0) lines.splice(3, 0, `<defs>\n${body.gradients.join('\n')}\n</defs>`);
  lines.push('</svg>', '');
  return new TextEncoder().encode(lines.join('\n'));
}

function sizeAttributes({ widthMm, heightMm, picture: { width, height, pxPerMm }, isPaper }: Page): string {
  if (!isPaper) return `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
  const viewBox = `0 0 ${pxText(widthMm * pxPerMm)} ${pxText(heightMm * pxPerMm)}`;
  return `width="${+widthMm.toFixed(4)}mm" height="${+heightMm.toFixed(4)}mm" viewBox="${viewBox}"`;
}

export async function embeddedFonts({ layers }: Pick<Page, 'layers'>): Promise<Map<Typeface, WebFont>> {
  const texts = leavesOf(layers).filter((item) => item.type === 'text');
  const fonts = new Map<Typeface, WebFont>();
  for (const typeface of new Set(texts.map((text) => text.typeface))) {
    const used = texts.flatMap((text) => (text.typeface === typeface ? contentOf(text) : []));
    fonts.set(typeface, await (await import('./web-font.js')).webFont(typeface, used.join('')));
  }
  return fonts;
}

export class SvgBody {
  readonly lines: string[] = [];
  readonly gradients: string[] = [];
  readonly #idCounts = new Map<string, number>();
  #last?: Omit<Shape, 'type' | 'paths'> & { start: string };

  constructor(
    private readonly pxPerMm: number,
    private readonly fonts: Map<Typeface, WebFont>,
    private readonly shortened: (pathData: string) => string = (data) => data,
  ) {}

  add(items: readonly Item[]): void {
    for (const item of items) {
      if (item.type === 'group') this.#group(item);
      else if (item.type === 'shape') this.#shape(item);
      else if (item.type === 'text') this.#text(item);
      else this.#image(item);
    }
  }

  #group({ id, label, role, part, selector, items }: Group): void {
    const named = label === undefined ? '' : ` inkscape:label="${escapeXml(label)}"`;
    this.lines.push(
      `<g${id === undefined ? '' : ` id="${this.#idFor(id)}"`}${named}${this.#labels(role, part)}${instanceAttribute(selector)}>`,
    );
    this.add(items);
    this.lines.push('</g>');
  }

  /** A valid id like this name, which nothing else has. */
  #idFor(name: string): string {
    const stem = `part-${name.replace(/[^\p{L}\p{Nd}]+/gu, '-').replace(/^-|-$/g, '')}`;
    const count = (this.#idCounts.get(stem) ?? 0) + 1;
    this.#idCounts.set(stem, count);
    return count > 1 ? `${stem}_${count}` : stem;
  }

  #shape({ paths, pen, fill: own, gradient, over, role = pen?.name, part, selector }: Shape): void {
    const fill = own && over ? glazeOf(own, over) : own;
    let data = '';
    for (const path of paths) data += pathData(path, this.pxPerMm);
    const last = this.#last;
    // Shapes come in long runs of one look.
    if (
      !last ||
      gradient ||
      last.gradient ||
      pen !== last.pen ||
      fill !== last.fill ||
      role !== last.role ||
      part !== last.part ||
      selector !== last.selector
    ) {
      const look =
        (gradient ? this.#gradient(gradient, over) : fill ? paint('fill', fill) : '') + (pen ? this.#stroke(pen) : '');
      this.#last = {
        pen,
        fill,
        gradient,
        role,
        part,
        selector,
        start: ['<path', this.#labels(role, part), instanceAttribute(selector), look, ' d="'].join(''),
      };
    }
    this.lines.push(`${this.#last?.start}${this.shortened(data)}"/>`);
  }

  /** Defines it, and gives the attribute that uses it. */
  #gradient({ from, to, stops }: Gradient, over?: Rgba): string {
    const id = `gradient${this.gradients.length + 1}`;
    const ends = `x1="${this.#px(from[0])}" y1="${this.#px(from[1])}" x2="${this.#px(to[0])}" y2="${this.#px(to[1])}"`;
    const tags = (over ? glazedStops(stops, over) : stops).map(({ offset, color }) => {
      const opacity = color[3] < 1 ? ` stop-opacity="${+color[3].toFixed(3)}"` : '';
      return `<stop offset="${+offset.toFixed(4)}" stop-color="${hexColor(color)}"${opacity}/>`;
    });
    this.gradients.push(
      `<linearGradient id="${id}" gradientUnits="userSpaceOnUse" ${ends}>${tags.join('')}</linearGradient>`,
    );
    return ` fill="url(#${id})"`;
  }

  #text(item: Text): void {
    const { x, y, anchor, size, angleRad, slantRad, color, typeface, role, part } = item;
    const moves = [
      angleRad && `rotate(${degreesOf(angleRad)} ${this.#px(x)} ${this.#px(y)})`,
      slantRad && `translate(${this.#px(y * Math.tan(slantRad))}) skewX(${degreesOf(-slantRad)})`,
    ].filter(Boolean);
    const turn = moves.length > 0 ? ` transform="${moves.join(' ')}"` : '';
    const place = `x="${this.#px(x)}" y="${this.#px(y)}"${turn} text-anchor="${anchor}"`;
    const font = `${this.fonts.get(typeface)?.attributes} font-size="${this.#px(size)}"`;
    this.lines.push(
      `<text${this.#labels(role, part)} ${place} ${font}${paint('fill', color)}>${escapeXml(contentOf(item))}</text>`,
    );
  }

  #image({ png, x, y, width, height }: Image): void {
    const box = `x="${this.#px(x)}" y="${this.#px(y)}" width="${this.#px(width)}" height="${this.#px(height)}"`;
    this.lines.push(`<image ${box} xlink:href="data:image/png;base64,${toBase64(png)}"/>`, BLANKS);
  }

  #labels(role?: string, part?: string): string {
    const named = role ? ` class="${role}"` : '';
    return part === undefined ? named : ` data-part="${escapeXml(part)}"${named}`;
  }

  readonly #stroke = once(({ color, width, dash }: Pen): string => {
    const dashes = dash ? ` stroke-dasharray="${dash.map((mm) => this.#px(mm)).join(' ')}" stroke-linecap="butt"` : '';
    return `${paint('stroke', color)} stroke-width="${+(width * this.pxPerMm).toPrecision(4)}"${dashes}`;
  });

  #px(mm: number): string {
    return pxText(mm * this.pxPerMm);
  }
}

/**
 * A viewer orders the letters itself, but takes every line to run from left to right. An embedding tells it otherwise:
 * `direction` would also swap the anchor's sides, in only those viewers that know it.
 */
function contentOf({ text, typeface }: Text): string {
  const drawable = typeface.drawable(text);
  return typeface.directionOf(text) === 'rtl' ? `\u202b${drawable}\u202c` : drawable;
}

const instanceAttribute = (selector?: string): string =>
  selector === undefined ? '' : ` data-instance="${escapeXml(selector)}"`;

function paint(property: 'fill' | 'stroke', color: Rgba): string {
  const opacity = color[3] < 1 ? ` ${property}-opacity="${+color[3].toFixed(3)}"` : '';
  return ` ${property}="${hexColor(color)}"${opacity}`;
}

function escapeXml(text: string): string {
  return escapeMarkup(singleLine(text));
}
