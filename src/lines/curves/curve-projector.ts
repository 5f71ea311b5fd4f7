import { type Matrix4, type Vector3, Vector4 } from 'three';
import { type Conic, isConic, type SpaceCurve, type StraightLine } from '../../mesh/features/curves/space-curve.js';
import { addTo } from '../../mesh/grouped.js';
import type { View } from '../view.js';
import { type ScreenCurve, ScreenEllipse, ScreenLine } from './screen-curve.js';

/** In tolerances. A flatter ellipse is a line: rounding would decide where along it another curve meets it. */
const FLATTEST = 8;

/** Projects true curves. Those that coincide in the picture become one object, whichever parts they are of. */
export class CurveProjector {
  private readonly known = new Map<number, ScreenCurve[]>();

  constructor(private readonly view: View) {}

  /** Unset for a line that points at the eye, and for a conic that reaches behind it. */
  project(curve: SpaceCurve, screenFromLocal: Matrix4): ScreenCurve | undefined {
    const projected = isConic(curve) ? this.conic(curve, screenFromLocal) : lineOf(curve, screenFromLocal);
    return projected && this.unique(projected);
  }

  /**
   * The columns u, v and centre take the unit circle to the picture as a homography H. The image's dual conic is
   * H diag(1, 1, -1) Hᵀ, which for an ellipse with centre c and covariance S is proportional to [S - ccᵀ, -c; -cᵀ, -1].
   */
  private conic(conic: Conic, screenFromLocal: Matrix4): ScreenCurve | undefined {
    const middle = homogeneous(conic.centre, 1, screenFromLocal);
    const [x, y] = [middle.x / middle.w, middle.y / middle.w];
    // Measured from the image of the centre, which keeps the precision of a small circle.
    const [u, v] = [conic.u, conic.v].map((side) => {
      const image = homogeneous(side, 0, screenFromLocal).divideScalar(middle.w);
      return image.set(image.x - x * image.w, image.y - y * image.w, 0, image.w);
    });
    const scale = 1 - u.w * u.w - v.w * v.w;
    if (!(middle.w > 0 && scale > 0)) return undefined;
    const shiftX = -(u.x * u.w + v.x * v.w) / scale;
    const shiftY = -(u.y * u.w + v.y * v.w) / scale;
    const xx = (u.x * u.x + v.x * v.x) / scale + shiftX * shiftX;
    const xy = (u.x * u.y + v.x * v.y) / scale + shiftX * shiftY;
    const yy = (u.y * u.y + v.y * v.y) / scale + shiftY * shiftY;
    const spread = Math.hypot((xx - yy) / 2, xy);
    const major = Math.sqrt((xx + yy) / 2 + spread);
    const minor = Math.sqrt(Math.max(0, (xx + yy) / 2 - spread));
    const rotation = Math.atan2(2 * xy, xx - yy) / 2;
    const { tolerancePx } = this.view;
    if (major - minor < Math.min(tolerancePx, major / 100))
      return new ScreenEllipse(x + shiftX, y + shiftY, major, major, 0);
    if (minor < FLATTEST * tolerancePx)
      return new ScreenLine(x + shiftX, y + shiftY, Math.cos(rotation), Math.sin(rotation));
    return new ScreenEllipse(x + shiftX, y + shiftY, major, minor, rotation);
  }

  private unique(curve: ScreenCurve): ScreenCurve {
    // Any mix of the numbers will do that differs by less than 1 between curves that are the same.
    const key = Math.round(
      curve instanceof ScreenLine
        ? 8 * Math.abs(curve.offsetOf(0, 0))
        : 7.1 * curve.x + 5.3 * curve.y + 3.7 * curve.radiusX,
    );
    for (let near = key - 1; near <= key + 1; near++) {
      const same = this.known.get(near)?.find((other) => this.areSame(curve, other));
      if (same) return same;
    }
    addTo(this.known, key, curve);
    return curve;
  }

  private areSame(a: ScreenCurve, b: ScreenCurve): boolean {
    const { tolerancePx, width, height } = this.view;
    const isNear = (difference: number): boolean => Math.abs(difference) <= tolerancePx;
    if (a instanceof ScreenLine) {
      return (
        b instanceof ScreenLine &&
        isNear(b.offsetOf(a.x, a.y)) &&
        isNear((a.dx * b.dy - a.dy * b.dx) * (width + height))
      );
    }
    return (
      b instanceof ScreenEllipse &&
      isNear(a.x - b.x) &&
      isNear(a.y - b.y) &&
      isNear(a.radiusX - b.radiusX) &&
      isNear(a.radiusY - b.radiusY) &&
      isNear((a.radiusX - a.radiusY) * Math.sin(a.rotationRad - b.rotationRad))
    );
  }
}

function homogeneous({ x, y, z }: Vector3, w: number, screenFromLocal: Matrix4): Vector4 {
  return new Vector4(x, y, z, w).applyMatrix4(screenFromLocal);
}

function lineOf({ point, direction }: StraightLine, screenFromLocal: Matrix4): ScreenLine | undefined {
  const { x, y, w } = homogeneous(point, 1, screenFromLocal);
  const step = homogeneous(direction, 0, screenFromLocal);
  const [dx, dy] = [step.x - (x / w) * step.w, step.y - (y / w) * step.w];
  const length = Math.hypot(dx, dy);
  const isSeen = Number.isFinite(x / w) && length > 1e-6 * direction.length() * screenFromLocal.getMaxScaleOnAxis();
  return isSeen ? new ScreenLine(x / w, y / w, dx / length, dy / length) : undefined;
}
