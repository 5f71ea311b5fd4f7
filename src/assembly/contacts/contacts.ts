import type { Vector3 } from 'three';
import { DisjointSets } from '../../mesh/disjoint-sets.js';
import { touchBetween } from './encounter.js';
import type { Solid } from './solid.js';
import type { Space } from './space.js';

/** One body's side of a contact. */
export interface Contact {
  body: number;
  /** Summed over three projections. It is 0 across a gap. */
  area: number;
  point: Vector3;
}

/** A part that touches nothing rests on what lies within this share of the smaller one's size. */
const NEAR = 0.12;
/** In a heap of parts that all overlap, each is compared with only so many larger ones. */
const MOST_NEIGHBOURS = 24;

/** For each body, those that it touches. Clearances are bridged, narrowest first, where nothing else joins two sets. */
export function contactsIn(space: Space, onBody: (body: number) => void): Contact[][] {
  const { solids } = space;
  const contacts = solids.map((): Contact[] => []);
  const sets = new DisjointSets(solids.length);
  const join = (a: number, b: number, area: number, point: Vector3): void => {
    contacts[a].push({ body: b, area, point });
    contacts[b].push({ body: a, area, point });
    sets.join(a, b);
  };
  const gaps: { small: Solid; large: Solid; gap: number }[] = [];
  for (const small of solids) {
    onBody(small.id);
    const larger = space
      .bodiesMeeting(small.box.clone().expandByScalar(NEAR * small.size))
      .map((body) => solids[body])
      .filter((other) => (other.size - small.size || other.id - small.id) > 0)
      .sort((a, b) => a.size - b.size)
      .filter((_, at, all) => at < MOST_NEIGHBOURS / 2 || at >= all.length - MOST_NEIGHBOURS / 2);
    for (const large of larger) {
      const isClose = small.box.clone().expandByScalar(touchBetween(small, large)).intersectsBox(large.box);
      const { gap, area, point } = isClose ? meetingOf(space, small, large) : { gap: NaN, area: 0, point: undefined };
      if (point) join(small.id, large.id, area, point);
      else gaps.push({ small, large, gap });
    }
  }
  const isApart = ({ small, large }: (typeof gaps)[number]): boolean =>
    sets.leaderOf(small.id) !== sets.leaderOf(large.id);
  const bridges = gaps
    .filter(isApart)
    .map((pair) => ({ ...pair, gap: Number.isNaN(pair.gap) ? meetingOf(space, pair.small, pair.large).gap : pair.gap }))
    .filter(({ small, gap }) => gap < NEAR * small.size)
    .sort((a, b) => a.gap - b.gap);
  // Gaps of about one width are bridged together, so that a part drawn with clearance all round rests on each side.
  for (let start = 0, end = 0; start < bridges.length; start = end) {
    while (end < bridges.length && bridges[end].gap <= 1.5 * bridges[start].gap) end++;
    for (const { small, large } of bridges.slice(start, end).filter(isApart))
      join(small.id, large.id, 0, small.centroid);
  }
  return contacts;
}

/** Any surface faces one of three perpendicular axes well enough to be met along it. */
function meetingOf(space: Space, small: Solid, large: Solid): { gap: number; area: number; point?: Vector3 } {
  const round = small.form.profile?.isRound ? small.frame[0] : undefined;
  const frame = large.form.profile?.isRound ? [large.frame[0]] : large.frame;
  const axes = [...(round ? [round] : []), ...frame].map((axis) => space.directions.of(axis).forward);
  // The other two axes of a round part are any, and those of the world are shared by most pairs.
  if (frame.length === 1)
    axes.push(...[axes.at(-1)?.u, axes.at(-1)?.v].map((axis) => space.directions.of(axis as Vector3).forward));
  let [gap, area, largest] = [Infinity, 0, -1];
  let point: Vector3 | undefined;
  for (const axis of new Set(axes)) {
    const found = space.between(small.id, large.id, axis);
    gap = Math.min(gap, found.gap);
    area += found.contact;
    if (!found.middle || found.contact <= largest) continue;
    largest = found.contact;
    const [u, v, depth] = found.middle;
    point = axis.vector.clone().multiplyScalar(depth).addScaledVector(axis.u, u).addScaledVector(axis.v, v);
    if (round) break;
  }
  return { gap, area, point };
}
