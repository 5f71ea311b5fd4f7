import { Parser } from 'saxen';
import svgpath from 'svgpath';
import { CubicBezierCurve, QuadraticBezierCurve, Vector2 } from 'three';
import { lengthOf, type Picture, type Polyline } from './polyline.js';

type Attributes = Record<string, string>;

/** Chords of this length stray under 0.04 px from any curve of 1 px radius or more. */
const CHORD_PX = 0.5;
const NEVER_PAINTED = ['defs', 'clipPath', 'mask', 'marker', 'pattern', 'symbol'];

/** The centre lines of all stroked shapes, with the viewBox fitted to `widthPx`. A dashed line counts as whole. */
export function readSvg(svg: string, widthPx = 1600): Picture {
  const picture: Picture = { width: widthPx, height: 0, lines: [] };
  const open = [{ transform: '', stroke: 'none', isPainted: true }];
  const parser = new Parser();
  parser.on('openTag', (name: string, readAttributes: () => Attributes) => {
    const attributes = readAttributes();
    const parent = open[open.length - 1];
    let transform = `${parent.transform} ${attributes.transform ?? ''}`;
    if (name === 'svg') {
      if (open.length > 1 || !attributes.viewBox) throw new Error('Expected one svg element, with a viewBox');
      const [x, y, width, height] = attributes.viewBox.split(/[\s,]+/).map(Number);
      picture.height = (height * widthPx) / width;
      transform = `scale(${widthPx / width}) translate(${-x} ${-y})`;
    }
    const stroke = attributes.stroke ?? parent.stroke;
    const isPainted = parent.isPainted && !NEVER_PAINTED.includes(name) && attributes.display !== 'none';
    open.push({ transform, stroke, isPainted });
    if (isPainted && stroke !== 'none') picture.lines.push(...flatten(pathDataOf(name, attributes), transform));
  });
  parser.on('closeTag', () => void open.pop());
  parser.on('error', (error: Error) => {
    throw error;
  });
  parser.write(svg);
  parser.end();
  return picture;
}

function pathDataOf(name: string, attributes: Attributes): string {
  const numbers = (...keys: string[]) => keys.map((key) => Number(attributes[key] ?? 0));
  const ellipse = ([x, y, rx, ry]: number[]) =>
    `M${x - rx} ${y}A${rx} ${ry} 0 0 0 ${x + rx} ${y}A${rx} ${ry} 0 0 0 ${x - rx} ${y}`;
  const rectangle = ([x, y, width, height]: number[]) => `M${x} ${y}h${width}v${height}h${-width}Z`;
  switch (name) {
    case 'path':
      return attributes.d;
    case 'circle':
      return ellipse(numbers('cx', 'cy', 'r', 'r'));
    case 'ellipse':
      return ellipse(numbers('cx', 'cy', 'rx', 'ry'));
    case 'rect':
      return rectangle(numbers('x', 'y', 'width', 'height'));
    case 'line':
      return `M${numbers('x1', 'y1', 'x2', 'y2').join(' ')}`;
    case 'polyline':
      return `M${attributes.points}`;
    case 'polygon':
      return `M${attributes.points}Z`;
    default:
      return '';
  }
}

function flatten(pathData: string, transform: string): Polyline[] {
  const path = svgpath(pathData);
  if (path.err) throw new Error(`${path.err} in "${pathData.slice(0, 80)}"`);
  const lines: Polyline[] = [];
  const absolute = path.abs().unshort().unarc().transform(transform);
  absolute.iterate((segment, _, x, y) => {
    const [command, ...numbers] = segment;
    const [a, b, c] = [0, 2, 4].map((i) => new Vector2().fromArray(numbers, i));
    const from = new Vector2(x, y);
    const line = lines[lines.length - 1];
    const chords = (...controls: Polyline) => Math.ceil(lengthOf(controls) / CHORD_PX) + 1;
    if (command === 'M') lines.push([a]);
    else if (command === 'L') line.push(a);
    else if (command === 'H') line.push(new Vector2(a.x, y));
    else if (command === 'V') line.push(new Vector2(x, a.x));
    else if (command === 'Q') line.push(...new QuadraticBezierCurve(from, a, b).getPoints(chords(from, a, b)));
    else if (command === 'C') line.push(...new CubicBezierCurve(from, a, b, c).getPoints(chords(from, a, b, c)));
    else line.push(line[0]);
  });
  return lines;
}
