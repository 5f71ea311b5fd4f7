import { type BufferGeometry, Matrix3, type Matrix4, Vector3 } from 'three';
import type { Vec3 } from '../spec/parameters.js';

/** What a face lies on. Axes have unit length. A cone has `radius` at `origin`, and widens along its axis. */
export type Surface =
  | { type: 'plane'; origin: Vec3; axis: Vec3 }
  | { type: 'cylinder'; origin: Vec3; axis: Vec3; radius: number }
  | { type: 'cone'; origin: Vec3; axis: Vec3; radius: number; halfAngleRad: number }
  | { type: 'sphere'; origin: Vec3; radius: number }
  | { type: 'torus'; origin: Vec3; axis: Vec3; radius: number; tubeRadius: number }
  | { type: 'freeform' };

/** What an edge lies on. `major` and `minor` reach from an ellipse's centre to the ends of its axes. */
export type Curve =
  | { type: 'line' }
  | { type: 'circle'; centre: Vec3; axis: Vec3; radius: number }
  | { type: 'ellipse'; centre: Vec3; major: Vec3; minor: Vec3 }
  | { type: 'freeform' };

/** Faces meet at an angle, or smoothly with a change of curvature, or as two pieces of one surface. */
export type Continuity = 'sharp' | 'tangent' | 'smooth';

export interface BrepEdge {
  curve: Curve;
  /** Indices into `faces`. The second is -1 on the rim of a sheet. */
  faces: [number, number];
  continuity: Continuity;
  /** Points on it, from its start to its end: two of a line, a few more of a curve. They tell apart edges on one pair of faces. */
  path?: Vec3[];
}

/**
 * The exact shape behind a CAD mesh, as plain data in the geometry's own axes. The `cadFace` attribute indexes `faces`.
 * It is kept in the geometry's `userData.brep`, and shared, so leave it unchanged.
 */
export interface Brep {
  faces: Surface[];
  edges: BrepEdge[];
}

export const brepOf = (geometry: BufferGeometry): Brep | undefined => geometry.userData.brep;

/** How far the axes of a matrix may differ in length, or from square, as a share, for circles to stay circles. */
const SIMILAR = 1e-6;

/** The tables of a geometry whose vertices went through this matrix. What it stretches unevenly becomes free-form. */
export function transformBrep({ faces, edges }: Brep, matrix: Matrix4): Brep {
  const linear = new Matrix3().setFromMatrix4(matrix);
  const { elements: metric } = linear.clone().transpose().multiply(linear);
  const keepsShape = metric.every((value, at) => Math.abs(value - (at % 4 ? 0 : metric[0])) < SIMILAR * metric[0]);
  const scale = Math.sqrt(metric[0]);
  const point = (given: Vec3): Vec3 => new Vector3(...given).applyMatrix4(matrix).toArray();
  const vector = (given: Vec3): Vec3 => new Vector3(...given).applyMatrix3(linear).toArray();
  const direction = (given: Vec3): Vec3 => new Vector3(...given).transformDirection(matrix).toArray();
  const length = (given: number): number => scale * given;
  const moves: Record<string, (given: never) => unknown> = {
    origin: point,
    centre: point,
    axis: direction,
    major: vector,
    minor: vector,
    radius: length,
    tubeRadius: length,
  };
  const move = <T extends Surface | Curve>(shape: T): T =>
    keepsShape || shape.type === 'line'
      ? (Object.fromEntries(
          Object.entries(shape).map(([key, value]) => [key, moves[key]?.(value as never) ?? value]),
        ) as T)
      : ({ type: 'freeform' } as T);
  return {
    faces: faces.map(move),
    edges: edges.map((edge) => ({
      ...edge,
      curve: move(edge.curve),
      ...(edge.path && { path: edge.path.map(point) }),
    })),
  };
}
