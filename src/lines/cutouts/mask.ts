import { ClampToEdgeWrapping, MathUtils, MirroredRepeatWrapping, type Wrapping } from 'three';
import { BoxTree } from '../../mesh/box-tree.js';
import type { Texels } from '../../mesh/materials/masks.js';
import { Blocks } from './blocks.js';
import { clipLine } from './clip-line.js';
import { contoursOf, MARGIN } from './contours.js';

/** A larger image is traced at no more than this many cells a side. */
const MOST_CELLS = 1024;
/** Keeps the edge of a hard mask off the very side of its tile, where rounding would decide which tile has it. */
const NUDGE = 1e-3;
/** A texture that repeats more often than this along a line, or over a triangle, is too fine to draw, and is solid. */
const MOST_TILES = 4096;

type VisitStretch = (start: number, end: number, isInside: boolean) => void;

/** The shape that one channel of an image has at a level, as polygons in texture coordinates, with v = 0 at its first row. */
export class Mask {
  /** u, v of both ends of each. */
  private readonly segments: Float64Array;
  private readonly tree: BoxTree;
  private readonly blocks: Blocks;

  /** `level` runs from 0 to 1. */
  constructor(
    { width, height, data }: Texels,
    channel: number,
    level: number,
    private readonly wraps: [u: Wrapping, v: Wrapping],
  ) {
    const [across, down] = [width, height].map((side) => Math.ceil(side / Math.ceil(side / MOST_CELLS)));
    const [stepX, stepY] = [Math.ceil(width / across), Math.ceil(height / down)];
    const columns = across + 2 * MARGIN;
    const values = new Float32Array(columns * (down + 2 * MARGIN));
    const firstTexel = (cell: number, cells: number, side: number, axis: number): number => {
      const place = (cell + 0.5) / cells;
      return Math.floor(
        (Math.min(cells - 1, Math.floor(cells * this.inTile(place, Math.floor(place), axis))) * side) / cells,
      );
    };
    const lefts = Array.from({ length: across + 2 }, (_, column) => firstTexel(column - 1, across, width, 0));
    for (let row = -1; row <= down; row++) {
      const top = firstTexel(row, down, height, 1);
      for (let column = 0; column < lefts.length; column++) {
        let sum = 0;
        for (let y = 0; y < stepY; y++) {
          for (let x = 0; x < stepX; x++) sum += data[4 * ((top + y) * width + lefts[column] + x) + channel];
        }
        values[(row + MARGIN) * columns + column + 1] = sum / (255 * stepX * stepY);
      }
    }
    this.segments = Float64Array.from(
      contoursOf(values, columns, Math.min(level + NUDGE, 1 - NUDGE)),
      (place, at) => (place + 0.5 - MARGIN) / (at % 2 ? down : across),
    );
    const { segments } = this;
    const boxes = new Float32Array(1.5 * segments.length);
    for (let at = 0; at < segments.length; at += 4) {
      for (let axis = 0; axis < 2; axis++) {
        // The margin is for rounding to 32 bits.
        boxes[1.5 * at + axis] = Math.min(segments[at + axis], segments[at + axis + 2]) - 1e-6;
        boxes[1.5 * at + axis + 3] = Math.max(segments[at + axis], segments[at + axis + 2]) + 1e-6;
      }
    }
    this.tree = new BoxTree(boxes);
    this.tree.addNode(0, segments.length / 4);
    this.blocks = new Blocks(segments, (u, v) => this.holds(u, v));
  }

  /** Cuts a line into stretches, as shares of its way, and tells of each whether it is in the shape. */
  walk(from: number[], to: number[], visit: VisitStretch): void {
    const isInFirstTile =
      Math.min(from[0], from[1], to[0], to[1]) >= 0 && Math.max(from[0], from[1], to[0], to[1]) <= 1;
    if (isInFirstTile) return void this.walkInTile(from, to, visit);
    const cuts = [0, 1];
    for (const axis of [0, 1]) {
      const [first, last] = this.tilesBetween(from[axis], to[axis], axis);
      if (!(last - first < MOST_TILES)) return void visit(0, 1, true);
      for (let side = first; side <= last + 1; side++) cuts.push((side - from[axis]) / (to[axis] - from[axis]));
    }
    const pointAt = (share: number): number[] => from.map((place, axis) => place + share * (to[axis] - place));
    for (const [start, end] of stretchesOf(cuts)) {
      const tile = pointAt((start + end) / 2).map(Math.floor);
      const [a, b] = [start, end].map((share) =>
        pointAt(share).map((place, axis) => this.inTile(place, tile[axis], axis)),
      );
      this.walkInTile(a, b, (enter, leave, isInside) =>
        visit(MathUtils.lerp(start, end, enter), MathUtils.lerp(start, end, leave), isInside),
      );
    }
  }

  private walkInTile(a: number[], b: number[], visit: VisitStretch): void {
    const side = this.blocks.sideOf(a[0], a[1], b[0], b[1]);
    if (side !== 0) return void visit(0, 1, side > 0);
    const cuts = this.crossingsOf(a, b);
    for (let k = 0; k <= cuts.length; k++) {
      const enter = k > 0 ? cuts[k - 1] : 0;
      const leave = k < cuts.length ? cuts[k] : 1;
      const middle = (enter + leave) / 2;
      if (leave > enter) visit(enter, leave, this.holds(a[0] + middle * (b[0] - a[0]), a[1] + middle * (b[1] - a[1])));
    }
  }

  /** Visits the segments of the shape's edge that may reach into a rectangle. */
  visitEdges(least: number[], most: number[], visit: (from: number[], to: number[]) => void): void {
    const [us, vs] = [0, 1].map((axis) => this.tilesBetween(least[axis], most[axis], axis));
    if (!((us[1] - us[0] + 1) * (vs[1] - vs[0] + 1) <= MOST_TILES)) return;
    for (let u = us[0]; u <= us[1]; u++) {
      for (let v = vs[0]; v <= vs[1]; v++) {
        const tile = [u, v];
        const [a, b] = [least, most].map((point) => point.map((place, axis) => this.inTile(place, tile[axis], axis)));
        this.search(a, b, (at) => {
          const [from, to] = [at, at + 2].map((end) =>
            tile.map(
              (side, axis) =>
                side + (this.isMirrored(side, axis) ? 1 - this.segments[end + axis] : this.segments[end + axis]),
            ),
          );
          const ends = clipLine(from, to, ([x, y]) => [x - u, u + 1 - x, y - v, v + 1 - y]);
          if (ends) visit(ends[0], ends[1]);
        });
      }
    }
  }

  private tilesBetween(a: number, b: number, axis: number): number[] {
    return this.wraps[axis] === ClampToEdgeWrapping ? [0, 0] : [Math.min(a, b), Math.max(a, b)].map(Math.floor);
  }

  private isMirrored(tile: number, axis: number): boolean {
    return this.wraps[axis] === MirroredRepeatWrapping && tile % 2 !== 0;
  }

  private inTile(place: number, tile: number, axis: number): number {
    const inside = MathUtils.clamp(this.wraps[axis] === ClampToEdgeWrapping ? place : place - tile, 0, 1);
    return this.isMirrored(tile, axis) ? 1 - inside : inside;
  }

  private search(a: number[], b: number[], visit: (at: number) => void): void {
    const left = Math.min(a[0], b[0]);
    const right = Math.max(a[0], b[0]);
    const top = Math.min(a[1], b[1]);
    const bottom = Math.max(a[1], b[1]);
    this.tree.search(
      0,
      (box, at) => box[at] <= right && box[at + 3] >= left && box[at + 1] <= bottom && box[at + 4] >= top,
      (segment) => visit(4 * segment),
    );
  }

  private crossingsOf(a: number[], b: number[]): number[] {
    const { segments } = this;
    const [du, dv] = [b[0] - a[0], b[1] - a[1]];
    const shares: number[] = [];
    this.search(a, b, (at) => {
      const u = segments[at] - a[0];
      const v = segments[at + 1] - a[1];
      const eu = segments[at + 2] - segments[at];
      const ev = segments[at + 3] - segments[at + 1];
      const along = (u * dv - v * du) / (du * ev - dv * eu);
      const share = (u * ev - v * eu) / (du * ev - dv * eu);
      if (along >= 0 && along <= 1 && share > 0 && share < 1) shares.push(share);
    });
    return shares.sort((first, second) => first - second);
  }

  /** By the parity of a ray to the left. */
  private holds(u: number, v: number): boolean {
    const { segments: s } = this;
    let isInside = false;
    this.search([-Infinity, v], [u, v], (at) => {
      if (s[at + 1] > v === s[at + 3] > v) return;
      if (s[at] + ((v - s[at + 1]) / (s[at + 3] - s[at + 1])) * (s[at + 2] - s[at]) < u) isInside = !isInside;
    });
    return isInside;
  }
}

/** From each cut between 0 and 1 to the next. */
function stretchesOf(cuts: number[]): number[][] {
  const sorted = cuts.filter((cut) => cut >= 0 && cut <= 1).sort((a, b) => a - b);
  return sorted.flatMap((end, k) => (end > sorted[k - 1] ? [[sorted[k - 1], end]] : []));
}
