import type { Vector2Like } from 'three';
import type { Disc, Rectangle } from '../types.js';
import { type BalloonSizes, type PlacedBalloon, pinnedBalloon, placeBalloons } from './balloons.js';
import { distanceBetweenSegments, distanceToSegment, spineOf } from './segments.js';
import type { Survey } from './spots.js';
import type { Balloon } from './types.js';

/** In radii: a balloon that a pinned one, or its leader, comes nearer to must make way. */
const CLEARANCE = { balloon: 2.2, leader: 1.1 };

export interface Changes {
  /** The middles of the balloons that the author has placed, by item. */
  pins: ReadonlyMap<number, Vector2Like>;
  /** The insets that the author has placed. */
  discs: Disc[];
  /** The balloon itself, a copy that has gone along with its part, or nothing if it no longer suits the drawing. */
  follow(balloon: PlacedBalloon): PlacedBalloon | undefined;
}

/** The automatic balloons, after the author's changes. Only those move that must. */
export function withPins(
  automatic: PlacedBalloon[],
  { pins, discs, follow }: Changes,
  survey: Survey,
  full: BalloonSizes,
  frame: Rectangle,
): PlacedBalloon[] {
  const radius = automatic[0]?.radius ?? full.radius;
  const scale = radius / full.radius;
  const stretches = full.stretches.map((stretch) => scale * stretch);
  const countRoom = { x: scale * full.countRoom.x, y: scale * full.countRoom.y };
  const pinned = [...pins]
    .filter(([item]) => survey.spots[item].length > 0)
    .map(([item, pin]) => pinnedBalloon({ item, ...pin, radius, stretch: stretches[item] }, survey.spots[item]));
  const followed = automatic
    .flatMap((balloon) => (pins.has(balloon.item) ? [] : (follow(balloon) ?? [])))
    .filter((balloon) => !discs.some((disc) => meets(balloon, disc)));
  const isUnmoved = (balloon: PlacedBalloon): boolean => automatic.includes(balloon);
  const fixed = [...pinned, ...followed.filter((own) => isUnmoved(own) && !pinned.some((other) => clash(own, other)))];
  for (const own of followed) if (!isUnmoved(own) && !fixed.some((other) => clash(own, other))) fixed.push(own);
  return placeBalloons(survey, { radius, stretches, countRoom }, frame, fixed, discs);
}

const meets = (balloon: Balloon, disc: Disc): boolean =>
  distanceToSegment(disc, spineOf(balloon)) < disc.radius + balloon.radius ||
  distanceToSegment(disc, balloon) < disc.radius;

const clash = (a: Balloon, b: Balloon): boolean =>
  distanceBetweenSegments(spineOf(a), spineOf(b)) < CLEARANCE.balloon * a.radius ||
  distanceBetweenSegments(spineOf(a), b) < CLEARANCE.leader * a.radius ||
  distanceBetweenSegments(spineOf(b), a) < CLEARANCE.leader * a.radius ||
  distanceBetweenSegments(a, b) === 0;
