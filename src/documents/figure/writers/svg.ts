import { fromUint8Array as toBase64 } from 'js-base64';
import { CSS_PX_PER_MM } from '../../../spec/lines.js';
import type { Rgba } from '../../../spec/parameters.js';
import { type Ink, type InkedStroke, inkStrokes, LAYER_NAMES } from '../artwork.js';
import type { Callouts, Layout, VectorFigure } from '../layout-types.js';
import { hexColor } from './color.js';
import { pxText, roundPx, singleLine } from './text.js';

const NAMESPACES =
  'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ' +
  'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"';

/** Programs that ignore an embedded font fall back on these, which have the built-in font's widths. */
const FALLBACK_FAMILIES = "'Liberation Sans', Arial, Helvetica, sans-serif";

export async function writeSvg(figure: VectorFigure): Promise<Uint8Array> {
  const { scene, style, layout, underlay } = figure;
  const { width, height } = layout.picture;
  const layers = inkStrokes(figure);
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<svg ${NAMESPACES} ${sizeAttributes(layout)}>`,
    `<title>${escapeXml(scene.name)}</title>`,
  ];
  const background = scene.background ?? style.background;
  if (underlay) {
    const source = `data:image/png;base64,${toBase64(underlay)}`;
    lines.push(`<image id="shading" width="${width}" height="${height}" xlink:href="${source}"/>`);
  } else if (background[3] > 0) {
    lines.push(`<rect id="background" width="100%" height="100%" ${paint('fill', background)}/>`);
  }
  for (const name of LAYER_NAMES) {
    lines.push(`<g ${layerAttributes(name)} fill="none" stroke-linecap="round" stroke-linejoin="round">`);
    addStrokes(lines, layers[name]);
    lines.push('</g>');
  }
  lines.push(`<g ${layerAttributes('callouts')}>`);
  if (layout.callouts) await addCallouts(lines, layout.callouts);
  lines.push('</g>', '</svg>', '');
  return new TextEncoder().encode(lines.join('\n'));
}

function sizeAttributes({ picture, page }: Layout): string {
  const { width, height, pxPerMm = CSS_PX_PER_MM } = picture;
  if (!page) return `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
  const viewBox = `0 0 ${roundPx(page.widthMm * pxPerMm)} ${roundPx(page.heightMm * pxPerMm)}`;
  return `width="${+page.widthMm.toFixed(4)}mm" height="${+page.heightMm.toFixed(4)}mm" viewBox="${viewBox}"`;
}

/** Inkscape and plotter software take these groups as layers. */
function layerAttributes(name: string): string {
  return `id="${name}" inkscape:groupmode="layer" inkscape:label="${name}"`;
}

function addStrokes(lines: string[], strokes: InkedStroke[]): void {
  const attributes = new Map<Ink, string>();
  let part: string | undefined;
  for (const { points, closed, ink } of strokes) {
    if (ink.part !== part) {
      if (part !== undefined) lines.push('</g>');
      lines.push(`<g inkscape:label="${escapeXml(ink.part)}">`);
      part = ink.part;
    }
    if (!attributes.has(ink)) attributes.set(ink, inkAttributes(ink));
    let path = `M${pxText(points[0])} ${pxText(points[1])}`;
    for (let i = 2; i < points.length; i += 2) path += `L${pxText(points[i])} ${pxText(points[i + 1])}`;
    lines.push(`<path ${attributes.get(ink)} d="${path}${closed ? 'Z' : ''}"/>`);
  }
  if (part !== undefined) lines.push('</g>');
}

function inkAttributes({ pen, part, color, widthPx, dashPx }: Ink): string {
  const dashes = dashPx ? ` stroke-dasharray="${dashPx.map(roundPx).join(' ')}" stroke-linecap="butt"` : '';
  return `data-part="${escapeXml(part)}" class="${pen}" ${outline(color, widthPx)}${dashes}`;
}

async function addCallouts(lines: string[], callouts: Callouts): Promise<void> {
  const { items, typeface, fontSizePx, lineWidthPx, dotRadiusPx, ink, paper } = callouts;
  const { webFont } = await import('./web-font.js');
  const { family, bytes } = webFont(
    typeface,
    items.map(({ text }) => text),
  );
  const source = `url(data:font/otf;base64,${toBase64(bytes)})`;
  const weight = typeface.font['OS/2']?.usWeightClass || 400;
  const slant = typeface.font.italicAngle ? 'italic' : 'normal';
  const face = `font-family: '${family}'; font-weight: ${weight}; font-style: ${slant}; src: ${source};`;
  lines.push(`<style>@font-face { ${face} }</style>`);
  const installedFamily = (typeface.font.familyName ?? '').replace(/[^\p{L}\p{N} -]/gu, '');
  const families = `'${family}', '${installedFamily}', ${FALLBACK_FAMILIES}`;
  const font = `font-family="${families}" font-weight="${weight}" font-style="${slant}" font-size="${roundPx(fontSizePx)}"`;
  const rim = `${paint('fill', paper)} ${outline(ink, lineWidthPx)}`;
  for (const { text, part, x, y, radius, stretch, from, to, baselineY } of items) {
    const [cx, cy, r] = [x, y, radius].map(roundPx);
    const leader = `M${roundPx(from.x)} ${roundPx(from.y)}L${roundPx(to.x)} ${roundPx(to.y)}`;
    const dot = `M${roundPx(to.x - dotRadiusPx)} ${roundPx(to.y)}${circleFromLeft(roundPx(dotRadiusPx))}`;
    const box = `x="${roundPx(x - stretch - radius)}" y="${roundPx(y - radius)}" height="${roundPx(2 * radius)}"`;
    lines.push(
      `<g class="callout" data-part="${escapeXml(part)}">`,
      `<path class="leader" fill="none" ${outline(ink, lineWidthPx)} d="${leader}"/>`,
      `<path class="dot" ${paint('fill', ink)} d="${dot}"/>`,
      stretch === 0
        ? `<circle class="balloon" cx="${cx}" cy="${cy}" r="${r}" ${rim}/>`
        : `<rect class="balloon" ${box} width="${roundPx(2 * (stretch + radius))}" rx="${r}" ${rim}/>`,
      `<text x="${cx}" y="${roundPx(baselineY)}" text-anchor="middle" ${font} ${paint('fill', ink)}>${escapeXml(text)}</text>`,
      '</g>',
    );
  }
}

function circleFromLeft(radius: number): string {
  const half = (across: number): string => `a${radius} ${radius} 0 0 0 ${across} 0`;
  return `${half(2 * radius)}${half(-2 * radius)}Z`;
}

function outline(color: Rgba, widthPx: number): string {
  return `${paint('stroke', color)} stroke-width="${+widthPx.toPrecision(4)}"`;
}

function paint(property: 'fill' | 'stroke', color: Rgba): string {
  const opacity = color[3] < 1 ? ` ${property}-opacity="${+color[3].toFixed(3)}"` : '';
  return `${property}="${hexColor(color)}"${opacity}`;
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function escapeXml(text: string): string {
  return singleLine(text).replace(/[&<>"]/g, (character) => ENTITIES[character]);
}
