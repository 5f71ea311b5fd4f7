import { drawCircle, drawEllipse, draw as drawPath, drawRoundedRectangle, makeCylinder, makeSphere } from 'replicad';
import '../support/kernel.js';
import { CylinderGeometry, ExtrudeGeometry, Path, Shape, Vector2 } from 'three';
import { describe, expect, test } from 'vitest';
import { stepOf } from '../../scripts/samples/step-writer.js';
import { loadModel } from '../../src/io/index.js';
import { drawLinesSync } from '../../src/lines/index.js';
import { stage } from '../../src/stage/index.js';
import { sceneOf } from '../stage/support.js';
import {
  distanceToInk,
  draw,
  FRONT,
  group,
  ISO,
  lengthOf,
  mesh,
  orthographic,
  perspective,
  segmentsOf,
} from './support.js';

/** The views of these tests show 40 units in 1200 pixels. */
const PX = 30;
const TURN = 2 * Math.PI;

const arcsOf = ({ strokes }) => strokes.flatMap(({ arcs = [] }) => arcs);
const rounded = (value) => +value.toFixed(6);
/** Radii and turns, in order. */
const shapesOf = (drawing) =>
  arcsOf(drawing)
    .map(({ radiusX, radiusY, sweepRad }) => [
      rounded(radiusX / PX),
      rounded(radiusY / PX),
      +Math.abs(sweepRad / TURN).toFixed(4),
    ])
    .sort((a, b) => a[0] - b[0] || a[2] - b[2]);

const polygon = (sides, radius, squash = 1, phase = 0) =>
  Array.from({ length: sides }, (_, k) => phase + (k * TURN) / sides).map(
    (t) => new Vector2(radius * Math.cos(t), squash * radius * Math.sin(t)),
  );
const plate = (rim, ...holes) =>
  mesh(
    new ExtrudeGeometry(Object.assign(new Shape(rim), { holes: holes.map((hole) => new Path(hole)) }), {
      bevelEnabled: false,
    }).deleteAttribute('normal'),
  );

describe('on a plain mesh', () => {
  test.each([24, 36, 360])('a polygon of %i sides is a circle, of the radius that was meant', (sides) => {
    expect(shapesOf(draw(plate(polygon(sides, 12.7)), orthographic(FRONT)))).toEqual([[12.7, 12.7, 1]]);
  });

  test.each([13, 16])('one of %i sides is a circle only where its sides are small for the part', (sides) => {
    expect(shapesOf(draw(plate(polygon(sides, 18), polygon(sides, 2)), orthographic(FRONT)))).toEqual([[2, 2, 1]]);
  });

  test.each([6, 8, 12])('one of %i sides stays as it is', (sides) => {
    const { strokes } = draw(plate(polygon(sides, 10)), orthographic(FRONT));
    expect(strokes.map(({ points, arcs }) => [points.length / 2, arcs])).toEqual([[sides, undefined]]);
  });

  test('so does one whose corners are creases, and an ellipse', () => {
    expect(arcsOf(draw(plate(polygon(20, 10)), orthographic(FRONT), { creaseAngleDeg: 10 }))).toEqual([]);
    expect(arcsOf(draw(plate(polygon(40, 15, 0.6)), orthographic(FRONT)))).toEqual([]);
  });

  test('a slot is two half circles and two lines', () => {
    const half = polygon(24, 3, 1, -TURN / 4)
      .slice(0, 13)
      .map(({ x, y }) => new Vector2(x + 8, y));
    const drawing = draw(plate([...half, ...half.map((point) => point.clone().negate())]), orthographic(FRONT));
    expect(shapesOf(drawing)).toEqual([
      [3, 3, 0.5],
      [3, 3, 0.5],
    ]);
    expect(lengthOf(drawing)).toBeCloseTo(32 + 3 * TURN, 2);
  });

  test('a coarse cylinder has its true width, and its sides touch its ellipses', () => {
    const drawing = draw(mesh(new CylinderGeometry(10, 10, 10, 25)), orthographic([1, 1, 3]));
    const xs = drawing.strokes.flatMap(({ points }) => [...points].filter((_, k) => k % 2 === 0));
    expect([Math.min(...xs), Math.max(...xs)]).toEqual([expect.closeTo(300, 4), expect.closeTo(900, 4)]);
    expect(shapesOf(drawing).map(([major, , turns]) => [major, turns])).toEqual([
      [10, 0.5],
      [10, 0.5],
      [10, 0.5],
    ]);
  });

  test.each([orthographic, perspective])(
    'a line that passes behind a circle ends on the circle, not on a chord',
    (camera) => {
      const bar = plate(
        [
          [-15, 1],
          [15, 1],
          [15, 2],
          [-15, 2],
        ].map((corner) => new Vector2(...corner)),
      ).translateZ(-4);
      const { strokes } = draw(group(plate(polygon(24, 8)), bar), camera([0.2, 0.1, 1]));
      const ink = strokes.flatMap(segmentsOf);
      const looseness = strokes
        .filter(({ closed }) => !closed)
        .flatMap((stroke) => {
          const others = ink.filter((segment) => !segmentsOf(stroke).some((own) => `${own}` === `${segment}`));
          return [stroke.points.slice(0, 2), stroke.points.slice(-2)].map((end) => distanceToInk(others, [...end]));
        });
      expect(looseness.length).toBeGreaterThan(8);
      expect(Math.max(...looseness)).toBeLessThan(0.06);
    },
  );

  test('a pin and its bore are one thin circle, whatever their facets', () => {
    const drawing = draw(
      group(plate(polygon(4, 18), polygon(24, 6)), plate(polygon(31, 6, 1, 0.3))),
      orthographic(FRONT),
      { tidy: false },
    );
    expect(lengthOf(drawing, { kind: 'outline' })).toBeCloseTo(72 * Math.SQRT2, 3);
    expect(lengthOf(drawing)).toBeCloseTo(72 * Math.SQRT2 + 6 * TURN, 1);
  });

  test('a curve that strays too far from its mesh is left to it', () => {
    const disc = plate(polygon(24, 15), polygon(64, 3));
    expect(shapesOf(draw(disc, orthographic(FRONT), { curveStrayPx: 1 }))).toEqual([[3, 3, 1]]);
  });

  test("an arc's points and angles agree", () => {
    const drawing = draw(plate(polygon(30, 15), polygon(24, 4)), perspective(ISO));
    expect(arcsOf(drawing).length).toBeGreaterThan(3);
    for (const { points, arcs = [] } of drawing.strokes) {
      for (const { from, to, x, y, radiusX, radiusY, rotationRad, startRad, sweepRad } of arcs) {
        for (let k = from; k <= to; k++) {
          const t = startRad + (sweepRad * (k - from)) / (to - from);
          const point = new Vector2(radiusX * Math.cos(t), radiusY * Math.sin(t)).rotateAround(
            new Vector2(),
            rotationRad,
          );
          expect(point.add({ x, y }).distanceTo(new Vector2().fromArray(points, (2 * k) % points.length))).toBeLessThan(
            0.01,
          );
        }
      }
    }
  });
});

describe('from CAD', () => {
  async function drawn(shape, settings, format = 'step') {
    const bytes =
      format === 'step'
        ? new TextEncoder().encode(
            stepOf({ name: 'Test', members: [[{ name: 'Part', color: 'grey', shape }, [0, 0, 0]]] }),
          )
        : new Uint8Array(await shape.blobSTL({ tolerance: 0.05, angularTolerance: 0.5, binary: true }).arrayBuffer());
    const model = await loadModel(`part.${format}`, { read: async () => bytes });
    const size = { width: 1200, height: 1200 };
    const { scene, camera } = stage(sceneOf({ size, ...settings, camera: { height: 40, ...settings.camera } }), [
      model,
    ]);
    return drawLinesSync(scene, camera, {
      ...size,
      tidy: false,
      kinds: ['outline', 'silhouette', 'sharp', 'crease', 'tangent'],
    });
  }
  const from = (view) => ({ camera: { view } });
  const cutAt = (axis, at, view) => ({
    ...from(view),
    section: { planes: [{ axis, at, removes: 'greater' }], except: [] },
  });

  test.each(['step', 'stl'])('a plate from %s has whole circles for holes, and arcs at its corners', async (format) => {
    const profile = drawRoundedRectangle(30, 20, 2.5).cut(drawCircle(3.175)).cut(drawCircle(0.05).translate(10, 0));
    const drawing = await drawn(profile.sketchOnPlane('XY').extrude(2), from('top'), format);
    expect(drawing.strokes.map(({ closed }) => closed)).toEqual([true, true, true]);
    expect(shapesOf(drawing)).toEqual([[0.05, 0.05, 1], ...Array(4).fill([2.5, 2.5, 0.25]), [3.175, 3.175, 1]]);
  });

  test.each(['step', 'stl'])('a hole across a tube from %s is one circle, seen along it', async (format) => {
    const tube = makeCylinder(8, 30, [-15, 0, 0], [1, 0, 0]).cut(makeCylinder(6, 30, [-15, 0, 0], [1, 0, 0]));
    const drawing = await drawn(tube.cut(makeCylinder(3, 30, [0, 0, -15])), from('top'), format);
    expect(drawing.strokes.map(({ closed }) => closed)).toEqual([true, true]);
    expect(shapesOf(drawing)).toEqual([[3, 3, 1]]);
  });

  test.each(['step', 'stl'])('a free-form wall from %s is one contour with no arcs', async (format) => {
    const rim = drawPath([-15, -10]).hLine(30).vLine(12).cubicBezierCurveTo([-15, 8], [5, 25], [-5, -12]).close();
    const { strokes } = await drawn(rim.sketchOnPlane('XY').extrude(5), from('top'), format);
    expect(strokes.map(({ closed, arcs }) => [closed, arcs])).toEqual([[true, undefined]]);
  });

  test('an oval bar is cut in its ellipse', async () => {
    const bar = drawEllipse(10, 4).sketchOnPlane('XY').extrude(5);
    expect(shapesOf(await drawn(bar, cutAt('z', 1.5, 'top')))).toEqual([[10, 4, 1]]);
  });

  test.each(['step', 'stl'])('two arcs from %s that meet short of their tops rise no higher', async (format) => {
    const at = (degrees, side): [number, number] => {
      const [angle, first] = [degrees, 10].map((value) => (value * Math.PI) / 180);
      return [side * 50 * (Math.sin(angle) - Math.sin(first)), 50 * Math.cos(angle)];
    };
    const arch = drawPath(at(60, -1)).threePointsArcTo(at(10, 1), at(35, -1)).threePointsArcTo(at(60, 1), at(35, 1));
    const { strokes } = await drawn(arch.close().sketchOnPlane('XZ').extrude(40), from('right'), format);
    const [width, height] = [0, 1].map((axis) => {
      const values = strokes.flatMap(({ points }) => [...points].filter((_, k) => k % 2 === axis));
      return Math.max(...values) - Math.min(...values);
    });
    expect((40 * height) / width).toBeCloseTo(at(10, 1)[1] - 25, 2);
  });

  test("a ring's exact silhouette has no scraps", async () => {
    const ring = drawCircle(3).translate(12, 0).sketchOnPlane('XZ').revolve();
    expect((await drawn(ring, from('iso'))).strokes.length).toBeLessThanOrEqual(4);
  });

  test('a ball is one circle', async () => {
    expect(shapesOf(await drawn(makeSphere(9), from('iso')))).toEqual([[9, 9, 1]]);
  });

  const knob = () =>
    drawPath([0, 0])
      .hLine(10)
      .vLine(8)
      .customCorner(2)
      .lineTo([5, 8])
      .lineTo([3, 16])
      .hLineTo(0)
      .close()
      .sketchOnPlane('XZ')
      .revolve();

  test.each([
    ['from the side', from({ azimuthDeg: 37, elevationDeg: 0 })],
    ['cut along its axis', cutAt('y', 0, 'back')],
  ])('a turned part %s has its true profile', async (_, settings) => {
    const drawing = await drawn(knob(), settings);
    expect(shapesOf(drawing)).toEqual([
      [2, 2, 0.25],
      [2, 2, 0.25],
    ]);
    expect(lengthOf(drawing, { kind: 'outline' })).toBeCloseTo(2 * (10 + 6 + Math.PI + 3 + Math.hypot(2, 8) + 3), 2);
  });

  test.each(['step', 'stl'])('a cone from %s, cut across, is a circle', async (format) => {
    expect(shapesOf(await drawn(knob(), cutAt('z', 3, 'top'), format))).toEqual([[10, 10, 1]]);
    expect(shapesOf(await drawn(knob(), cutAt('z', 12, 'top'), format))[0]).toEqual([4, 4, 1]);
  });

  test('a slanted rod is cut in an ellipse', async () => {
    const rod = drawCircle(3).sketchOnPlane('XY', -15).extrude(30).rotate(60, [0, 0, 0], [0, 1, 0]);
    const ellipse = shapesOf(await drawn(rod, cutAt('z', 0, 'top'))).filter(([major]) => major === 6);
    expect(ellipse.map(([, minor]) => minor)).toEqual(ellipse.map(() => 3));
    expect(ellipse.reduce((sum, [, , turns]) => sum + turns, 0)).toBeCloseTo(1, 3);
  });
});
