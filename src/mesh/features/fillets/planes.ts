import { triangleOf } from '../../topology/half-edges.js';
import type { Evidence } from './evidence.js';
import { cosineBetween, isNear, lengthOf } from './measured-mesh.js';
import type { Network } from './network.js';
import { Sign } from './sign.js';

// Shares of the length of a facet's border that has no line yet.
const MOST_AGAINST = 0.1;
const ENOUGH_PROOF = 0.35;
const ENOUGH_SUPPORT = 0.85;

const LEAST_KINK_COS = Math.cos((2 * Math.PI) / 180);
const COARSE_STEP_COS = Math.cos((16 * Math.PI) / 180);

/**
 * Outlines a facet if it is a plane face and not a strip of a curved one. Its whole border decides, so that an outline
 * has no gaps. Shallow sharp edges are evidence only when `trustsKinks`: in a mesh of planes they are just its folds.
 */
export function outlinePlane(facet: number, evidence: Evidence, network: Network, trustsKinks: boolean): void {
  const { surface, facets } = evidence;
  const border: number[] = [];
  let whole = 0;
  let against = 0;
  let proof = 0;
  let support = 0;
  for (let triangle = facet; triangle >= 0; triangle = facets.next[triangle]) {
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      if (!facets.isBend(edge) || evidence.signOf(edge) === Sign.flat) continue;
      const sign = agreedSign(edge, evidence);
      const length = lengthOf(surface, edge);
      whole += length;
      if (sign === Sign.chord || sign === Sign.onCylinder) against += length;
      else if (sign === Sign.offCylinder || sign === Sign.wideTangent) proof += length;
      else if (sign === Sign.tangent || (sign === Sign.kink && trustsKinks)) support += length;
      if (sign !== Sign.onCylinder && !isBetweenTwinChords(edge, evidence)) border.push(edge);
    }
  }
  const isPlane = proof > ENOUGH_PROOF * whole || proof + support > ENOUGH_SUPPORT * whole;
  if (isPlane && against < MOST_AGAINST * whole) for (const edge of border) network.add(edge);
}

/** The neighbour's view counts too: the last strip of a face sees nothing beyond it, and a flat ring seems wide. */
function agreedSign(edge: number, evidence: Evidence): Sign {
  const { surface, facets } = evidence;
  const sign = evidence.signOf(edge);
  const across = evidence.signAcross(edge);
  if (across === Sign.onCylinder || (across === Sign.chord && sign !== Sign.offCylinder)) return across;
  if (sign !== Sign.kink) return sign;
  const twin = surface.twins[edge];
  if (cosineBetween(surface, triangleOf(edge), triangleOf(twin)) > LEAST_KINK_COS) return Sign.unknown;
  if (isBetweenTwinChords(edge, evidence)) return Sign.unknown;
  const facesPlane =
    !facets.isOneTriangle(facets.at(twin)) &&
    (across === Sign.kink || across === Sign.tangent || across === Sign.wideTangent);
  return facesPlane || facets.widthFrom(edge) > 3 * facets.widthFrom(twin) ? sign : Sign.unknown;
}

/** A short arc comes as two equal strips at a small angle. */
function isBetweenTwinChords(edge: number, { surface, facets }: Evidence): boolean {
  const twin = surface.twins[edge];
  const isGentle = cosineBetween(surface, triangleOf(edge), triangleOf(twin)) > COARSE_STEP_COS;
  return isGentle && isNear(facets.widthFrom(edge), facets.widthFrom(twin), 0.03);
}
