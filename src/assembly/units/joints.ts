import type { Vector3 } from 'three';
import { newSpans } from '../contacts/probe.js';
import { type Axis, isFastener, type Joint, type Unit } from '../types.js';
import { type Evidence, offAxis } from './bought.js';
import type { Guess } from './kinds.js';
import { kindsNamed } from './names.js';

/** A joint as the planner needs it. */
export interface Fastening extends Joint {
  /** What must be in place before the fastener goes in. */
  holds: Unit[];
  /** What is threaded on it and goes in with it: washers, nuts, spacers, small rollers. */
  riders: Unit[];
}

export interface Surroundings extends Evidence {
  unitOf: readonly Unit[];
  touching: (unit: Unit) => Iterable<Unit>;
}

/** A hole is looked for on circles of these radii, in those of the shank, at so many points of each. */
const HOLE_RADII = [1.12, 1.45, 1.9];
const HOLE_POINTS = 8;
/** In radii of the shank: the largest round part that rides on it, and the largest ring that may be a nut. */
const RIDER_RADIUS = 6;
const NUT_RADIUS = 2.6;
/** What may as well be a shaft or a plug is a fastener up to these shares of the size of the largest part on it. */
const DOUBTFUL_RADIUS = 0.09;
const DOUBTFUL_PIN_LENGTH = 0.5;
/** The same for a screw with a drive, and for a nut that is on no screw. */
const LARGEST_RADIUS = 0.2;
const LOOSE_RING = 0.4;

const spans = newSpans();

/** Finds what lies on each screw and pin, and settles each unit's kind by its use. */
export function fasteningsOf(units: readonly Unit[], around: Surroundings): Fastening[] {
  const sizeOf = (unit: Unit): number => around.space.solids[unit.bodies[0]].size;
  const found = units
    .filter(({ kind }) => kind === 'screw' || kind === 'pin')
    .map((fastener) => ({ fastener, passed: passedBy(fastener, around) }));
  const isUsed = ({ fastener, passed }: (typeof found)[number]): boolean => {
    const { shank, isDoubtful } = around.guesses[fastener.bodies[0]] as Required<Guess>;
    const own = fastener.axis as Axis;
    const { radius, length } = own;
    const largest = Math.max(0, ...[...passed.keys()].map(sizeOf));
    if (kindsNamed(fastener.name).includes(fastener.kind)) return true;
    if (!isDoubtful) return shank.radius * radius < LARGEST_RADIUS * largest;
    // A set screw has no screw in its socket.
    const isTapped = [...around.touching(fastener)].some(
      ({ kind, axis }) => kind === 'screw' && axis && axis.radius < radius && offAxis(axis.point, own) < radius / 4,
    );
    if (isTapped) return false;
    // A rod with nuts on it is a stud, however long.
    const isShort = length < DOUBTFUL_PIN_LENGTH * largest || [...passed.keys()].some(({ kind }) => kind === 'nut');
    return shank.radius * radius < DOUBTFUL_RADIUS * largest && (fastener.kind === 'screw' || isShort);
  };
  const usedKeys = new Set(found.filter(isUsed).map(({ fastener }) => fastener.key));
  const used = found.filter(({ fastener }) => usedKeys.has(fastener.key));
  for (const { fastener, passed } of used)
    for (const unit of passed.keys()) if (isRiderOn(fastener, unit, around)) usedKeys.add(unit.key);
  // A nut or a washer with no screw may be on the end of a shaft.
  const isSmall = (unit: Unit): boolean =>
    [...around.touching(unit)].some((other) => sizeOf(unit) < LOOSE_RING * sizeOf(other));
  const screws = units.filter(({ kind }) => kind === 'screw');
  for (const unit of units.filter(isFastener)) {
    const isNamed = kindsNamed(unit.name).includes(unit.kind);
    const isLoose = unit.kind !== 'screw' && unit.kind !== 'pin' && (isNamed || (unit.kind === 'nut' && isSmall(unit)));
    if (!usedKeys.has(unit.key) && !isLoose) unit.kind = 'part';
  }
  // A shaft with a tapped end looks like a set screw until now, and so was left out of its own bolt's joint.
  if (screws.some(({ kind }) => kind === 'part'))
    for (const joint of used) joint.passed = passedBy(joint.fastener, around);
  const kinds = new Map(used.flatMap(({ fastener, passed }) => ringAtTip(fastener, passed, around)));
  for (const unit of units) unit.kind = kinds.get(unit.key) ?? unit.kind;
  return used.map(({ fastener, passed }) => fasteningOf(fastener, passed, around));
}

type Passed = Map<Unit, [from: number, to: number]>;

const shankRadiusOf = (fastener: Unit, { guesses }: Evidence): number =>
  (guesses[fastener.bodies[0]].shank?.radius ?? 1) * (fastener.axis as Axis).radius;

/** The units that surround the shank, from head to tip, each with its depths from the fastener's middle. */
function passedBy(fastener: Unit, around: Surroundings): Passed {
  const { space, unitOf, guesses } = around;
  const axis = fastener.axis as Axis;
  const radius = shankRadiusOf(fastener, around);
  const inward = space.directions.of(axis.direction).opposite;
  const sign = inward === inward.forward ? 1 : -1;
  const [u, v, middle] = [inward.u, inward.v, inward.vector].map((own) => own.dot(axis.point));
  const tip = axis.length / 2;
  const neck = tip - (guesses[fastener.bodies[0]].shank?.length ?? 1) * axis.length;
  const margin = Math.min(0.02 * axis.length, 0.1 * radius);
  const passed: Passed = new Map();
  for (const body of space.bodiesMeeting(fastener.box.clone().expandByScalar(radius))) {
    const unit = unitOf[body];
    if (unit === fastener || unit.kind === 'screw') continue;
    const { probe } = space.probeOf(body, inward);
    for (const factor of HOLE_RADII) {
      let [from, to, met] = [Infinity, -Infinity, 0];
      for (let k = 0; k < HOLE_POINTS; k++) {
        const turn = (2 * Math.PI * (k + 0.13)) / HOLE_POINTS;
        const count = probe.spans(u + factor * radius * Math.cos(turn), v + factor * radius * Math.sin(turn), spans);
        for (let at = 0; at < count; at += 2) {
          const [low, high] = [sign * spans[at] - middle, sign * spans[at + 1] - middle].sort((a, b) => a - b);
          if (high < neck + margin || low > tip - margin) continue;
          [from, to, met] = [Math.min(from, low), Math.max(to, high), met | (1 << k)];
        }
      }
      // A hole or a slot has material on two opposite sides.
      if (!(met & (met >> (HOLE_POINTS / 2)))) continue;
      const [knownFrom, knownTo] = passed.get(unit) ?? [from, to];
      passed.set(unit, [Math.min(from, knownFrom), Math.max(to, knownTo)]);
      break;
    }
  }
  return new Map([...passed].sort(([, a], [, b]) => a[0] - b[0]));
}

/** A small part of no plain shape at the end of a screw is its nut, or, when sunk in another part, an insert. */
function ringAtTip(fastener: Unit, passed: Passed, around: Surroundings): [key: string, kind: 'nut' | 'insert'][] {
  const [unit, [from, to]] = [...passed].at(-1) ?? [fastener, [0, 0]];
  if (fastener.kind !== 'screw' || unit.kind !== 'part' || passed.size < 2) return [];
  const radius = shankRadiusOf(fastener, around);
  const { size } = around.space.solids[unit.bodies[0]];
  if (kindsNamed(unit.name).includes('nut') && size < 16 * radius) return [[unit.key, 'nut']];
  if (!unit.axis || unit.axis.radius > NUT_RADIUS * radius || unit.axis.length > 6 * radius) return [];
  const isSunk = [...passed].some(([other, span]) => other !== unit && span[1] > (from + to) / 2);
  return [[unit.key, isSunk ? 'insert' : 'nut']];
}

/** Small, and threaded on the shank. A nut that is known by its name alone may have no axis. */
function isRiderOn(fastener: Unit, { axis: own, kind }: Unit, evidence: Evidence): boolean {
  const axis = fastener.axis as Axis;
  const radius = shankRadiusOf(fastener, evidence);
  if (!own) return kind === 'nut';
  const farthest = Math.abs(own.point.clone().sub(axis.point).dot(axis.direction)) + own.length / 2;
  return (
    own.radius < RIDER_RADIUS * radius &&
    (kind !== 'part' || farthest < 0.55 * axis.length) &&
    Math.abs(own.direction.dot(axis.direction)) > 0.97 &&
    offAxis(own.point, axis) < 0.7 * radius
  );
}

function fasteningOf(fastener: Unit, passed: Passed, around: Surroundings): Fastening {
  const axis = fastener.axis as Axis;
  const radius = shankRadiusOf(fastener, around);
  const depthOf = (point: Vector3): number => axis.point.clone().sub(point).dot(axis.direction);
  const isRider = (unit: Unit): boolean => unit.kind !== 'insert' && isRiderOn(fastener, unit, around);
  const depths = new Map([...passed].map(([unit, [from, to]]) => [unit, (from + to) / 2]));
  const riders = new Set([...passed.keys()].filter(isRider));
  // A wheel rides on its bearings.
  for (const rider of riders) {
    for (const unit of around.touching(rider)) {
      if (depths.has(unit) || isFastener(unit) || !isRider(unit)) continue;
      riders.add(unit);
      depths.set(unit, depthOf((unit.axis as Axis).point));
    }
  }
  const entries = (unit: Unit): number => passed.get(unit)?.[0] ?? (depths.get(unit) as number);
  const stack = [...depths.keys()].sort((a, b) => entries(a) - entries(b));
  // Something must carry the rest, so a pile of rings has its largest as a part.
  if (riders.size === stack.length) {
    const parts = stack.filter((unit) => !isFastener(unit));
    riders.delete(parts.sort((a, b) => (b.axis as Axis).radius - (a.axis as Axis).radius)[0]);
  }
  const at = (depth: number): Vector3 => axis.point.clone().addScaledVector(axis.direction, -depth);
  const inward = around.space.directions.of(axis.direction).opposite;
  // The head, or a washer under it, may clamp a part whose bore is far wider than the shank, as a pulley's is.
  const firstHeld = stack.findIndex((unit) => !riders.has(unit));
  const pressed = [fastener, ...stack.slice(0, firstHeld < 0 ? undefined : firstHeld).filter(isFastener)].flatMap(
    (presser) =>
      [...around.touching(presser)].filter(
        (unit) =>
          !depths.has(unit) &&
          !isFastener(unit) &&
          unit.bodies.some((body) => around.space.between(presser.bodies[0], body, inward).room < radius / 4),
      ),
  );
  return {
    fastener,
    stack,
    entry: at(stack.length > 0 ? Math.max(-axis.length / 2, entries(stack[0])) : 0),
    end: at(axis.length / 2),
    holds: [...stack.filter((unit) => !riders.has(unit)), ...new Set(pressed)],
    riders: stack.filter((unit) => riders.has(unit)),
  };
}
