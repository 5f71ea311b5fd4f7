import type { Object3D } from 'three';

/** The object, for `copy` or `clone`. Those pass `userData` through JSON, and a game's often leads round in a circle. */
export function withoutUserData<T extends Object3D>(object: T): T {
  return Object.create(object, { userData: { value: {} } });
}
