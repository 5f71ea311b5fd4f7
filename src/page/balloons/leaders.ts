import { cheapestAssignment } from './assign.js';
import { NOTHING } from './part-map.js';
import type { Port } from './ring.js';
import { areApart, distance, distanceBetweenSegments, dot, type Segment, spineOf } from './segments.js';
import type { Survey } from './spots.js';
import type { Balloon, Spot } from './types.js';

export interface Leader {
  from: Port;
  to: Spot;
}

export interface Setting extends Pick<Survey, 'partAt'> {
  ports: Port[];
  /** Of a balloon. */
  radius: number;
  /** Those that the author has placed. */
  pinned: Balloon[];
}

/** The directions of most lines in a straight or an isometric view. A leader along one reads as an edge. */
const EDGE_ANGLES_DEG = [0, 30, 90, 150, 180];
const DISTINCT_ANGLE_DEG = 9;

// What a fault costs, in the length of leader that is worth adding to avoid it. All in radii of a balloon.
const ALONG_EDGE_COST = 2.5;
const GLANCING_COST = 6;
const NEAR_MISS_COST = 12;
const NEAR_MISS = 0.7;

/** How many times its length a stretch of leader over another part costs in addition. */
const TRESPASS_WEIGHT = 3;
const TRESPASS_STEP = 0.25;

const TIDY_ROUNDS = 3;

/**
 * Joins each item to a port of its own by a leader that crosses no other. Two leaders that cross are longer than the
 * two that swap their ports, so the shortest set has no crossing. It is then tidied by moves that add none.
 */
export function chooseLeaders(spotsByItem: Spot[][], setting: Setting): Leader[] {
  const { ports } = setting;
  const nearestSpots = spotsByItem.map((spots) =>
    ports.map((port) => spots.reduce((a, b) => (lengthCost(port, b) < lengthCost(port, a) ? b : a))),
  );
  const costs = nearestSpots.map((spots) => spots.map((spot, port) => lengthCost(ports[port], spot)));
  const leaders = cheapestAssignment(costs).map((port, item) => ({ from: ports[port], to: nearestSpots[item][port] }));
  for (let round = 0; round < TIDY_ROUNDS; round++) {
    for (const [item, spots] of spotsByItem.entries()) {
      leaders[item] = bestLeader(leaders[item], leaders.toSpliced(item, 1), spots, setting);
    }
  }
  return leaders;
}

function lengthCost(port: Port, spot: Spot): number {
  return distance(port, spot) + spot.penaltyPx;
}

function bestLeader(present: Leader, others: Leader[], spots: Spot[], setting: Setting): Leader {
  const { ports, radius, pinned } = setting;
  const pinCost = (leader: Leader): number =>
    pinned.some((balloon) => distanceBetweenSegments(leader, spineOf(balloon)) < 1.15 * radius)
      ? Infinity
      : crowdingCost(leader, pinned, radius);
  const taken = new Set(others.map(({ from }) => from));
  let best = present;
  let leastCost =
    ownCost(present, radius) +
    trespassCost(present, setting) +
    crowdingCost(present, others, radius) +
    pinCost(present);
  for (const from of ports.filter((port) => !taken.has(port))) {
    for (const to of spots) {
      if (lengthCost(from, to) >= leastCost) continue;
      const leader = { from, to };
      let cost = ownCost(leader, radius);
      if (cost < leastCost) cost += crowdingCost(leader, others, radius) + pinCost(leader);
      if (cost < leastCost) cost += trespassCost(leader, setting);
      if (cost < leastCost) [best, leastCost] = [leader, cost];
    }
  }
  return best;
}

function ownCost({ from, to }: Leader, radius: number): number {
  const outward = { x: from.x - to.x, y: from.y - to.y };
  const angleDeg = Math.abs((Math.atan2(outward.y, outward.x) * 180) / Math.PI);
  const offEdgeDeg = EDGE_ANGLES_DEG.reduce((least, edgeDeg) => Math.min(least, Math.abs(edgeDeg - angleDeg)), 90);
  const alongEdge = Math.max(0, 1 - offEdgeDeg / DISTINCT_ANGLE_DEG);
  const glancing = (1 - dot(outward, from.normal) / distance(from, to)) ** 2;
  return lengthCost(from, to) + radius * (ALONG_EDGE_COST * alongEdge + GLANCING_COST * glancing);
}

/** A leader over other parts is harder to follow than one over bare paper. */
function trespassCost({ from, to }: Leader, { radius, partAt }: Setting): number {
  const steps = Math.ceil(distance(from, to) / (TRESPASS_STEP * radius));
  let trespasses = 0;
  for (let step = 0; step < steps; step++) {
    const part = partAt(from.x + ((to.x - from.x) * step) / steps, from.y + ((to.y - from.y) * step) / steps);
    if (part !== NOTHING && part !== to.part) trespasses++;
  }
  return trespasses * TRESPASS_STEP * radius * TRESPASS_WEIGHT;
}

function crowdingCost(leader: Leader, others: Segment[], radius: number): number {
  let cost = 0;
  for (const other of others) {
    if (areApart(leader, other, NEAR_MISS * radius)) continue;
    const apart = distanceBetweenSegments(leader, other);
    if (apart === 0) return Infinity;
    cost += radius * NEAR_MISS_COST * Math.max(0, 1 - apart / (NEAR_MISS * radius)) ** 2;
  }
  return cost;
}
