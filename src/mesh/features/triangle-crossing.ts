// Two tessellations of one surface cross each other again and again at small angles, and none of that is a line.
// Surfaces that face each other are a fit, such as a pin in its bore, whose facets may be coarse.
const FLUSH_COS = Math.cos((20 * Math.PI) / 180);
const FIT_COS = -Math.cos((32 * Math.PI) / 180);
/** A vertex this near a plane, as a share of the triangle's size, counts as just above it. */
const ON_PLANE = 1e-9;
/** A side this near a plane, as a share of its triangle's size, lies in it. */
const IN_PLANE = 1e-5;

export interface TriangleSoup {
  positions: Float32Array | Float64Array;
  triangles: Uint32Array;
  /** For each triangle, bit `k` tells that the side from its corner `k` is a line already, so touching there makes none. */
  lined?: Uint8Array;
}

/** Each triangle meets the other's plane in a chord. Both chords lie on one line, and their overlap is the answer. */
export class TriangleCrossing {
  readonly ends = new Float64Array(6);
  private readonly heights = new Float64Array(6);
  private readonly chords = new Float64Array(12);

  /** Triangles that face the same way to within `flushCos` do not cross. */
  constructor(
    private readonly soup: TriangleSoup,
    private readonly flushCos: number = FLUSH_COS,
  ) {}

  find(first: number, second: number): boolean {
    if (!this.straddle(first, second)) return false;
    const { chords, ends } = this;
    this.cut(first, 0);
    this.cut(second, 3);
    const dx = chords[3] - chords[0];
    const dy = chords[4] - chords[1];
    const dz = chords[5] - chords[2];
    const squared = dx * dx + dy * dy + dz * dz;
    const p = ((chords[6] - chords[0]) * dx + (chords[7] - chords[1]) * dy + (chords[8] - chords[2]) * dz) / squared;
    const q = ((chords[9] - chords[0]) * dx + (chords[10] - chords[1]) * dy + (chords[11] - chords[2]) * dz) / squared;
    const from = Math.max(0, Math.min(p, q));
    const to = Math.min(1, Math.max(p, q));
    if (!(to > from)) return false;
    for (let axis = 0; axis < 3; axis++) {
      ends[axis] = chords[axis] + from * (chords[axis + 3] - chords[axis]);
      ends[axis + 3] = chords[axis] + to * (chords[axis + 3] - chords[axis]);
    }
    return true;
  }

  /** Whether they meet at an angle, each with corners on both sides of the other's plane. Keeps those corners' heights. */
  private straddle(first: number, second: number): boolean {
    const { positions, triangles } = this.soup;
    const a = 3 * triangles[3 * first];
    const b = 3 * triangles[3 * first + 1];
    const c = 3 * triangles[3 * first + 2];
    const p = 3 * triangles[3 * second];
    const q = 3 * triangles[3 * second + 1];
    const r = 3 * triangles[3 * second + 2];
    // The first has the sides u and v and the normal m; the second has s, t and n.
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const sx = positions[q] - positions[p];
    const sy = positions[q + 1] - positions[p + 1];
    const sz = positions[q + 2] - positions[p + 2];
    const tx = positions[r] - positions[p];
    const ty = positions[r + 1] - positions[p + 1];
    const tz = positions[r + 2] - positions[p + 2];
    const mx = uy * vz - uz * vy;
    const my = uz * vx - ux * vz;
    const mz = ux * vy - uy * vx;
    const nx = sy * tz - sz * ty;
    const ny = sz * tx - sx * tz;
    const nz = sx * ty - sy * tx;
    const product = mx * nx + my * ny + mz * nz;
    const limit = product > 0 ? this.flushCos : FIT_COS;
    if (product * product > limit * limit * (mx * mx + my * my + mz * mz) * (nx * nx + ny * ny + nz * nz)) return false;
    const x = positions[a] - positions[p];
    const y = positions[a + 1] - positions[p + 1];
    const z = positions[a + 2] - positions[p + 2];
    const { heights } = this;
    const liftOverSecond =
      ON_PLANE * (Math.abs(nx) + Math.abs(ny) + Math.abs(nz)) * (Math.abs(sx) + Math.abs(sy) + Math.abs(sz));
    heights[0] = nx * x + ny * y + nz * z + liftOverSecond;
    heights[1] = nx * (x + ux) + ny * (y + uy) + nz * (z + uz) + liftOverSecond;
    heights[2] = nx * (x + vx) + ny * (y + vy) + nz * (z + vz) + liftOverSecond;
    if (!changesSign(heights, 0)) return false;
    const liftOverFirst =
      ON_PLANE * (Math.abs(mx) + Math.abs(my) + Math.abs(mz)) * (Math.abs(ux) + Math.abs(uy) + Math.abs(uz));
    heights[3] = liftOverFirst - (mx * x + my * y + mz * z);
    heights[4] = mx * (sx - x) + my * (sy - y) + mz * (sz - z) + liftOverFirst;
    heights[5] = mx * (tx - x) + my * (ty - y) + mz * (tz - z) + liftOverFirst;
    if (!changesSign(heights, 3)) return false;
    const firstSize = Math.abs(ux) + Math.abs(uy) + Math.abs(uz) + Math.abs(vx) + Math.abs(vy) + Math.abs(vz);
    const secondSize = Math.abs(sx) + Math.abs(sy) + Math.abs(sz) + Math.abs(tx) + Math.abs(ty) + Math.abs(tz);
    return (
      !this.touchesAlongLine(first, 0, IN_PLANE * firstSize * Math.sqrt(nx * nx + ny * ny + nz * nz)) &&
      !this.touchesAlongLine(second, 3, IN_PLANE * secondSize * Math.sqrt(mx * mx + my * my + mz * mz))
    );
  }

  private touchesAlongLine(triangle: number, slot: number, nearHeight: number): boolean {
    const { heights } = this;
    const lined = this.soup.lined?.[triangle] ?? 0;
    for (let k = 0; k < 3; k++) {
      const height = Math.max(Math.abs(heights[slot + k]), Math.abs(heights[slot + ((k + 1) % 3)]));
      if (lined & (1 << k) && height < nearHeight) return true;
    }
    return false;
  }

  private cut(triangle: number, slot: number): void {
    const { positions, triangles } = this.soup;
    let at = 2 * slot;
    for (let k = 0; k < 3; k++) {
      const from = this.heights[slot + k];
      const to = this.heights[slot + ((k + 1) % 3)];
      if (from < 0 === to < 0) continue;
      const a = 3 * triangles[3 * triangle + k];
      const b = 3 * triangles[3 * triangle + ((k + 1) % 3)];
      for (let axis = 0; axis < 3; axis++) {
        this.chords[at++] = positions[a + axis] + (from / (from - to)) * (positions[b + axis] - positions[a + axis]);
      }
    }
  }
}

function changesSign(heights: Float64Array, at: number): boolean {
  const isBelow = heights[at] < 0;
  return heights[at + 1] < 0 !== isBelow || heights[at + 2] < 0 !== isBelow;
}
