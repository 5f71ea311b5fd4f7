import { type BufferGeometry, type MeshStandardMaterial, Triangle, Vector3 } from 'three';
import { linearFromSrgb } from '../../io/objects/materials.js';
import { floatsOf } from '../../mesh/read-attribute.js';
import { once } from '../../spec/once.js';
import { colorPieces, type Polygon, srgbOf } from './pieces.js';
import type { Projection } from './projection.js';

/** In sRGB. Colours that blend across a triangle go in the finest of these steps that makes no more pieces than this. */
const STEPS = [4, 6, 8, 12, 16, 24].map((levels) => levels / 255);
const MOST_PIECES = 3000;
/** Colours that would make more than this at the coarsest step are noise, and each triangle takes its mean. */
const MOST_NOISY_PIECES = 30_000;

/** The colours at the vertices of projected triangles, as flat pieces. They are linear. */
export class VertexColors {
  private readonly colorsOf = once(({ attributes }: BufferGeometry) => floatsOf(attributes.color, 3));
  private readonly corners = [new Vector3(), new Vector3(), new Vector3()];
  private readonly step: number;
  private readonly isNoisy: boolean;

  constructor(
    private readonly projection: Projection,
    coatOfTriangle: Int32Array | never[],
  ) {
    const ranges = [...coatOfTriangle.keys()]
      .filter((triangle) => coatOfTriangle[triangle] >= 0 && this.blends(triangle))
      .map((triangle) => this.rangesOf(triangle));
    const piecesAt = (step: number): number =>
      ranges.reduce((sum, [r, g, b]) => sum + (r + g + b) / step + (r * g + g * b + b * r) / (2 * step * step), 0);
    this.step = STEPS.find((step) => piecesAt(step) <= MOST_PIECES) ?? STEPS[STEPS.length - 1];
    this.isNoisy = piecesAt(this.step) > MOST_NOISY_PIECES;
  }

  /** Whether the corners differ. It leaves their colours at hand. */
  blends(triangle: number): boolean {
    const { projection, corners } = this;
    const { geometry } = projection.meshOf(triangle);
    if (
      !geometry.attributes.color ||
      !(projection.materialRoleOf(triangle).material as MeshStandardMaterial).vertexColors
    )
      return false;
    projection.read(triangle, this.colorsOf(geometry), corners);
    return !(corners[0].equals(corners[1]) && corners[0].equals(corners[2]));
  }

  piecesOf(triangle: number, polygon: Polygon): Polygon[] {
    const isCut = !this.isNoisy && this.blends(triangle);
    return isCut ? colorPieces(polygon, this.interpolator(triangle), this.step) : [polygon];
  }

  /** Of the piece in which a point of the world lies. */
  colorAt(triangle: number, point: Vector3): Vector3 {
    if (!this.blends(triangle)) return this.corners[0].clone();
    const { step, corners } = this;
    const color = this.interpolator(triangle)(point);
    for (let channel = 0; channel < 3; channel++) {
      if (corners.every((corner) => corner.getComponent(channel) === corners[0].getComponent(channel))) continue;
      const middle = Math.min(1, (Math.floor(srgbOf(color.getComponent(channel)) / step) + 0.5) * step);
      color.setComponent(channel, linearFromSrgb(middle));
    }
    return color;
  }

  private rangesOf(triangle: number): number[] {
    this.blends(triangle);
    return [0, 1, 2].map((channel) => {
      const values = this.corners.map((corner) => srgbOf(corner.getComponent(channel)));
      return Math.max(...values) - Math.min(...values);
    });
  }

  private interpolator(triangle: number): (point: Vector3) => Vector3 {
    const [a, b, c] = this.projection.cornersOf(triangle);
    const [atA, atB, atC] = this.corners;
    return (point) => Triangle.getInterpolation(point, a, b, c, atA, atB, atC, new Vector3()) ?? atA.clone();
  }
}
