import { ontoCurve, type Point, type ScreenCurve, type ScreenEllipse, ScreenLine } from './screen-curve.js';

/** A junction of two meshes' chords lies within half the coarsest step of that of their true curves. */
const SEARCH_RAD = 0.3;
const SEARCH_STEPS = 12;
const HALVINGS = 40;
/** Lines that meet at less than about this many radians cross too far from where their meshes do. */
const SHALLOWEST_RAD = 0.05;

/** A segment grazes a curve when it must go this many times their distance to meet it. */
const GRAZING = 6;

/** Where two curves cross or touch, near the point at which their meshes meet. */
export function junctionOf(a: ScreenCurve, b: ScreenCurve, near: Point, tolerancePx: number): Point | undefined {
  if (a instanceof ScreenLine) return b instanceof ScreenLine ? crossing(a, b) : searchAlong(b, a, near, tolerancePx);
  // The same way for both orders, so that two strokes end in the same point.
  return b instanceof ScreenLine || a.radiusX <= b.radiusX
    ? searchAlong(a, b, near, tolerancePx)
    : searchAlong(b, a, near, tolerancePx);
}

/** The point of a true curve at which a mesh's own straight segment should end: along that segment, unless it grazes. */
export function landingOn(curve: ScreenCurve, segment: ScreenLine, near: Point, tolerancePx: number): Point {
  const offPx = Math.abs(curve.offsetOf(near.x, near.y));
  // A vertex on the curve is off it by its rounding alone.
  if (offPx <= tolerancePx / 8) return near;
  const junction = junctionOf(curve, segment, near, tolerancePx);
  const mostPx = GRAZING * offPx;
  return junction && Math.hypot(junction.x - near.x, junction.y - near.y) <= mostPx ? junction : ontoCurve(curve, near);
}

function crossing(a: ScreenLine, b: ScreenLine): Point | undefined {
  const sine = a.dy * b.dx - a.dx * b.dy;
  return Math.abs(sine) > SHALLOWEST_RAD ? a.pointAt(-b.offsetOf(a.x, a.y) / sine) : undefined;
}

/** Walks out both ways along the ellipse, to where the other curve's offset changes its sign, or turns back at zero. */
function searchAlong(ellipse: ScreenEllipse, other: ScreenCurve, near: Point, tolerancePx: number): Point | undefined {
  const offsetAt = (angle: number): number => {
    const { x, y } = ellipse.pointAt(angle);
    return other.offsetOf(x, y);
  };
  const slopeAt = (angle: number): number => offsetAt(angle + 1e-5) - offsetAt(angle - 1e-5);
  const start = ellipse.parameterOf(near.x, near.y);
  const touch = nearestRoot(slopeAt, start);
  if (touch !== undefined && Math.abs(offsetAt(touch)) <= tolerancePx) return ellipse.pointAt(touch);
  const root = nearestRoot(offsetAt, start);
  return root === undefined ? undefined : ellipse.pointAt(root);
}

function nearestRoot(valueAt: (angle: number) => number, start: number): number | undefined {
  const isNegative = valueAt(start) < 0;
  for (let step = 1; step <= SEARCH_STEPS; step++) {
    for (let side = -1; side <= 1; side += 2) {
      // Steps grow, since most roots are near and a near one may have a twin.
      let inner = start + side * SEARCH_RAD * ((step - 1) / SEARCH_STEPS) ** 2;
      let outer = start + side * SEARCH_RAD * (step / SEARCH_STEPS) ** 2;
      if (valueAt(outer) < 0 === isNegative) continue;
      for (let halving = 0; halving < HALVINGS && Math.abs(outer - inner) > 1e-9; halving++) {
        const middle = (inner + outer) / 2;
        if (valueAt(middle) < 0 === isNegative) inner = middle;
        else outer = middle;
      }
      return inner;
    }
  }
  return undefined;
}
