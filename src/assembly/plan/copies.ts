import type { Vector3 } from 'three';
import { grouped } from '../../mesh/grouped.js';
import type { Assembly } from '../assembly.js';
import { type Draft, draftOf, type SetStep, unitsIn } from '../order/pieces.js';
import { type Build, type Piece, sizeOf, type Unit } from '../types.js';

/** Two builds are alike when their parts lie at the same distances, to this share of their size. */
const SAME_PLACE = 0.01;
/** Each part is placed by its distances from so many others, which are far apart. */
const LANDMARKS = 6;

/** For each unit of a build, the one in its place in a copy. A mirror image is no copy. */
export function matchUnits(first: Draft, copy: Draft, { space }: Assembly): Map<Unit, Unit> | undefined {
  if (first.units.length !== copy.units.length) return undefined;
  const placeOf = ({ bodies }: Unit): Vector3 => space.solids[bodies[0]].centroid;
  const tolerance = SAME_PLACE * sizeOf(first);
  const byKey = grouped(copy.units, ({ key }) => key);
  const rarity = ({ key }: Unit): number => byKey.get(key)?.length ?? 0;
  const units = first.units.toSorted((a, b) => rarity(a) - rarity(b));
  const matchFrom = (start: Unit): Map<Unit, Unit> | undefined => {
    const [matches, used, landmarks] = [new Map<Unit, Unit>(), new Set<Unit>(), [] as Unit[]];
    const matched = (unit: Unit): Vector3 => placeOf(matches.get(unit) as Unit);
    for (const unit of units) {
      const fits = (other: Unit): boolean =>
        !used.has(other) &&
        landmarks.every(
          (mark) =>
            Math.abs(placeOf(mark).distanceTo(placeOf(unit)) - matched(mark).distanceTo(placeOf(other))) < tolerance,
        ) &&
        (landmarks.length < 3 ||
          Math.abs(
            heightOver(landmarks.map(placeOf), placeOf(unit)) - heightOver(landmarks.map(matched), placeOf(other)),
          ) <
            8 * tolerance);
      const match = matches.size === 0 ? start : byKey.get(unit.key)?.find(fits);
      if (!match) return undefined;
      matches.set(unit, match);
      used.add(match);
      if (
        landmarks.length < LANDMARKS &&
        landmarks.every((mark) => placeOf(mark).distanceTo(placeOf(unit)) > 5 * tolerance)
      )
        landmarks.push(unit);
    }
    return matches;
  };
  for (const start of byKey.get(units[0].key)?.slice(0, LANDMARKS) ?? []) {
    const matches = matchFrom(start);
    if (matches) return matches;
  }
  return undefined;
}

/** Signed, over the plane of the first three points. It is 0 when they lie nearly in a line. */
function heightOver([a, b, c]: Vector3[], point: Vector3): number {
  const [u, v] = [b.clone().sub(a), c.clone().sub(a)];
  const normal = u.clone().cross(v);
  return normal.length() < 0.2 * u.length() * v.length() ? 0 : normal.normalize().dot(point.clone().sub(a));
}

/** A planned build's order, for the pieces of a copy. */
export function stepsLike(first: Build, matches: Map<Unit, Unit>, assembly: Assembly): SetStep[] {
  const matchOf = (piece: Piece): Piece =>
    piece.type === 'unit' ? (matches.get(piece) as Unit) : draftOf(unitsIn(piece).map(matchOf), piece.name, assembly);
  return first.steps.map(({ moves }) => ({ entries: moves.map(({ piece }) => ({ piece: matchOf(piece) })) }));
}
