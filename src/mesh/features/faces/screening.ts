import { Triangle, Vector3 } from 'three';
import { distance } from '../../repair/cracks.js';
import { extentOf } from '../../repair/repair.js';
import { nextCorner, previousCorner } from '../../topology/half-edges.js';
import type { Topology } from '../../topology/topology.js';
import { FLAT_COS } from './facets.js';
import { gridStepOf, roundingOf } from './rounding.js';

const SAMPLES = 1000;
const GOLDEN = (Math.sqrt(5) - 1) / 2;
/** A CAD export has at least this share of its edges, or of its area, within planes and the strips of cylinders. */
const LEAST_FLAT = { exact: 0.03, planar: 0.3 };
/** A mesh of more half-edges is a grid or a scan, unless this share of its triangles are twice their neighbour's size. */
const LARGE_EDGES = 60_000;
const LEAST_UNEVEN = 0.01;
/** As a share of the mesh's size. Planes have few and long edges, which a sample may miss. */
const LONG_EDGE = 0.05;

const [near, far, normal] = [new Triangle(), new Triangle(), new Vector3()];

/** `exact`: its vertices may be on the CAD model's faces. `planar`: compression has left only its planes true. */
export type Origin = 'exact' | 'planar' | 'organic';

/** Tells most scans and modelled shapes from CAD exports, mainly by a sample of edges. `cosines` holds their bends. */
export function originOf(topology: Topology, cosines: Float32Array): Origin {
  const { positions, triangles, twins } = topology;
  const count = Math.min(twins.length, SAMPLES);
  const sample = Array.from({ length: count }, (_, k) =>
    twins.length > SAMPLES ? Math.floor(((k * GOLDEN) % 1) * twins.length) : k,
  ).filter((edge) => twins[edge] >= 0);
  const areaAt = (edge: number): number => setTo(near, topology, edge).getArea();
  const isUneven = (edge: number): boolean => areaAt(edge) > 2 * areaAt(twins[edge]);
  if (twins.length > LARGE_EDGES && sample.filter(isUneven).length < LEAST_UNEVEN * count) return 'organic';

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
  if (gridStepOf(positions) > 0.6 * tolerance) return flatShare > LEAST_FLAT.planar ? 'planar' : 'organic';
  if (flatShare > LEAST_FLAT.exact) return 'exact';

  const long = LONG_EDGE * extentOf(positions).size;
  let flatArea = 0;
  for (let edge = 0; edge < twins.length; edge++) {
    if (cosines[edge] < FLAT_COS || distance(positions, triangles[edge], triangles[nextCorner(edge)]) < long) continue;
    if (isFlat(edge)) flatArea += areaAt(edge);
  }
  return flatArea > (LEAST_FLAT.exact * area * twins.length) / count ? 'exact' : 'organic';
}

function setTo(target: Triangle, { positions, triangles }: Topology, edge: number): Triangle {
  target.a.fromArray(positions, 3 * triangles[edge]);
  target.b.fromArray(positions, 3 * triangles[nextCorner(edge)]);
  target.c.fromArray(positions, 3 * triangles[previousCorner(edge)]);
  return target;
}
