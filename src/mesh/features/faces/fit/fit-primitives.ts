import { triangleOf } from '../../../topology/half-edges.js';
import type { Facets } from '../facets.js';
import { heightAbove, type MeasuredMesh } from '../measured-mesh.js';
import { Pieces } from '../pieces.js';
import { type Arc, Arcs } from './arcs.js';
import { isProven } from './evidence.js';
import { Grower } from './grower.js';
import { type Seed, Seeds } from './seeds.js';

/** After a seed fails, this many chords of its arc are passed over, and more each time. */
const FIRST_SKIP = 1;
/** A lone triangle is tried for a cylinder only along a side that is this many times its height. */
const LONG_SIDE = 1.5;

/** Finds the spheres, tori, cones and cylinders of a mesh. The first two come first, as each of their rings is a cone. */
export function fitPrimitives(mesh: MeasuredMesh, facets: Facets): Pieces {
  const { twins, lengths } = mesh;
  const pieces = new Pieces(mesh);
  const { owners } = pieces;
  const [arcFinder, seeds, grower] = [
    new Arcs(mesh, facets),
    new Seeds(mesh, owners),
    new Grower(mesh, facets, owners),
  ];
  const isFree = (edge: number): boolean => edge >= 0 && owners[triangleOf(edge)] < 0;

  const claim = (seed: Seed | undefined, edge: number): boolean => {
    const patch = seed && grower.grow(seed, facets.at(edge));
    if (!patch || !isProven(mesh, facets, patch)) return false;
    pieces.add(patch.primitive, facets.trianglesOf(patch.facets));
    return true;
  };
  const claimBeside = (arc: Arc, seedAt: (edge: number, arc: Arc) => Seed | undefined): void => {
    for (let side = 0; side < 2; side++) {
      for (let at = 0, skip = FIRST_SKIP; at < arc.edges.length; at++) {
        const edge = side ? twins[arc.edges[at]] : arc.edges[at];
        if (!isFree(edge) || claim(seedAt(edge, arc), edge)) continue;
        at += skip - 1;
        skip *= 2;
      }
    }
  };
  const [round, ruled] = [seeds.roundFrom.bind(seeds), seeds.ruledFrom.bind(seeds)];

  const arcs: Arc[] = [];
  for (let edge = 0; edge < twins.length; edge++) {
    if (twins[edge] > edge || !(isFree(edge) || isFree(twins[edge])) || !facets.isOutline(edge)) continue;
    const arc = arcFinder.through(edge) ?? (twins[edge] >= 0 ? arcFinder.through(twins[edge]) : undefined);
    if (!arc) continue;
    arcs.push(arc);
    claimBeside(arc, round);
  }
  // A longer arc gives a truer axis.
  for (const arc of arcs.sort((a, b) => b.edges.length - a.edges.length)) claimBeside(arc, ruled);
  for (let edge = 0; edge < twins.length; edge++) {
    if (!isFree(edge) || !facets.isOutline(edge)) continue;
    if (facets.isOneTriangle(facets.at(edge)) && lengths[edge] < LONG_SIDE * heightAbove(mesh, edge)) continue;
    claim(seeds.alongRuling(edge), edge);
  }
  return pieces;
}
