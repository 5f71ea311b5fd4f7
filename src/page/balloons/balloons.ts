import type { Vector2Like } from 'three';
import type { Disc, Rectangle } from '../types.js';
import { chooseLeaders, type Leader } from './leaders.js';
import { balloonCentre, depthInRing, type Port, portsOn, type Ring, ringAround } from './ring.js';
import { between, distance, distanceBetweenSegments, distanceToSegment, spineOf } from './segments.js';
import type { Survey } from './spots.js';
import type { Balloon, Spot } from './types.js';

export interface BalloonSizes {
  radius: number;
  /** For each item. */
  stretches: number[];
  /** What the counts need beyond the balloons, beside and above them. */
  countRoom: Vector2Like;
}

export interface PlacedBalloon extends Balloon {
  item: number;
  to: Spot;
}

// In radii of a balloon.
const DRAWING_GAP = 1.6;
const FRAME_GAP = 1;
/** Between balloons: the first that leaves ports to choose from is used. */
const SPACINGS = [1.2, 0.7, 0.3];

/** With fewer ports than this for each item, leaders must reach far around the drawing. */
const PORTS_PER_ITEM = 1.25;
const SHRINK = 0.92;
/** Balloons shrink no further than this to keep off discs, which may cover the whole frame. */
const LEAST_SCALE_FOR_DISCS = 0.7;
const SPOTS_PER_ITEM = 60;

/** The room that balloons need beside, and above and below, the drawing. */
export function balloonMargins(sizes: BalloonSizes): Vector2Like {
  const { x, y } = insetOf(sizes.radius, Math.max(0, ...sizes.stretches), sizes.countRoom);
  return { x: x + DRAWING_GAP * sizes.radius, y: y + DRAWING_GAP * sizes.radius };
}

/** From the ring to the frame. A count may take half of the gap at the frame. */
function insetOf(radius: number, stretch: number, countRoom: Vector2Like): Vector2Like {
  const beyond = (room: number): number => Math.max(FRAME_GAP * radius, room + (FRAME_GAP * radius) / 2);
  return { x: 2 * (radius + stretch) + beyond(countRoom.x), y: 2 * radius + beyond(countRoom.y) };
}

/**
 * Stands one balloon for each visible item around the drawing, within `frame`. No two overlap, no leaders cross, and no
 * leader meets another balloon. Where there is no room for so many, all are made smaller. `fixed` are balloons of
 * these sizes that have their places already. The others keep off the `discs`, as far as there is room.
 */
export function placeBalloons(
  { spots, outline, partAt }: Survey,
  sizes: BalloonSizes,
  frame: Rectangle,
  fixed: PlacedBalloon[] = [],
  discs: Disc[] = [],
): PlacedBalloon[] {
  const placed = new Set(fixed.map(({ item }) => item));
  const seen = [...spots.keys()].filter((item) => spots[item].length > 0 && !placed.has(item));
  if (seen.length === 0) return fixed.toSorted((a, b) => a.item - b.item);
  const longest = Math.max(...seen.map((item) => sizes.stretches[item]));
  const pinnedAt = (scale: number): PlacedBalloon[] =>
    fixed.map((balloon) => {
      const size = { radius: scale * balloon.radius, stretch: scale * balloon.stretch };
      return scale === 1 ? balloon : pinnedBalloon({ ...balloon, ...size }, [balloon.to]);
    });
  const { scale, ring, ports } = findRoom(outline, seen.length, sizes, longest, frame, pinnedAt, discs);
  const radius = scale * sizes.radius;
  const pinned = pinnedAt(scale);

  const reachable = seen
    .map((item) => ({ item, spots: shortlist(spots[item], ring) }))
    .filter(({ spots }) => spots.length > 0);
  const leaders = chooseLeaders(
    reachable.map(({ spots }) => spots),
    { ports, radius, partAt, pinned },
  );
  const balloons = leaders.map(({ from, to }, index): PlacedBalloon => {
    const { item } = reachable[index];
    const stretch = scale * sizes.stretches[item];
    const centre = balloonCentre(from, radius, stretch);
    return { item, ...centre, radius, stretch, from: { x: from.x, y: from.y }, to, outward: from.normal };
  });
  for (const [index, balloon] of balloons.entries()) {
    aimAtMiddle(balloon, leaders[index], [...balloons.toSpliced(index, 1), ...pinned]);
  }
  return [...balloons, ...pinned].sort((a, b) => a.item - b.item);
}

export function pinnedBalloon(balloon: Omit<PlacedBalloon, 'from' | 'to' | 'outward'>, spots: Spot[]): PlacedBalloon {
  const costOf = (spot: Spot): number =>
    distanceToSegment(spot, spineOf(balloon)) > 1.5 * balloon.radius
      ? distance(balloon, spot) + spot.penaltyPx
      : Infinity;
  const to = spots.reduce((best, spot) => (costOf(spot) < costOf(best) ? spot : best));
  const length = distance(balloon, to) || 1;
  const outward = { x: (balloon.x - to.x) / length, y: (balloon.y - to.y) / length };
  return { ...balloon, from: rimBetween(balloon, to, balloon), to, outward };
}

/** Tries closer balloons, then a wider ring, then smaller balloons. */
function findRoom(
  outline: Survey['outline'],
  count: number,
  full: BalloonSizes,
  fullStretch: number,
  frame: Rectangle,
  pinnedAt: (scale: number) => Balloon[],
  discs: Disc[],
): { scale: number; ring: Ring; ports: Port[] } {
  for (let scale = 1; ; scale *= SHRINK) {
    const [radius, stretch] = [scale * full.radius, scale * fullStretch];
    const inset = insetOf(radius, stretch, { x: scale * full.countRoom.x, y: scale * full.countRoom.y });
    const limits = {
      x: frame.x + inset.x,
      y: frame.y + inset.y,
      width: frame.width - 2 * inset.x,
      height: frame.height - 2 * inset.y,
    };
    const mostPorts = (frame.width + frame.height) / radius;
    if (limits.width < radius || limits.height < radius || mostPorts < PORTS_PER_ITEM * count) continue;
    const pinned = pinnedAt(scale);
    const isFree = (port: Port): boolean => {
      const spine = spineOf({ ...balloonCentre(port, radius, stretch), stretch });
      if (
        scale > LEAST_SCALE_FOR_DISCS &&
        discs.some((disc) => distanceToSegment(disc, spine) < disc.radius + (1 + SPACINGS[2]) * radius)
      )
        return false;
      return pinned.every(
        (other) =>
          distanceBetweenSegments(spine, spineOf(other)) > (2 + SPACINGS[0]) * radius &&
          distanceBetweenSegments(spine, other) > (1 + SPACINGS[1]) * radius,
      );
    };
    for (let gap = DRAWING_GAP * radius; gap < Math.max(frame.width, frame.height); gap *= 2) {
      const ring = ringAround(outline, gap, limits);
      for (const spacing of SPACINGS) {
        const ports = portsOn(ring, radius, stretch, spacing * radius).filter(isFree);
        if (ports.length >= PORTS_PER_ITEM * count) return { scale, ring, ports };
      }
    }
  }
}

/** The spots that promise the shortest leaders, and a spread of the others. */
function shortlist(spots: Spot[], ring: Ring): Spot[] {
  const ranked = spots
    .map((spot) => ({ spot, depth: depthInRing(ring, spot) }))
    .filter(({ depth }) => depth > 1)
    .sort((a, b) => a.depth + a.spot.penaltyPx - (b.depth + b.spot.penaltyPx))
    .map(({ spot }) => spot);
  const stride = Math.ceil((2 * ranked.length) / SPOTS_PER_ITEM);
  return ranked.filter((_, rank) => rank < SPOTS_PER_ITEM / 2 || rank % stride === 0);
}

/** By convention a leader points at its balloon's middle, or that of its round end. It does where the way is clear. */
function aimAtMiddle(balloon: Balloon, { from: port, to }: Leader, others: Balloon[]): void {
  const { radius } = balloon;
  const aimed = { from: rimBetween(balloonCentre(port, radius, 0), to, balloon), to };
  const isClearOf = (other: Balloon): boolean =>
    distanceBetweenSegments(aimed, spineOf(other)) > 1.15 * radius &&
    distanceBetweenSegments(aimed, other) > Math.min(0.3 * radius, 0.8 * distanceBetweenSegments(balloon, other));
  if (others.every(isClearOf)) balloon.from = aimed.from;
}

/** Where the line from a point within a balloon to one outside it crosses its rim. */
function rimBetween(
  within: Vector2Like,
  to: Vector2Like,
  balloon: Pick<Balloon, 'x' | 'y' | 'radius' | 'stretch'>,
): Vector2Like {
  let [inside, outside] = [0, 1];
  for (let halving = 0; halving < 30; halving++) {
    const share = (inside + outside) / 2;
    if (distanceToSegment(between(within, to, share), spineOf(balloon)) < balloon.radius) inside = share;
    else outside = share;
  }
  return between(within, to, outside);
}
