import { type Box3, type Mesh, Vector3 } from 'three';
import type { CutPlane } from '../../mesh/cut/cut.js';
import { spansOver } from '../../mesh/cut/spans.js';
import { addTo, grouped } from '../../mesh/grouped.js';
import type { Part } from '../instances.js';

export interface CutPart {
  part: Part;
  mesh: Mesh;
  /** The assembled place in the world of the point from which the mesh, planes and caps are measured. */
  origin: Vector3;
  planes: CutPlane[];
  caps: number[][];
  /** Picks the hatching's angle. */
  pattern?: number;
  /** The parts whose caps lie over this one's. */
  coveredBy: Set<CutPart>;
}

/** Caps are neighbours when they come within about this share of the model's size. */
const CELL = 1 / 300;
/** How far a cap stands above one that it overlaps, as a share of the model's size. */
const LIFT = 5e-5;
const MOST_IN_CELL = 8;

export function capArea(triangles: readonly number[]): number {
  let area = 0;
  for (let at = 0; at < triangles.length; at += 6) {
    const [ax, ay, bx, by, cx, cy] = triangles.slice(at, at + 6);
    area += Math.abs((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) / 2;
  }
  return area;
}

/** What is hatched as one: a part's caps, or those of all merged parts that have moved alike. */
export function regionsOf(cuts: Iterable<CutPart>): CutPart[][] {
  return [...grouped(cuts, (cut) => (cut.part.rule.merge ? cut.part.offset.toArray().join() : cut)).values()];
}

/** A region's caps in each plane. Its parts have one origin. */
export function capsOf(region: readonly CutPart[]): number[][] {
  return region[0].planes.map((_, index) => region.flatMap(({ caps }) => caps[index]));
}

/**
 * Gives each cut part a pattern that its neighbours lack. Where parts overlap, as a screw does with the hole drilled
 * for it, the smaller cap is lifted by a hair, so that it covers the other.
 */
export function arrangeCaps(cuts: readonly CutPart[], bounds: Box3): void {
  const size = bounds.getSize(new Vector3()).length();
  const largestFirst = regionsOf(cuts)
    .map((region) => ({ region, area: capArea(capsOf(region).flat()) }))
    .filter(({ area }) => area > 0)
    .sort((a, b) => b.area - a.area);
  const near = new Map<number, CutPart[]>();
  const under = new Map<number, CutPart[]>();
  const levels = new Map<CutPart, number>();
  for (const { region } of largestFirst) {
    const [cut] = region;
    const { covered, touched } = cellsOf({ ...cut, caps: capsOf(region) }, bounds.min, CELL * size);
    const taken = new Set(touched.flatMap((cell) => near.get(cell) ?? []).map(({ pattern }) => pattern));
    for (let pattern = 0; cut.pattern === undefined; pattern++) if (!taken.has(pattern)) cut.pattern = pattern;
    for (const cell of touched) if ((near.get(cell)?.length ?? 0) < MOST_IN_CELL) addTo(near, cell, cut);
    const beneath = [...new Set(covered.flatMap((cell) => under.get(cell) ?? []))];
    const level = beneath.reduce((most, other) => Math.max(most, (levels.get(other) ?? 0) + 1), 0);
    levels.set(cut, level);
    cut.coveredBy.clear();
    for (const other of beneath) for (const member of region) other.coveredBy.add(member);
    for (const cell of covered) if ((under.get(cell)?.length ?? 0) < MOST_IN_CELL) addTo(under, cell, cut);
    for (const member of region) {
      Object.assign(member, { pattern: cut.pattern, coveredBy: cut.coveredBy });
      // A part that no clip moves keeps the lift that it was given.
      const isDue = level > 0 && member.mesh.visible && !member.mesh.geometry.userData.isLifted;
      if (isDue) lift(member, Math.min(level, MOST_IN_CELL) * LIFT * size);
    }
  }
}

/** The points of a grid that lie in a part's caps, and the squares of that grid that the caps reach. */
function cellsOf(
  { origin, planes, caps }: CutPart,
  corner: Vector3,
  cell: number,
): Record<'covered' | 'touched', number[]> {
  const covered: number[] = [];
  const touched = new Set<number>();
  for (const [index, { axis }] of planes.entries()) {
    const key = (column: number, row: number): number => (index * 2 ** 20 + row) * 2 ** 20 + column;
    const touch = (column: number, row: number): void => {
      for (const step of [0, 1]) touched.add(key(column + step, row)).add(key(column + step, row + 1));
    };
    const shifts = [1, 2].map((k) => origin.getComponent((axis + k) % 3) - corner.getComponent((axis + k) % 3));
    // The odd fraction keeps the grid off the round numbers at which parts meet.
    const inCells = caps[index].map((value, at) => (value + shifts[at % 2]) / cell + 0.382);
    for (let at = 0; at < inCells.length; at += 2) touch(Math.round(inCells[at]), Math.round(inCells[at + 1]));
    for (const [row, spans] of spansOver(inCells, 0, 1, 0)) {
      for (const [start, end] of spans) {
        for (let column = Math.round(start); column <= Math.round(end); column++) {
          touch(column, row);
          if (column > start && column < end) covered.push(key(column, row));
        }
      }
    }
  }
  return { covered, touched: [...touched] };
}

function lift({ mesh: { geometry }, planes }: CutPart, height: number): void {
  const { array } = geometry.attributes.position;
  for (const plane of planes) {
    const lifted = Math.fround(plane.at + plane.sign * height);
    for (let at = plane.axis; at < array.length; at += 3) if (array[at] === plane.at) array[at] = lifted;
    plane.at = lifted;
  }
  geometry.userData.isLifted = true;
}
