import PDFDocument from 'pdfkit';
import { toBytes } from 'pdfkit/output';
import type { Path } from '../page/curves.js';
import { bezierOfArc, endOfArc, isBezier, segmentCount, splitArc, TURN } from '../page/curves.js';
import { leavesOf } from '../page/items.js';
import { leftOf, singleLine } from '../page/text/text.js';
import type { Typeface } from '../page/text/typeface.js';
import type { Page, Shape, Text } from '../page/types.js';
import { once } from '../spec/once.js';
import { degreesOf, hexColor, pxText } from './notation.js';

type Pdf = PDFKit.PDFDocument;

const POINTS_PER_MM = 72 / 25.4;

/** Readers refuse a page of more units a side, so a larger page gets a larger unit. */
const MAX_PAGE_UNITS = 14_400;

export async function writePdf(pages: Page[]): Promise<Uint8Array> {
  const pdf = new PDFDocument({
    autoFirstPage: false,
    pdfVersion: '1.6',
    font: '',
    // The date is fixed so that an unchanged figure keeps its bytes.
    info: { Title: singleLine(pages[0].name), Creator: 'Inkwright', CreationDate: new Date(0) },
  });
  const bytes = toBytes(pdf);
  // A registered font is opened once, however many texts and pages use it.
  let fontCount = 0;
  const fontName = once((typeface: Typeface): string => {
    // PDFKit would shape a line as one run, in one direction.
    const font = Object.create(typeface.font, { layout: { value: (line: string) => typeface.shape(line) } });
    pdf.registerFont(`font${++fontCount}`, font);
    return `font${fontCount}`;
  });
  for (const page of pages) addPage(pdf, page, fontName);
  pdf.end();
  return bytes;
}

/** The page's user space is in pixels, where two decimals are enough. */
function addPage(pdf: Pdf, page: Page, fontName: (typeface: Typeface) => string): void {
  const { widthMm, heightMm, background, bookmark } = page;
  const { pxPerMm } = page.picture;
  const pointsPerUnit = Math.ceil((Math.max(widthMm, heightMm) * POINTS_PER_MM) / MAX_PAGE_UNITS);
  const unitsPerMm = POINTS_PER_MM / pointsPerUnit;
  pdf.addPage({ size: [widthMm * unitsPerMm, heightMm * unitsPerMm], margin: 0 });
  if (pointsPerUnit > 1) Object.assign(pdf.page.dictionary.data, { UserUnit: pointsPerUnit });
  if (bookmark) pdf.outline.addItem(singleLine(bookmark));
  pdf.scale(unitsPerMm / pxPerMm).lineJoin('round');
  if (background[3] > 0) {
    pdf.rect(0, 0, widthMm * pxPerMm, heightMm * pxPerMm);
    pdf.fillColor(hexColor(background), background[3]).fill();
  }

  const leaves = leavesOf(page.layers);
  let operators = '';
  for (const [index, item] of leaves.entries()) {
    if (item.type === 'text') addText(pdf.font(fontName(item.typeface)), item, pxPerMm);
    else if (item.type === 'image') {
      const [x, y, width, height] = [item.x, item.y, item.width, item.height].map((mm) => mm * pxPerMm);
      pdf.fillOpacity(1).image(new Uint8Array(item.png).buffer, x, y, { width, height });
    } else {
      // Operators are written in runs of one look: the library's call for each point is many times slower.
      for (const path of item.paths) operators += pathOperators(path, pxPerMm);
      operators += item.fill ? (item.pen ? 'B\n' : 'f\n') : 'S\n';
      const next = leaves[index + 1];
      if (next?.type === 'shape' && next.pen === item.pen && next.fill === item.fill && next.gradient === item.gradient)
        continue;
      takeLook(pdf, item, pxPerMm);
      pdf.addContent(operators);
      operators = '';
    }
  }
}

function pathOperators(path: Path, pxPerMm: number): string {
  const { points, curves } = path;
  let operators = `${pxText(points[0] * pxPerMm)} ${pxText(points[1] * pxPerMm)} m `;
  for (let segment = 0; segment < segmentCount(path); segment++) {
    const to = (2 * segment + 2) % points.length;
    const end = `${pxText(points[to] * pxPerMm)} ${pxText(points[to + 1] * pxPerMm)}`;
    const curve = curves?.[segment];
    if (!curve) operators += to > 0 ? `${end} l ` : '';
    else if (isBezier(curve)) operators += `${numbers(curve, pxPerMm)} ${end} c `;
    else {
      const pieces = splitArc(curve, TURN / 8);
      for (const piece of pieces) {
        operators += `${numbers(bezierOfArc(piece), pxPerMm)} ${piece === pieces.at(-1) ? end : numbers(endOfArc(piece), pxPerMm)} c `;
      }
    }
  }
  return path.closed ? `${operators}h ` : operators;
}

const numbers = (lengths: readonly number[], pxPerMm: number): string =>
  lengths.map((mm) => pxText(mm * pxPerMm)).join(' ');

function takeLook(pdf: Pdf, { pen, fill, gradient }: Shape, pxPerMm: number): void {
  if (gradient) {
    const [x1, y1, x2, y2] = [...gradient.from, ...gradient.to].map((mm) => mm * pxPerMm);
    const axial = pdf.linearGradient(x1, y1, x2, y2);
    for (const { offset, color } of gradient.stops) axial.stop(offset, hexColor(color));
    pdf.fillColor(axial, 1);
  } else if (fill) pdf.fillColor(hexColor(fill), fill[3]);
  if (!pen) return;
  pdf.strokeColor(hexColor(pen.color), pen.color[3]).lineWidth(pen.width * pxPerMm);
  if (pen.dash) pdf.lineCap('butt').dash(pen.dash.map((mm) => mm * pxPerMm) as never, {});
  else pdf.lineCap('round').undash();
}

function addText(pdf: Pdf, text: Text, pxPerMm: number): void {
  pdf.fontSize(text.size * pxPerMm).fillColor(hexColor(text.color), text.color[3]);
  if (text.angleRad) pdf.save().rotate(degreesOf(text.angleRad), { origin: [text.x * pxPerMm, text.y * pxPerMm] });
  // With a list of features the text is shaped as a whole, as it was measured, and not word by word.
  pdf.text(text.text, leftOf(text) * pxPerMm, text.y * pxPerMm, {
    lineBreak: false,
    baseline: 'alphabetic',
    features: [],
    oblique: text.slantRad && degreesOf(text.slantRad),
  });
  if (text.angleRad) pdf.restore();
}
