import type { MaskedTriangle } from '../cutouts/cutout.js';
import { withRoom } from '../grow.js';
import type { View } from '../view.js';

/** What a triangle does in the picture. */
export const Role = {
  /** It is only there to be intersected. */
  none: 0,
  /** It is not background, but what lies behind it shows. */
  seeThrough: 1,
  hides: 2,
} as const;

export interface Traits {
  /** The first of its materials that is drawn. */
  material: unknown;
  isNonWatertight: boolean;
  /** Whether it has a scanned or sculpted shell, whose facets only approximate its shape. */
  isSmooth: boolean;
  hasScan: boolean;
  /** Whether it is drawn by its contour alone. See `isSmallPart`. */
  isSmall: boolean;
}

/** The triangles of all parts that reach the picture, posed and clipped. They are wound as in the world, outwards. */
export class ProjectedTriangles {
  vertexCount = 0;
  world: Float64Array;
  screen: Float64Array;
  count = 0;
  triangles: Uint32Array;
  roles: Uint8Array;
  /** 1 for a triangle that others are known to cover. It has no role, and what it crosses does not show. */
  isHidden: Uint8Array;
  /** For each triangle, bit `k` tells that the side from its corner `k` is a contour or a border. */
  rims: Uint8Array;
  /** Likewise, that the side is drawn as an edge, whatever else it may be. */
  lined: Uint8Array;
  /** For each triangle, the one of its part's topology that it is, or is a piece of. */
  sources: Uint32Array;
  /** The triangles of cut-outs, with the texture coordinates of their corners. */
  readonly masked = new Map<number, { masked: MaskedTriangle; uvs: number[][] }>();
  /** Numbered over the whole scene. */
  shells: Uint32Array;
  readonly partOfShell: number[] = [];
  /** For each shell. */
  readonly isScan: boolean[] = [];
  /** For each part that is a mesh. */
  readonly traits: (Traits | undefined)[] = [];
  /** For each part, how far rounding may have moved its vertices. */
  readonly roundingPx: number[] = [];

  /** Room that is never written costs no memory, so it is cheaper to reserve all than to grow. */
  constructor(vertexRoom: number, triangleRoom: number) {
    this.world = new Float64Array(3 * vertexRoom);
    this.screen = new Float64Array(3 * vertexRoom);
    this.triangles = new Uint32Array(3 * triangleRoom);
    this.roles = new Uint8Array(triangleRoom);
    this.isHidden = new Uint8Array(triangleRoom);
    this.rims = new Uint8Array(triangleRoom);
    this.lined = new Uint8Array(triangleRoom);
    this.sources = new Uint32Array(triangleRoom);
    this.shells = new Uint32Array(triangleRoom);
  }

  /** Writes the unit normal that points away from the eye, in screen space with z at the scale of x and y. */
  normalOnScreen(triangle: number, view: View, target: Float32Array, at: number): void {
    const { screen, triangles } = this;
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    const zScale = view.zScaleAt(screen[a + 2]);
    const ux = screen[b] - screen[a];
    const uy = screen[b + 1] - screen[a + 1];
    const uz = (screen[b + 2] - screen[a + 2]) * zScale;
    const vx = screen[c] - screen[a];
    const vy = screen[c + 1] - screen[a + 1];
    const vz = (screen[c + 2] - screen[a + 2]) * zScale;
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const scale = (z < 0 ? -1 : 1) / Math.sqrt(x * x + y * y + z * z);
    target[at] = x * scale;
    target[at + 1] = y * scale;
    target[at + 2] = z * scale;
  }

  /** Gives the number of the first. */
  addVertices(count: number): number {
    const first = this.vertexCount;
    this.vertexCount += count;
    this.world = withRoom(this.world, 3 * this.vertexCount);
    this.screen = withRoom(this.screen, 3 * this.vertexCount);
    return first;
  }

  addTriangle(a: number, b: number, c: number, role: number, shell: number, source: number): void {
    const triangle = this.count++;
    if (triangle === this.roles.length) {
      this.roles = withRoom(this.roles, this.count);
      this.isHidden = withRoom(this.isHidden, this.roles.length);
      this.rims = withRoom(this.rims, this.roles.length);
      this.lined = withRoom(this.lined, this.roles.length);
      this.sources = withRoom(this.sources, this.roles.length);
      this.shells = withRoom(this.shells, this.roles.length);
      this.triangles = withRoom(this.triangles, 3 * this.roles.length);
    }
    this.triangles[3 * triangle] = a;
    this.triangles[3 * triangle + 1] = b;
    this.triangles[3 * triangle + 2] = c;
    this.roles[triangle] = role;
    this.shells[triangle] = shell;
    this.sources[triangle] = source;
  }
}
