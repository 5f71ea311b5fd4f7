import type { Vector3 } from 'three';
import type { Chamfer, Ring, Round as Rounding, Sheet } from '../../../cad/features/types.js';
import { isAlong, isSquareTo } from '../directions.js';
import { counted, type Measure, type Round, writeAngle } from '../measure.js';
import { savedPoint, type Wording, writerOf } from './context.js';

/** A reader would not count more edges than this. */
const MOST_COUNTED = 12;

/** The points of a cross-section, as it is and turned about its ring into the plane of the paper. */
function sectionsSeen(points: Vector3[], axis: Vector3, ring: Ring | undefined, back: Vector3): Vector3[][] {
  if (!ring?.isWhole || !isSquareTo(ring.axis, back)) return isAlong(axis, back) ? [points] : [];
  const spoke = points[0].clone().sub(ring.centre).projectOnPlane(ring.axis);
  const side = ring.axis.clone().cross(back);
  const turn = Math.atan2(spoke.clone().cross(side).dot(ring.axis), spoke.dot(side));
  return [turn, turn + Math.PI].map((angle) =>
    points.map((point) => point.clone().sub(ring.centre).applyAxisAngle(ring.axis, angle).add(ring.centre)),
  );
}

/** Faces that lead into each other count as one edge. */
function countedEdges(text: string, edges: { run: number }[]): string {
  const count = new Set(edges.map(({ run }) => run)).size;
  return count <= MOST_COUNTED ? counted(count, text) : `${text} TYP`;
}

export const roundWords = ({ type, radius }: Rounding, wording: Pick<Wording, 'numbers'>): string =>
  `${type === 'sphere' ? 'SR' : 'R'}${writerOf(wording)(radius)}`;

/** The arcs of a rounding that this view shows true. */
export function arcsSeen(round: Rounding, back: Vector3): Round[] {
  const { type, centre, on, axis, ring, radius, sweepDeg } = round;
  const isOutlined = type === 'sphere' && isSquareTo(on.clone().sub(centre).normalize(), back);
  return sectionsSeen([on, centre], isOutlined ? back : axis, ring, back).map(([middle, about]) => ({
    centre: about.toArray(),
    axis: back.toArray(),
    radius,
    on: middle.toArray(),
    halfSweepRad: (sweepDeg * Math.PI) / 360,
  }));
}

export function radiusNote(round: Rounding, wording: Wording): Measure {
  const words = roundWords(round, wording);
  const rounds = wording.features.rounds.filter((other) => roundWords(other, wording) === words);
  const arcs = rounds.flatMap((one) => arcsSeen(one, wording.basis.back));
  return {
    type: 'note',
    spec: { in: wording.name, radius: savedPoint(round.on, wording.numbers) },
    lines: [countedEdges(words, rounds)],
    targets: arcsSeen(round, wording.basis.back).length > 0 ? arcs : [round.on.toArray()],
    gives: 'radius',
  };
}

export function chamferWords({ legs, angleDeg }: Chamfer, wording: Pick<Wording, 'numbers'>): string {
  const [first, second] = legs.map(writerOf(wording));
  const isWholeAngle = Math.abs(angleDeg - Math.round(angleDeg)) < 0.05;
  return `${first} × ${isWholeAngle ? writeAngle((angleDeg * Math.PI) / 180) : second}`;
}

/** The middles of a chamfer where this view shows it edge on. */
export const chamferSeen = ({ from, to, axis, ring }: Chamfer, back: Vector3): Vector3[] =>
  sectionsSeen([from.clone().lerp(to, 0.5)], axis, ring, back).flat();

export function chamferNote(chamfer: Chamfer, wording: Wording): Measure {
  const { back } = wording.basis;
  const words = chamferWords(chamfer, wording);
  const chamfers = wording.features.chamfers.filter((other) => chamferWords(other, wording) === words);
  const middle = chamfer.from.clone().lerp(chamfer.to, 0.5);
  const middles = chamferSeen(chamfer, back).length > 0 ? chamfers.flatMap((one) => chamferSeen(one, back)) : [middle];
  return {
    type: 'note',
    spec: { in: wording.name, chamfer: savedPoint(middle, wording.numbers) },
    lines: [countedEdges(`CHAMFER ${words}`, chamfers)],
    targets: middles.map((point) => point.toArray()),
  };
}

export function thicknessNote({ thickness, between }: Sheet, wording: Wording): Measure {
  const { back } = wording.basis;
  return {
    type: 'note',
    spec: { in: wording.name, thickness: savedPoint(between[0], wording.numbers) },
    lines: [`${writerOf(wording)(thickness)} THICK`],
    targets: between.map((point) => point.toArray()),
    isOnFace: !isSquareTo(between[1].clone().sub(between[0]).normalize(), back),
  };
}
