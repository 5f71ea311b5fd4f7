import { Vector3 } from 'three';
import { grouped } from '../../mesh/grouped.js';
import type { Target } from '../../page/dimensions/types.js';
import { angleOf, distance, minus } from '../../page/plane.js';
import type { Point } from '../../page/types.js';
import type { Vec3 } from '../../spec/parameters.js';
import { pointOf } from './author/entries.js';
import { bestOf, distanceAcross } from './directions.js';
import type { Measure, Note, Round } from './measure.js';

/** How a view puts the model on the page. */
export interface Projection {
  project(point: Vector3): Point;
  /** Whether a point of the model is seen. Unset, all are. */
  shows?(point: Vector3): boolean;
  /** Whether a point lies within a detail's circle. */
  holds?(point: Vector3): boolean;
  /** The model's own axes, which extension lines follow in a pictorial view. Unset in a view that is square on. */
  axes?: readonly Vector3[];
}

/** Of a note's equal features, those that have one middle on the page. An author's offset counts from `origin`. */
export interface LeaderEnd {
  origin: Point;
  features: (Round | Vec3)[];
  targets: Target[];
}

/** Of a note's many equal targets, the leader chooses among this many, spread over them all. */
const MOST_TARGETS = 16;
/** A circle that is seen flatter than this is an ellipse. */
const ROUND = 0.995;
/** Of the way along a circle's axis: what it counts for, to tell apart circles that share one. */
const TIE_BREAK = 1e-3;

/** Where the leader of a note may end, if it finds its own place. */
export function targetsOf(
  { targets, isOnFace, isConstruction }: Note,
  { project, shows, holds }: Projection,
): Target[] {
  let all = targets.flatMap((target) => flatTargetsOf(target, project, isOnFace));
  for (const test of [holds, isConstruction ? undefined : shows]) {
    const kept = test ? all.filter(({ point }) => test(point)) : [];
    if (kept.length > 0) all = kept;
  }
  const count = Math.min(all.length, MOST_TARGETS);
  return Array.from({ length: count }, (_, at) => all[Math.round((at * (all.length - 1)) / (count - 1 || 1))].flat);
}

export function leaderEndsOf({ targets, isOnFace }: Note, { project }: Projection): LeaderEnd[] {
  const originOf = (target: Round | Vec3): Point =>
    project(new Vector3(...('radius' in target ? target.centre : target)));
  const groups = grouped(targets, (target) =>
    originOf(target)
      .map((mm) => Math.round(100 * mm))
      .join(),
  );
  return [...groups.values()].map((features) => ({
    origin: originOf(features[0]),
    features,
    targets: features.flatMap((target) => flatTargetsOf(target, project, isOnFace).map(({ flat }) => flat)),
  }));
}

/** The one that the note's own point names. A balloon has no point, and lists that one first. */
export function namedEndOf(note: Note & Measure, projection: Projection): LeaderEnd | undefined {
  const ends = leaderEndsOf(note, projection);
  if (note.part !== undefined) return ends[0];
  const point = new Vector3(...pointOf(note.spec));
  const gapTo = (target: Round | Vec3): number => {
    if (!('radius' in target) || target.on)
      return point.distanceTo(new Vector3(...('radius' in target ? (target.on as Vec3) : target)));
    const centre = new Vector3(...target.centre);
    return distanceAcross(point, centre, new Vector3(...target.axis)) + TIE_BREAK * point.distanceTo(centre);
  };
  return bestOf(ends, ({ features }) => -Math.min(...features.map(gapTo)));
}

/** Its point that is turned by this angle from `on`, or else from any one. */
export function rimOf({ centre, axis: normal, radius, on }: Round, turnRad: number = 0): Vector3 {
  const [middle, axis] = [new Vector3(...centre), new Vector3(...normal)];
  const anySpoke = new Vector3(axis.y - axis.z, axis.z + 2 * axis.x, -axis.x - 3 * axis.y).projectOnPlane(axis);
  return (on ? new Vector3(...on).sub(middle) : anySpoke).setLength(radius).applyAxisAngle(axis, turnRad).add(middle);
}

function flatTargetsOf(
  target: Round | Vec3,
  project: Projection['project'],
  isFace?: boolean,
): { point: Vector3; flat: Target }[] {
  if (!('radius' in target)) {
    const point = new Vector3(...target);
    return [{ point, flat: { at: project(point), isFace } }];
  }
  const { on, halfSweepRad } = target;
  const centre = new Vector3(...target.centre);
  const rims = [0, 1, 2, 3, 4, 5, 6, 7].map((eighth) => rimOf(target, (eighth * Math.PI) / 4));
  const at = project(centre);
  const radii = rims.slice(0, 4).map((rim) => distance(at, project(rim)));
  if (Math.min(...radii) > ROUND * Math.max(...radii)) {
    const arc = on && { middleRad: angleOf(minus(project(rims[0]), at)), halfSweepRad };
    return [{ point: on ? rims[0] : centre, flat: { at, radius: radii[0], ...arc } }];
  }
  return rims.slice(0, on ? 1 : undefined).map((point) => ({ point, flat: { at: project(point) } }));
}
