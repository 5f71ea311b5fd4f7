import type { Vector3 } from 'three';
import type { Hole, HoleSet, Pattern, Recess } from '../../../cad/features/types.js';
import { isAlong, offsetBy } from '../directions.js';
import { counted, type Measure, type Round, writeAngle } from '../measure.js';
import { savedPoint, type Wording, writerOf } from './context.js';

export type Ring = Extract<Pattern, { type: 'circle' | 'radial' }>;

/** What a twist drill leaves, and so needs no word. */
const USUAL_POINT_DEG = 118;
const LEAST_IN_BROKEN_RING = 5;
/** More angles than this would bury a ring. */
const MOST_BY_ANGLES = 8;
const SAME_GAP_DEG = 0.02;

const writeDegrees = (degrees: number): string => writeAngle((degrees * Math.PI) / 180);

export const goesAllRound = ({ holes, pitchDeg = 0 }: Ring): boolean => Math.abs(pitchDeg * holes.length - 360) < 0.1;

/** In degrees, from each hole to the next. */
function gapsOf({ holes, centre, axis }: Ring): number[] {
  const spokes = holes.map(({ entry }) => entry.clone().sub(centre).projectOnPlane(axis));
  return spokes.map((spoke, at) => (spoke.angleTo(spokes[(at + 1) % spokes.length]) * 180) / Math.PI);
}

/** Its pitch; or, if a ring of many has holes missing, the step that all its gaps are made of. */
export function stepOf(ring: Ring): number | undefined {
  const { holes, pitchDeg } = ring;
  if (pitchDeg !== undefined || holes.length < LEAST_IN_BROKEN_RING) return pitchDeg;
  const gaps = gapsOf(ring);
  const step = 360 / Math.round(360 / Math.min(...gaps));
  const isMultiple = (gap: number): boolean => Math.abs(gap - step * Math.round(gap / step)) < SAME_GAP_DEG;
  return gaps.every(isMultiple) && 360 / step < 2 * holes.length ? step : undefined;
}

/** Whether its few holes are uneven, but lie whole half degrees apart, and so were placed by their angles. */
export function isPlacedByAngles(ring: Ring): boolean {
  const isRound = (gap: number): boolean => Math.abs(gap - Math.round(2 * gap) / 2) < SAME_GAP_DEG;
  return stepOf(ring) === undefined && ring.holes.length <= MOST_BY_ANGLES && gapsOf(ring).every(isRound);
}

/** The centre of the end that opens towards the viewer. */
export const mouthOf = (hole: Hole, back: Vector3): Vector3 =>
  hole.isThrough && hole.axis.dot(back) > 1e-6 ? offsetBy(hole.entry, hole.axis, hole.depth) : hole.entry;

const mouthWidthOf = (hole: Hole, back: Vector3): number =>
  (mouthOf(hole, back) === hole.entry ? hole.near : hole.far)[0]?.diameter ?? hole.diameter;

/** Seen aslant, the bore may be out of sight, so the leader ends on the mouth. */
const roundOf = (hole: Hole, back: Vector3): Round => ({
  centre: mouthOf(hole, back).toArray(),
  axis: hole.axis.toArray(),
  radius: (isAlong(hole.axis, back) ? hole.diameter : mouthWidthOf(hole, back)) / 2,
});

/** Such as `Ø5.5 THRU` and `CBORE Ø10 × 5 DEEP`. */
function sizeOf(hole: Hole, wording: Wording): string[] {
  const write = writerOf(wording);
  const { diameter, depth, isThrough, stopsShort, taperedFrom, pointAngleDeg, walls, grooves } = hole;
  const isFromBehind = hole.axis.dot(wording.basis.back) > 0.5;
  const bore = taperedFrom ? `Ø${write(taperedFrom)} TAPER TO Ø${write(diameter)}` : `Ø${write(diameter)}`;
  const through = walls.length > 1 ? `THRU ${walls.length} WALLS` : stopsShort ? 'THRU ONE WALL' : 'THRU';
  const reach = isThrough ? through : `× ${write(depth)} DEEP`;
  const point = pointAngleDeg && Math.abs(pointAngleDeg - USUAL_POINT_DEG) > 0.5 && writeDegrees(pointAngleDeg);
  const wordsOf = (recess: Recess): string =>
    recess.type === 'counterbore'
      ? `CBORE Ø${write(recess.diameter)} × ${write(recess.depth)} DEEP`
      : `CSK Ø${write(recess.diameter)} × ${writeDegrees(recess.angleDeg)}`;
  const [seen, unseen] = (isFromBehind && isThrough ? [hole.far, hole.near] : [hole.near, hole.far]).map((side) =>
    side.map(wordsOf),
  );
  return [
    `${bore} ${reach}${isFromBehind && (!isThrough || taperedFrom) ? ' FAR SIDE' : ''}`,
    ...(point ? [`${point} POINT`] : []),
    ...seen.map((words) => (unseen.includes(words) ? `${words} BOTH SIDES` : words)),
    ...unseen.filter((words) => !seen.includes(words)).map((words) => `${words} FAR SIDE`),
    ...grooves.map((groove) => {
      const [from, to] =
        isFromBehind && isThrough ? [depth - groove.to, depth - groove.from] : [groove.from, groove.to];
      return `Ø${write(groove.diameter)} FROM ${write(from)} TO ${write(to)} DEEP`;
    }),
  ];
}

export function holeNote({ holes, patterns }: HoleSet, wording: Wording): Measure {
  const { name, basis, numbers } = wording;
  const [size, ...more] = sizeOf(holes[0], wording);
  const ring = patterns.find(
    (pattern): pattern is Ring => 'centre' in pattern && pattern.holes.length === holes.length,
  );
  if (ring && goesAllRound(ring)) more.push('EQUALLY SPACED');
  else if (ring?.type === 'radial' && ring.pitchDeg) more.push(`${writeDegrees(ring.pitchDeg)} APART`);
  const tilt = Math.min(
    ...wording.features.frame.map((axis) => Math.acos(Math.min(1, Math.abs(axis.dot(holes[0].axis))))),
  );
  if (ring?.type !== 'radial' && writeAngle(tilt) !== '0°') more.push(`INCLINED ${writeAngle(tilt)}`);
  return {
    type: 'note',
    spec: { in: name, hole: savedPoint(holes[0].entry, numbers) },
    lines: [counted(holes.length, size), ...more],
    targets: holes.map((hole) => roundOf(hole, basis.back)),
    gives: 'diameter',
  };
}

/** Its leader ends between two holes. */
export function pitchCircleNote(ring: Ring, wording: Wording): Measure {
  const { holes, axis, diameter, pitchDeg } = ring;
  const mouth = mouthOf(holes[0], wording.basis.back);
  const centre = offsetBy(ring.centre, axis, mouth.clone().sub(ring.centre).dot(axis));
  const pitchRad = ((stepOf(ring) ?? 360 / holes.length) * Math.PI) / 180;
  const widest = Math.max(holes[0].diameter, ...[...holes[0].near, ...holes[0].far].map((recess) => recess.diameter));
  const targets = holes.map((hole): Round => {
    const spoke = hole.entry
      .clone()
      .sub(centre)
      .projectOnPlane(axis)
      .applyAxisAngle(axis, pitchRad / 2);
    const halfSweepRad = Math.max(0, pitchRad / 2 - (1.5 * widest) / diameter);
    const on = spoke.add(centre).toArray();
    return { centre: centre.toArray(), axis: axis.toArray(), radius: diameter / 2, on, halfSweepRad };
  });
  const step = goesAllRound(ring) ? undefined : stepOf(ring);
  const steps = step
    ? [pitchDeg ? counted(holes.length - 1, writeDegrees(step)) : `AT STEPS OF ${writeDegrees(step)}`]
    : [];
  return {
    type: 'note',
    spec: { in: wording.name, pitchCircle: savedPoint(holes[0].entry, wording.numbers) },
    lines: [`Ø${writerOf(wording)(diameter)} PCD`, ...steps],
    targets,
    gives: 'diameter',
    isConstruction: true,
  };
}

/** The sets that a table lists: those that are seen round, and that open towards the viewer. */
export const tabledSets = ({ features, basis: { back } }: Wording): HoleSet[] =>
  features.holeSets.filter(({ holes }) =>
    holes.every(
      ({ axis, isThrough, isClear }) =>
        isAlong(axis, back) && (axis.dot(back) < 0 ? isClear[0] : isThrough && isClear[1]),
    ),
  );

export function holeTable(datum: Vector3, wording: Wording): Measure {
  return {
    type: 'table',
    spec: { in: wording.name, holeTable: savedPoint(datum, wording.numbers) },
    datum: datum.toArray(),
    sets: tabledSets(wording).map(({ holes }) => ({
      size: sizeOf(holes[0], wording).join('\n'),
      holes: holes.map((hole) => roundOf(hole, wording.basis.back)),
    })),
  };
}
