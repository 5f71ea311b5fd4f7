import { type BufferGeometry, type Material, type Matrix3, type Texture, Triangle, Vector2, Vector3 } from 'three';
import { maskTextureOf, texelsOf } from '../../mesh/materials/masks.js';
import type { Attribute } from '../../mesh/read-attribute.js';
import type { Spans } from '../spans.js';
import { clipLine } from './clip-line.js';
import { Mask } from './mask.js';

/** A blended surface hides from the first of these alphas on, and keeps its mesh's edges down to the second. */
const HIDING_ALPHA = 0.5;
const FAINTEST_ALPHA = 0.1;

/** How an alpha-masked material shapes its triangles. */
export interface Cutout {
  hiding: Mask;
  lined: Mask;
  isFlipped: boolean;
  uvName: string;
  uvMatrix: Matrix3;
}

const cache = new WeakMap<Texture['source'], Map<string, Omit<Cutout, 'uvName' | 'uvMatrix'>>>();

/** Unset for a material that is no cut-out, or whose image cannot be read. */
export function cutoutOf(material: Material, geometry: BufferGeometry): Cutout | undefined {
  const { texture, channel = 0 } = maskTextureOf(material) ?? {};
  const uvName = `uv${texture?.channel || ''}`;
  if (!texture || !geometry.hasAttribute(uvName)) return undefined;
  const { source, wrapS, wrapT, flipY } = texture;
  const test = material.alphaTest / material.opacity;
  const levels = [HIDING_ALPHA, FAINTEST_ALPHA].map((alpha) => (material.transparent ? Math.max(test, alpha) : test));
  const known = cache.get(source) ?? new Map();
  const key = [source.version, channel, levels, wrapS, wrapT, flipY].join();
  if (!known.has(key)) {
    const texels = texelsOf(texture);
    if (!texels) return undefined;
    const [hiding, lined = hiding] = [...new Set(levels)].map(
      (level) => new Mask(texels.pixels, channel, level, [wrapS, wrapT]),
    );
    cache.set(source, known.set(key, { hiding, lined, isFlipped: texels.isFlipped }));
  }
  if (texture.matrixAutoUpdate) texture.updateMatrix();
  return { ...known.get(key), uvName, uvMatrix: texture.matrix };
}

/** A triangle of a cut-out, in the world. */
export class MaskedTriangle {
  private readonly uvs: number[][];

  /** `vertices` are those of the geometry at its corners. */
  constructor(
    private readonly cutout: Cutout,
    private readonly corners: Vector3[],
    uv: Attribute,
    vertices: number[],
  ) {
    this.uvs = vertices.map((vertex) => {
      const { x, y } = new Vector2(uv.getX(vertex), uv.getY(vertex)).applyMatrix3(cutout.uvMatrix);
      return [x, cutout.isFlipped ? 1 - y : y];
    });
  }

  /** For a point of its plane. */
  uvAt(point: Vector3): number[] {
    const [a, b, c] = this.corners;
    const weights = Triangle.getBarycoord(point, a, b, c, new Vector3()) ?? new Vector3(1, 0, 0);
    return [0, 1].map(
      (axis) => weights.x * this.uvs[0][axis] + weights.y * this.uvs[1][axis] + weights.z * this.uvs[2][axis],
    );
  }

  /** Adds to `gaps` where a line in its plane runs over nothing. */
  findGaps(from: Vector3, to: Vector3, gaps: Spans): void {
    this.cutout.lined.walk(this.uvAt(from), this.uvAt(to), (start, end, isInside) => isInside || gaps.add(start, end));
  }

  /** Visits the stretches of a line between two texture coordinates over which it hides. */
  findCover(from: number[], to: number[], visit: (start: number, end: number) => void): void {
    this.cutout.hiding.walk(from, to, (start, end, isInside) => isInside && visit(start, end));
  }

  /** The segments of its mask's edge. */
  rims(): Vector3[][] {
    const [a, b, c] = this.uvs;
    const area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    if (area === 0) return [];
    const weightsAt = ([u, v]: number[]): number[] => {
      const second = ((u - a[0]) * (c[1] - a[1]) - (v - a[1]) * (c[0] - a[0])) / area;
      const third = ((b[0] - a[0]) * (v - a[1]) - (b[1] - a[1]) * (u - a[0])) / area;
      return [1 - second - third, second, third];
    };
    const pointAt = (uv: number[]): Vector3 =>
      weightsAt(uv).reduce((point, weight, k) => point.addScaledVector(this.corners[k], weight), new Vector3());
    const [least, most] = [Math.min, Math.max].map((pick) => [0, 1].map((axis) => pick(a[axis], b[axis], c[axis])));
    const rims: Vector3[][] = [];
    this.cutout.hiding.visitEdges(least, most, (from, to) => {
      const ends = clipLine(from, to, weightsAt);
      if (ends) rims.push(ends.map(pointAt));
    });
    return rims;
  }
}
