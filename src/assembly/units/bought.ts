import { Box3, type Vector3 } from 'three';
import { grouped } from '../../mesh/grouped.js';
import type { Solid } from '../contacts/solid.js';
import type { Space } from '../contacts/space.js';
import { isMadeUp } from '../copy-names.js';
import type { Axis, Body } from '../types.js';
import type { Guess } from './kinds.js';
import { soundsBought, soundsBuilt, soundsCoded, soundsMade } from './names.js';
import { type Branch, branchesUnder, keyOf } from './tree.js';

export interface Evidence {
  bodies: readonly Body[];
  space: Space;
  /** For each body. */
  guesses: readonly Guess[];
}

const FEWEST_BALLS = 5;
/** A circuit board is thinner than this share of its size, and carries so many parts and sorts, mostly so small. */
const BOARD = { thickness: 0.04, parts: 8, sorts: 4, partSize: 0.2 };
/** No bought unit has more than this share of the product's area. */
const MOST_AREA = 0.7;
/** A maker's block is at most this share of the product's size, and its largest part at least that share of its own. */
const BLOCK = { size: 0.5, casing: 0.6, parts: 4 };

/** Rings with a circle of balls or rollers between them, with all else that lies within the outer ring. */
export function bearingsIn({ bodies, space }: Evidence): number[][] {
  const taken = new Set<number>();
  const rings = space.solids.filter(
    ({ form }) => form.profile?.isRound && form.profile.stations.every(({ bore }) => bore > 0),
  );
  return rings
    .sort((a, b) => a.size - b.size)
    .flatMap((ring) => {
      const axis = ring.axis as Axis;
      const inside = space
        .bodiesMeeting(ring.box)
        .map((body) => space.solids[body])
        .filter((solid) => !taken.has(solid.id) && liesWithin(solid, axis, space));
      const circles = [...grouped(inside, ({ id }) => bodies[id].item).values()].filter((set) => isCircle(set, axis));
      const races = inside.filter((solid) => solid.axis && offAxis(solid.axis.point, axis) < 0.02 * axis.radius);
      const orbit = circles.length > 0 ? offAxis(circles[0][0].centroid, axis) : 0;
      if (!races.some((race) => (race.axis as Axis).radius < orbit)) return [];
      for (const { id } of inside) taken.add(id);
      return [inside.map(({ id }) => id)];
    });
}

export const offAxis = (point: Vector3, axis: Axis): number =>
  point.clone().sub(axis.point).cross(axis.direction).length();

function liesWithin(solid: Solid, axis: Axis, space: Space): boolean {
  if (solid.size > 3 * axis.radius + 1.5 * axis.length) return false;
  const [low, high] = solid.spanOf(space.directions.of(axis.direction));
  const middle = axis.point.dot(axis.direction);
  const outerRadius = offAxis(solid.centroid, axis) + (solid.axis?.radius ?? 0);
  const isShaft = solid.form.profile?.stations.some(({ bore }) => bore === 0) && outerRadius === solid.axis?.radius;
  return !isShaft && Math.max(middle - low, high - middle) < 0.65 * axis.length && outerRadius < 1.01 * axis.radius;
}

/** Balls and rollers are solid, and have no head, unlike a ring of screws. */
function isCircle(set: Solid[], axis: Axis): boolean {
  const stations = set[0].form.profile?.stations;
  if (set.length < FEWEST_BALLS || !stations?.every(({ bore }) => bore === 0)) return false;
  const isHeadless = Math.abs(stations[8].outer - stations[stations.length - 9].outer) < 0.2 * stations[8].outer;
  const radii = set.map(({ centroid }) => offAxis(centroid, axis));
  return isHeadless && Math.min(...radii) > 0.95 * Math.max(...radii) && radii[0] > 0.3 * axis.radius;
}

/** The outermost groups of the tree that are bought as they are. */
export function boughtGroups(root: Branch, evidence: Evidence): Branch[] {
  const { bodies, space } = evidence;
  const areaOf = (own: number[]): number => own.reduce((sum, body) => sum + space.solids[body].area, 0);
  const total = areaOf(root.bodies);
  const contentOf = (branch: Branch): string => keyOf(branch.bodies, bodies);
  const copies = grouped(branchesUnder(root), contentOf);
  const search = (branch: Branch): Branch[] => {
    if (branch.bodies.length < 2) return [];
    const isRepeated = new Set(copies.get(contentOf(branch))?.map((copy) => copy.bodies[0])).size > 1;
    const isWhole =
      branch.bodies.length < bodies.length &&
      areaOf(branch.bodies) < MOST_AREA * total &&
      (isNamedAsBought(branch, evidence) || isBoard(branch, evidence) || isBlock(branch, isRepeated, evidence));
    return isWhole ? [branch] : branch.children.flatMap(search);
  };
  return root.children.flatMap(search);
}

/** A group called `Motor` may also be the author's, with a motor, its bracket and its screws in it. */
function isNamedAsBought(branch: Branch, { bodies, space }: Evidence): boolean {
  const name = branch.group?.name ?? '';
  if (!soundsBought(name)) return false;
  const groups = branch.children.filter(({ bodies: own }) => own.length > 1 && own.length < branch.bodies.length);
  const names = branch.bodies.map((body) => bodies[body].name);
  if (groups.some(({ group }) => soundsBought(group?.name ?? '')) || names.some(soundsMade)) return false;
  return !soundsBuilt(name) || (!names.some(soundsBought) && isCompact(branch, space));
}

/** Small beside the product, and hardly larger than its own largest part. */
function isCompact({ bodies }: Branch, space: Space): boolean {
  const boxes = bodies.map((body) => space.solids[body].box);
  const sizeOf = ({ min, max }: Box3): number => min.distanceTo(max);
  const size = sizeOf(boxes.reduce((all, box) => all.union(box), new Box3()));
  return size < BLOCK.size * space.size && boxes.some((box) => sizeOf(box) > BLOCK.casing * size);
}

function isBoard(branch: Branch, { bodies, space, guesses }: Evidence): boolean {
  const [board, ...parts] = branch.bodies.map((body) => space.solids[body]).sort((a, b) => b.size - a.size);
  if (parts.length < BOARD.parts || parts.some(({ id }) => guesses[id].kind === 'screw')) return false;
  const [low, high] = board.spanOf(space.directions.of(board.frame[0]));
  return (
    high - low < BOARD.thickness * board.size &&
    new Set(parts.map(({ id }) => bodies[id].item)).size >= BOARD.sorts &&
    parts[parts.length >> 2].size < 2 * BOARD.partSize * board.size &&
    parts[parts.length >> 1].size < BOARD.partSize * board.size
  );
}

/** A maker's model of a servo or a valve: small, shut in its own casing, and named in the maker's codes or not at all. */
function isBlock(branch: Branch, isRepeated: boolean, { bodies, space }: Evidence): boolean {
  const solids = branch.bodies.map((body) => space.solids[body]);
  if (!isCompact(branch, space)) return false;
  const names = branch.bodies.map((body) => bodies[body].name);
  const isCoded = solids.length >= BLOCK.parts && names.filter(soundsCoded).length > 0.8 * names.length;
  const isUnnamed = names.every((name) => isMadeUp(name) || name.startsWith(branch.group?.name || '\n'));
  if (!isCoded && !isUnnamed) return false;
  return (isRepeated && isCoded && holdWords(names)) || isLocked(solids, space);
}

/** An author's part numbers are codes too, but hold no words. */
const holdWords = (names: string[]): boolean =>
  names.filter((name) => /\p{L}{4}/u.test(name)).length > names.length / 3;

/** Whether some two of its largest parts cannot be drawn apart. */
function isLocked(solids: Solid[], space: Space): boolean {
  const largest = solids.toSorted((a, b) => b.size - a.size).slice(0, 6);
  return largest.some((solid, at) =>
    largest.slice(0, at).some((other) => space.areLocked(solid.id, other.id, largest[0].frame)),
  );
}
