import { DisjointSets } from '../../mesh/disjoint-sets.js';
import { grouped } from '../../mesh/grouped.js';
import type { Contact } from '../contacts/contacts.js';
import type { Space } from '../contacts/space.js';

const FEWEST_LINKS = 5;
/** A link is at most this many times the size of the next. */
const SIZE_RANGE = 2;

/** Runs of links, each of which cannot be drawn off the next. */
export function chainsIn(space: Space, contacts: readonly Contact[][]): number[][] {
  const { solids } = space;
  const sets = new DisjointSets(solids.length);
  for (const link of solids) {
    for (const next of contacts[link.id].map(({ body }) => solids[body])) {
      const isAlike = next.size >= link.size && next.size < SIZE_RANGE * link.size;
      if (isAlike && space.areLocked(link.id, next.id, [...next.frame, ...link.frame])) sets.join(link.id, next.id);
    }
  }
  return [...grouped(solids.keys(), (body) => sets.leaderOf(body)).values()].filter(
    ({ length }) => length >= FEWEST_LINKS,
  );
}
