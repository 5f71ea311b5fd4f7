import { type ProjectedTriangles, Role } from '../project/projected-triangles.js';
import type { View } from '../view.js';
import type { Bins } from './bins.js';

/** How far to each side of a crack the surface is looked for, in line widths. */
export const SEAM_OFFSETS = [0.5, 1.5, 3.5];
/** The greatest step across it, in line widths and as a share of the reach. */
const STEP = 0.5;
const STEP_PER_OFFSET = 0.6;
/** In line widths. What is this far in front of the surface is a ribbon or a wire, and no flake of it. */
const CLEAR_IN_FRONT = 16;
const SAME_SLOPE_COS = Math.cos((40 * Math.PI) / 180);

/** Tells a crack in one surface from a true edge, by what lies to either side of it. */
export class SeamTest {
  /** x, y, z of the nearest surface to the left of the segment, and then to its right. */
  private readonly hits = new Float64Array(6);
  private readonly normals = new Float32Array(6);

  constructor(
    private readonly view: View,
    private readonly surfaces: ProjectedTriangles,
    private readonly bins: Bins,
    private readonly lineWidthPx: number,
  ) {}

  /** Whether one surface of one material runs on across the segment that starts at `at`, at this share of its way. A contour must be flush to count. */
  runsAcross(ends: Float64Array, at: number, share: number, isContour: boolean): boolean {
    const { hits, normals, view, lineWidthPx } = this;
    const dx = ends[at + 3] - ends[at];
    const dy = ends[at + 4] - ends[at + 1];
    const x = ends[at] + share * dx;
    const y = ends[at + 1] + share * dy;
    const z = ends[at + 2] + share * (ends[at + 5] - ends[at + 2]);
    const zScale = view.zScaleAt(z);
    const stepPerOffset = (isContour ? 0.2 : 1) * STEP_PER_OFFSET;
    for (let k = 0; k < SEAM_OFFSETS.length; k++) {
      const scale = (SEAM_OFFSETS[k] * lineWidthPx) / Math.sqrt(dx * dx + dy * dy);
      hits[0] = x - scale * dy;
      hits[1] = y + scale * dx;
      hits[3] = x + scale * dy;
      hits[4] = y - scale * dx;
      const left = this.cast(0);
      const right = left < 0 ? -1 : this.cast(3);
      if (right < 0 || this.materialOf(left) !== this.materialOf(right)) continue;
      if ((Math.min(hits[2], hits[5]) - z) * zScale > CLEAR_IN_FRONT * lineWidthPx) continue;
      this.surfaces.normalOnScreen(left, view, normals, 0);
      this.surfaces.normalOnScreen(right, view, normals, 3);
      if (normals[0] * normals[3] + normals[1] * normals[4] + normals[2] * normals[5] < SAME_SLOPE_COS) continue;
      const acrossX = 2 * scale * dy;
      const acrossY = -2 * scale * dx;
      const acrossZ = (hits[5] - hits[2]) * zScale;
      const step = Math.max(
        Math.abs(acrossX * normals[0] + acrossY * normals[1] + acrossZ * normals[2]),
        Math.abs(acrossX * normals[3] + acrossY * normals[4] + acrossZ * normals[5]),
      );
      if (step < (STEP + stepPerOffset * SEAM_OFFSETS[k]) * lineWidthPx) return true;
    }
    return false;
  }

  /** The part that shows this far to the left of the segment that starts at `at`, at this share of its way, or -1. */
  partBeside(ends: Float64Array, at: number, share: number, offsetPx: number): number {
    const dx = ends[at + 3] - ends[at];
    const dy = ends[at + 4] - ends[at + 1];
    const step = offsetPx / Math.sqrt(dx * dx + dy * dy);
    this.hits[0] = ends[at] + share * dx - step * dy;
    this.hits[1] = ends[at + 1] + share * dy + step * dx;
    const triangle = this.cast(0);
    return triangle < 0 ? -1 : this.surfaces.partOfShell[this.surfaces.shells[triangle]];
  }

  private materialOf(triangle: number): unknown {
    const { shells, partOfShell, traits } = this.surfaces;
    return traits[partOfShell[shells[triangle]]]?.material;
  }

  /** Gives the nearest triangle at the point of `hits` that starts at `at`, or -1, and fills in that point's z. */
  private cast(at: number): number {
    const { screen, triangles, roles } = this.surfaces;
    const { grid, starts, triangles: entries, footprints, nearZ } = this.bins;
    const x = this.hits[at];
    const y = this.hits[at + 1];
    const cell = grid.cellAt(x, y);
    const footprint = grid.footprintAt(x, y);
    let nearest = -1;
    let nearestZ = Infinity;
    for (let entry = starts[cell]; entry < starts[cell + 1]; entry++) {
      if ((footprints[entry] & footprint) !== footprint) continue;
      const triangle = entries[entry];
      if (nearZ[triangle] >= nearestZ) break;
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
      const z = screen[a + 2] + u * (screen[b + 2] - screen[a + 2]) + v * (screen[c + 2] - screen[a + 2]);
      if (z >= nearestZ) continue;
      nearest = triangle;
      nearestZ = z;
    }
    this.hits[at + 2] = nearestZ;
    return nearest;
  }
}
