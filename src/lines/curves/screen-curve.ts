export interface Point {
  x: number;
  y: number;
}

/** A true curve as the camera sees it, in pixels. */
export type ScreenCurve = ScreenLine | ScreenEllipse;

export class ScreenLine {
  /** Through x, y, along the unit vector dx, dy. */
  constructor(
    readonly x: number,
    readonly y: number,
    readonly dx: number,
    readonly dy: number,
  ) {}

  static through(from: Point, to: Point): ScreenLine {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    return new ScreenLine(from.x, from.y, (to.x - from.x) / length, (to.y - from.y) / length);
  }

  /** The parameter of the curve's point that stands for this one. */
  parameterOf(x: number, y: number): number {
    return (x - this.x) * this.dx + (y - this.y) * this.dy;
  }

  pointAt(along: number): Point {
    return { x: this.x + along * this.dx, y: this.y + along * this.dy };
  }

  /** The signed distance of a point. */
  offsetOf(x: number, y: number): number {
    return (y - this.y) * this.dx - (x - this.x) * this.dy;
  }
}

/** The points centre + rotate(rotation) · (radiusX cos t, radiusY sin t). */
export class ScreenEllipse {
  private readonly cos: number;
  private readonly sin: number;

  constructor(
    readonly x: number,
    readonly y: number,
    readonly radiusX: number,
    readonly radiusY: number,
    readonly rotationRad: number,
  ) {
    this.cos = Math.cos(rotationRad);
    this.sin = Math.sin(rotationRad);
  }

  /** Along the ray from the centre, which is how a point of a chord stands for one of the circle in space. */
  parameterOf(x: number, y: number): number {
    return Math.atan2(this.acrossOf(x, y), this.alongOf(x, y));
  }

  pointAt(angle: number): Point {
    const along = this.radiusX * Math.cos(angle);
    const across = this.radiusY * Math.sin(angle);
    return { x: this.x + along * this.cos - across * this.sin, y: this.y + along * this.sin + across * this.cos };
  }

  /** The signed distance of a point, to first order: the implicit function over its gradient. */
  offsetOf(x: number, y: number): number {
    const along = this.alongOf(x, y);
    const across = this.acrossOf(x, y);
    const radius = Math.sqrt(along * along + across * across);
    return ((radius - 1) * radius) / Math.sqrt((along / this.radiusX) ** 2 + (across / this.radiusY) ** 2);
  }

  private alongOf(x: number, y: number): number {
    return ((x - this.x) * this.cos + (y - this.y) * this.sin) / this.radiusX;
  }

  private acrossOf(x: number, y: number): number {
    return ((y - this.y) * this.cos - (x - this.x) * this.sin) / this.radiusY;
  }
}

/** The parameter of a point that lies nearest to `near`, of those that differ by whole turns. */
export function parameterNear(curve: ScreenCurve, x: number, y: number, near: number): number {
  const parameter = curve.parameterOf(x, y);
  if (curve instanceof ScreenLine) return parameter;
  return parameter + 2 * Math.PI * Math.round((near - parameter) / (2 * Math.PI));
}

export const ontoCurve = (curve: ScreenCurve, { x, y }: Point): Point => curve.pointAt(curve.parameterOf(x, y));
