import {
  type DimensionSpec,
  type MappedView,
  type Numbers,
  type Point,
  plane,
  type SavedView,
  savedDirection,
  savedPoint,
} from 'inkwright/figure';
import { Vector3 } from 'three';

export type Vec3 = NonNullable<DimensionSpec['from']>;

/** The direction of the model that a direction on the paper stands for. */
export const directionIn = ({ right, up }: MappedView, [x, y]: Point): Vector3 =>
  new Vector3(...right).multiplyScalar(x).addScaledVector(new Vector3(...up), -y);

export const onPaper = ({ right, up }: MappedView, direction: Vector3): Point => [
  direction.dot(new Vector3(...right)),
  -direction.dot(new Vector3(...up)),
];

/** Between the model and the millimetres of a view, which count from its origin. */
export const toModel = (view: MappedView, point: Point): Vector3 =>
  directionIn(view, point)
    .divideScalar(view.mmPerUnit)
    .add(new Vector3(...view.centre));

export const toView = (view: MappedView, point: Vec3): Point =>
  onPaper(view, new Vector3(...point).sub(new Vector3(...view.centre)).multiplyScalar(view.mmPerUnit));

export const toPage = ({ origin }: MappedView, point: Point): Point => plane.moved(origin, point, 1);

/** How long the model is along one of its directions. */
export function spanAlong(corners: readonly Vec3[], direction: Vector3): number {
  const places = corners.map((corner) => direction.dot(new Vector3(...corner)));
  return Math.max(...places) - Math.min(...places);
}

/** For what was pointed at freely: a round number, no coarser than half a millimetre of paper. */
export function roundedIn({ mmPerUnit }: MappedView, length: number): number {
  const decimals = Math.max(0, -Math.floor(Math.log10(0.5 / mmPerUnit)));
  return Number(length.toFixed(decimals)) + 0;
}

export const roundedPointIn = (view: MappedView, point: Point): Vector3 =>
  new Vector3(
    ...toModel(view, point)
      .toArray()
      .map((length) => roundedIn(view, length)),
  );

/** As `x=10` where the plane is square to an axis. `normal` points at the viewer. */
export function sectionThrough(point: Vector3, normal: Vector3, numbers: Numbers): SavedView['section'] {
  const at = savedPoint(point, { ...numbers, decimals: numbers.decimals + 2 });
  const axis = normal.toArray().findIndex((part) => Math.abs(part) > 1 - 1e-9);
  if (axis < 0) return { at: [...at], normal: [...savedDirection(normal)] };
  return `${normal.getComponent(axis) < 0 ? '-' : ''}${'xyz'[axis]}=${at[axis]}`;
}

// SVG path data.

export const lineData = (...points: Point[]): string => `M${points.join(' ')}`;

export const boxData = ({ minX, minY, maxX, maxY }: plane.Box): string => `M${minX} ${minY}H${maxX}V${maxY}H${minX}Z`;

export const boxAbout = ([x, y]: Point, [width, height]: Point): plane.Box => ({
  minX: x - width / 2,
  minY: y - height / 2,
  maxX: x + width / 2,
  maxY: y + height / 2,
});

export const circleData = ([x, y]: Point, radius: number): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
