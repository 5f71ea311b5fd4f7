import { Triangle, Vector3 } from 'three';
import { distance, extentOf } from '../../measure/extent.js';
import { nextCorner, previousCorner } from '../../topology/half-edges.js';
import type { Topology } from '../../topology/topology.js';
import { CurvatureJumps } from './borders/curvature-jumps.js';
import { FLAT_COS } from './facets.js';
import { Seeds } from './fit/seeds.js';
import { isSoft, type MeasuredMesh } from './measured-mesh.js';
import { roundingOf } from './rounding.js';

const SAMPLES = 1000;
const GOLDEN = (Math.sqrt(5) - 1) / 2;
/** A CAD export has at least this share of its edges, or of its area, within planes and the strips of cylinders.
 * One whose vertices were rounded off by compression must have more, as only its planes are left to be found. */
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

const [near, far, normal] = [new Triangle(), new Triangle(), new Vector3()];

/** The share of a mesh that lies in planes and the strips of cylinders, mainly by a sample. `cosines` holds the bends. */
export function flatShareOf(topology: Topology, cosines: Float32Array): number {
  const { positions, triangles, twins } = topology;
  const count = Math.min(twins.length, SAMPLES);
  const sample = sampleOf(twins.length).filter((edge) => twins[edge] >= 0);
  const areaAt = (edge: number): number => setTo(near, topology, edge).getArea();
  const isUneven = (edge: number): boolean => areaAt(edge) > 2 * areaAt(twins[edge]);
  if (twins.length > LARGE_EDGES && sample.filter(isUneven).length < LEAST_UNEVEN * count) return 0;

  const tolerance = roundingOf(positions);
  const isFlat = (edge: number): boolean =>
    cosines[edge] >= FLAT_COS &&
    Math.abs(
      setTo(far, topology, twins[edge])
        .c.sub(far.a)
        .dot(setTo(near, topology, edge).getNormal(normal)),
    ) <= tolerance;
  const areaOf = (edges: number[]): number => edges.reduce((sum, edge) => sum + areaAt(edge), 0);
  const flats = sample.filter(isFlat);
  const area = areaOf(sample);
  const flatShare = Math.max(flats.length / count, areaOf(flats) / area || 0);
  if (flatShare > LEAST_FLAT.exact) return flatShare;

  const long = LONG_EDGE * extentOf(positions).size;
  let flatArea = 0;
  for (let edge = 0; edge < twins.length; edge++) {
    if (cosines[edge] < FLAT_COS || distance(positions, triangles[edge], triangles[nextCorner(edge)]) < long) continue;
    if (isFlat(edge)) flatArea += areaAt(edge);
  }
  return (flatArea * count) / (area * twins.length) || 0;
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

function setTo(target: Triangle, { positions, triangles }: Topology, edge: number): Triangle {
  target.a.fromArray(positions, 3 * triangles[edge]);
  target.b.fromArray(positions, 3 * triangles[nextCorner(edge)]);
  target.c.fromArray(positions, 3 * triangles[previousCorner(edge)]);
  return target;
}
