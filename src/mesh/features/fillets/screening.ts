import { nextCorner, previousCorner, triangleOf } from '../../topology/half-edges.js';
import { cylinderSign } from './cylinder.js';
import { continuesPlane, heightAbove, isBare, lengthOf, type MeasuredMesh } from './measured-mesh.js';
import { MOST_FACETS, Profile } from './profile.js';
import { Sign } from './sign.js';

/** `exact`: CAD triangles as they were made. `planar`: mostly planes, with curves that are rounded off or absent. */
export type Origin = 'exact' | 'planar' | 'organic';

const SAMPLES = 2000;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

// Shares of the edges that have no line.
const FLAT_IF_EXACT = 0.03;
const FLAT_IF_PLANAR = 0.45;
const ON_CYLINDER_IF_EXACT = 0.008;
const UNEVEN_IF_LARGE = 0.01;

const AREA_IF_PLANAR = 0.3;

/** A small mesh may hold its only fillet between evenly divided planes. A large one with even triangles is a grid. */
const LARGE_EDGES = 60_000;

/** Tells CAD exports from scans and modelled shapes by a sample of edges, in a time that does not grow with the mesh. */
export function originOf(surface: MeasuredMesh): Origin {
  const count = surface.twins.length;
  const edges: number[] = [];
  for (let sample = 0; sample < Math.min(count, SAMPLES); sample++) {
    const edge = count > SAMPLES ? (((sample * GOLDEN) % 1) * count) | 0 : sample;
    if (isBare(surface, edge)) edges.push(edge);
  }
  const isUneven = (edge: number): boolean =>
    heightAbove(surface, edge) > 2 * heightAbove(surface, surface.twins[edge]);
  if (count > LARGE_EDGES && edges.filter(isUneven).length < UNEVEN_IF_LARGE * edges.length) return 'organic';

  const bends = edges.filter((edge) => !continuesPlane(surface, edge, triangleOf(edge)));
  const flatShare = 1 - bends.length / edges.length;
  if (!(flatShare >= FLAT_IF_EXACT)) return 'organic';
  // Facets are not known yet, and a strip is two triangles.
  const profile = new Profile(surface, undefined, 2 * MOST_FACETS);
  const isOnCylinder = (edge: number): boolean =>
    cylinderSign(heightAbove(surface, edge), profile.cut(edge)) === Sign.onCylinder;
  if (bends.filter(isOnCylinder).length > ON_CYLINDER_IF_EXACT * bends.length) return 'exact';
  return flatShare >= FLAT_IF_PLANAR || planeShareOf(surface, edges) >= AREA_IF_PLANAR ? 'planar' : 'organic';
}

/** The share of the sampled area that lies in facets of more than two triangles. */
function planeShareOf(surface: MeasuredMesh, edges: number[]): number {
  let [inPlanes, whole] = [0, 0];
  for (const edge of edges) {
    const area = heightAbove(surface, edge) * lengthOf(surface, edge);
    const flatSides = [edge, nextCorner(edge), previousCorner(edge)].filter(
      (side) => isBare(surface, side) && continuesPlane(surface, side, triangleOf(edge)),
    );
    whole += area;
    if (flatSides.length > 1) inPlanes += area;
  }
  return inPlanes / whole;
}
