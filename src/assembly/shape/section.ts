/** One cross-section. Radii are from the axis. */
export interface Station {
  outer: number;
  /** The least radius of the outline, such as that of a hexagon's flats. */
  flats: number;
  /** 0 where the axis lies in the material. */
  bore: number;
  /** Whether the outline is a hexagon or a square, which a spanner can turn. */
  hasFlats: boolean;
}

/** An outline has flats when the sixth or fourth harmonic of its normals has this share of its length. */
const FLATS_HARMONIC = 0.7;

/** Gathers the segments of a cross-section, in a plane whose origin is on the axis. */
export class Section {
  private outer = 0;
  private flats = Infinity;
  private nearestInward = Infinity;
  private outline = 0;
  private readonly harmonics = [0, 0, 0, 0];

  add(ends: Float64Array, normalX: number, normalY: number): void {
    const x = ends[0];
    const y = ends[1];
    const dx = ends[2] - x;
    const dy = ends[3] - y;
    const length = Math.sqrt(dx * dx + dy * dy);
    if (length === 0) return;
    const share = Math.min(1, Math.max(0, -(x * dx + y * dy) / (length * length)));
    const nearest = Math.sqrt((x + share * dx) ** 2 + (y + share * dy) ** 2);
    this.outer = Math.max(this.outer, Math.sqrt(Math.max(x * x + y * y, ends[2] ** 2 + ends[3] ** 2)));
    const facing = (normalX * x + normalY * y) / Math.sqrt(normalX * normalX + normalY * normalY);
    if (facing < 0) this.nearestInward = Math.min(this.nearestInward, nearest);
    // The ends of a split ring face neither in nor out.
    if (!(facing > nearest / 2)) return;
    this.flats = Math.min(this.flats, nearest);
    this.outline += length;
    const cos2 = (dx * dx - dy * dy) / (length * length);
    const sin2 = (2 * dx * dy) / (length * length);
    const cos4 = cos2 * cos2 - sin2 * sin2;
    const sin4 = 2 * sin2 * cos2;
    this.harmonics[0] += length * cos4;
    this.harmonics[1] += length * sin4;
    this.harmonics[2] += length * (cos4 * cos2 - sin4 * sin2);
    this.harmonics[3] += length * (sin4 * cos2 + cos4 * sin2);
  }

  station(): Station {
    const { outer, flats, nearestInward, outline, harmonics } = this;
    const strongest = Math.max(Math.hypot(harmonics[0], harmonics[1]), Math.hypot(harmonics[2], harmonics[3]));
    return {
      outer,
      flats: Math.min(flats, outer),
      bore: nearestInward < flats ? nearestInward : 0,
      hasFlats: strongest > FLATS_HARMONIC * outline,
    };
  }
}

/** Writes the two points at which a triangle crosses the height `z`, if it does. */
export function crossTriangle(
  placed: Float64Array,
  triangles: Uint32Array,
  at: number,
  z: number,
  ends: Float64Array,
): boolean {
  let count = 0;
  for (let k = 0; k < 3; k++) {
    const from = 3 * triangles[at + k];
    const to = 3 * triangles[at + ((k + 1) % 3)];
    if (placed[from + 2] < z === placed[to + 2] < z) continue;
    const share = (z - placed[from + 2]) / (placed[to + 2] - placed[from + 2]);
    ends[count++] = placed[from] + share * (placed[to] - placed[from]);
    ends[count++] = placed[from + 1] + share * (placed[to + 1] - placed[from + 1]);
  }
  return count === 4;
}
