import {
  draw,
  type drawCircle,
  drawEllipse,
  drawRoundedRectangle,
  makeCylinder,
  type Shape3D,
  type Sketch,
} from 'replicad';
import { MathUtils } from 'three';
import './exact-lines.js';

type Between = (least: number, most: number) => number;

const sketch = (drawing: ReturnType<typeof drawCircle>, z = 0) => drawing.sketchOnPlane('XY', z) as Sketch;

/** Parts whose blends are free-form, or lie between free-form faces. */
const BUILDERS = {
  /** An extruded spline, rounded along its top. */
  cam(between: Between) {
    const height = between(8, 20);
    const outline = draw([0, 0])
      .lineTo([60, 0])
      .smoothSplineTo([between(35, 45), between(25, 35)], { startTangent: [0.3, 1], endTangent: [-1, 0.1] })
      .smoothSplineTo([0, between(15, 25)], { endTangent: [-1, between(-0.3, 0.3)] })
      .close();
    return sketch(outline)
      .extrude(height)
      .fillet(between(1.5, 3), (edges) => edges.inPlane('XY', height));
  },
  /** A branch on a pipe, with a rolling ball's fillet between them. */
  tee(between: Between) {
    const [main, branch] = [between(12, 16), between(6, 9)];
    return makeCylinder(main, 70, [-35, 0, 0], [1, 0, 0])
      .fuse(makeCylinder(branch, 35, [0, 0, 0], [between(-0.2, 0.2), 0, 1]))
      .fillet(between(1.5, 3), (edges) => edges.ofCurveType('BSPLINE_CURVE'));
  },
  /** A loft through ellipses, rounded at its top. */
  knob(between: Between) {
    const ellipses = [drawEllipse(30, 22), drawEllipse(between(20, 24), 15), drawEllipse(between(23, 27), 17)];
    const [first, ...rest] = ellipses.map((ellipse, k) => sketch(ellipse, 14 * k));
    return first.loftWith(rest, { ruled: false }).fillet(between(2, 4), (edges) => edges.inPlane('XY', 28));
  },
  /** An oval boss under a cylindrical roof, rounded where they meet. */
  mouse(between: Between) {
    const radius = between(50, 80);
    const oval = draw([-between(30, 36), 0])
      .smoothSplineTo([between(30, 36), 0], {
        startTangent: [0, -1],
        endTangent: [0, 1],
        startFactor: 2.6,
        endFactor: 2.2,
      })
      .closeWithMirror();
    return sketch(oval)
      .extrude(40)
      .intersect(makeCylinder(radius, 100, [3, -50, 22 - radius], [0, 1, 0]))
      .fillet(between(2, 5), (edges) => edges.when(({ element }) => element.boundingBox.bounds[0][2] > 1));
  },
  /** A loft between rounded rectangles, so of twisted walls. */
  hopper(between: Between) {
    const top = drawRoundedRectangle(between(26, 34), between(18, 24), between(4, 6)).rotate(between(5, 15));
    return sketch(drawRoundedRectangle(60, 40, between(6, 10)))
      .loftWith(sketch(top, 30), { ruled: true })
      .fillet(between(1.5, 2.5), (edges) => edges.inPlane('XY', 30));
  },
  /** A turned spline, which has no rings, with a rounded lip. */
  vase(between: Between) {
    const profile = draw([0, 0])
      .lineTo([between(14, 18), 0])
      .smoothSplineTo([between(9, 12), 50], { startTangent: [1, between(1, 2)], endTangent: [0.3, 1] })
      .lineTo([0, 50])
      .close();
    return (profile.sketchOnPlane('XZ') as Sketch).revolve().fillet(between(1, 2), (edges) => edges.inPlane('XY', 50));
  },
  /** A block under a wavy top, with every edge of the top rounded. */
  grip(between: Between) {
    const side = draw([-40, 0])
      .lineTo([40, 0])
      .lineTo([40, between(14, 18)])
      .smoothSplineTo([-40, between(22, 28)], {
        startTangent: [-1, between(0, 0.4)],
        endTangent: [-1, between(0, 0.4)],
      })
      .close();
    return (side.sketchOnPlane('XZ', -30) as Sketch)
      .extrude(60)
      .intersect(sketch(drawRoundedRectangle(70, 36, between(8, 12))).extrude(50))
      .fillet(between(2, 4), (edges) => edges.when(({ element }) => element.boundingBox.bounds[0][2] > 1));
  },
};

export const BLENDED_PARTS = Object.keys(BUILDERS);

/** With seeded sizes, turned and moved. */
export function blendedPart(name: string, seed: number): Shape3D {
  MathUtils.seededRandom(seed);
  const between: Between = (least, most) => MathUtils.lerp(least, most, MathUtils.seededRandom());
  return BUILDERS[name](between)
    .rotate(between(-25, 25), [0, 0, 0], [between(-1, 1), between(-1, 1), 1])
    .translate([between(-50, 50), between(-50, 50), between(-50, 50)]);
}
