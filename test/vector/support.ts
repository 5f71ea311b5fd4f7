import { execFileSync, spawnSync } from 'node:child_process';
import { test } from 'vitest';
import { fitToPage, layOutFigure, linesForPage, pagesOf, writePages } from '../../src/figure.js';
import { stage } from '../../src/stage/index.js';
import { STYLES } from '../../src/styles/index.js';
import { modelOf, sceneOf } from '../stage/support.js';
import { readPicture } from '../support/workspace.js';

export async function laidOut(objects, settings = {}, { model = {}, resolver = undefined } = {}) {
  const scene = fitToPage(sceneOf(settings));
  const style = scene.style ?? STYLES.line;
  const staged = stage(scene, [modelOf(objects, model)]);
  return { scene, style, stage: staged, layout: await layOutFigure(scene, staged, { style, resolver }) };
}

export async function figureOf(objects, settings = {}, options = {}) {
  const figure = await laidOut(objects, settings, options);
  return { ...figure, drawings: await linesForPage(figure, 0) };
}

export const writeVector = (format, figure) => writePages(format, pagesOf(figure, figure.drawings, figure.shading));

const READERS = [
  ['rsvg-convert', '--version'],
  ['pdftoppm', '-v'],
  ['/usr/bin/python3', '-c', 'import ezdxf'],
];

/** For tests that open files in other programs, which not every machine has. */
export const testWithReaders = test.skipIf(READERS.some(([program, ...args]) => spawnSync(program, args).status !== 0));

export const run = (program, args, input) => execFileSync(program, args, { input, maxBuffer: 2 ** 28, stdio: 'pipe' });

export const svgPixels = (svg, ...args) => readPicture(run('rsvg-convert', args, svg));

export const pdfPixels = (pdf, dpi = 96) => readPicture(run('pdftoppm', ['-r', String(dpi), '-png', '-'], pdf));

/** The share of the dark pixels of `a` that have one of `b` within `reach`. */
export function inkAgreement(a, b, reach) {
  const isInk = ({ data, width, height }, x, y) =>
    x >= 0 && y >= 0 && x < width && y < height && data[4 * (y * width + x) + 1] < 128;
  let [ink, matched] = [0, 0];
  for (let y = 0; y < a.height; y++) {
    for (let x = 0; x < a.width; x++) {
      if (!isInk(a, x, y)) continue;
      let found = false;
      for (let dy = -reach; dy <= reach && !found; dy++) {
        for (let dx = -reach; dx <= reach && !found; dx++) {
          found = dx * dx + dy * dy <= reach * reach && isInk(b, x + dx, y + dy);
        }
      }
      ink++;
      if (found) matched++;
    }
  }
  return matched / ink;
}

const python = (script, input) => JSON.parse(run('/usr/bin/python3', ['-c', script], input).toString());

/** Every element, as an XML parser that is not ours reads it. */
export const readSvg = (svg) =>
  python(
    `
import json, sys, xml.etree.ElementTree as xml
def walk(node, layer):
    yield {**node.attrib, 'tag': node.tag.split('}')[1], 'text': node.text, 'layer': layer}
    for child in node: yield from walk(child, layer or child.get('id'))
print(json.dumps(list(walk(xml.parse(sys.stdin.buffer).getroot(), None))))`,
    svg,
  );

/** The file as ezdxf reads it, with all that its audit had to say. */
export const readDxf = (dxf) =>
  python(
    `
import io, json, sys, ezdxf
from ezdxf import recover
data = sys.stdin.buffer.read()
ezdxf.read(io.StringIO(data.decode()))
doc, audit = recover.read(io.BytesIO(data))
def entity(e):
    kind = e.dxftype()
    points = [e.dxf.start, e.dxf.end] if kind == 'LINE' else list(e.vertices()) if kind == 'LWPOLYLINE' else []
    if kind == 'LWPOLYLINE' and e.closed: points.append(points[0])
    return {'type': kind, 'layer': e.dxf.layer, 'points': [[p[0], p[1]] for p in points], 'linetype': e.dxf.linetype,
        'lineweight': e.dxf.lineweight, 'rgb': e.rgb, 'part': e.get_xdata('INKWRIGHT')[0].value if e.xdata else None,
        'text': e.plain_text() if kind == 'TEXT' else None,
        'fit': e.dxf.align_point.x - e.dxf.insert.x if kind == 'TEXT' and e.dxf.halign == 5 else None, 'radius': e.dxf.radius if kind == 'CIRCLE' else None}
print(json.dumps({'problems': [p.message for p in audit.errors + audit.fixes], 'units': doc.header['$INSUNITS'],
    'layers': {l.dxf.name: l.dxf.linetype for l in doc.layers}, 'entities': [entity(e) for e in doc.modelspace()],
    'dashes': {t.dxf.name: list(t.simplified_line_pattern()) for t in doc.linetypes}}))`,
    dxf,
  );

export const lengthOf = (points) =>
  points.slice(1).reduce((sum, [x, y], i) => sum + Math.hypot(x - points[i][0], y - points[i][1]), 0);

export function pathPoints(d) {
  const points = [...d.matchAll(/[ML](\S+) ([^LZ]+)/g)].map(([, x, y]) => [Number(x), Number(y)]);
  return d.endsWith('Z') ? [...points, points[0]] : points;
}
