import { chooseLeaders, type Leader } from './leaders.js';
import { between, distanceBetweenSegments, distanceToSegment, type Segment } from './plane.js';
import { balloonCentre, depthInRing, type Port, portsOn, type Ring, ringAround } from './ring.js';
import type { Survey } from './spots.js';
import type { Balloon, Rectangle, Spot } from './types.js';

export interface BalloonSizes {
  radius: number;
  /** For each item. */
  stretches: number[];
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
const SPOTS_PER_ITEM = 60;

/** The room that balloons need beside, and above and below, the drawing. */
export function balloonMargins({ radius, stretches }: BalloonSizes): { x: number; y: number } {
  const y = (DRAWING_GAP + 2 + FRAME_GAP) * radius;
  return { x: y + 2 * Math.max(0, ...stretches), y };
}

/**
 * Stands one balloon for each visible item around the drawing, within `frame`. No two overlap, no leaders cross, and no
 * leader meets another balloon. Where there is no room for so many, all are made smaller.
 */
export function placeBalloons(
  { spots, outline, partAt }: Survey,
  sizes: BalloonSizes,
  frame: Rectangle,
): PlacedBalloon[] {
  const seen = [...spots.keys()].filter((item) => spots[item].length > 0);
  if (seen.length === 0) return [];
  const longest = Math.max(...seen.map((item) => sizes.stretches[item]));
  const { scale, ring, ports } = findRoom(outline, seen.length, sizes.radius, longest, frame);
  const radius = scale * sizes.radius;

  const reachable = seen
    .map((item) => ({ item, spots: shortlist(spots[item], ring) }))
    .filter(({ spots }) => spots.length > 0);
  const leaders = chooseLeaders(
    reachable.map(({ spots }) => spots),
    { ports, radius, partAt },
  );
  const balloons = leaders.map(({ from, to }, index): PlacedBalloon => {
    const { item } = reachable[index];
    const stretch = scale * sizes.stretches[item];
    return { item, ...balloonCentre(from, radius, stretch), radius, stretch, from: { x: from.x, y: from.y }, to };
  });
  for (const [index, balloon] of balloons.entries()) aimAtMiddle(balloon, leaders[index], balloons.toSpliced(index, 1));
  return balloons;
}

/** Tries closer balloons, then a wider ring, then smaller balloons. */
function findRoom(
  outline: Survey['outline'],
  count: number,
  fullRadius: number,
  fullStretch: number,
  frame: Rectangle,
): { scale: number; ring: Ring; ports: Port[] } {
  for (let scale = 1; ; scale *= SHRINK) {
    const [radius, stretch] = [scale * fullRadius, scale * fullStretch];
    const [insetX, insetY] = [(2 + FRAME_GAP) * radius + 2 * stretch, (2 + FRAME_GAP) * radius];
    const limits = {
      x: frame.x + insetX,
      y: frame.y + insetY,
      width: frame.width - 2 * insetX,
      height: frame.height - 2 * insetY,
    };
    const mostPorts = (frame.width + frame.height) / radius;
    if (limits.width < radius || limits.height < radius || mostPorts < PORTS_PER_ITEM * count) continue;
    for (let gap = DRAWING_GAP * radius; gap < Math.max(frame.width, frame.height); gap *= 2) {
      const ring = ringAround(outline, gap, limits);
      for (const spacing of SPACINGS) {
        const ports = portsOn(ring, radius, stretch, spacing * radius);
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
  const middle = balloonCentre(port, radius, 0);
  let [inside, outside] = [0, 1];
  for (let halving = 0; halving < 30; halving++) {
    const share = (inside + outside) / 2;
    if (distanceToSegment(between(middle, to, share), spineOf(balloon)) < radius) inside = share;
    else outside = share;
  }
  const aimed = { from: between(middle, to, outside), to };
  const isClearOf = (other: Balloon): boolean =>
    distanceBetweenSegments(aimed, spineOf(other)) > 1.15 * radius &&
    distanceBetweenSegments(aimed, other) > Math.min(0.3 * radius, 0.8 * distanceBetweenSegments(balloon, other));
  if (others.every(isClearOf)) balloon.from = aimed.from;
}

/** A balloon is all that lies within its radius of this. */
function spineOf({ x, y, stretch }: Balloon): Segment {
  return { from: { x: x - stretch, y }, to: { x: x + stretch, y } };
}
