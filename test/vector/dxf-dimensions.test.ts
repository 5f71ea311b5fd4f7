import { expect } from 'vitest';
import { writeDxf } from '../../src/export/dxf/dxf.js';
import { polyline } from '../../src/page/paths.js';
import { loadTypeface } from '../../src/page/text/typeface.js';
import { run, testWithReaders } from './support.js';

const pen = { name: 'thin', color: [0, 0, 0, 1], width: 0.25 };

const READ = `
import io, json, sys
from ezdxf import recover
doc, audit = recover.read(io.BytesIO(sys.stdin.buffer.read()))
def read(e):
    drawn = list(e.virtual_entities())
    return {'type': e.dimtype, 'text': e.dxf.text, 'measure': e.get_measurement(), 'factor': e.override().get('dimlfac'),
        'drawn': [d.dxftype() for d in drawn], 'turn': drawn[-1].dxf.rotation, 'line': list(e.dxf.defpoint)[:2]}
print(json.dumps({'problems': [p.message for p in audit.errors + audit.fixes], 'height': doc.header['$DIMTXT'],
    'dimensions': [read(e) for e in doc.modelspace().query('DIMENSION')]}))`;

testWithReaders('a dimension is a DIMENSION that measures what it says, and holds its own picture', async () => {
  const typeface = await loadTypeface();
  const group = (text, dimension, angleRad = 0) => ({
    type: 'group',
    dimension: { unitsPerMm: 2, ...dimension },
    items: [
      { type: 'shape', paths: [polyline(0, 0, 1, 1)], pen },
      {
        type: 'text',
        text,
        x: 5,
        y: 5,
        anchor: 'middle',
        size: 3.5 / typeface.capHeightEm,
        angleRad,
        color: pen.color,
        typeface,
      },
    ],
  });
  const slanted = { type: 'linear', from: [10, 90], to: [40, 50], through: [0, 95] };
  const items = [
    group('2× 60 {a}\\P', { ...slanted, angleRad: 0 }),
    group('Ø80', { ...slanted, angleRad: -Math.PI / 2 }, -Math.PI / 2),
    group('7.5', { ...slanted, angleRad: 0, unitsPerMm: 0.25 }),
    group('45°', { type: 'angle', vertex: [50, 50], from: [60, 40], to: [60, 50], through: [59, 46] }),
  ];
  const dxf = writeDxf({
    widthMm: 100,
    heightMm: 100,
    picture: { width: 800, height: 800, pxPerMm: 8 },
    paper: [1, 1, 1, 1],
    layers: [{ name: 'dimensions', pen, items }],
    modelSpace: { x: 0, y: 100, unitsPerMm: 2, unit: 'mm' },
  });
  const { problems, height, dimensions } = JSON.parse(run('/usr/bin/python3', ['-c', READ], dxf).toString());
  expect(problems).toEqual([]);
  expect(height).toBe(7);
  expect(dimensions).toMatchObject([
    {
      type: 0,
      text: '2× <> \\{a\\}\\\\P',
      measure: expect.closeTo(60),
      factor: 1,
      line: [80, 10],
      drawn: ['LINE', 'TEXT'],
    },
    { type: 0, text: '%%c<>', measure: expect.closeTo(80), turn: 90, line: [0, 100] },
    { type: 0, text: '7.5', measure: expect.closeTo(60), factor: 0.125 },
    { type: 2, text: '45°', measure: expect.closeTo(45) },
  ]);
});
