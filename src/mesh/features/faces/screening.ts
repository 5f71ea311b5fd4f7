import { previousCorner, triangleOf } from '../../topology/half-edges.js';
import { CurvatureJumps } from './borders/curvature-jumps.js';
import { FLAT_COS } from './facets.js';
import { Seeds } from './fit/seeds.js';
import { isSoft, type MeasuredMesh, riseOf } from './measured-mesh.js';

const SAMPLES = 1000;
const GOLDEN = (Math.sqrt(5) - 1) / 2;
/**
 * A CAD export has at least this share of its edges, or of its area, within planes and the strips of cylinders.
 * One whose vertices were rounded off by compression must have more, as only its planes are left to be found.
 */
export const LEAST_FLAT = { exact: 0.03, planar: 0.4 };
/** A mesh of more half-edges is a grid or a scan, unless this share of its triangles are twice their neighbour's size. */
const LARGE_EDGES = 60_000;
const LEAST_UNEVEN = 0.01;
/** As a share of the mesh's size. Planes have few and long edges, which a sample may miss. */
const LONG_EDGE = 0.05;

/** Of about this many bends, the shares that must be the rulings of a cylinder, or else have no jump in curvature. */
const BENDS = 200;
const LEAST_EXACT = { onCylinder: 0.03, calm: 0.22 };
const BEND_COS = 1 - 1e-6;

/** Whether a large mesh has triangles of much the same size all over, as no CAD export does. */
export function isGridOrScan(twins: Int32Array, areas: Float32Array): boolean {
  if (twins.length <= LARGE_EDGES) return false;
  const isUneven = (edge: number): boolean =>
    twins[edge] >= 0 && areas[triangleOf(edge)] > 2 * areas[triangleOf(twins[edge])];
  return sampleOf(twins.length).filter(isUneven).length < LEAST_UNEVEN * SAMPLES;
}

/** The share of a mesh that lies in planes and the strips of cylinders, mainly by a sample. */
export function flatShareOf(mesh: MeasuredMesh): number {
  const { twins, areas, lengths, size } = mesh;
  const sample = sampleOf(twins.length);
  let area = 0;
  let flatArea = 0;
  let flatCount = 0;
  for (const edge of sample) {
    if (twins[edge] >= 0) area += areas[triangleOf(edge)];
    if (!isFlat(mesh, edge)) continue;
    flatArea += areas[triangleOf(edge)];
    flatCount++;
  }
  const flatShare = Math.max(flatCount / sample.length, flatArea / area || 0);
  if (flatShare > LEAST_FLAT.exact) return flatShare;

  let longArea = 0;
  for (let edge = 0; edge < twins.length; edge++) {
    if (lengths[edge] >= LONG_EDGE * size && isFlat(mesh, edge)) longArea += areas[triangleOf(edge)];
  }
  return (longArea * sample.length) / (area * twins.length) || 0;
}

function isFlat(mesh: MeasuredMesh, edge: number): boolean {
  const { triangles, twins, cosines, tolerance } = mesh;
  if (cosines[edge] < FLAT_COS) return false;
  return (
    Math.abs(riseOf(mesh, triangles[previousCorner(twins[edge])], triangles[twins[edge]], triangleOf(edge))) <=
    tolerance
  );
}

/** Whether a sample of the bends shows vertices exactly on cylinders, or on smooth faces of any kind. */
export function isExact(mesh: MeasuredMesh): boolean {
  const { twins, cosines, areas } = mesh;
  const bends = sampleOf(twins.length).filter((edge) => isSoft(mesh, edge) && cosines[edge] < BEND_COS);
  const few = bends.filter((_, k) => k % Math.ceil(bends.length / BENDS) === 0);
  const seeds = new Seeds(mesh, new Int32Array(areas.length).fill(-1));
  const jumps = new CurvatureJumps(mesh);
  if (few.filter((edge) => seeds.alongRuling(edge, 4)).length >= LEAST_EXACT.onCylinder * few.length) return true;
  return few.filter((edge) => jumps.isCalm(edge)).length >= LEAST_EXACT.calm * few.length;
}

function sampleOf(edgeCount: number): number[] {
  const sample: number[] = [];
  for (let k = 0; k < Math.min(edgeCount, SAMPLES); k++)
    sample.push(edgeCount > SAMPLES ? Math.floor(((k * GOLDEN) % 1) * edgeCount) : k);
  return sample;
}
