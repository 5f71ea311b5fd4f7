import { extentOf } from '../measure/extent.js';
import { TriangleSides } from '../measure/triangle-sides.js';
import { BORDER, JUNCTION, markCorners, pairAgain, previousCorner, triangleOf } from '../topology/half-edges.js';
import { hashOfThree, type MoveTogether, type WeldedMesh } from '../topology/weld.js';
import { closeCracks } from './cracks.js';
import { isNonWatertight } from './non-watertight.js';
import { splitAtTJunctions } from './t-junctions.js';

/** How far rounding to 32 bits may have moved a point off its line, as a share of its largest coordinate. */
const ROUNDING = 2.5e-7;
/** The widest crack that is closed, as a share of the mesh's size. */
const CRACK = 2e-5;
/** The same in a non-watertight mesh, whose pieces were often rounded to 14 bits each by itself. */
export const WIDE_CRACK = 2e-4;

const sides = new TriangleSides();

/** Drops flat and doubled triangles, closes cracks and T-junctions, all in place, and gives the half-edges' twins. */
export function repair(mesh: WeldedMesh, moveTogether?: MoveTogether, keepsDoubles = false): Int32Array {
  let twins: Int32Array = new Int32Array();
  // Each step changes few triangles, so only the half-edges at their corners are paired again.
  const dropAndPair = (unwanted: number[], isStale: Uint8Array): void => {
    for (const triangle of unwanted) markCorners(mesh.triangles, triangle, isStale);
    if (unwanted.length > 0) twins = removeTriangles(mesh, twins, unwanted);
    if (twins.length < mesh.triangles.length) twins = lengthened(twins, mesh.triangles.length);
    pairAgain(mesh.triangles, twins, isStale);
  };
  const doublesAmong = (suspects: number[]): number[] =>
    keepsDoubles ? [] : doubledTriangles(mesh.triangles, suspects);
  const all = new Uint8Array(mesh.sourceVertices.length).fill(1);
  dropAndPair(flatTriangles(mesh), all);
  const doubles = doublesAmong(suspectedDoubles(mesh.triangles, twins));
  if (doubles.length > 0) dropAndPair(doubles, all.fill(0));
  if (!twins.includes(BORDER)) return twins;
  const tolerance = crackTolerance(mesh.positions);
  const widerTolerance = isNonWatertight(mesh, twins) ? WIDE_CRACK * extentOf(mesh.positions).size : 0;
  const moved = closeCracks(mesh, twins, tolerance, moveTogether, widerTolerance);
  if (moved) {
    const [flat, sound]: number[][] = [[], []];
    for (const triangle of trianglesWithin(mesh.triangles, moved))
      (isFlat(mesh, triangle) ? flat : sound).push(triangle);
    const unwanted = flat.concat(doublesAmong(sound)).sort((a, b) => a - b);
    dropAndPair(unwanted, moved);
  }
  const split = splitAtTJunctions(mesh, twins, tolerance);
  if (split) dropAndPair(doublesAmong(trianglesWithin(mesh.triangles, split)), split);
  return twins;
}

function lengthened(twins: Int32Array, length: number): Int32Array {
  const longer = new Int32Array(length);
  longer.set(twins);
  return longer;
}

/** Border vertices that lie no further apart than this were meant to be one. */
export function crackTolerance(positions: Float32Array): number {
  const { size, magnitude } = extentOf(positions);
  return Math.max(CRACK * size, 2 * ROUNDING * magnitude);
}

/** Those whose corners are all stale, as a changed triangle's are, and its double's. */
function trianglesWithin(triangles: Uint32Array, isStale: Uint8Array): number[] {
  const within: number[] = [];
  for (let first = 0; first < triangles.length; first += 3) {
    if (isStale[triangles[first]] && isStale[triangles[first + 1]] && isStale[triangles[first + 2]])
      within.push(first / 3);
  }
  return within;
}

function flatTriangles(mesh: WeldedMesh): number[] {
  const flat: number[] = [];
  for (let triangle = 0; triangle < mesh.sourceTriangles.length; triangle++)
    if (isFlat(mesh, triangle)) flat.push(triangle);
  return flat;
}

/** Whether it is no wider than rounding, or has a coordinate that is not a number. */
function isFlat({ positions, triangles }: WeldedMesh, triangle: number): boolean {
  const { x, y, z, nx, ny, nz, longerSquared: side } = sides.read(positions, triangles, triangle);
  // Far from the origin whole triangles are a few roundings wide, so a flat one must also be a sliver.
  const width = Math.min(ROUNDING * ROUNDING * (x * x + y * y + z * z + side), 1e-6 * side);
  return !(nx * nx + ny * ny + nz * nz > width * side);
}

/** All but the first of the suspects that have the same three vertices. */
function doubledTriangles(triangles: Uint32Array, suspects: number[]): number[] {
  const doubled: number[] = [];
  const shift = Math.clz32(suspects.length + 1) - 1;
  const table = new Int32Array(2 ** (32 - shift)).fill(-1);
  const has = (edge: number, vertex: number): boolean =>
    triangles[edge] === vertex || triangles[edge + 1] === vertex || triangles[edge + 2] === vertex;
  for (const triangle of suspects) {
    const edge = 3 * triangle;
    const a = triangles[edge];
    const b = triangles[edge + 1];
    const c = triangles[edge + 2];
    let slot = hashOfThree(Math.min(a, b, c), Math.max(a, b, c), a + b + c) >>> shift;
    while (table[slot] >= 0 && !(has(table[slot], a) && has(table[slot], b) && has(table[slot], c))) {
      slot = (slot + 1) & (table.length - 1);
    }
    if (table[slot] >= 0) doubled.push(triangle);
    else table[slot] = edge;
  }
  return doubled;
}

/** A double meets its original on all three sides, alone or at a junction. */
function suspectedDoubles(triangles: Uint32Array, twins: Int32Array): number[] {
  const suspects: number[] = [];
  for (let edge = 0; edge < twins.length; edge += 3) {
    const first = twins[edge];
    const second = twins[edge + 1];
    const third = twins[edge + 2];
    if (first >= 0 && second >= 0 && triangleOf(first) !== triangleOf(second)) continue;
    if (
      mayMeetDouble(triangles, first, edge) &&
      mayMeetDouble(triangles, second, edge + 1) &&
      mayMeetDouble(triangles, third, edge + 2)
    )
      suspects.push(edge / 3);
  }
  return suspects;
}

function mayMeetDouble(triangles: Uint32Array, twin: number, edge: number): boolean {
  return twin < 0 ? twin === JUNCTION : triangles[previousCorner(twin)] === triangles[previousCorner(edge)];
}

/** Closes up the others in their order, in place. `unwanted` must ascend. Gives what is left of `twins`, renumbered. */
function removeTriangles(mesh: WeldedMesh, twins: Int32Array, unwanted: number[]): Int32Array {
  const count = mesh.sourceTriangles.length;
  const shifts = new Int32Array(count);
  for (let gone = 1; gone <= unwanted.length; gone++) {
    const start = unwanted[gone - 1] + 1;
    const end = gone < unwanted.length ? unwanted[gone] : count;
    if (start === end) continue;
    mesh.triangles.copyWithin(3 * (start - gone), 3 * start, 3 * end);
    mesh.sourceCorners.copyWithin(3 * (start - gone), 3 * start, 3 * end);
    mesh.sourceTriangles.copyWithin(start - gone, start, end);
    twins.copyWithin(3 * (start - gone), 3 * start, 3 * end);
    shifts.fill(3 * gone, start, end);
  }
  const kept = count - unwanted.length;
  mesh.triangles = mesh.triangles.subarray(0, 3 * kept);
  mesh.sourceCorners = mesh.sourceCorners.subarray(0, 3 * kept);
  mesh.sourceTriangles = mesh.sourceTriangles.subarray(0, kept);
  return renumber(twins.subarray(0, 3 * kept), shifts);
}

function renumber(twins: Int32Array, shifts: Int32Array): Int32Array {
  for (let edge = 0; edge < twins.length; edge++) if (twins[edge] >= 0) twins[edge] -= shifts[triangleOf(twins[edge])];
  return twins;
}
