import type { Vector3 } from 'three';
import { withRoom } from '../grow.js';
import type { View } from '../view.js';

/** The sides of a segment on which there may be empty background. On screen, left is where a cross product is positive. */
export const Side = { none: 0, left: 1, right: 2, both: 3 } as const;

export const NO_VERTEX = -1;

/** In place of a half-edge, for the lines of a smooth shape, which run across its triangles. */
export const OffMesh = { contour: -2, ridge: -3 } as const;

/** A ridge counts down from `OffMesh.ridge` by this many for each unit of its strength. */
export const STEPS_PER_STRENGTH = 16;

/** The lines that may be drawn, in screen space and cut to the picture. */
export class Segments {
  count = 0;
  /** x, y, z of both ends. */
  ends: Float64Array;
  /** The set of kinds that each one is. */
  kindSets: Int32Array;
  parts: Int32Array;
  openSides: Uint8Array;
  /** The vertex at both ends, numbered over the whole scene, or NO_VERTEX. */
  vertices: Int32Array;
  /** Of its part's topology, or for a wire the first of its two corners, or -1, or an `OffMesh`. */
  halfEdges: Int32Array;
  /** How far under its own surface each may lie, and still be on it. */
  slacksPx: Float32Array;
  private readonly scratch = new Float64Array(6);

  /** Room that is never written costs no memory. */
  constructor(
    private readonly view: View,
    room: number,
  ) {
    this.ends = new Float64Array(6 * room);
    this.kindSets = new Int32Array(room);
    this.parts = new Int32Array(room);
    this.openSides = new Uint8Array(room);
    this.vertices = new Int32Array(2 * room);
    this.halfEdges = new Int32Array(room);
    this.slacksPx = new Float32Array(room);
  }

  /** Adds the segment between the points of `screen` that start at `a` and `b`, which are vertices if it is a `halfEdge`. */
  add(
    screen: Float64Array,
    a: number,
    b: number,
    kindSet: number,
    part: number,
    openSides: number,
    halfEdge = -1,
    slackPx = 0,
  ): void {
    const { width, height, tolerancePx } = this.view;
    let start = 0;
    let end = 1;
    for (let axis = 0; axis < 2; axis++) {
      const from = screen[a + axis];
      const to = screen[b + axis];
      const least = -tolerancePx;
      const greatest = (axis === 0 ? width : height) + tolerancePx;
      if (from < least) start = to < least ? 1 : Math.max(start, (least - from) / (to - from));
      else if (to < least) end = Math.min(end, (least - from) / (to - from));
      if (from > greatest) start = to > greatest ? 1 : Math.max(start, (greatest - from) / (to - from));
      else if (to > greatest) end = Math.min(end, (greatest - from) / (to - from));
    }
    const extent = Math.abs(screen[b] - screen[a]) + Math.abs(screen[b + 1] - screen[a + 1]);
    if (!((end - start) * extent > tolerancePx) || extent === Infinity) return;
    const segment = this.count++;
    if (segment === this.parts.length) {
      this.parts = withRoom(this.parts, this.count);
      this.ends = withRoom(this.ends, 6 * this.parts.length);
      this.kindSets = withRoom(this.kindSets, this.parts.length);
      this.openSides = withRoom(this.openSides, this.parts.length);
      this.halfEdges = withRoom(this.halfEdges, this.parts.length);
      this.slacksPx = withRoom(this.slacksPx, this.parts.length);
      this.vertices = withRoom(this.vertices, 2 * this.parts.length);
    }
    for (let axis = 0; axis < 3; axis++) {
      const step = screen[b + axis] - screen[a + axis];
      this.ends[6 * segment + axis] = screen[a + axis] + start * step;
      this.ends[6 * segment + axis + 3] = screen[b + axis] - (1 - end) * step;
    }
    this.kindSets[segment] = kindSet;
    this.parts[segment] = part;
    this.openSides[segment] = openSides;
    this.vertices[2 * segment] = halfEdge !== -1 && start === 0 ? a / 3 : NO_VERTEX;
    this.vertices[2 * segment + 1] = halfEdge !== -1 && end === 1 ? b / 3 : NO_VERTEX;
    this.halfEdges[segment] = halfEdge;
    this.slacksPx[segment] = slackPx;
  }

  /** Keeps the others in their order. */
  drop(isUnwanted: (segment: number) => boolean): void {
    const { ends, kindSets, parts, openSides, vertices, halfEdges, slacksPx } = this;
    let kept = 0;
    for (let segment = 0; segment < this.count; segment++) {
      if (isUnwanted(segment)) continue;
      for (let k = 0; k < 6; k++) ends[6 * kept + k] = ends[6 * segment + k];
      kindSets[kept] = kindSets[segment];
      parts[kept] = parts[segment];
      vertices[2 * kept] = vertices[2 * segment];
      vertices[2 * kept + 1] = vertices[2 * segment + 1];
      halfEdges[kept] = halfEdges[segment];
      slacksPx[kept] = slacksPx[segment];
      openSides[kept++] = openSides[segment];
    }
    this.count = kept;
  }

  /** `ends` holds x, y, z twice, in front of the near plane. */
  addInWorld(ends: Float64Array, kindSet: number, part: number, openSides: number): void {
    this.view.project(ends, this.scratch, 0, 2);
    this.add(this.scratch, 0, 3, kindSet, part, openSides);
  }

  addPairs(pairs: Vector3[][], kindSet: number, part: number, openSides: number, halfEdge = -1): void {
    const first = this.count;
    for (const [from, to] of pairs) {
      from.toArray(this.scratch, 0);
      to.toArray(this.scratch, 3);
      this.addInWorld(this.scratch, kindSet, part, openSides);
    }
    this.halfEdges.fill(halfEdge, first, this.count);
  }
}
