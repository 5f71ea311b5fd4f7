import { type Box3, Matrix4, Plane, Vector3, type Vector3Like } from 'three';
import type { CutPlane } from '../../mesh/cut/cut.js';
import { InkwrightError } from '../../spec/errors.js';
import type { SectionPlane } from '../../spec/views.js';

/** A three.js Plane, or a structured clone of one. */
export interface PlaneLike {
  normal: Vector3Like;
  constant: number;
}

/** Planes in world space. What lies behind every one of them goes, so two cut out a quarter. */
export type LiveSection = PlaneLike | readonly PlaneLike[] | null | undefined;

/** Normals that differ by less than this many radians are parallel. */
const PARALLEL_RAD = 1e-6;
/** A point this near a plane, as a share of its part's size, lies in it. */
export const IN_PLANE = 1e-5;

/** The planes of a scene file's section, for `ink.section`. One with no `at` goes through the middle of `bounds`. */
export function sectionPlanes(planes: readonly SectionPlane[], bounds: Box3): Plane[] {
  return planes.map(({ axis, at = (bounds.min[axis] + bounds.max[axis]) / 2, removes }) => {
    const sign = removes === 'greater' ? 1 : -1;
    return new Plane(Object.assign(new Vector3(), { [axis]: -sign }), sign * at);
  });
}

/** A space in which each of a section's planes is square to an axis. For the world's own axes it is the world. */
export interface SectionFrame {
  /** In the world, with unit normals. */
  worldPlanes: Plane[];
  planes: CutPlane[];
  frameFromWorld: Matrix4;
  worldFromFrame: Matrix4;
}

/** Undefined when there are no planes. */
export function sectionFrameOf(section: LiveSection): SectionFrame | undefined {
  const worldPlanes = [section ?? []].flat().map(checkedPlane);
  if (worldPlanes.length === 0) return undefined;
  const rows: Vector3[] = [];
  const planes = worldPlanes.map(({ normal, constant }): CutPlane => {
    let axis = rows.findIndex((row) => row && row.clone().cross(normal).length() < PARALLEL_RAD);
    if (axis < 0) {
      const free = [0, 1, 2].filter((own) => !rows[own]);
      if (free.length === 0) throw tooManyDirections();
      axis = free.reduce((best, own) => (share(normal, own) > share(normal, best) ? own : best));
      rows[axis] = normal.clone().multiplyScalar(normal.getComponent(axis) < 0 ? -1 : 1);
    }
    const sign = rows[axis].dot(normal) < 0 ? 1 : -1;
    return { axis, at: sign * constant, sign };
  });
  const frameFromWorld = new Matrix4().makeBasis(...completed(rows)).transpose();
  if (Math.abs(frameFromWorld.determinant()) < PARALLEL_RAD) throw tooManyDirections();
  return { worldPlanes, planes, frameFromWorld, worldFromFrame: frameFromWorld.clone().invert() };
}

/** Whether a box in the frame's space stays whole, goes whole, or is crossed. */
export function sideOf(box: Box3, planes: readonly CutPlane[]): 'kept' | 'gone' | 'crossed' {
  const slack = IN_PLANE * box.min.distanceTo(box.max);
  let isGone = true;
  for (const { axis, at, sign } of planes) {
    const [first, second] = [(box.min.getComponent(axis) - at) * sign, (box.max.getComponent(axis) - at) * sign];
    if (!(Math.max(first, second) > slack)) return 'kept';
    isGone &&= Math.min(first, second) >= -slack;
  }
  return isGone ? 'gone' : 'crossed';
}

const share = (direction: Vector3, axis: number): number => Math.abs(direction.getComponent(axis));

const tooManyDirections = (): InkwrightError =>
  new InkwrightError('The planes of a section may face at most three ways, and those must not lie in one plane.');

function checkedPlane(plane: PlaneLike): Plane {
  const normal = new Vector3(plane?.normal?.x, plane?.normal?.y, plane?.normal?.z);
  if (!(normal.lengthSq() > 0 && Number.isFinite(normal.lengthSq() + plane.constant))) {
    throw new InkwrightError(`A section takes three.js Planes, each with a normal, but got ${JSON.stringify(plane)}.`);
  }
  return new Plane(normal, plane.constant).normalize();
}

/** Fills the gaps among three axes with directions square to the others. */
function completed(rows: Vector3[]): [Vector3, Vector3, Vector3] {
  const [only, ...others] = [0, 1, 2].filter((axis) => rows[axis]);
  if (others.length === 0) {
    // The first axis within the plane is level where it can be, so that hatching keeps its slant on a tilted plane.
    const axis = only === 0 ? 2 : 0;
    const level = new Vector3(0, 1, 0).cross(rows[only]);
    rows[axis] = level.length() < PARALLEL_RAD ? new Vector3().setComponent(axis, 1) : level.normalize();
    if (rows[axis].getComponent(axis) < 0) rows[axis].negate();
  }
  const rowOf = (axis: number): Vector3 =>
    rows[axis] ??
    rows[(axis + 1) % 3]
      .clone()
      .cross(rows[(axis + 2) % 3])
      .normalize();
  return [rowOf(0), rowOf(1), rowOf(2)];
}
