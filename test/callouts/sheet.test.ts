import { Box2, Vector2 } from 'three';
import { expect, test } from 'vitest';
import { linesForPixels, prepareFigure } from '../../src/figure.js';
import { box, modelOf, sceneOf } from '../stage/support.js';
import { figureOf, readDxf, testWithReaders, writeVector } from '../vector/support.js';

const bracket = (scale = [1, 1, 1]) => [
  box('base', [40 * scale[0], 4 * scale[1], 20 * scale[2]]),
  box('post', [6 * scale[0], 26 * scale[1], 6 * scale[2]], [17 * scale[0], 15 * scale[1], 7 * scale[2]]),
];

function boundsOf({ strokes, parts }, name = undefined) {
  const bounds = new Box2();
  for (const { points } of strokes.filter(({ part }) => !name || parts[part].name === name)) {
    for (let i = 0; i < points.length; i += 2) bounds.expandByPoint(new Vector2(points[i], points[i + 1]));
  }
  return { ...bounds, size: bounds.getSize(new Vector2()) };
}

test('the views are aligned in third-angle projection, at one scale', async () => {
  const { drawings } = await figureOf(bracket(), { sheet: true, camera: { projection: 'perspective', view: 'back' } });
  const [front, top, side, iso] = drawings.map((drawing) => boundsOf(drawing));
  const unit = front.size.x / 40;
  const inUnits = ({ size }) => size.toArray().map((px) => +(px / unit).toFixed(3));
  expect([front, top, side].map(inUnits)).toEqual([
    [40, 30],
    [40, 20],
    [20, 30],
  ]);
  expect(inUnits(iso)[0]).toBeCloseTo(60 / Math.SQRT2, 2);
  expect(top.min.x).toBeCloseTo(front.min.x, 3);
  expect(side.min.y).toBeCloseTo(front.min.y, 3);
  expect(top.max.y).toBeLessThan(front.min.y);
  expect(side.min.x).toBeGreaterThan(front.max.x);
  // The post stands at the front, so in both neighbouring views it is next to the front view.
  expect(boundsOf(drawings[1], 'post').max.y).toBeCloseTo(top.max.y, 3);
  expect(boundsOf(drawings[2], 'post').min.x).toBeCloseTo(side.min.x, 3);
});

test.each([
  [[1, 1, 1], false],
  [[1, 1, 1], true],
  [[20, 1, 1], true],
  [[1, 20, 1], true],
  [[1, 1, 20], false],
])('each view of a shape stretched by %j stays in its own rectangle (callouts: %s)', async (scale, callouts) => {
  const { drawings, layout } = await figureOf(bracket(scale), { sheet: true, callouts });
  expect(layout.views.reduce((area, { width, height }) => area + width * height, 0)).toBe(800 * 600);
  for (const [i, { x, y, width, height }] of layout.views.entries()) {
    const { min, max } = boundsOf(drawings[i]);
    expect(Math.min(min.x - x, min.y - y, x + width - max.x, y + height - max.y)).toBeGreaterThan(15);
  }
  const corner = layout.views[3];
  const inCorner = layout.callouts?.filter(({ x, y, radius }) => x - radius > corner.x && y + radius < corner.height);
  expect(inCorner?.length).toBe(callouts ? 2 : undefined);
});

testWithReaders('a sheet is at the scale that is asked for, and at 1:1 in a DXF', async () => {
  const settings = { sheet: true, page: { widthMm: 297, heightMm: 210 } };
  const figure = await figureOf(bracket(), { ...settings, scale: 2 });
  expect(boundsOf(figure.drawings[0]).size.x / figure.layout.picture.pxPerMm).toBeCloseTo(80, 3);
  const { entities } = readDxf(await writeVector('dxf', figure));
  expect(Math.min(...entities.flatMap(({ points }) => points.map(([x]) => x)))).toBeCloseTo(-20, 4);
  await expect(figureOf(bracket(), { ...settings, scale: 5 })).rejects.toThrow(/does not fit.*2:1 or less/);
});

test('the isometric view of a sheet has no hidden lines', async () => {
  const scene = sceneOf({ sheet: true, hiddenLines: 'dashed' });
  const drawings = await linesForPixels(
    await prepareFigure(scene, [modelOf([...bracket(), box('core', [2, 2, 2])])], { format: 'png' }),
    0,
  );
  expect(drawings[2].strokes.some(({ hidden }) => hidden)).toBe(true);
  expect(drawings[3].strokes.some(({ hidden }) => hidden)).toBe(false);
});
