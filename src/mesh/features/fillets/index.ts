import { triangleOf } from '../../topology/half-edges.js';
import type { Topology } from '../../topology/topology.js';
import { Edge } from '../edge.js';
import { CurveTracer } from './curves.js';
import { Evidence } from './evidence.js';
import { Facets } from './facets.js';
import { cosineBetween, lengthOf, measureMesh } from './measured-mesh.js';
import { Network } from './network.js';
import { outlinePlane } from './planes.js';
import { originOf } from './screening.js';
import { Sign } from './sign.js';

/** A steeper edge that is no crease was left out on purpose, by a wide crease angle or by smooth shading. */
const STEEPEST_COS = Math.cos((35 * Math.PI) / 180);

/** Facets whose widths differ by less than this ratio are steps of one curve. */
const EVEN_RATIO = 1.03;
/** A facet this many times as wide as its neighbour may be the straight side of a tangent edge. */
const WIDE_RATIO = 2.2;

/**
 * In a CAD export that has lost its faces, marks as `tangent` the edges where two faces meet without a crease: the ends of
 * cylinders, the outlines of planes, and curves between other faces. Organic shapes and scans get none.
 */
export function recoverFillets(topology: Topology, kinds: Uint8Array, normals: Float32Array): void {
  const surface = measureMesh(topology, kinds, normals);
  const origin = originOf(surface);
  if (origin === 'organic') return;
  const isExact = origin === 'exact';
  const evidence = new Evidence(surface, new Facets(surface));
  const network = new Network(surface);
  const { rulings, steps } = suspectsOf(evidence, isExact);

  for (const edge of rulings) {
    if (endsCylinder(edge, evidence) || endsCylinder(surface.twins[edge], evidence)) network.add(edge);
  }
  const { facets } = evidence;
  const wideFacets = new Set([...steps, ...rulings.filter((edge) => network.has(edge))].map((edge) => facets.at(edge)));
  for (const facet of wideFacets) if (!facets.isOneTriangle(facet)) outlinePlane(facet, evidence, network, isExact);
  if (isExact) {
    const tracer = new CurveTracer(evidence, network);
    for (const edge of steps) tracer.traceFrom(edge);
  }
  for (const edge of network.withoutLooseEnds()) {
    const twin = surface.twins[edge];
    if (cosineBetween(surface, triangleOf(edge), triangleOf(twin)) > STEEPEST_COS)
      kinds[edge] = kinds[twin] = Edge.tangent;
  }
}

/**
 * The few edges that are worth a closer look, each as the half on its wider facet: `rulings` may run along a cylinder,
 * and at `steps` the facets' size changes.
 */
function suspectsOf({ surface, facets }: Evidence, isExact: boolean): { rulings: number[]; steps: number[] } {
  const { twins } = surface;
  const rulings: number[] = [];
  const steps: number[] = [];
  for (let edge = 0; edge < twins.length; edge++) {
    if (twins[edge] < edge || !facets.isBend(edge)) continue;
    const isBetweenTriangles = facets.isOneTriangle(facets.at(edge)) && facets.isOneTriangle(facets.at(twins[edge]));
    if (isBetweenTriangles && !isExact) continue;
    const here = facets.widthFrom(edge);
    const there = facets.widthFrom(twins[edge]);
    const narrow = Math.min(here, there);
    const ratio = Math.max(here, there) / narrow;
    if (ratio < EVEN_RATIO) continue;
    const wider = here > there ? edge : twins[edge];
    const length = lengthOf(surface, edge);
    if (isExact && (!isBetweenTriangles || length > 4 * narrow)) rulings.push(wider);
    if (ratio > WIDE_RATIO || (isExact && (!isBetweenTriangles || narrow > 2 * length))) steps.push(wider);
  }
  return { rulings, steps };
}

function endsCylinder(edge: number, evidence: Evidence): boolean {
  const sign = evidence.signOf(edge);
  if (sign === Sign.besideCylinder) return evidence.signAcross(edge) === Sign.besideCylinder;
  return sign === Sign.offCylinder && evidence.signAcross(edge) !== Sign.onCylinder;
}
