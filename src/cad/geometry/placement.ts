import { Matrix4, Vector3 } from 'three';
import type { Entity } from '../part21/file.js';
import type { Units } from './units.js';

/** Right-handed, with axes of unit length. */
export interface Frame {
  origin: Vector3;
  x: Vector3;
  y: Vector3;
  z: Vector3;
}

/** Of a CARTESIAN_POINT or a VERTEX_POINT, in millimetres. */
export function pointOf(entity: Entity, { mm }: Units): Vector3 {
  const point = entity.type === 'VERTEX_POINT' ? entity.entity(1) : entity;
  const [x = Number.NaN, y = Number.NaN, z = 0] = point.list(1) as number[];
  return new Vector3(x * mm, y * mm, z * mm);
}

export function directionOf(entity: Entity): Vector3 | undefined {
  const [x, y, z = 0] = entity.list(1) as number[];
  const direction = new Vector3(x, y, z);
  return direction.lengthSq() > 0 ? direction.normalize() : undefined;
}

/** Of a VECTOR, in millimetres. */
export function vectorOf(entity: Entity, { mm }: Units): Vector3 {
  return (directionOf(entity.entity(1)) ?? new Vector3()).multiplyScalar(entity.number(2) * mm);
}

/** Of an axis placement, with the defaults of ISO 10303-42. */
export function frameOf(entity: Entity, units: Units): Frame {
  const [axis, reference] = entity.type === 'AXIS2_PLACEMENT_2D' ? [-1, 2] : [2, 3];
  const origin = pointOf(entity.entity(1), units);
  return frameAlong(origin, directionOf(entity.entity(axis)), directionOf(entity.entity(reference)));
}

function frameAlong(origin: Vector3, z = new Vector3(0, 0, 1), reference?: Vector3): Frame {
  const y = new Vector3();
  for (const x of [reference, new Vector3(1, 0, 0), new Vector3(0, 1, 0)]) {
    if (x && y.crossVectors(z, x).lengthSq() > 1e-20) break;
  }
  return { origin, x: new Vector3().crossVectors(y.normalize(), z), y, z };
}

/** Of an axis placement, or of a transformation operator, which may also scale and mirror. */
export function matrixOf(entity: Entity, units: Units): Matrix4 {
  if (entity.type !== 'CARTESIAN_TRANSFORMATION_OPERATOR_3D') {
    const { origin, x, y, z } = frameOf(entity, units);
    return new Matrix4().makeBasis(x, y, z).setPosition(origin);
  }
  // Writers disagree on how many names come first.
  const first = entity.values.length - 5;
  const [axis1, axis2, axis3] = [0, 1, 4].map((place) => directionOf(entity.entity(first + place)));
  const { origin, x, y, z } = frameAlong(pointOf(entity.entity(first + 2), units), axis3, axis1);
  if (axis2 && axis2.dot(y) < 0) y.negate();
  const scale = new Vector3().setScalar(entity.number(first + 3) || 1);
  return new Matrix4().makeBasis(x, y, z).scale(scale).setPosition(origin);
}
