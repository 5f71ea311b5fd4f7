import { type Box3, Vector3 } from 'three';
import { grouped } from '../../mesh/grouped.js';
import { itemsMeeting, treeOf } from '../box-search.js';
import type { Legs } from './layout.js';
import type { Piece } from './piece.js';
import { type Prober, TOUCHING } from './probe.js';
import { mainPieceOf, touchingSets } from './units.js';

/** A straight move that deserves a trail. */
export interface Run {
  piece: Piece;
  move: Vector3;
  /** The parts that it leads back to. */
  seats: Piece[];
}

type Neighbours = (piece: Piece) => Piece[];

const MOST_ALIKE = 12;
const PARALLEL_RAD = 1e-3;

/** Call this when the parts have their offsets. */
export function runsOf(pieces: readonly Piece[], legs: Legs, prober: Prober): Run[] {
  const tree = treeOf(pieces.map(({ box }) => box));
  const neighboursOf: Neighbours = (piece) => {
    const surroundings = surroundingsOf(piece);
    return itemsMeeting(tree, surroundings)
      .map((item) => pieces[item])
      .filter((other) => other !== piece && surroundings.intersectsBox(other.box));
  };
  const byHand = grouped(
    pieces.filter(({ part }) => part.rule.offset?.some(Boolean)),
    ({ part }) => String(part.rule.offset),
  );
  const runs = [...byHand.values()]
    .flatMap(touchingSets)
    .flatMap((set) => seatedRuns(set, set[0].part.offset, neighboursOf, prober));

  const automatic = [...legs].filter(([{ part }]) => !part.rule.offset);
  const hosts = new Set(automatic.filter(([, { move }]) => move.lengthSq() > 0).map(([, { host }]) => host));
  const riders = grouped(
    automatic.filter(([, { move }]) => move.lengthSq() === 0),
    ([, { host }]) => host,
  );
  for (const [piece] of automatic.filter(([, { move }]) => move.lengthSq() > 0)) {
    const run = straightRun(piece, legs, neighboursOf);
    // A shaft that only makes room for its neighbour has no seat to lead back to.
    if (piece.isRound && hosts.has(piece) && !run.seats.some(({ box }) => surroundingsOf(piece).intersectsBox(box)))
      continue;
    const set = riders.get(piece)?.map(([rider]) => rider);
    for (const found of set ? seatedRuns([piece, ...set], run.move, neighboursOf, prober) : [run]) runs.push(found);
  }

  // The trails of its bolts already show where a cover goes.
  const runOf = new Map(runs.map((run) => [run.piece, run]));
  const isShownBy = ({ piece, move }: Run, other?: Run): boolean =>
    Boolean(other?.piece.isRound && !other.seats.includes(piece) && other.move.angleTo(move) < PARALLEL_RAD);
  return thinned(
    runs.filter(
      (run) => run.piece.isRound || !neighboursOf(run.piece).some((other) => isShownBy(run, runOf.get(other))),
    ),
  );
}

const surroundingsOf = ({ box, size }: Piece): Box3 => box.clone().expandByScalar(0.02 * size);

/** Of parts that move as one, those that were seated on others show the way back: a shaft's bearings, say. */
function seatedRuns(set: Piece[], move: Vector3, neighboursOf: Neighbours, prober: Prober): Run[] {
  const members = new Set(set);
  const along = move.clone().normalize();
  const runs = set
    .map((piece) => {
      const isSeat = (other: Piece): boolean =>
        !members.has(other) && prober.between(piece, other, along)[1].contact >= TOUCHING;
      return { piece, move, seats: neighboursOf(piece).filter(isSeat) };
    })
    .filter(({ seats }) => seats.length > 0);
  return runs.length > 0 ? runs : [{ piece: mainPieceOf({ pieces: set }), move, seats: [] }];
}

/** A part's own move, and those of its hosts while they go the same way and it reaches into what they left. */
function straightRun(piece: Piece, legs: Legs, neighboursOf: Neighbours): Run {
  const move = new Vector3();
  const surroundings = surroundingsOf(piece);
  let seat = piece;
  for (let leg = legs.get(piece); leg && !seat.part.rule.offset; leg = legs.get(seat)) {
    const step = seat.part.offset.clone().sub(leg.host.part.offset);
    if (seat !== piece && (step.angleTo(move) > PARALLEL_RAD || !surroundings.intersectsBox(leg.host.box))) break;
    move.add(step);
    seat = leg.host;
  }
  return {
    piece,
    move,
    seats: [seat, ...neighboursOf(piece).filter(({ part }) => part.offset.equals(seat.part.offset))],
  };
}

/** A ring of forty pins is explained by a few trails, and would be buried under all. */
function thinned(runs: readonly Run[]): Run[] {
  const alike = grouped(runs, ({ piece, move }) =>
    [piece.item, ...move.clone().normalize().multiplyScalar(100).round()].join(),
  );
  return [...alike.values()].flatMap((set) => set.filter((_, i) => i % Math.ceil(set.length / MOST_ALIKE) === 0));
}
