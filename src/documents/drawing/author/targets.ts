import { Line3, Vector3 } from 'three';
import type { Chamfer, Features, Hole, Pocket, Round, Turned } from '../../../cad/features/types.js';
import { grouped } from '../../../mesh/grouped.js';
import type { LandmarkKind } from '../../../spec/drawing.js';
import { distanceAcross, offsetBy } from '../directions.js';
import type { Measure } from '../measure.js';
import type { Wording } from '../wording/context.js';
import { bossNote, pocketNote, slotNote, topOf } from '../wording/cuts.js';
import { chamferNote, radiusNote } from '../wording/edges.js';
import { holeNote } from '../wording/holes.js';
import { stepDiameter } from '../wording/lengths.js';

/** A feature, or one end or side of one, that a dimension can point at. */
export interface Target {
  kind: LandmarkKind;
  at: Vector3;
  axis: Vector3;
  /** Its diameter, width, radius or leg. */
  size: number;
  /** From its axis, if it is located by that; or else from its surface. */
  distanceTo(point: Vector3): number;
  /** `point` says where on it. */
  note?(wording: Wording, point: Vector3): Measure;
  hole?: Hole;
  /** A ring or a row locates it, since it is neither first nor last in that. */
  isInPattern?: boolean;
}

/** The kinds that lengths run to the axes of. */
export const isCentred = (kind: LandmarkKind): boolean => !['diameter', 'radius', 'chamfer'].includes(kind);

/** In groups of equals. */
export function targetsOf(features: Features): Target[][] {
  const { holeSets, slots, pockets, bosses, rounds, chamfers, turned, tolerance } = features;
  const groupsOf = <T>(items: T[], sizesOf: (item: T) => number[]): T[][] => [
    ...grouped(items, (item) =>
      sizesOf(item)
        .map((size) => Math.round(size / (10 * tolerance)))
        .join(),
    ).values(),
  ];
  const byAxis = (targets: Target[]): Target[][] => [
    ...grouped(targets, ({ axis: { x, y, z } }) =>
      [x * x, y * y, x * y, y * z, z * x].map((own) => Math.round(100 * own)).join(),
    ).values(),
  ];
  const implied = new Set(
    holeSets.flatMap(({ patterns }) =>
      patterns.flatMap((own) => ('centre' in own ? own.holes : own.holes.slice(1, -1))),
    ),
  );
  const centred = [
    ...holeSets.map((set) =>
      set.holes.map(
        (hole): Target => ({
          ...onAxis('hole', hole.entry, hole.axis, hole.depth, hole.diameter),
          note: (wording) => holeNote(set, wording),
          hole,
          isInPattern: implied.has(hole),
        }),
      ),
    ),
    ...groupsOf(slots, ({ width, length }) => [width, length]).map((group) =>
      group.flatMap((slot) =>
        slot.ends.map(
          (end): Target => ({
            ...onAxis('slot', end, slot.axis, slot.depth, slot.width),
            note: (wording) => slotNote(slot, wording),
          }),
        ),
      ),
    ),
    ...groupsOf(pockets, ({ width, length }) => [width, length]).map((group) => group.flatMap(pocketTargets)),
    ...groupsOf(bosses, ({ diameter, height }) => [diameter, height]).map((group) =>
      group.map(
        (boss): Target => ({
          ...onAxis('boss', topOf(boss), boss.axis.clone().negate(), boss.height, boss.diameter),
          note: (wording) => bossNote(boss, wording),
        }),
      ),
    ),
    ...groupsOf(
      rounds.filter(({ type }) => type !== 'fillet'),
      ({ radius }) => [radius],
    ).map((group) =>
      group.map(({ centre, axis, length, radius }) =>
        onAxis('centre', offsetBy(centre, axis, -length / 2), axis, length, radius),
      ),
    ),
    ...[...holeSets.flatMap(({ patterns }) => patterns)].flatMap((pattern) =>
      pattern.type === 'circle' ? [[onAxis('centre', pattern.centre, pattern.axis, 0, pattern.diameter)]] : [],
    ),
    ...slots.flatMap(({ arc, axis }) => (arc ? [[onAxis('centre', arc.centre, axis, 0, arc.radius)]] : [])),
  ];
  return [
    ...centred.flatMap(byAxis),
    ...(turned ? stepTargets(turned).map((target) => [target]) : []),
    ...groupsOf(rounds, ({ radius }) => [radius]).map((group) => group.map(roundTarget)),
    ...groupsOf(chamfers, ({ legs }) => legs).map((group) => group.map(chamferTarget)),
  ];
}

function onAxis(kind: LandmarkKind, at: Vector3, axis: Vector3, depth: number, size: number): Target {
  const distanceTo = (point: Vector3): number =>
    offsetBy(at, axis, Math.max(0, Math.min(depth, point.clone().sub(at).dot(axis)))).distanceTo(point);
  return { kind, at, axis, size, distanceTo };
}

/** Its centre, and the middles of a rectangle's sides. */
function pocketTargets(pocket: Pocket): Target[] {
  const { centre, axis, along, length, width, depth, shape } = pocket;
  const across = axis.clone().cross(along);
  const sides = [-0.5, 0.5].flatMap((way) => [
    offsetBy(centre, along, way * length),
    offsetBy(centre, across, way * width),
  ]);
  return [centre, ...(shape === 'rectangle' ? sides : [])].map((at) => ({
    ...onAxis('pocket', at, axis, depth, width),
    note: (wording) => pocketNote(pocket, wording),
  }));
}

/** A taper has a diameter at each end, and none between them that the model fixes. */
function stepTargets(turned: Turned): Target[] {
  const { origin, axis } = turned;
  const spoke = new Vector3(axis.z, axis.x, axis.y)
    .add(new Vector3(0.1, 0, 0))
    .projectOnPlane(axis)
    .normalize();
  return [...turned.outside, ...turned.inside].flatMap((step) => {
    const { from, to, diameters } = step;
    const isStraight = step.type === 'cylinder' || step.type === 'groove';
    const stretches = isStraight
      ? [[from, to, diameters[0]]]
      : [
          [from, from, diameters[0]],
          [to, to, diameters[1]],
        ];
    return stretches
      .filter(([, , size]) => size > 0)
      .map(([start, end, size]): Target => {
        const stationNear = (point: Vector3): number =>
          Math.max(start, Math.min(end, point.clone().sub(origin).dot(axis)));
        return {
          kind: 'diameter',
          at: offsetBy(origin, axis, (start + end) / 2).addScaledVector(spoke, size / 2),
          axis,
          size,
          distanceTo: (point) =>
            Math.hypot(
              distanceAcross(point, origin, axis) - size / 2,
              point.clone().sub(origin).dot(axis) - stationNear(point),
            ),
          note: (wording, point) => stepDiameter(turned, step, stationNear(point), wording),
        };
      });
  });
}

/** From the line or the circle that a cross-section's point runs along. */
function distanceAlongEdge(on: Vector3, { axis, length, ring }: Round | Chamfer): (point: Vector3) => number {
  if (!ring) {
    const line = new Line3(offsetBy(on, axis, -length / 2), offsetBy(on, axis, length / 2));
    return (point) => line.closestPointToPoint(point, true, new Vector3()).distanceTo(point);
  }
  const radius = distanceAcross(on, ring.centre, ring.axis);
  return (point) =>
    Math.hypot(distanceAcross(point, ring.centre, ring.axis) - radius, point.clone().sub(on).dot(ring.axis));
}

function roundTarget(round: Round): Target {
  const { on, centre, axis, radius, sweepDeg } = round;
  const [fromMiddle, fromCentre] = [on, centre].map((point) => distanceAlongEdge(point, round));
  const halfChord = 2 * radius * Math.sin((sweepDeg * Math.PI) / 720);
  return {
    kind: 'radius',
    at: on,
    axis,
    size: radius,
    distanceTo: (point) => Math.max(Math.abs(fromCentre(point) - radius), fromMiddle(point) - halfChord),
    note: (wording) => radiusNote(round, wording),
  };
}

function chamferTarget(chamfer: Chamfer): Target {
  const at = chamfer.from.clone().lerp(chamfer.to, 0.5);
  return {
    kind: 'chamfer',
    at,
    axis: chamfer.axis,
    size: chamfer.legs[0],
    distanceTo: distanceAlongEdge(at, chamfer),
    note: (wording) => chamferNote(chamfer, wording),
  };
}
