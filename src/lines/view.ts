import { type Camera, Matrix4, type PerspectiveCamera, Plane, Vector3, Vector4 } from 'three';

/** Two things nearer to each other than this share of the picture's longer side are in the same place. */
const TOLERANCE = 4e-6;

/**
 * Takes world space to screen space: x and y in pixels from the top left corner, and a z that grows with distance.
 * Lines and planes stay straight in it, since in perspective z is proportional to -1 / depth.
 */
export class View {
  readonly isPerspective: boolean;
  readonly tolerancePx: number;
  /** What lies on their negative side is cut away. */
  readonly depthPlanes: Plane[] = [];
  /** How many pixels a unit covers; in perspective, at a depth of 1. */
  readonly focalPx: number;
  /** Where the view direction meets the picture. */
  readonly centreX: number;
  readonly centreY: number;
  /** The sign of a front face's area on screen. */
  readonly frontSign: number;
  /** To homogeneous pixels, with no z. */
  readonly screenFromWorld: Matrix4;
  /** Homogeneous: in a parallel view, the direction towards the viewer. */
  readonly eye: Vector4;
  private readonly viewFromWorld: number[];
  private readonly projection: number[];

  constructor(
    camera: Camera,
    readonly width: number,
    readonly height: number,
  ) {
    const p = camera.projectionMatrix.toArray();
    this.projection = p;
    this.viewFromWorld = camera.matrixWorldInverse.toArray();
    this.isPerspective = p[15] === 0;
    this.tolerancePx = TOLERANCE * Math.max(width, height);
    this.focalPx = (Math.abs(p[5]) * height) / 2;
    this.centreX = ((1 - p[8]) * width) / 2;
    this.centreY = ((1 + p[9]) * height) / 2;
    this.frontSign = -Math.sign(p[0] * p[5] * camera.matrixWorldInverse.determinant());
    const { near, far } = camera as PerspectiveCamera;
    const worldFromView = camera.matrixWorldInverse.clone().invert();
    this.eye = new Vector4(0, 0, Number(!this.isPerspective), Number(this.isPerspective)).applyMatrix4(worldFromView);
    this.screenFromWorld = new Matrix4(
      width / 2,
      0,
      0,
      width / 2,
      0,
      -height / 2,
      0,
      height / 2,
      0,
      0,
      0,
      0,
      0,
      0,
      0,
      1,
    )
      .multiply(camera.projectionMatrix)
      .multiply(camera.matrixWorldInverse);
    const nearest = this.isPerspective ? near || Number.EPSILON : near;
    if (Number.isFinite(nearest)) this.depthPlanes.push(facing(-1, -nearest, worldFromView));
    if (Number.isFinite(far)) this.depthPlanes.push(facing(1, far, worldFromView));
  }

  /** Projects the points from number `start` to `end` into the same places of `screen`. */
  project(world: Float64Array, screen: Float64Array, start: number, end: number): void {
    const { viewFromWorld: v, projection: p, width, height, focalPx, isPerspective } = this;
    for (let at = 3 * start; at < 3 * end; at += 3) {
      const x = v[0] * world[at] + v[4] * world[at + 1] + v[8] * world[at + 2] + v[12];
      const y = v[1] * world[at] + v[5] * world[at + 1] + v[9] * world[at + 2] + v[13];
      const z = v[2] * world[at] + v[6] * world[at + 1] + v[10] * world[at + 2] + v[14];
      const scale = isPerspective ? -1 / z : 1;
      screen[at] = (1 + (p[0] * x + p[4] * y + p[8] * z + p[12]) * scale) * 0.5 * width;
      screen[at + 1] = (1 - (p[1] * x + p[5] * y + p[9] * z + p[13]) * scale) * 0.5 * height;
      screen[at + 2] = isPerspective ? -focalPx * scale : -focalPx * z;
    }
  }

  /** The distance in front of the camera of a point with this screen z. */
  depthAt(z: number): number {
    return this.isPerspective ? -this.focalPx / z : z / this.focalPx;
  }

  /** Brings steps in z to the scale of x and y: in perspective, one pixel of depth changes z by |z| / focalPx. */
  zScaleAt(z: number): number {
    return this.isPerspective ? this.focalPx / Math.abs(z) : 1;
  }

  /** A screen z as a depth whose steps have the scale of x and y wherever they are. */
  heightPxAt(z: number): number {
    return this.isPerspective ? -this.focalPx * Math.log(-z) : z;
  }

  isOnEdge(points: number[], at: number): boolean {
    return points[at] <= 0 || points[at + 1] <= 0 || points[at] >= this.width || points[at + 1] >= this.height;
  }

  pxPerUnitAt(z: number): number {
    return this.isPerspective ? Math.abs(z) : this.focalPx;
  }
}

function facing(z: number, constant: number, worldFromView: Matrix4): Plane {
  return new Plane(new Vector3(0, 0, z), constant).applyMatrix4(worldFromView);
}
