import fc from 'fast-check';
import { describe, expect } from 'vitest';
import { blankPixels, rowsOf } from '../../src/export/pixels.js';
import { marksOf } from '../../src/export/raster/marks.js';
import { paintMarks } from '../../src/export/raster/raster.js';
import { writePages } from '../../src/export/writers.js';
import { circle, pathOfStroke } from '../../src/page/paths.js';
import { inkAgreement, pdfPixels, run, svgPixels, testWithReaders as test } from './support.js';

const { PI, cos, sin } = Math;
const PX_PER_MM = 96 / 25.4;
const BLACK = [0, 0, 0, 1];
const pen = { name: 'sharp', color: BLACK, width: 3 / PX_PER_MM };

const arc = (x, y, radius, startRad, sweepRad, radiusY = radius, rotationRad = 0) => ({
  x,
  y,
  radiusX: radius,
  radiusY,
  rotationRad,
  startRad,
  sweepRad,
});

function on({ x, y, radiusX, radiusY, rotationRad: turn, startRad, sweepRad }, share) {
  const [u, v] = [radiusX * cos(startRad + share * sweepRad), radiusY * sin(startRad + share * sweepRad)];
  return [x + u * cos(turn) - v * sin(turn), y + u * sin(turn) + v * cos(turn)];
}

/** From corners and arcs, each of which is given as `steps` chords in single precision, as a mesh would. */
function strokeOf(pieces, closed, steps = 3) {
  const [points, arcs] = [[], []];
  const isAt = (a, b) => a && Math.hypot(a[0] - b[0], a[1] - b[1]) < 1e-6;
  for (const piece of pieces) {
    if (Array.isArray(piece)) {
      points.push(piece);
      continue;
    }
    if (!isAt(points.at(-1), on(piece, 0))) points.push(on(piece, 0));
    arcs.push({ ...piece, from: points.length - 1, to: points.length - 1 + steps });
    for (let step = 1; step <= steps; step++) points.push(on(piece, step / steps));
  }
  if (closed && isAt(points.at(-1), points[0])) points.pop();
  return { points: Float64Array.from(points.flat(), Math.fround), closed, arcs };
}

/** 800 × 600 pixels, at 7 to the model's unit, with its origin in the lower left corner. */
function pageOf(items) {
  const [widthMm, heightMm] = [800 / PX_PER_MM, 600 / PX_PER_MM];
  return {
    name: 'curves',
    widthMm,
    heightMm,
    picture: { width: 800, height: 600, pxPerMm: PX_PER_MM },
    background: [1, 1, 1, 1],
    paper: [1, 1, 1, 1],
    layers: [{ name: 'visible', pen, items }],
    modelSpace: { x: 0, y: heightMm, unitsPerMm: PX_PER_MM / 7, unit: 'mm' },
  };
}

const stroked = (strokes) =>
  pageOf(strokes.map((stroke) => ({ type: 'shape', pen, paths: [pathOfStroke(stroke, 1 / PX_PER_MM)] })));

function pixelsOf(page, bandRows = 600) {
  const pixels = blankPixels(800, 600);
  pixels.data.fill(255);
  const marks = marksOf(page.layers, PX_PER_MM);
  for (let top = 0; top < 600; top += bandRows) paintMarks(rowsOf(pixels, top, bandRows), top, marks);
  return pixels;
}

/** Each entity as ezdxf understands it: its own numbers, the arcs of a polyline, and points along it in pixels. */
async function entitiesOf(...strokes) {
  const script = `
import io, json, sys
from ezdxf import recover, path
doc, audit = recover.read(io.BytesIO(sys.stdin.buffer.read()))
assert not audit.errors + audit.fixes
def entity(e):
    kind = e.dxftype()
    arcs = [a for a in e.virtual_entities() if a.dxftype() == 'ARC'] if kind == 'LWPOLYLINE' else [e] if kind in ('ARC', 'CIRCLE') else []
    p = path.make_path(e)
    return {'type': kind, 'closed': p.is_closed, 'arcs': [[a.dxf.center.x, a.dxf.center.y, a.dxf.radius] for a in arcs],
        'points': [[7 * v.x, 600 - 7 * v.y] for v in p.flattening(0.002)]}
print(json.dumps([entity(e) for e in doc.modelspace()]))`;
  return JSON.parse(run('/usr/bin/python3', ['-c', script], await writePages('dxf', [stroked(strokes)])));
}

const SLOT = [arc(140, 530, 21, PI / 2, PI), arc(280, 530, 21, -PI / 2, PI)];
const D_SHAPE = [[300, 100], arc(400, 200, 100, -1, 2, 40, 0.5), [350, 300], arc(300, 260, 20, 1, 2)];
const SHAPES = [
  [SLOT, true],
  [D_SHAPE, true],
  [[arc(400.004, 300.004, 280.006, 0.3, -PI)], false],
  [[arc(400, 40_050, 40_000, -PI / 2 - 0.009, 0.018)], false],
  [[arc(400, 420, 350, 0.7, 2 * PI, 0.204, 0.2)], true],
  [[arc(650, 150, 90, 2, -2 * PI, 30, -1)], true],
  [[[60, 60], arc(120, 120, 50, 0.1, 2 * PI - 0.2), [190, 30]], false],
];
const withArcs = () => SHAPES.map(([pieces, closed]) => strokeOf(pieces, closed));
const reference = () => stroked(SHAPES.map(([pieces, closed]) => ({ ...strokeOf(pieces, closed, 720), arcs: [] })));

function expectSameInk(picture) {
  const expected = pixelsOf(reference());
  expect(Math.min(inkAgreement(picture, expected, 1), inkAgreement(expected, picture, 1))).toBeGreaterThan(0.9995);
}

test('half circles, shallow arcs and flat ellipses lie on their true curves in SVG, PDF and pixels', async () => {
  const page = stroked(withArcs());
  const svg = await writePages('svg', [page]);
  expect(new TextDecoder().decode(svg).match(/A\d/g).length).toBeGreaterThan(20);
  expectSameInk(await svgPixels(svg));
  expectSameInk(await pdfPixels(await writePages('pdf', [page])));
  expectSameInk(pixelsOf(page));
});

describe('DXF', () => {
  test('has them too', async () => {
    const entities = await entitiesOf(...withArcs());
    expectSameInk(pixelsOf(stroked(entities.map(({ points }) => ({ points: points.flat(), closed: false })))));
  });

  test('a hole is a CIRCLE with its exact radius and centre, also when it comes in halves', async () => {
    const whole = strokeOf([arc(86.1, 530, 21, 1, -2 * PI)], true);
    const halves = strokeOf([arc(86.1, 530, 21, 1, PI), arc(86.1, 530, 21, 1 + PI, PI)], true);
    const hole = { type: 'CIRCLE', arcs: [[12.3, 10, 3]] };
    expect(await entitiesOf(whole, halves)).toMatchObject([hole, hole]);
  });

  test('a slot is one closed polyline, and a lone arc an ARC', async () => {
    const [slot, lone] = await entitiesOf(strokeOf(SLOT, true), strokeOf(SLOT.slice(1), false));
    expect(slot).toMatchObject({ type: 'LWPOLYLINE', closed: true });
    expect(slot.arcs.flat().map((value) => +value.toFixed(9))).toEqual([20, 10, 3, 40, 10, 3]);
    expect(lone).toMatchObject({ type: 'ARC', arcs: [[40, 10, 3]] });
  });

  test('elliptic arcs meet their neighbours', async () => {
    const angle = fc.double({ min: -6, max: 6, noNaN: true });
    const sweeps = angle.filter((sweep) => Math.abs(sweep) > 0.01);
    const strokes = fc
      .sample(fc.tuple(angle, sweeps, angle), { seed: 1, numRuns: 30 })
      .map(([start, sweep, turn]) => strokeOf([[10, 10], arc(400, 300, 200, start, sweep, 70, turn), [700, 20]], true));
    const entities = await entitiesOf(...strokes);
    expect(entities.map(({ type }) => type)).toEqual(strokes.flatMap(() => ['ELLIPSE', 'LWPOLYLINE']));
    for (let i = 0; i < entities.length; i += 2) {
      const [own, others] = [i, i + 1].map((at) => [entities[at].points[0], entities[at].points.at(-1)]);
      for (const [x, y] of own) {
        expect(Math.min(...others.map(([u, v]) => Math.hypot(u - x, v - y)))).toBeLessThan(1e-4);
      }
    }
  });
});

describe('pixels', () => {
  const inkOf = ({ data }) => data.reduce((sum, value, at) => sum + (at % 4 ? 0 : 1 - value / 255), 0);

  test('a fill covers its area, less its hole', () => {
    const hole = { points: [100, 70, 100, 80, 110, 80, 110, 70], closed: true };
    const page = pageOf([{ type: 'shape', fill: BLACK, paths: [circle(105, 75, 30), hole] }]);
    expect(inkOf(pixelsOf(page)) / PX_PER_MM ** 2 / (PI * 900 - 100)).toBeCloseTo(1, 3);
  });

  test.each([0.3, 1, 5])('a line of %s px has that much ink along its length, in every direction', (widthPx) => {
    const page = pageOf([{ type: 'shape', pen: { ...pen, width: widthPx / PX_PER_MM }, paths: [circle(105, 75, 60)] }]);
    expect(inkOf(pixelsOf(page)) / (2 * PI * 60 * PX_PER_MM * widthPx)).toBeCloseTo(1, 2);
  });

  test('bands join without a seam', () => {
    const page = reference();
    page.layers[0].items.push({
      type: 'shape',
      fill: [1, 0, 0, 0.5],
      pen: { ...pen, dash: [4, 1] },
      paths: [circle(5, 75, 30)],
    });
    expect(Buffer.from(pixelsOf(page, 25).data).equals(Buffer.from(pixelsOf(page).data))).toBe(true);
  });
});
