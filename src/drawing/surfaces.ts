import { withRoom } from './grow.js';

/** What a triangle does in the picture. */
export const Role = {
  /** It is only there to be intersected. */
  none: 0,
  /** It is not background, but what lies behind it shows. */
  seeThrough: 1,
  hides: 2,
} as const;

/** The triangles of all parts that reach the picture, posed and clipped. They are wound as in the world, outwards. */
export class Surfaces {
  vertexCount = 0;
  world: Float64Array;
  screen: Float64Array;
  count = 0;
  triangles: Uint32Array;
  roles: Uint8Array;
  /** For each triangle, bit `k` tells that the side from its corner `k` is a contour or a border. */
  rims: Uint8Array;
  /** Numbered over the whole scene. */
  shells: Uint32Array;
  readonly partOfShell: number[] = [];
  /** For each part, its first material. */
  readonly materialOfPart: unknown[] = [];
  /** For each part, whether its mesh is full of cracks. */
  readonly isRagged: boolean[] = [];
  /** For each part, how far rounding may have moved its vertices. */
  readonly roundingPx: number[] = [];

  /** Room that is never written costs no memory, so it is cheaper to reserve all than to grow. */
  constructor(vertexRoom: number, triangleRoom: number) {
    this.world = new Float64Array(3 * vertexRoom);
    this.screen = new Float64Array(3 * vertexRoom);
    this.triangles = new Uint32Array(3 * triangleRoom);
    this.roles = new Uint8Array(triangleRoom);
    this.rims = new Uint8Array(triangleRoom);
    this.shells = new Uint32Array(triangleRoom);
  }

  /** Gives the number of the first. */
  addVertices(count: number): number {
    const first = this.vertexCount;
    this.vertexCount += count;
    this.world = withRoom(this.world, 3 * this.vertexCount);
    this.screen = withRoom(this.screen, 3 * this.vertexCount);
    return first;
  }

  addTriangle(a: number, b: number, c: number, role: number, shell: number): void {
    const triangle = this.count++;
    if (triangle === this.roles.length) {
      this.roles = withRoom(this.roles, this.count);
      this.rims = withRoom(this.rims, this.roles.length);
      this.shells = withRoom(this.shells, this.roles.length);
      this.triangles = withRoom(this.triangles, 3 * this.roles.length);
    }
    this.triangles[3 * triangle] = a;
    this.triangles[3 * triangle + 1] = b;
    this.triangles[3 * triangle + 2] = c;
    this.roles[triangle] = role;
    this.shells[triangle] = shell;
  }
}
