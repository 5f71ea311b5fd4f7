import { Box3, type LineSegments, Vector3 } from 'three';

import { mergeSpans, type Span } from '../../mesh/cut/spans.js';
import { topologyOf } from '../../mesh/topology/topology.js';
import { guideOf } from '../guides.js';

import type { Piece } from './piece.js';
import type { Run } from './runs.js';

interface Trail {
  piece: Piece;
  /** Where a point of the part now is, and the move that brought it there. */
  end: Vector3;
  move: Vector3;
}

/** A joint wider than this share of the assembly's size has a trail at each end. */
const WIDE = 0.25;

/** Trails this near each other, as a share of the assembly's size, are one line. */
const SAME_LINE = 4e-3;

/** A line from each moved part back to its seat. */
export function trailsOf(runs: readonly Run[], origin: Vector3, size: number): LineSegments[] {
  const trails = runs.flatMap((run) => trailsOfRun(run, size));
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

/** A round or small part has a trail on its axis. A panel has one from each corner of where it meets its seat. */
function trailsOfRun({ piece, seats, move }: Run, size: number): Trail[] {
  const end = piece.middle.clone().add(piece.part.offset);
  const along = move.clone().normalize();
  const axis = along.toArray().findIndex((component) => Math.abs(component) > 0.999);
  if (seats.length === 0 || axis < 0) return [{ piece, move, end }];
  const seat = seats.reduce((all, { box }) => all.union(box), new Box3());
  const sign = Math.sign(along.getComponent(axis));
  const backOf = ({ min, max }: Box3): number => (sign > 0 ? min : max).getComponent(axis);
  const frontOf = ({ min, max }: Box3): number => (sign > 0 ? max : min).getComponent(axis);
  // The middle of a long pin may lie beyond its seat, where a trail would lead to nothing.
  const beyond = Math.max(0, sign * (backOf(seat) - piece.middle.getComponent(axis)));
  const onAxis = [{ piece, move: move.clone().addScaledVector(along, -Math.min(beyond, move.length() / 2)), end }];
  if (piece.isRound) return onAxis;
  const apart = Math.max(0, sign * (backOf(piece.box) - frontOf(seat)));
  let corners = [new Vector3().setComponent(axis, backOf(piece.box))];
  for (const k of [(axis + 1) % 3, (axis + 2) % 3]) {
    const from = Math.max(piece.box.min.getComponent(k), seat.min.getComponent(k));
    const to = Math.min(piece.box.max.getComponent(k), seat.max.getComponent(k));
    const places = to - from > WIDE * size ? [from, to] : [(from + to) / 2];
    corners = corners.flatMap((corner) => places.map((place) => corner.clone().setComponent(k, place)));
  }
  if (corners.length === 1) return onAxis;
  const toSeat = move.clone().addScaledVector(along, apart);
  return corners.map((corner) => ({ piece, move: toSeat, end: nearestVertex(piece, corner).add(piece.part.offset) }));
}

function nearestVertex({ geometry, fromLocal }: Piece, point: Vector3): Vector3 {
  const { positions } = topologyOf(geometry);
  const [nearest, vertex] = [new Vector3(Infinity), new Vector3()];
  for (let at = 0; at < positions.length; at += 3) {
    vertex.fromArray(positions, at).applyMatrix4(fromLocal);
    if (vertex.distanceToSquared(point) < nearest.distanceToSquared(point)) nearest.copy(vertex);
  }
  return nearest;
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
