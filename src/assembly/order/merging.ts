import { grouped } from '../../mesh/grouped.js';
import type { Assembly } from '../assembly.js';
import { type Piece, sizeOf, type Unit } from '../types.js';
import type { OrderedStep } from './disassembly.js';
import { isFastenerPiece, isMinor, unitsIn } from './pieces.js';

/** Parts that touch nothing are laid out so many sorts at a time. */
const LOOSE_SORTS = 8;
/** So many small parts that go on one after another, as collars and shims do, share a step. */
const MOST_IN_ROW = 8;
/** In a product of more sorts of part than this, a step shows up to so many that need no screws, of so many pieces. */
const LONG_PRODUCT = 20;
const MOST_SORTS = 3;
const MOST_PIECES = 4;
/** Those differ in size by at most this factor, so that one picture suits them all. */
const SIZE_RANGE = 6;
/** A build of more steps than this has several in each picture. */
const MOST_STEPS = 150;

const piecesOf = ({ taken }: OrderedStep): Piece[] => taken.map(({ piece }) => piece);
const sortsIn = (pieces: Piece[]): Set<string> => new Set(pieces.map(({ key }) => key));

/** Joins steps that are too slight to stand alone. The order of the pieces stays, and so each way stays free. */
export function merged(steps: OrderedStep[], assembly: Assembly): OrderedStep[] {
  const isLong = sortsIn(assembly.units.filter((unit) => !isFastenerPiece(unit))).size > LONG_PRODUCT;
  const filled = joined(
    steps,
    (last, step) =>
      (!last.isSet && leadsInto(last, step, assembly)) || (!step.isSet && completes(step, last, assembly)),
  );
  const result = joined(
    filled,
    (last, step) =>
      !last.isSet &&
      !step.isSet &&
      (isAfterthought(step, last, assembly) || (isLong && arePlain(last, step))) &&
      needsNoOrder(last, step, assembly),
  );
  const together = Math.ceil(result.length / MOST_STEPS);
  if (together <= 1 || result.some(({ isSet }) => isSet)) return result;
  return [...grouped(result.keys(), (at) => Math.floor(at / together)).values()].map((own) => ({
    taken: own.flatMap((at) => result[at].taken),
  }));
}

function joined(
  steps: OrderedStep[],
  belongTogether: (last: OrderedStep, step: OrderedStep) => boolean,
): OrderedStep[] {
  const result: OrderedStep[] = [];
  for (const step of steps) {
    const last = result.at(-1);
    if (last && belongTogether(last, step))
      result[result.length - 1] = { ...last, ...step, taken: [...last.taken, ...step.taken] };
    else result.push(step);
  }
  return result;
}

/** One small part that goes on from the same side as some of the step before. */
function isAfterthought({ taken }: OrderedStep, last: OrderedStep, assembly: Assembly): boolean {
  const [{ piece, way }] = taken;
  return (
    taken.length === 1 &&
    piece.type === 'unit' &&
    isMinor(piece, [...assembly.linksOf(piece)]) &&
    last.taken.some((other) => other.way?.direction === way?.direction)
  );
}

/** Few, without screws, and of like size, as the members of a welded frame are. */
function arePlain(...steps: OrderedStep[]): boolean {
  const moved = steps.flatMap(({ taken }) => taken.filter(({ way }) => way).map(({ piece }) => piece));
  if (moved.length > MOST_PIECES || sortsIn(moved).size > MOST_SORTS) return false;
  const sizes = moved.map(sizeOf);
  return (
    moved.every((piece) => piece.type === 'unit' && !isFastenerPiece(piece)) &&
    Math.max(...sizes) < SIZE_RANGE * Math.min(...sizes)
  );
}

/** Whether one picture leaves no doubt: the later pieces follow in line, or neither touch the earlier nor bar their ways. */
function needsNoOrder(last: OrderedStep, step: OrderedStep, assembly: Assembly): boolean {
  return step.taken.every(({ piece, way }) => {
    const [own, hostsOf] = [new Set(piece.bodies), hostsAmong([piece], assembly)];
    return last.taken.every(({ piece: earlier, way: other }) => {
      if (!other) return true;
      if (!way || way.turn || other.turn) return false;
      if (hostsOf(earlier).length > 0) return other.direction === way.direction;
      return !assembly.space.firstObstacle(earlier.bodies, other.direction, (body) => own.has(body));
    });
  });
}

/** For a piece, those of a step's that it touches. */
function hostsAmong(pieces: Piece[], assembly: Assembly): (piece: Piece) => Piece[] {
  const hosts = new Map(pieces.flatMap((piece) => unitsIn(piece).map((unit) => [unit, piece] as const)));
  return (piece) =>
    unitsIn(piece).flatMap((unit) => [...assembly.linksOf(unit)].flatMap((other) => hosts.get(other) ?? []));
}

/** The bare base; a key, before the wheel that it drives; a new washer, under a screw of the author's step. */
function leadsInto(step: OrderedStep, next: OrderedStep, assembly: Assembly): boolean {
  if (step.taken.every(({ way }) => !way)) return true;
  const own = piecesOf(step);
  const hostsOf = hostsAmong(piecesOf(next), assembly);
  if (next.isSet) return own.every(isFastenerPiece) && own.some((piece) => hostsOf(piece).some(isFastenerPiece));
  return (
    sortsIn(own).size === 1 &&
    sortsIn(piecesOf(next)).size === 1 &&
    own.every((piece) => isMinor(piece, hostsOf(piece)))
  );
}

function completes(step: OrderedStep, last: OrderedStep, assembly: Assembly): boolean {
  const [own, earlier] = [piecesOf(step), piecesOf(last)];
  const sorts = sortsIn(earlier);
  const isLoose = (piece: Piece): boolean => unitsIn(piece).every((unit) => assembly.linksOf(unit).size === 0);
  if (own.every(isLoose) && earlier.every(isLoose)) return !last.isSet && sorts.size < LOOSE_SORTS;
  const hostsOf = hostsAmong(earlier, assembly);
  if (last.isSet) {
    const fitted = new Set(last.taken.filter(({ way }) => way).map(({ piece }) => piece));
    const isHeld = (piece: Piece): boolean => fitted.has(piece) && !assembly.jointOf.has(piece as Unit);
    const joins = (piece: Piece): boolean =>
      hostsOf(piece).some(isHeld) || earlier.includes(assembly.jointOf.get(piece as Unit)?.fastener as Unit);
    if (own.every(isFastenerPiece)) return own.some(joins);
    // A part that was renamed finds its dowels or screws waiting.
    if (earlier.every(isFastenerPiece) && own.some((piece) => hostsOf(piece).length > 0)) return true;
    return own.every((piece) => isFastenerPiece(piece) || sorts.has(piece.key));
  }
  // A piece that went sideways into one that stands off itself would seem to miss it.
  const moved = last.taken.filter(({ way }) => way);
  const ways = new Map(moved.map(({ piece, way }) => [piece, way?.direction]));
  const followsOn = step.taken.every(({ piece, way }) =>
    hostsOf(piece).some((host) => ways.get(host) === way?.direction),
  );
  const isSmall = (piece: Piece): boolean =>
    isFastenerPiece(piece) || isMinor(piece, piece.type === 'unit' ? [...assembly.linksOf(piece)] : []);
  const isRow = moved.length + own.length <= MOST_IN_ROW && moved.every(({ piece }) => isSmall(piece));
  return followsOn && own.every(isSmall) && (isRow || sortsIn(moved.map(({ piece }) => piece)).size === 1);
}
