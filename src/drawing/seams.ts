import { Vector3 } from 'three';
import type { Bins } from './bins.js';
import { Role, type Surfaces } from './surfaces.js';
import type { View } from './view.js';

/** How far to each side of a crack the surface is looked for, in line widths. */
export const SEAM_REACHES = [0.5, 1.5, 3.5];
/** The greatest step across it, in line widths and as a share of the reach. */
const STEP = 0.5;
const STEP_PER_REACH = 0.6;
const SAME_SLOPE_COS = Math.cos((40 * Math.PI) / 180);

/** The nearest surface at a point of the screen. */
class Hit {
  readonly point = new Vector3();
  readonly normal = new Vector3();
  material: unknown;
}

/** Tells a crack in one surface from a true edge, by what lies to either side of it. */
export class SeamTest {
  private readonly left = new Hit();
  private readonly right = new Hit();

  constructor(
    private readonly view: View,
    private readonly surfaces: Surfaces,
    private readonly bins: Bins,
    private readonly lineWidthPx: number,
  ) {}

  /** Whether one surface of one material runs on across the segment that starts at `at`, at this share of its way. A contour must be flush to count. */
  runsAcross(ends: Float64Array, at: number, share: number, isContour: boolean): boolean {
    const { left, right, view, lineWidthPx } = this;
    const dx = ends[at + 3] - ends[at];
    const dy = ends[at + 4] - ends[at + 1];
    const x = ends[at] + share * dx;
    const y = ends[at + 1] + share * dy;
    const zScale = view.zScaleAt(ends[at + 2] + share * (ends[at + 5] - ends[at + 2]));
    for (const reach of SEAM_REACHES) {
      const scale = (reach * lineWidthPx) / Math.sqrt(dx * dx + dy * dy);

      if (!this.cast(x - scale * dy, y + scale * dx, zScale, left)) continue;
      if (!this.cast(x + scale * dy, y - scale * dx, zScale, right)) continue;
      if (left.material !== right.material || left.normal.dot(right.normal) < SAME_SLOPE_COS) continue;
      const across = right.point.sub(left.point);
      const step = Math.max(Math.abs(across.dot(left.normal)), Math.abs(across.dot(right.normal)));
      if (step < (STEP + (isContour ? 0.2 : 1) * STEP_PER_REACH * reach) * lineWidthPx) return true;
    }
    return false;
  }

  private cast(x: number, y: number, zScale: number, hit: Hit): boolean {
    const { screen, triangles, roles, shells, partOfShell, traits } = this.surfaces;
    const { grid, starts, triangles: entries, footprints, nearZ } = this.bins;
    const cell = grid.cellAt(x, y);
    let nearest = Infinity;
    const footprint = grid.footprintAt(x, y);
    for (let entry = starts[cell]; entry < starts[cell + 1]; entry++) {
      if ((footprints[entry] & footprint) !== footprint) continue;
      const triangle = entries[entry];
      if (nearZ[triangle] >= nearest) break;
      const a = 3 * triangles[3 * triangle];
      const b = 3 * triangles[3 * triangle + 1];
      const c = 3 * triangles[3 * triangle + 2];
      const ux = screen[b] - screen[a];
      const uy = screen[b + 1] - screen[a + 1];
      const vx = screen[c] - screen[a];
      const vy = screen[c + 1] - screen[a + 1];
      const area = ux * vy - uy * vx;
      const u = ((x - screen[a]) * vy - (y - screen[a + 1]) * vx) / area;
      const v = (ux * (y - screen[a + 1]) - uy * (x - screen[a])) / area;
      if (!(u >= 0 && v >= 0 && u + v <= 1) || roles[triangle] !== Role.hides) continue;
      const uz = screen[b + 2] - screen[a + 2];
      const vz = screen[c + 2] - screen[a + 2];
      const z = screen[a + 2] + u * uz + v * vz;
      if (z >= nearest) continue;
      nearest = z;
      hit.point.set(x, y, z * zScale);
      hit.normal.set(((uy * vz - uz * vy) * zScale) / area, ((uz * vx - ux * vz) * zScale) / area, 1).normalize();
      hit.material = traits[partOfShell[shells[triangle]]]?.material;
    }
    return nearest < Infinity;
  }
}
