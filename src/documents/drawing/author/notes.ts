import { Vector3 } from 'three';
import type { DimensionSpec, FeatureKey, LandmarkKind } from '../../../spec/drawing.js';
import type { Vec3 } from '../../../spec/parameters.js';
import { bestOf, distanceAcross, offsetBy } from '../directions.js';
import type { Measure, Round } from '../measure.js';
import { diagonalOf } from '../revision/stations.js';
import { savedPoint, type Wording } from '../wording/context.js';
import { thicknessNote } from '../wording/edges.js';
import { pitchCircleNote, type Ring } from '../wording/holes.js';
import { stepDiameter } from '../wording/lengths.js';
import { keyOf, pointOf } from './entries.js';
import type { Setting } from './lengths.js';
import { isCentred, type Target } from './targets.js';
import { COUNTERBORE_REACH, FEATURE_REACH } from './thresholds.js';

/** What each key may point at, and the word for that. */
const NAMED: Partial<Record<FeatureKey, { kinds: LandmarkKind[]; word: string }>> = {
  hole: { kinds: ['hole'], word: 'hole' },
  pitchCircle: { kinds: ['hole'], word: 'hole' },
  slot: { kinds: ['slot'], word: 'slot' },
  pocket: { kinds: ['pocket'], word: 'pocket' },
  diameter: { kinds: ['diameter', 'boss', 'hole'], word: 'round face' },
  radius: { kinds: ['radius'], word: 'rounding' },
  chamfer: { kinds: ['chamfer'], word: 'chamfer' },
};

/** Of the way to a feature's axis. A bore is both a step and a hole, and a point on its wall means the step. */
const TIE_BREAK = 1e-3;

/** The sides of a pocket lie within this many times the nearest one's distance from its middle, unless it is slender. */
const AS_NEAR = 2;

/** The features that some dimension points at exactly. */
export function takenBy(specs: DimensionSpec[], targets: Target[], slack: number): Set<Target> {
  const points = specs.flatMap((spec) =>
    [spec.from, spec.to, ...Object.keys(NAMED).map((key) => spec[key as FeatureKey])].flatMap((own) =>
      own ? new Vector3(...own) : [],
    ),
  );
  return new Set(targets.filter((target) => points.some((point) => target.distanceTo(point) < slack)));
}

/**
 * The note for the feature at a point, or else why there is none. If `isStrict`, the point must be on or in it. One
 * that `isPlaced` keeps a point on the very feature that it names, since its offset counts from there.
 */
export function noteFor(
  key: FeatureKey,
  point: Vector3,
  setting: Setting,
  wording: Wording,
  { isStrict, isPlaced }: { isStrict: boolean; isPlaced: boolean },
): Measure | string {
  const { features } = wording;
  const named = NAMED[key];
  const at = (note: Measure, own: Vector3): Measure => ({
    ...note,
    spec: { ...note.spec, [keyOf(note.spec) as FeatureKey]: savedPoint(own, wording.numbers) },
  });
  if (!named) {
    if (!features.sheet) return 'the part is no sheet of one thickness';
    const note = thicknessNote(features.sheet, wording);
    return isPlaced ? at(note, bestOf(features.sheet.between, (own) => -own.distanceTo(point)) as Vector3) : note;
  }
  // A point that is on another round face does not mean the counterbore beside that.
  const isExact = key === 'diameter' && (isStrict || nearestTo(point, named.kinds, setting, 0));
  const counterbore = key === 'diameter' && counterboreAt(point, wording, isExact ? setting.slack : undefined);
  if (counterbore) return counterbore;
  const followed = setting.revision?.featureAt(point, named.kinds);
  if (followed === 'lost') return `its ${named.word} is no longer in the model`;
  const reach = isStrict ? 0 : FEATURE_REACH * diagonalOf(features);
  const target = followed?.target ?? nearestTo(point, named.kinds, setting, reach);
  if (!target?.note) return `there is no ${named.word} near that point`;
  if (key !== 'pitchCircle') {
    const now = followed?.point ?? point;
    const note = target.note(wording, now);
    if (isPlaced && !target.hole && gapTo(target, now) < setting.slack) return at(note, now);
    if (isPlaced) return isCentred(target.kind) && target.kind !== 'boss' ? at(note, target.at) : note;
    // A note that was chosen for the author names the first of its equals, and ends on whichever is easiest to reach.
    if (key !== 'hole' || target.distanceTo(new Vector3(...pointOf(note.spec))) < setting.slack) return note;
    return pinned(at(note, target.at));
  }
  const ring = features.holeSets
    .flatMap(({ patterns }) => patterns)
    .find((pattern): pattern is Ring => 'centre' in pattern && pattern.holes.some((hole) => hole === target.hole));
  return ring ? pitchCircleNote(ring, wording) : 'its hole is not in a ring of holes';
}

/** The diameter of a counterbore whose wall is near the point. That of a turned part's bore is one of its steps. */
function counterboreAt(point: Vector3, wording: Wording, slack?: number): Measure | undefined {
  for (const { entry, axis, depth, diameter: bore, near, far, isBore } of wording.features.holes) {
    const ends = [
      { origin: entry, axis, recesses: near },
      { origin: offsetBy(entry, axis, depth), axis: axis.clone().negate(), recesses: far },
    ];
    for (const { recesses, ...line } of isBore ? [] : ends) {
      const station = point.clone().sub(line.origin).dot(line.axis);
      const wall = recesses.find(({ type, diameter, depth: floor }) => {
        const reach = slack ?? COUNTERBORE_REACH * (diameter - bore);
        const offWall = Math.abs(distanceAcross(point, entry, axis) - diameter / 2);
        return type === 'counterbore' && offWall < reach && station > -reach && station < floor + reach;
      });
      if (wall)
        return stepDiameter(
          line,
          { from: 0, to: wall.depth, diameters: [wall.diameter, wall.diameter] },
          station,
          wording,
        );
    }
  }
  return undefined;
}

/** With a leader that ends on the feature that its point names, and on none of its equals. */
export function pinned(measure: Measure): Measure {
  if (measure.type !== 'note' || measure.isConstruction) return measure;
  const point = new Vector3(...pointOf(measure.spec));
  const gapOf = (target: Round | Vec3): number =>
    'radius' in target
      ? distanceAcross(point, new Vector3(...(target.on ?? target.centre)), new Vector3(...target.axis))
      : point.distanceTo(new Vector3(...target));
  const least = Math.min(...measure.targets.map(gapOf));
  return { ...measure, targets: measure.targets.filter((target) => gapOf(target) <= AS_NEAR * least + 1e-9) };
}

const gapTo = (target: Target, point: Vector3): number =>
  Math.max(0, target.distanceTo(point) - (isCentred(target.kind) ? target.size / 2 : 0));

function nearestTo(
  point: Vector3,
  kinds: LandmarkKind[],
  { targets, taken, slack }: Setting,
  reach: number,
): Target | undefined {
  const isWithin = (target: Target): boolean =>
    gapTo(target, point) < slack ||
    (reach > 0 && !taken.has(target) && gapTo(target, point) < Math.max(reach, Math.min(2 * target.size, 2 * reach)));
  return bestOf(
    targets.filter((target) => kinds.includes(target.kind) && isWithin(target)),
    (target) => -gapTo(target, point) - TIE_BREAK * target.distanceTo(point),
  );
}
