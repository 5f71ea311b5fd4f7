import { Sphere, type Vector3 } from 'three';
import { formOf } from '../../assembly/shape/form.js';
import type { Profile } from '../../assembly/shape/profile.js';
import { guessKind } from '../../assembly/units/kinds.js';
import { kindsNamed } from '../../assembly/units/names.js';
import { isDeformed } from '../../stage/support-function.js';
import type { StagedPart } from '../../stage/types.js';
import { boxOf } from './author/snap.js';

/** Of a part's radius: a plane that passes further from its axis only grazes it, and cuts it as any other part. */
const MOST_OFF_AXIS = 0.4;
/** The sine of the most that its axis may lean out of the plane. */
const MOST_LEAN = 0.05;
/** Of a shaft's length: the rest may have a centre hole or a tapped one. */
const SOLID_SHARE = 0.6;

/** Indices of the fasteners and solid shafts that a plane runs along. By ISO 128 a section shows these whole. */
export function leftWhole(parts: readonly StagedPart[], normal: Vector3, at: number): number[] {
  if (new Set(parts.filter(({ hidden }) => !hidden).map((part) => part.solid ?? part)).size < 2) return [];
  return parts.flatMap(({ name, mesh, instance, hidden }, index) => {
    // A section leaves all instances of a mesh whole, or none.
    if (hidden || instance !== undefined || isDeformed(mesh)) return [];
    const { geometry, matrixWorld: matrix } = mesh;
    const ball = boxOf({ geometry, matrix }).getBoundingSphere(new Sphere());
    const profile = Math.abs(ball.center.dot(normal) - at) < MOST_OFF_AXIS * ball.radius && formOf(geometry).profile;
    if (!profile) return [];
    const offAxis = Math.abs(profile.point.clone().applyMatrix4(matrix).dot(normal) - at);
    const liesInPlane =
      offAxis < MOST_OFF_AXIS * profile.radius * matrix.getMaxScaleOnAxis() &&
      Math.abs(profile.direction.clone().transformDirection(matrix).dot(normal)) < MOST_LEAN;
    const { kind } = guessKind(profile, kindsNamed(name));
    return liesInPlane && (['screw', 'nut', 'washer', 'pin'].includes(kind) || isShaft(profile)) ? [index] : [];
  });
}

const isShaft = ({ isRound, length, radius, stations }: Profile): boolean =>
  isRound && length > 2 * radius && stations.filter(({ bore }) => bore === 0).length > SOLID_SHARE * stations.length;
