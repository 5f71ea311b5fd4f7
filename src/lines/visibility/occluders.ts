import { type ProjectedTriangles, Role } from '../project/projected-triangles.js';
import type { Spans } from '../spans.js';
import type { View } from '../view.js';
import type { Bins } from './bins.js';

/** In tolerances: just enough for the rounding of doubles. */
const SEAM = 1e-4;
const ALL_RIMS = 7;

/** Finds the parts of a segment that triangles cover, by clipping it to each in turn. */
export class Occluders {
  /** The segment in hand: x, y, z of both ends, in screen space. */
  readonly segment = new Float64Array(6);
  /** How far rounding may have moved it. */
  roundingPx = 0;
  /** Its number, and its part. */
  number = 0;
  part = -1;
  /** Pairs of a segment and a triangle of its own part that it passes through, as far as they were come across. */
  readonly piercings: number[] = [];
  private readonly testedBy: Uint32Array;
  private query = 0;
  /** Segments come in the order of the mesh, so what hid the last one often hides the next. */
  private lastOccluder = -1;

  constructor(
    private readonly view: View,
    private readonly surfaces: ProjectedTriangles,
    private readonly bins: Bins,
  ) {
    this.testedBy = new Uint32Array(surfaces.count);
  }

  /** Adds to `spans` where the segment is hidden; or with `atAnyDepth`, where it is not over empty background. */
  cover(spans: Spans, atAnyDepth: boolean): void {
    const { segment, testedBy } = this;
    const { grid, starts, triangles: entries, footprints, nearZ } = this.bins;
    const { roles } = this.surfaces;
    if (!atAnyDepth && this.lastOccluder >= 0 && this.clip(this.lastOccluder, spans, false) && spans.covers(0, 1))
      return;
    const query = ++this.query;
    const x = segment[0];
    const y = segment[1];
    const dx = segment[3] - x;
    const dy = segment[4] - y;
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
        if (!atAnyDepth && roles[triangle] !== Role.hides) continue;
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
    const { segment, view, surfaces } = this;
    const { screen, triangles } = surfaces;
    const tolerance = view.tolerancePx;
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    // From here on, the segment's start is the origin.
    const dx = segment[3] - segment[0];
    const dy = segment[4] - segment[1];
    const ax = screen[a] - segment[0];
    const ay = screen[a + 1] - segment[1];
    const ux = screen[b] - screen[a];
    const uy = screen[b + 1] - screen[a + 1];
    const vx = screen[c] - screen[a];
    const vy = screen[c + 1] - screen[a + 1];
    // Widening a sliver lengthens its tip greatly, so it is also held to its extent across the segment and along it.
    const slack = tolerance * (Math.abs(dx) + Math.abs(dy));
    const aside = dx * ay - dy * ax;
    const uAside = dx * uy - dy * ux;
    const vAside = dx * vy - dy * vx;
    if (aside + Math.min(0, uAside, vAside) > slack || aside + Math.max(0, uAside, vAside) < -slack) return false;
    const along = dx * ax + dy * ay;
    const uAlong = dx * ux + dy * uy;
    const vAlong = dx * vx + dy * vy;
    const perSquare = 1 / (dx * dx + dy * dy);
    let start = Math.max(0, (along + Math.min(0, uAlong, vAlong) - slack) * perSquare);
    let end = Math.min(1, (along + Math.max(0, uAlong, vAlong) + slack) * perSquare);
    const area = ux * vy - uy * vx;
    const sign = area > 0 ? 1 : -1;
    const rims = atAnyDepth ? ALL_RIMS : surfaces.rims[triangle];
    // Each limit is linear along the segment, and positive on the covered side: the three sides, then the plane.
    for (let limit = 0; limit < (atAnyDepth ? 3 : 4) && start < end; limit++) {
      let from: number;
      let to: number;
      if (limit < 3) {
        const ex = sign * (limit === 0 ? ux : limit === 1 ? vx - ux : -vx);
        const ey = sign * (limit === 0 ? uy : limit === 1 ? vy - uy : -vy);
        const margin = (rims & (1 << limit) ? tolerance : SEAM * tolerance) * Math.max(Math.abs(ex), Math.abs(ey));
        from = ey * (limit === 1 ? ax + ux : ax) - ex * (limit === 1 ? ay + uy : ay) + margin;
        to = from + ex * dy - ey * dx;
      } else {
        const z = screen[a + 2];
        const nx = uy * (screen[c + 2] - z) - (screen[b + 2] - z) * vy;
        const ny = (screen[b + 2] - z) * vx - ux * (screen[c + 2] - z);
        // With this third component, the normal's length turns heights over the plane into pixels at their own depth.
        const nz = view.isPerspective
          ? (nx * (view.centreX - screen[a]) + ny * (view.centreY - screen[a + 1]) - area * z) / view.focalPx
          : area;
        const part = surfaces.partOfShell[surfaces.shells[triangle]];
        const slackPx = tolerance + this.roundingPx + surfaces.roundingPx[part];
        const margin = slackPx * Math.sqrt(nx * nx + ny * ny + nz * nz);
        from = sign * (area * (segment[2] - z) - nx * ax - ny * ay) - margin;
        to = from + sign * (nx * dx + ny * dy + area * (segment[5] - segment[2]));
        const crossing = from / (from - to);
        if (crossing >= start && crossing <= end && part === this.part) this.piercings.push(this.number, triangle);
      }
      if (from <= 0) {
        if (to <= 0) return false;
        start = Math.max(start, from / (from - to));
      } else if (to < 0) end = Math.min(end, from / (from - to));
    }
    if (!(start < end)) return false;
    if (surfaces.masked.size > 0 && surfaces.masked.has(triangle)) this.addMasked(triangle, start, end, spans);
    else spans.add(start, end);
    return true;
  }

  private addMasked(triangle: number, start: number, end: number, spans: Spans): void {
    const own = this.surfaces.masked.get(triangle);
    if (!own) return;
    const from = this.uvAt(start, triangle, own.uvs);
    const to = this.uvAt(end, triangle, own.uvs);
    const onScreen = (share: number): number =>
      start + ((end - start) * share * from[2]) / (share * from[2] + (1 - share) * to[2]);
    own.masked.findCover(from.slice(0, 2), to.slice(0, 2), (enter, leave) =>
      spans.add(onScreen(enter), onScreen(leave)),
    );
  }

  /** u, v and their weight, at a share of the segment's way. In perspective, it is u and v times z that are linear on screen. */
  private uvAt(share: number, triangle: number, uvs: number[][]): number[] {
    const { segment } = this;
    const { screen, triangles } = this.surfaces;
    const x = segment[0] + share * (segment[3] - segment[0]);
    const y = segment[1] + share * (segment[4] - segment[1]);
    let u = 0;
    let v = 0;
    let total = 0;
    for (let k = 0; k < 3; k++) {
      const b = 3 * triangles[3 * triangle + ((k + 1) % 3)];
      const c = 3 * triangles[3 * triangle + ((k + 2) % 3)];
      const area = (screen[b] - x) * (screen[c + 1] - y) - (screen[b + 1] - y) * (screen[c] - x);
      const weight = this.view.isPerspective ? area * screen[3 * triangles[3 * triangle + k] + 2] : area;
      u += weight * uvs[k][0];
      v += weight * uvs[k][1];
      total += weight;
    }
    return [u / total, v / total, total];
  }
}
