import { type LineSegments, Vector3 } from 'three';
import { grouped } from '../../geometry/grouped.js';
import { mergeSpans, type Span } from '../../geometry/spans.js';
import { guideOf } from '../guides.js';
import type { Legs } from './layout.js';
import type { Piece } from './piece.js';
import { touchingSets } from './units.js';

interface Trail {
  piece: Piece;
  /** Where the part's middle now is, and the move that brought it there. */
  end: Vector3;
  move: Vector3;
}

/** Trails this near each other, as a share of the assembly's size, are one line. */
const SAME_LINE = 4e-3;

/** A line from each moved part back to its seat. Parts that the user moved together share one. */
export function trailsOf(pieces: readonly Piece[], legs: Legs, origin: Vector3, size: number): LineSegments[] {
  const byHand = grouped(
    pieces.filter(({ part }) => part.rule.offset),
    ({ part }) => String(part.rule.offset),
  );
  const leaders = [...byHand.values()]
    .flatMap(touchingSets)
    .map((set) => set.reduce((a, b) => (b.size > a.size ? b : a)));
  const runs = [...legs.keys()].filter(({ part }) => !part.rule.offset).map((piece) => straightRun(piece, legs));
  // The trails of its bolts already show where a cover goes.
  const shownByOthers = new Set(runs.flatMap(({ passed }) => passed));
  const trails = [
    ...leaders.map((piece) => ({ piece, move: piece.part.offset })),
    ...runs.filter(({ piece }) => !shownByOthers.has(piece)),
  ]
    .filter(({ move }) => move.lengthSq() > 0)
    .map((trail): Trail => ({ ...trail, end: trail.piece.middle.clone().add(trail.piece.part.offset) }));

  // Dashes that lay over each other would read as a solid line.
  return inLines(trails, SAME_LINE * size).map((line) => {
    const { piece, end, move } = line[0];
    const along = move.clone().normalize();
    const spans = line.map((trail): Span => {
      const reached = trail.end.clone().sub(end).dot(along);
      const started = reached - trail.move.dot(along);
      return [Math.min(started, reached), Math.max(started, reached)];
    });
    const ends = mergeSpans(spans, 0)
      .flat()
      .map((distance) => end.clone().addScaledVector(along, distance).add(origin));
    return guideOf(piece.part, 'trail', ends);
  });
}

/** A part's own move, and those of its hosts while they go the same way and it reaches into what they left. */
function straightRun(piece: Piece, legs: Legs): { piece: Piece; move: Vector3; passed: Piece[] } {
  const run = new Vector3();
  const passed: Piece[] = [];
  const reach = piece.box.clone().expandByScalar(0.02 * piece.size);
  for (
    let mover = piece, leg = legs.get(piece);
    leg && !mover.part.rule.offset;
    mover = leg.host, leg = legs.get(mover)
  ) {
    const move = mover.part.offset.clone().sub(leg.host.part.offset);
    if (mover !== piece && (move.angleTo(run) > 1e-3 || !reach.intersectsBox(leg.host.box))) break;
    run.add(move);
    if (mover !== piece) passed.push(mover);
  }
  return { piece, move: run, passed };
}

function inLines(trails: readonly Trail[], near: number): Trail[][] {
  const lines = new Map<string, Trail[]>();
  for (const trail of trails) {
    const along = trail.move.clone().normalize();
    if (along.dot(new Vector3(1, 0.37, 0.19)) < 0) along.negate();
    const heading = along.toArray().map((component) => Math.round(100 * component));
    const foot = trail.end.clone().projectOnPlane(along).divideScalar(near);
    const keys = Array.from({ length: 8 }, (_, corner) =>
      [...heading, ...foot.toArray().map((value, k) => Math.floor(value) + ((corner >> k) & 1))].join(),
    );
    const line = keys.map((key) => lines.get(key)).find(Boolean);
    if (line) line.push(trail);
    else lines.set([...heading, ...foot.round()].join(), [trail]);
  }
  return [...lines.values()];
}
