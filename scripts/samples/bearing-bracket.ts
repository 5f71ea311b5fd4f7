import { draw, drawRoundedRectangle, makeCylinder, type Shape3D } from 'replicad';
import type { Assembly } from './step-writer.js';

// In millimetres. z is up, and the shaft runs along y.
const BASE = { length: 110, width: 44, height: 12 };
const WALL = { from: 6, to: 22, radius: 30 };
const SHAFT_Z = 48;
const BOLT_RADIUS = 23;

/** A foot with a wall that carries a bearing: a part with enough on it to show what a drawing says. */
export function bearingBracket(): Assembly {
  const { length, width, height } = BASE;
  const { from, to, radius } = WALL;
  const base = drawRoundedRectangle(length, width, 6).sketchOnPlane('XY').extrude(height) as Shape3D;
  const wall = draw([-radius, 0])
    .hLine(2 * radius)
    .vLine(SHAFT_Z)
    .sagittaArcTo([-radius, SHAFT_Z], -radius)
    .close()
    .sketchOnPlane('XZ', -to)
    .extrude(to - from) as Shape3D;
  const alongShaft = (diameter: number, depth: number, x: number, z: number): Shape3D =>
    makeCylinder(diameter / 2, depth, [x, from, SHAFT_Z + z], [0, 1, 0]);
  const capScrews = [0, 1, 2, 3, 4, 5].map((at) =>
    alongShaft(4.2, 10, BOLT_RADIUS * Math.sin((at * Math.PI) / 3), BOLT_RADIUS * Math.cos((at * Math.PI) / 3)),
  );
  const footBolts = [-43, 43].flatMap((x) =>
    [-11, 11].flatMap((y) => [makeCylinder(3.3, height, [x, y, 0]), makeCylinder(5.5, 6.5, [x, y, height - 6.5])]),
  );
  const cuts = [alongShaft(26, to - from, 0, 0), alongShaft(35, 10, 0, 0), ...capScrews, ...footBolts];
  const shape = cuts.reduce((solid, cut) => solid.cut(cut), base.fuse(wall));
  return { name: 'Bearing bracket', members: [[{ name: 'Bearing bracket', color: '#9aa7b4', shape }, [0, 0, 0]]] };
}
