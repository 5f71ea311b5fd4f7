import type { Assembly } from '../assembly.js';
import type { Piece, Unit } from '../types.js';
import { findWay } from '../ways/ways.js';
import { Work } from '../ways/work.js';
import { baseAmong } from './base.js';
import { Disassembly, type OrderedStep } from './disassembly.js';
import { groupedByScrews, opened } from './groups.js';
import { merged } from './merging.js';
import { connectedSets, type Draft, isFastenerPiece, unitsIn } from './pieces.js';
import { Remains } from './remains.js';
import { splitIfCramped } from './splitting.js';

/** Steps that list this share of a build are a saved plan, among whose steps new parts take their places. */
const MOSTLY_LISTED = 0.5;

/** The steps of one build, each piece with its way in. */
export function sequenceOf(
  draft: Draft,
  assembly: Assembly,
  isHandheld: boolean,
  onTaken: (count: number) => void,
): OrderedStep[] {
  const stepOf = new Map(draft.setSteps.flatMap(({ entries }, at) => entries.map(({ piece }) => [piece, at] as const)));
  const isSaved = [...stepOf.keys()].flatMap(unitsIn).length >= MOSTLY_LISTED * draft.units.length;
  const { pieces, roots } = rootsOf(draft, assembly, isHandheld, isSaved);
  const starts = connectedSets(pieces, assembly)
    .filter((set) => !set.some((piece) => roots.includes(piece)))
    .map((set) => {
      const [first] = set
        .filter((piece) => stepOf.has(piece))
        .sort((a, b) => Number(stepOf.get(a)) - Number(stepOf.get(b)));
      return baseAmong(first ? [first] : set, assembly, isHandheld);
    });
  const remains = new Remains(assembly, isHandheld, pieces, roots, [...roots.flatMap(unitsIn), ...starts]);
  for (const piece of stepOf.keys()) remains.listed.add(piece);

  const stepOfKey = new Map([...stepOf].map(([{ key }, at]) => [key, at]));
  const homeOf = (piece: Piece): number => {
    if (stepOf.size === 0) return Infinity;
    const near = unitsIn(piece)
      .flatMap((unit) => [...assembly.linksOf(unit)])
      .filter((unit) => !isFastenerPiece(piece) || !roots.includes(unit));
    const last = near.reduce((most, unit) => Math.max(most, stepOf.get(remains.pieceOf(unit)) ?? -1), -1);
    const twin = isFastenerPiece(piece) ? undefined : stepOfKey.get(piece.key);
    if (twin !== undefined) return Math.max(twin, last);
    return last >= 0 && (isSaved || isFastenerPiece(piece)) ? last : Infinity;
  };
  const steps = new Disassembly(draft, remains, homeOf, onTaken).run();
  const start = [...remains.roots].map((piece) => ({ piece }));
  const all = start.length > 0 ? [{ taken: start }, ...steps] : steps;
  return merged(all, assembly).flatMap((step) => splitIfCramped(step, assembly));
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
  const [largest] = connectedSets(draft.members, assembly).sort((a, b) => bulkOf(b, assembly) - bulkOf(a, assembly));
  const bases = held.length > 0 && !isHandheld ? held : [baseAmong(largest, assembly, isHandheld)];
  const startsAsListed = first && (bases.every((unit) => listed.has(unit)) || (isSaved && !first.path));
  if (startsAsListed) {
    const alsoHeld = draft.setSteps[0].entries.filter(({ piece, path }) => !path && held.includes(piece as Unit));
    return { pieces: draft.members, roots: [...new Set([first, ...alsoHeld])].map(({ piece }) => piece) };
  }
  const units = new Set(bases.filter((unit) => !listed.has(unit)));
  const isPair = isHandheld && draft.members.length === 2 && draft.members.every(({ type }) => type === 'build');
  const isFree = (piece: Piece): boolean => !unitsIn(piece).some((unit) => listed.has(unit) || units.has(unit));
  const pieces =
    isPair && comeApart(draft.members, assembly)
      ? draft.members
      : groupedByScrews(opened(draft.members, units), isFree, assembly);
  return { pieces, roots: pieces.filter((piece) => unitsIn(piece).some((unit) => units.has(unit))) };
}

function comeApart([first, second]: Piece[], assembly: Assembly): boolean {
  const work = new Work(assembly, true);
  work.put(first);
  return findWay(second, work, 'straight') !== undefined;
}

const bulkOf = (pieces: Piece[], { space }: Assembly): number =>
  pieces.flatMap(unitsIn).reduce((sum, { bodies }) => sum + space.solids[bodies[0]].area, 0);
