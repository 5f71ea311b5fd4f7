import type { Assembly } from '../assembly.js';
import type { Piece, Unit } from '../types.js';
import { baseAmong } from './base.js';
import { Disassembly, type Outline } from './disassembly.js';
import { opened } from './groups.js';
import { connectedSets, type Draft, isFastenerPiece, sizeOf, unitsIn } from './pieces.js';
import { Remains } from './remains.js';

/** Steps that list this share of a build are a saved plan, among whose steps new parts take their places. */
const MOSTLY_LISTED = 0.5;
/** A part this much smaller than what carries it, such as a key, needs no step of its own. */
const MINOR_PART = 0.2;
/** Parts that touch nothing are laid out so many sorts at a time. */
const LOOSE_SORTS = 8;

/** The steps of one build, each piece with its way in. */
export function outlineOf(
  draft: Draft,
  assembly: Assembly,
  isHandheld: boolean,
  onTaken: (count: number) => void,
): Outline[] {
  const stepOf = new Map(draft.setSteps.flatMap(({ entries }, at) => entries.map(({ piece }) => [piece, at] as const)));
  const isSaved = [...stepOf.keys()].flatMap(unitsIn).length >= MOSTLY_LISTED * draft.units.length;
  const { pieces, roots } = rootsOf(draft, assembly, isHandheld, isSaved);
  const starts = connectedSets(pieces, assembly)
    .filter((set) => !set.some((piece) => roots.includes(piece)))
    .map((set) => {
      const [first] = set
        .filter((piece) => stepOf.has(piece))
        .sort((a, b) => Number(stepOf.get(a)) - Number(stepOf.get(b)));
      return baseAmong((first ? [first] : set).flatMap(unitsIn), assembly, isHandheld);
    });
  const remains = new Remains(assembly, isHandheld, pieces, roots, [...roots.flatMap(unitsIn), ...starts]);
  for (const piece of stepOf.keys()) remains.listed.add(piece);

  const stepOfKey = new Map([...stepOf].map(([{ key }, at]) => [key, at]));
  const homeOf = (piece: Piece): number => {
    if (stepOf.size === 0) return Infinity;
    const near = unitsIn(piece).flatMap((unit) => [...assembly.linksOf(unit)]);
    const last = near.reduce((most, unit) => Math.max(most, stepOf.get(remains.pieceOf(unit)) ?? -1), -1);
    const twin = isFastenerPiece(piece) ? undefined : stepOfKey.get(piece.key);
    if (twin !== undefined) return Math.max(twin, last);
    return last >= 0 && (isSaved || isFastenerPiece(piece)) ? last : Infinity;
  };
  const steps = new Disassembly(draft, remains, homeOf, onTaken).run();
  const start = [...remains.roots].map((piece) => ({ piece }));
  return merged(start.length > 0 ? [{ taken: start }, ...steps] : steps, assembly);
}

function rootsOf(
  draft: Draft,
  assembly: Assembly,
  isHandheld: boolean,
  isSaved: boolean,
): { pieces: Piece[]; roots: Piece[] } {
  const [first] = draft.setSteps.flatMap(({ entries }) => entries);
  const listed = new Set(draft.setSteps.flatMap(({ entries }) => entries.flatMap(({ piece }) => unitsIn(piece))));
  const held = draft.units.filter(({ bodies }) => bodies.some((body) => assembly.bodies[body].explode === false));
  const [largest] = connectedSets(draft.units, assembly).sort((a, b) => bulkOf(b, assembly) - bulkOf(a, assembly));
  const bases = held.length > 0 && !isHandheld ? held : [baseAmong(largest, assembly, isHandheld)];
  const startsAsListed = first && (bases.every((unit) => listed.has(unit)) || (isSaved && !first.path));
  if (startsAsListed) {
    const alsoHeld = draft.setSteps[0].entries.filter(({ piece, path }) => !path && held.includes(piece as Unit));
    return { pieces: draft.members, roots: [...new Set([first, ...alsoHeld])].map(({ piece }) => piece) };
  }
  const units = new Set(bases.filter((unit) => !listed.has(unit)));
  const pieces = opened(draft.members, units);
  return { pieces, roots: pieces.filter((piece) => unitsIn(piece).some((unit) => units.has(unit))) };
}

const bulkOf = (units: Unit[], { space }: Assembly): number =>
  units.reduce((sum, { bodies }) => sum + space.solids[bodies[0]].area, 0);

/** Joins steps that are too slight to stand alone. The order of the pieces stays, and so each way stays free. */
function merged(steps: Outline[], assembly: Assembly): Outline[] {
  const result: Outline[] = [];
  const piecesOf = ({ taken }: Outline): Piece[] => taken.map(({ piece }) => piece);
  const isLoose = (piece: Piece): boolean => unitsIn(piece).every((unit) => assembly.linksOf(unit).size === 0);
  const belongsWith = (step: Outline, other: Outline): boolean => {
    const [own, others] = [piecesOf(step), piecesOf(other)];
    const hosts = new Map(others.flatMap((piece) => unitsIn(piece).map((unit) => [unit, piece] as const)));
    const keys = new Set(others.map(({ key }) => key));
    const hostsOf = (piece: Piece): Piece[] =>
      unitsIn(piece).flatMap((unit) => [...assembly.linksOf(unit)].flatMap((linked) => hosts.get(linked) ?? []));
    if (own.every(isLoose) && others.every(isLoose)) return keys.size < LOOSE_SORTS;
    if (own.every(isFastenerPiece))
      return other.isSet
        ? own.some((piece) => hostsOf(piece).length > 0)
        : keys.size < 3 && own.every((piece) => hostsOf(piece).length > 0);
    if (other.isSet) return own.every((piece) => isFastenerPiece(piece) || keys.has(piece.key));
    return (
      keys.size === 1 && own.every((piece) => hostsOf(piece).some((host) => sizeOf(piece) < MINOR_PART * sizeOf(host)))
    );
  };
  for (const step of steps) {
    const last = result.at(-1);
    const isBare = last && !last.isSet && last.taken.every(({ way }) => !way);
    const leadsIn =
      last && step.isSet && !last.isSet && piecesOf(last).every(isFastenerPiece) && belongsWith(last, step);
    if (last && (isBare || leadsIn || (!step.isSet && belongsWith(step, last))))
      result[result.length - 1] = { ...last, ...step, taken: [...last.taken, ...step.taken] };
    else result.push(step);
  }
  return result;
}
