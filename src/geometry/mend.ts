import { closeCracks } from './cracks.js';
import { BORDER, JUNCTION, pairHalfEdges, previousCorner } from './half-edges.js';
import { isRagged } from './ragged.js';
import { splitAtTJunctions } from './t-junctions.js';
import { hashOfThree, type MoveTogether, removeTriangles, type WeldedMesh } from './weld.js';

/** How far rounding to 32 bits may have moved a point off its line, as a share of its largest coordinate. */
const ROUNDING = 2.5e-7;
/** The widest crack that is closed, as a share of the mesh's size. */
const CRACK = 2e-5;
/** The same in a ragged mesh, whose pieces were often rounded to 14 bits each by itself. */
export const RAGGED_CRACK = 2e-4;

/** Drops flat and doubled triangles, closes cracks and T-junctions, all in place, and gives the half-edges' twins. */
export function mend(mesh: WeldedMesh, moveTogether?: MoveTogether, keepsDoubles = false): Int32Array {
  const pair = (): Int32Array => {
    const twins = pairHalfEdges(mesh.triangles, mesh.sourceVertices.length);
    return !keepsDoubles && dropDoubles(mesh, twins)
      ? pairHalfEdges(mesh.triangles, mesh.sourceVertices.length)
      : twins;
  };
  dropFlat(mesh);
  let twins = pair();
  if (!twins.includes(BORDER)) return twins;
  const tolerance = crackTolerance(mesh.positions);
  const widerTolerance = isRagged(mesh, twins) ? RAGGED_CRACK * extentOf(mesh.positions).size : 0;
  if (closeCracks(mesh, twins, tolerance, moveTogether, widerTolerance)) {
    dropFlat(mesh);
    twins = pair();
  }
  return splitAtTJunctions(mesh, twins, tolerance) ? pair() : twins;
}

/** Border vertices that lie no further apart than this were meant to be one. */
export function crackTolerance(positions: Float32Array): number {
  const { size, reach } = extentOf(positions);
  return Math.max(CRACK * size, 2 * ROUNDING * reach);
}

/** The diagonal of the bounds of the finite coordinates, and the largest of them. */
export function extentOf(positions: Float32Array): { size: number; reach: number } {
  let squares = 0;
  let reach = 0;
  for (let axis = 0; axis < 3; axis++) {
    const { least, greatest } = finiteRangeOf(positions, axis);
    if (least > greatest) continue;
    squares += (greatest - least) ** 2;
    reach = Math.max(reach, -least, greatest);
  }
  return { size: Math.sqrt(squares), reach };
}

function finiteRangeOf(positions: Float32Array, axis: number): { least: number; greatest: number } {
  const range = { least: Infinity, greatest: -Infinity };
  for (let at = axis; at < positions.length; at += 3) {
    const value = positions[at];
    if (value < range.least && Number.isFinite(value)) range.least = value;
    if (value > range.greatest && Number.isFinite(value)) range.greatest = value;
  }
  return range;
}

/** Drops the triangles that are no wider than rounding, and those with a coordinate that is not a number. */
function dropFlat(mesh: WeldedMesh): void {
  const { positions, triangles } = mesh;
  const flat = new Uint8Array(triangles.length / 3);
  for (let triangle = 0; triangle < flat.length; triangle++) {
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    const x = positions[a];
    const y = positions[a + 1];
    const z = positions[a + 2];
    const ux = positions[b] - x;
    const uy = positions[b + 1] - y;
    const uz = positions[b + 2] - z;
    const vx = positions[c] - x;
    const vy = positions[c + 1] - y;
    const vz = positions[c + 2] - z;
    const nx = uy * vz - uz * vy;
    const ny = uz * vx - ux * vz;
    const nz = ux * vy - uy * vx;
    const side = Math.max(ux * ux + uy * uy + uz * uz, vx * vx + vy * vy + vz * vz);
    // Far from the origin whole triangles are a few roundings wide, so a flat one must also be a sliver.
    const width = Math.min(ROUNDING * ROUNDING * (x * x + y * y + z * z + side), 1e-6 * side);
    if (!(nx * nx + ny * ny + nz * nz > width * side)) flat[triangle] = 1;
  }
  removeTriangles(mesh, flat);
}

/** Keeps the first of the triangles that have the same three vertices. */
function dropDoubles(mesh: WeldedMesh, twins: Int32Array): boolean {
  const { triangles } = mesh;
  const suspects: number[] = [];
  for (let edge = 0; edge < twins.length; edge += 3) {
    const twin = twins[edge];
    if (twin === JUNCTION || (twin >= 0 && triangles[previousCorner(twin)] === triangles[edge + 2]))
      suspects.push(edge);
  }
  if (suspects.length === 0) return false;
  const doubled = new Uint8Array(twins.length / 3);
  const shift = Math.clz32(suspects.length) - 1;
  const table = new Int32Array(2 ** (32 - shift)).fill(-1);
  const has = (edge: number, vertex: number): boolean =>
    triangles[edge] === vertex || triangles[edge + 1] === vertex || triangles[edge + 2] === vertex;
  for (const edge of suspects) {
    const a = triangles[edge];
    const b = triangles[edge + 1];
    const c = triangles[edge + 2];
    let slot = hashOfThree(Math.min(a, b, c), Math.max(a, b, c), a + b + c) >>> shift;
    while (table[slot] >= 0 && !(has(table[slot], a) && has(table[slot], b) && has(table[slot], c))) {
      slot = (slot + 1) & (table.length - 1);
    }
    if (table[slot] >= 0) doubled[edge / 3] = 1;
    else table[slot] = edge;
  }
  removeTriangles(mesh, doubled);
  return mesh.triangles.length < twins.length;
}
