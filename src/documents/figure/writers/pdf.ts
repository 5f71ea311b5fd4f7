import PDFDocument from 'pdfkit';
import { toBytes } from 'pdfkit/output';
import { CSS_PX_PER_MM } from '../../../spec/lines.js';
import { type Ink, type InkedStroke, inkStrokes, LAYER_NAMES } from '../artwork.js';
import type { Callouts, VectorFigure } from '../layout-types.js';
import { hexColor } from './color.js';
import { pxText, singleLine } from './text.js';

const POINTS_PER_MM = 72 / 25.4;

/** Readers refuse a page of more units a side, so a larger page gets a larger unit. */
const MAX_PAGE_UNITS = 14_400;

export async function writePdf(figure: VectorFigure): Promise<Uint8Array> {
  const { scene, style, layout, underlay } = figure;
  const { width, height, pxPerMm = CSS_PX_PER_MM } = layout.picture;
  const { widthMm, heightMm } = layout.page ?? { widthMm: width / pxPerMm, heightMm: height / pxPerMm };
  const pointsPerUnit = Math.ceil((Math.max(widthMm, heightMm) * POINTS_PER_MM) / MAX_PAGE_UNITS);
  const unitsPerMm = POINTS_PER_MM / pointsPerUnit;
  const pdf = new PDFDocument({
    size: [widthMm * unitsPerMm, heightMm * unitsPerMm],
    margin: 0,
    pdfVersion: '1.6',
    font: '',
    // The date is fixed so that an unchanged figure keeps its bytes.
    info: { Title: singleLine(scene.name), Creator: 'Inkwright', CreationDate: new Date(0) },
  });
  const bytes = toBytes(pdf);
  if (pointsPerUnit > 1) Object.assign(pdf.page.dictionary.data, { UserUnit: pointsPerUnit });
  pdf.scale(unitsPerMm / pxPerMm);

  const background = scene.background ?? style.background;
  if (underlay) {
    pdf.image(new Uint8Array(underlay).buffer, 0, 0, { width, height });
  } else if (background[3] > 0) {
    pdf.rect(0, 0, widthMm * pxPerMm, heightMm * pxPerMm);
    pdf.fillColor(hexColor(background), background[3]).fill();
  }
  pdf.lineJoin('round');
  const layers = inkStrokes(figure);
  for (const name of LAYER_NAMES) addStrokes(pdf, layers[name]);
  if (layout.callouts) addCallouts(pdf, layout.callouts);
  pdf.end();
  return bytes;
}

/** Path operators are written in runs of one ink: the library's call for each point is many times slower. */
function addStrokes(pdf: PDFKit.PDFDocument, strokes: InkedStroke[]): void {
  for (let next = 0; next < strokes.length; ) {
    const { ink } = strokes[next];
    let operators = '';
    for (; strokes[next]?.ink === ink; next++) {
      const { points, closed } = strokes[next];
      operators += `${pxText(points[0])} ${pxText(points[1])} m`;
      for (let i = 2; i < points.length; i += 2) operators += ` ${pxText(points[i])} ${pxText(points[i + 1])} l`;
      operators += closed ? ' s\n' : ' S\n';
    }
    takePen(pdf, ink);
    pdf.addContent(operators);
  }
}

function takePen(pdf: PDFKit.PDFDocument, { color, widthPx, dashPx }: Pick<Ink, 'color' | 'widthPx' | 'dashPx'>): void {
  pdf.strokeColor(hexColor(color), color[3]).lineWidth(widthPx);
  if (dashPx) pdf.lineCap('butt').dash(dashPx[0], { space: dashPx[1] });
  else pdf.lineCap('round').undash();
}

function addCallouts(pdf: PDFKit.PDFDocument, callouts: Callouts): void {
  const { items, typeface, fontSizePx, lineWidthPx, dotRadiusPx, ink, paper } = callouts;
  takePen(pdf, { color: ink, widthPx: lineWidthPx });
  pdf.font(typeface.font as never).fontSize(fontSizePx);
  for (const { text, x, y, radius, stretch, from, to, textWidthPx, baselineY } of items) {
    pdf.moveTo(from.x, from.y).lineTo(to.x, to.y).stroke();
    pdf.fillColor(hexColor(paper), paper[3]);
    pdf.roundedRect(x - stretch - radius, y - radius, 2 * (stretch + radius), 2 * radius, radius).fillAndStroke();
    pdf.fillColor(hexColor(ink), ink[3]);
    pdf.circle(to.x, to.y, dotRadiusPx).fill();
    // With a list of features the text is shaped as a whole, as it was measured, and not word by word.
    pdf.text(text, x - textWidthPx / 2, baselineY, { lineBreak: false, baseline: 'alphabetic', features: [] });
  }
}
