import { Triangle, type Vector3 } from 'three';
import { bestOf, isParallel } from './lines.js';
import { normalOf, type Shape } from './shape.js';

/** A connected piece of one surface. The halves into which CAD programs split a hole are one face here. */
export interface Face {
  /** In the part's table. */
  ids: number[];
  /** A plane's axis points out of the material. */
  shape: Shape;
  /** Whether the material lies on the side of the axis or centre. */
  isConvex: boolean;
  triangles: Triangle[];
  points: Vector3[];
  area: number;
  borders: Border[];
}

/** All the edges between a face and one neighbour. */
export interface Border {
  face: Face;
  turn: 'convex' | 'concave' | 'tangent';
  points: Vector3[];
  length: number;
  /** Set if they are straight and parallel. */
  direction?: Vector3;
}

export const idsOf = (faces: Iterable<Face>): number[] => [...new Set(faces)].flatMap(({ ids }) => ids);

export const pointsOf = (faces: Face[]): Vector3[] => faces.flatMap(({ points }) => points);

export const outwardAt = ({ shape, isConvex }: Face, point: Vector3): Vector3 =>
  normalOf(shape, point).multiplyScalar(isConvex ? 1 : -1);

/** Whether it is a plane that faces along this direction or against it. */
export const isFacing = ({ shape }: Face, direction: Vector3): boolean =>
  shape.type === 'plane' && isParallel(shape.axis, direction);

/** The borders of these faces with others. */
export function bordersOf(faces: Face[]): Border[] {
  const own = new Set(faces);
  return faces.flatMap(({ borders }) => borders.filter(({ face }) => !own.has(face)));
}

export const middleOf = ({ a, b, c }: Triangle): Vector3 => a.clone().add(b).add(c).divideScalar(3);

export const largestTriangle = ({ triangles }: Face): Triangle =>
  bestOf(triangles, (own) => own.getArea()) ?? new Triangle();
