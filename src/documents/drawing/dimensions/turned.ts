import type { Vector3 } from 'three';
import type { Flats, Turned, TurnedStep } from '../../../cad/features/types.js';
import type { Side } from '../../../spec/drawing.js';
import { keyedBoreOf } from '../bores.js';
import { bestOf, isAlong, offsetBy } from '../directions.js';
import type { Subject } from '../subject.js';
import type { SheetView } from '../views/view.js';
import { lengthOf, stepDiameter } from '../wording/lengths.js';
import { ESSENTIAL, type Plan, showsTrue, type Want } from './plan.js';

/** A diameter stands beyond an end if its extension lines are no longer than this many times the part's own. */
const MOST_REACH = 0.75;

const widestOf = ({ diameters }: TurnedStep): number => Math.max(...diameters);

export const cutsAxis = ({ origin, axis }: Turned, { basis, cutAt }: SheetView, tolerance: number): boolean =>
  cutAt !== undefined &&
  Math.abs(axis.dot(basis.back)) < 1e-3 &&
  Math.abs(origin.dot(basis.back) - cutAt) < 100 * tolerance;

const isBroken = (step: TurnedStep, { features: { frame, extents, turned, tolerance } }: Subject): boolean =>
  step.teeth !== undefined ||
  (step.type === 'cylinder' &&
    extents.some(
      ([least, most], at) =>
        turned && !isAlong(frame[at], turned.axis) && most - least < step.diameters[0] - 10 * tolerance,
    ));

/** The diameters and lengths of a turned part's steps, and its flats. */
export function turnedWants(subject: Subject, withInside: boolean): Want[] {
  const { turned, tolerance } = subject.features;
  if (!turned) return [];
  const isFromSide = (view: SheetView): boolean => showsTrue(view, turned.axis) && !view.isPictorial;
  const isCut = (view: SheetView): boolean => cutsAxis(turned, view, tolerance);
  const outside: Want = {
    kind: 'diameters',
    weight: ESSENTIAL,
    fitness: (view) => (isCut(view) ? 1 : isFromSide(view) && view.cutAt === undefined ? 0.99 : 0),
    give: (view, plan) => giveSteps(turned, turned.outside, view, plan),
  };
  const inside: Want = {
    kind: 'bores',
    weight: ESSENTIAL,
    fitness: (view) => Number(isCut(view)),
    give: (view, plan) => giveSteps(turned, turned.inside, view, plan),
  };
  // What has teeth, flats or a keyway is round only when it is seen from the end.
  const keyed = withInside ? keyedBoreOf(subject.features) : undefined;
  const broken = [...turned.outside.filter((step) => isBroken(step, subject)), ...(keyed ? [keyed] : [])].map(
    (step): Want => {
      const station = (step.from + step.to) / 2;
      return {
        kind: 'diameters',
        weight: ESSENTIAL,
        fitness: (view) => (isAlong(turned.axis, view.basis.back) ? 1 : isFromSide(view) ? 0.5 : 0),
        give: (view, plan) => void plan.measures.push(stepDiameter(turned, step, station, plan.wordingIn(view))),
      };
    },
  );
  return [
    outside,
    ...broken,
    ...(withInside ? [inside] : []),
    ...turned.flats.flatMap((flats) => flatsWants(turned, flats, subject)),
  ];
}

function giveSteps(turned: Turned, steps: TurnedStep[], view: SheetView, plan: Plan): void {
  const { origin, axis, length } = turned;
  const { frame, tolerance } = plan.subject.features;
  const isInside = steps === turned.inside;
  const { right, up, back } = view.basis;
  const isLevel = isAlong(axis, right);
  const ends: Side[] = isLevel ? ['left', 'right'] : ['bottom', 'top'];
  if (axis.dot(isLevel ? right : up) < 0) ends.reverse();
  const widest = Math.max(...turned.outside.map(widestOf));
  const counts = ends.map((side) => plan.measures.filter(({ spec }) => spec.diameter && spec.side === side).length);

  const giveDiameter = (step: TurnedStep, diameter: number, from: number, to: number): void => {
    // Extension lines pass over nothing that is wider, or in a bore narrower.
    const blocks = (other: TurnedStep): boolean =>
      isInside ? Math.min(...other.diameters) < diameter - tolerance : widestOf(other) > diameter + tolerance;
    const others = steps.filter((other) => other !== step);
    const isShut = (end: number): boolean =>
      isInside && !steps.some((one) => Math.abs(end ? one.to - length : one.from) < 0.05 * length);
    const reaches = [
      others.some((other) => other.from < from && blocks(other)) || isShut(0) ? Infinity : from,
      others.some((other) => other.to > to && blocks(other)) || isShut(1) ? Infinity : length - to,
    ];
    const end = Number(reaches[1] + 0.15 * widest * counts[1] < reaches[0] + 0.15 * widest * counts[0]);
    const isBeyondEnd = reaches[end] <= MOST_REACH * widest;
    const measure = stepDiameter(
      turned,
      step,
      isBeyondEnd ? (from + to) / 2 : clearStation(from, to, turned, plan),
      plan.wordingIn(view),
    );
    if (isBeyondEnd) counts[end]++;
    plan.measures.push({
      ...measure,
      spec: { ...measure.spec, side: isBeyondEnd ? ends[end] : isLevel ? 'top' : 'right' },
    });
  };
  const isCylinder = ({ type }: TurnedStep): boolean => type === 'cylinder' || type === 'groove';
  const goesOnPastGroove = (step: TurnedStep): boolean => {
    const [before, groove] = [2, 1].map((back) => steps[steps.indexOf(step) - back]);
    return (
      groove?.type === 'groove' &&
      [before, step].every((one) => one?.type === 'cylinder') &&
      Math.abs(before.diameters[0] - step.diameters[0]) < tolerance
    );
  };
  const meets = (step: TurnedStep, end: number): boolean =>
    steps.some(
      (other) =>
        other !== step &&
        (isCylinder(other) || other.from < step.from) &&
        Math.abs(other.diameters[1 - end] - step.diameters[end]) < 10 * tolerance &&
        Math.abs(end ? other.from - step.to : other.to - step.from) < 10 * tolerance,
    );
  for (const step of steps.filter((one) =>
    isInside ? one !== keyedBoreOf(plan.subject.features) : !isBroken(one, plan.subject),
  )) {
    if (goesOnPastGroove(step)) continue;
    if (isCylinder(step)) giveDiameter(step, step.diameters[0], step.from, step.to);
    else {
      for (const [end, at] of [step.from, step.to].entries()) {
        if (step.diameters[end] > 10 * tolerance && !meets(step, end)) giveDiameter(step, step.diameters[end], at, at);
      }
    }
  }

  const along = frame.findIndex((one) => isAlong(one, axis));
  if (!plan.axesIn(view).includes(along)) return;
  const spoke = axis.clone().cross(back).normalize();
  const shoulderAt = (at: number): Vector3[] => {
    const touching = steps.flatMap((step) =>
      [step.from, step.to].flatMap((own, end) =>
        Math.abs(own - at) < 10 * tolerance ? [step.diameters[end] / 2] : [],
      ),
    );
    return [1, -1].map((sign) => offsetBy(offsetBy(origin, axis, at), spoke, sign * Math.min(...touching)));
  };
  for (const step of steps.toSorted((a, b) => a.to - a.from - (b.to - b.from))) {
    const [from, to] = [step.from, step.to].map((at) => plan.station(view, along, shoulderAt(at), ESSENTIAL));
    // A bore's depths are taken from the face, as a depth gauge takes them.
    if (!isInside || step.type === 'groove')
      plan.links.push({ from, to, kind: 'size', side: isInside ? undefined : isLevel ? 'bottom' : 'left' });
  }
}

/** The place along a step, near its middle, where a line across it keeps off keyways and cross holes. */
function clearStation(from: number, to: number, { origin, axis }: Turned, { subject: { features } }: Plan): number {
  const stationOf = (point: Vector3): number => point.clone().sub(origin).dot(axis);
  const taken = [
    ...features.slots.map(({ ends, length }) => ({
      at: (stationOf(ends[0]) + stationOf(ends[1])) / 2,
      half: length / 2,
    })),
    ...features.pockets.map(({ centre, length }) => ({ at: stationOf(centre), half: length / 2 })),
    ...features.holes
      .filter((hole) => !isAlong(hole.axis, axis))
      .map(({ entry, diameter }) => ({ at: stationOf(entry), half: diameter / 2 })),
  ];
  const stations = [0.5, 0.35, 0.65, 0.2, 0.8, 0.08, 0.92].map((share) => from + share * (to - from));
  return (
    bestOf(stations, (station) =>
      Math.min(0.1 * (to - from), ...taken.map(({ at, half }) => Math.abs(station - at) - half)),
    ) ?? from
  );
}

function flatsWants({ origin, axis }: Turned, flats: Flats, { features, sight }: Subject): Want[] {
  const { distance, across, count, from, to } = flats;
  const normals = Array.from({ length: count }, (_, at) =>
    flats.normal.clone().applyAxisAngle(axis, (2 * Math.PI * at) / count),
  );
  const normal = normals.find((one) => features.frame.some((own) => isAlong(own, one))) ?? flats.normal;
  const pointAt = (station: number): Vector3 => offsetBy(offsetBy(origin, axis, station), normal, distance);
  const middle = pointAt((from + to) / 2);
  const isOverall = features.frame.some(
    (one, at) =>
      isAlong(one, normal) &&
      Math.abs(features.extents[at][1] - features.extents[at][0] - across) < 10 * features.tolerance,
  );
  const width: Want = {
    kind: 'flats',
    weight: ESSENTIAL,
    fitness: (view) =>
      showsTrue(view, normal) && sight.of(view).shows(middle)
        ? isAlong(axis, view.basis.back)
          ? 1
          : count > 2
            ? 0.5
            : 0.9
        : 0,
    give(view, plan) {
      const measure = lengthOf(offsetBy(middle, normal, -across), middle, normal, plan.wordingIn(view));
      const isAcross = !isAlong(axis, view.basis.back) && isAlong(normal, view.basis.up);
      plan.measures.push({
        ...measure,
        spec: { ...measure.spec, suffix: count > 1 ? ' A/F' : undefined, side: isAcross ? 'top' : undefined },
      });
    },
  };
  const length: Want = {
    kind: 'flats',
    weight: 2,
    fitness: (view) => Number(showsTrue(view, axis) && sight.of(view).shows(middle)),
    give(view, plan) {
      const along = features.frame.findIndex((one) => isAlong(one, axis));
      if (!plan.axesIn(view).includes(along)) return;
      const [start, end] = [from, to].map((at) => plan.station(view, along, [pointAt(at)], ESSENTIAL));
      plan.links.push({ from: start, to: end, kind: 'size' });
    },
  };
  // Where an overall size gives their width, it still takes an end view to tell their shape.
  const shape: Want = {
    ...width,
    fitness: (view) => (isAlong(axis, view.basis.back) ? 1 : 0.5),
    give: () => undefined,
  };
  return [isOverall ? shape : width, length];
}
