import type { Vector3 } from 'three';
import type { Slant } from '../../../cad/features/types.js';
import { grouped } from '../../../mesh/grouped.js';
import { bestOf, isAlong, offsetBy } from '../directions.js';
import type { Numbers } from '../measure.js';
import type { Subject } from '../subject.js';
import { angleOf } from '../wording/lengths.js';
import { weigher } from './faces.js';
import type { Want } from './plan.js';

/** Of the slanted faces that one view shows edge on: few are all located, and more than the most would bury it. */
const SLANTS = { few: 4, some: 12, most: 24 };
/** A face does not count against one that is much larger. */
const COMPARABLE = 0.2;
/** An angle this near a whole half degree was meant. */
const ROUND_DEG = 0.03;

/**
 * Slanted faces, as their designer is likely to have given them: by both ends where those are round numbers, and else by
 * one end and the angle. An end that a fillet has moved is no round number.
 */
export function slantWants(subject: Subject, numbers: Numbers): Want[] {
  const { features, sight, size } = subject;
  const { frame, extents, turned, tolerance } = features;
  const weightOf = weigher(subject);
  const isRoundLength = (length: number): boolean =>
    (numbers.unit === 'in' ? [100, 32] : [10]).some((steps) => {
      const count = length * numbers.perModelUnit * steps;
      return Math.abs(count - Math.round(count)) < 0.02;
    });
  /** How many of its two coordinates in the view are round. */
  const roundnessOf = (point: Vector3, edgeOn: number): number =>
    frame.filter(
      (axis, at) =>
        at !== edgeOn &&
        [...extents[at], ...(turned ? [turned.origin.dot(axis)] : [])].some((start) =>
          isRoundLength(point.dot(axis) - start),
        ),
    ).length;
  /** From the nearer axis. */
  const degreesOf = ({ normal }: Slant): number =>
    (Math.acos(Math.min(1, Math.max(...frame.map((axis) => Math.abs(axis.dot(normal)))))) * 180) / Math.PI;
  const groups = grouped(features.slants, ({ edgeOn }) => edgeOn);
  const angled = new Set<string>();

  return features.slants.map((slant): Want => {
    const { from, to, normal, area } = slant;
    const edgeOn: number = slant.edgeOn ?? -1;
    const weight = 0.9 * weightOf(area);
    const fellows = (groups.get(slant.edgeOn) ?? []).filter((one) => one.area > COMPARABLE * area);
    const degrees = degreesOf(slant);
    // Of two ends that are as round, one that another face shares serves both; else the outer one is the sharper.
    const isShared = (end: Vector3): boolean =>
      fellows.length <= SLANTS.most &&
      fellows.some((one) => one !== slant && [one.from, one.to].some((own) => own.distanceTo(end) < 10 * tolerance));
    const worthOf = (end: Vector3): number =>
      4 * roundnessOf(end, edgeOn) + 2 * Number(isShared(end)) + end.distanceTo(sight.middle) / (2 * size);
    const [rounder, other] = [from, to].sort((a, b) => worthOf(b) - worthOf(a));
    const hasAngle = roundnessOf(other, edgeOn) < 2 && Math.abs(2 * degrees - Math.round(2 * degrees)) < 2 * ROUND_DEG;
    const ends = hasAngle ? [rounder] : [rounder, other];
    // The more there are, the rounder their numbers must be to be worth their room.
    const leastRoundness = fellows.length <= SLANTS.few ? 0 : fellows.length <= SLANTS.some ? 1 : 2;
    const isTold =
      edgeOn >= 0 &&
      weight > 0 &&
      fellows.length <= SLANTS.most &&
      ends.every((end) => roundnessOf(end, edgeOn) >= leastRoundness);
    return {
      kind: 'slanted faces',
      weight,
      fitness: (view) =>
        Number(
          isTold && isAlong(frame[edgeOn], view.basis.back) && [from, to].every((end) => sight.of(view).shows(end)),
        ),
      give(view, plan) {
        for (const end of ends) plan.locate(view, end, weight, false);
        const key = `${edgeOn} ${degrees.toFixed(1)}`;
        if (!hasAngle || angled.has(key)) return;
        angled.add(key);
        // The angle opens into the air, from the end where an axis leaves the face most gently.
        const arms = [
          [from, to],
          [to, from],
        ].flatMap(([vertex, end]) =>
          plan
            .axesIn(view)
            .flatMap((axis) => [1, -1].map((sign) => ({ vertex, end, way: frame[axis].clone().multiplyScalar(sign) }))),
        );
        const arm = bestOf(
          arms.filter(({ way }) => way.dot(normal) > 0),
          ({ vertex, end, way }) => end.clone().sub(vertex).dot(way),
        );
        if (!arm) return;
        const measure = angleOf(
          arm.vertex,
          offsetBy(arm.vertex, arm.way, from.distanceTo(to)),
          arm.end,
          plan.wordingIn(view),
        );
        const isOneOfSeveral = fellows.some((one) => one !== slant && Math.abs(degreesOf(one) - degrees) < ROUND_DEG);
        plan.measures.push({
          ...measure,
          spec: { ...measure.spec, suffix: isOneOfSeveral && !features.sheet ? ' TYP' : undefined },
        });
      },
    };
  });
}
