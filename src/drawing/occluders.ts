import type { Bins } from './bins.js';
import type { Spans } from './spans.js';
import { Role, type Surfaces } from './surfaces.js';
import type { View } from './view.js';

/** In tolerances: just enough for the rounding of doubles. */
const SEAM = 1e-4;

/** Finds the parts of a segment that triangles cover, by clipping it to each in turn. */
export class Occluders {
  /** The segment in hand: x, y, z of both ends, in screen space. */
  readonly segment = new Float64Array(6);
  /** How far rounding may have moved it. */
  roundingPx = 0;
  private readonly testedBy: Uint32Array;
  private query = 0;
  /** Segments come in the order of the mesh, so what hid the last one often hides the next. */
  private lastOccluder = -1;

  constructor(
    private readonly view: View,
    private readonly surfaces: Surfaces,
    private readonly bins: Bins,
  ) {
    this.testedBy = new Uint32Array(surfaces.count);
  }

  /** Adds to `spans` where the segment is hidden; or with `atAnyDepth`, where it is not over empty background. */
  cover(spans: Spans, atAnyDepth: boolean): void {
    const { segment, testedBy } = this;
    const { grid, starts, triangles: entries, footprints, nearZ } = this.bins;
    const { screen, triangles, roles } = this.surfaces;
    if (!atAnyDepth && this.lastOccluder >= 0 && this.clip(this.lastOccluder, spans, false) && spans.covers(0, 1))
      return;
    const query = ++this.query;
    const x = segment[0];
    const y = segment[1];
    const dx = segment[3] - x;
    const dy = segment[4] - y;
    const { tolerancePx } = this.view;
    const beside = tolerancePx * (Math.abs(dx) + Math.abs(dy));
    const cellCount = grid.cover(segment, 0, 3, 3);
    for (let k = 0; k < cellCount; k++) {
      const cell = grid.found[k];
      const left = grid.bounds.left + (cell % grid.columns) * grid.cellPx - x;
      const top = grid.bounds.top + Math.floor(cell / grid.columns) * grid.cellPx - y;
      let enter = 0;
      let leave = 1;
      if (dx !== 0) {
        enter = Math.max(enter, (dx > 0 ? left : left + grid.cellPx) / dx);
        leave = Math.min(leave, (dx > 0 ? left + grid.cellPx : left) / dx);
      }
      if (dy !== 0) {
        enter = Math.max(enter, (dy > 0 ? top : top + grid.cellPx) / dy);
        leave = Math.min(leave, (dy > 0 ? top + grid.cellPx : top) / dy);
      }
      if (enter > leave || spans.covers(enter, leave)) continue;
      const dz = segment[5] - segment[2];
      const farZ = atAnyDepth ? Infinity : segment[2] + dz * (dz > 0 ? leave : enter);
      const footprint = grid.footprint(cell);
      for (let entry = starts[cell], end = starts[cell + 1]; entry < end; entry++) {
        const shared = footprint & footprints[entry];
        if ((shared & 0xffff) === 0 || shared >> 16 === 0) continue;
        const triangle = entries[entry];
        if (nearZ[triangle] > farZ) break;
        if (testedBy[triangle] === query) continue;
        testedBy[triangle] = query;
        const a = 3 * triangles[3 * triangle];
        const b = 3 * triangles[3 * triangle + 1];
        const c = 3 * triangles[3 * triangle + 2];
        if (!atAnyDepth && roles[triangle] !== Role.hides) continue;
        // Most triangles that get this far are slivers beside a short segment, so look first for a side that parts them.
        const ax = screen[a] - x;
        const ay = screen[a + 1] - y;
        const bx = screen[b] - x;
        const by = screen[b + 1] - y;
        const cx = screen[c] - x;
        const cy = screen[c + 1] - y;
        const overAB = ax * by - ay * bx;
        const overBC = bx * cy - by * cx;
        const overCA = cx * ay - cy * ax;
        const sign = overAB + overBC + overCA > 0 ? 1 : -1;
        const sideA = dx * ay - dy * ax;
        const sideB = dx * by - dy * bx;
        const sideC = dx * cy - dy * cx;
        const slack = -tolerancePx * (Math.abs(ax - bx) + Math.abs(ay - by) + Math.abs(ax - cx) + Math.abs(ay - cy));
        if (sign * overAB < slack && sign * (overAB + sideA - sideB) < slack) continue;
        if (sign * overBC < slack && sign * (overBC + sideB - sideC) < slack) continue;
        if (sign * overCA < slack && sign * (overCA + sideC - sideA) < slack) continue;
        if (sideA > beside && sideB > beside && sideC > beside) continue;
        if (sideA < -beside && sideB < -beside && sideC < -beside) continue;
        if (!this.clip(triangle, spans, atAnyDepth) || !spans.covers(enter, leave)) continue;
        if (!atAnyDepth) this.lastOccluder = triangle;
        if (spans.covers(0, 1)) return;
        break;
      }
    }
  }

  /**
   * The triangle counts as slightly wider, so that a line under the seam of two is hidden. It is wider by the whole
   * tolerance only at a rim, whose own line stands in for those that it hides. And it hides only what is further behind
   * its plane than the tolerance, which spares the lines on it.
   */
  private clip(triangle: number, spans: Spans, atAnyDepth: boolean): boolean {
    const { segment, view } = this;
    const { screen, triangles } = this.surfaces;
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    const tolerance = view.tolerancePx;
    // From here on, the triangle's first corner is the origin.
    const ux = screen[b] - screen[a];
    const uy = screen[b + 1] - screen[a + 1];
    const vx = screen[c] - screen[a];
    const vy = screen[c + 1] - screen[a + 1];
    const x0 = segment[0] - screen[a];
    const y0 = segment[1] - screen[a + 1];
    const x1 = segment[3] - screen[a];
    const y1 = segment[4] - screen[a + 1];
    const area = ux * vy - uy * vx;
    const sign = area > 0 ? 1 : -1;
    const rims = atAnyDepth ? 7 : this.surfaces.rims[triangle];
    let start = 0;
    let end = 1;
    // Each limit is linear along the segment, and positive on the covered side.
    for (let limit = 0; limit < (atAnyDepth ? 5 : 6); limit++) {
      let from: number;
      let to: number;
      if (limit < 3) {
        const px = limit === 0 ? 0 : limit === 1 ? ux : vx;
        const py = limit === 0 ? 0 : limit === 1 ? uy : vy;
        const ex = sign * ((limit === 0 ? ux : limit === 1 ? vx : 0) - px);
        const ey = sign * ((limit === 0 ? uy : limit === 1 ? vy : 0) - py);
        const margin = (rims & (1 << limit) ? tolerance : SEAM * tolerance) * Math.max(Math.abs(ex), Math.abs(ey));
        from = ex * (y0 - py) - ey * (x0 - px) + margin;
        to = ex * (y1 - py) - ey * (x1 - px) + margin;
      } else if (limit < 5) {
        // Widening a sliver lengthens its tip greatly, so it is also held to its extent along the segment.
        const dx = limit === 3 ? x1 - x0 : x0 - x1;
        const dy = limit === 3 ? y1 - y0 : y0 - y1;
        const reach = Math.max(0, ux * dx + uy * dy, vx * dx + vy * dy) + tolerance * (Math.abs(dx) + Math.abs(dy));
        from = reach - x0 * dx - y0 * dy;
        to = reach - x1 * dx - y1 * dy;
      } else {
        const z = screen[a + 2];
        const nx = uy * (screen[c + 2] - z) - (screen[b + 2] - z) * vy;
        const ny = (screen[b + 2] - z) * vx - ux * (screen[c + 2] - z);
        // With this third component, the normal's length turns heights over the plane into pixels at their own depth.
        const nz = view.isPerspective
          ? (nx * (view.centreX - screen[a]) + ny * (view.centreY - screen[a + 1]) - area * z) / view.focalPx
          : area;
        const { roundingPx, partOfShell, shells } = this.surfaces;
        const slackPx = tolerance + this.roundingPx + roundingPx[partOfShell[shells[triangle]]];
        const margin = slackPx * Math.sqrt(nx * nx + ny * ny + nz * nz);
        from = sign * (nx * x0 + ny * y0 + area * (segment[2] - z)) - margin;
        to = sign * (nx * x1 + ny * y1 + area * (segment[5] - z)) - margin;
      }
      if (from <= 0) {
        if (to <= 0) return false;
        start = Math.max(start, from / (from - to));
      } else if (to < 0) {
        end = Math.min(end, from / (from - to));
      }
      if (start >= end) return false;
    }
    spans.add(start, end);
    return true;
  }
}
