import { type BufferGeometry, Line3, type Matrix4, type Vector3 } from 'three';
import type { Border, Face } from './solid/face.js';
import { across, bestOf, clustered, pointAt, radiusOf, stationOf } from './solid/lines.js';
import { Solid } from './solid/solid.js';
import type { Circle, Edges } from './types.js';

/** What a point can snap to on a part. */
export function findEdges(geometry: BufferGeometry, matrix: Matrix4): Edges {
  const solid = new Solid(geometry, matrix);
  const placeOf = new Map(solid.faces.map((face, at) => [face, at]));
  const isFirst = (face: Face, other: Face): boolean => (placeOf.get(face) as number) < (placeOf.get(other) as number);
  const borders = solid.faces.flatMap((face) =>
    face.borders.filter((border) => isFirst(face, border.face)).map((border) => ({ face, border })),
  );
  return {
    corners: cornersOf(solid.faces),
    lines: borders.flatMap(({ border }) => linesOf(solid, border)),
    circles: borders.flatMap(({ face, border }) => circleOf(solid, face, border) ?? []),
  };
}

function cornersOf(faces: Face[]): Vector3[] {
  const counts = new Map<Vector3, number>();
  for (const { points } of faces) for (const point of points) counts.set(point, (counts.get(point) ?? 0) + 1);
  return [...counts].filter(([, count]) => count > 2).map(([point]) => point);
}

function linesOf({ tolerance }: Solid, { points, direction }: Border): Line3[] {
  if (!direction) return [];
  const [side] = across(direction);
  const isInLine = (a: Vector3, b: Vector3): boolean => radiusOf({ origin: a, axis: direction }, b) < tolerance;
  return clustered(points, (point) => point.dot(side), tolerance, isInLine).map((own) => {
    const [start, end] = [-1, 1].map((way) => bestOf(own, (point) => way * point.dot(direction)) as Vector3);
    return new Line3(start, end);
  });
}

function circleOf(solid: Solid, face: Face, { face: other, points, direction }: Border): Circle | undefined {
  const [first] = points;
  const line = [face.shape, other.shape]
    .filter(({ type }) => !direction && (type === 'cylinder' || type === 'cone' || type === 'torus'))
    .find((shape) =>
      points.every((point) => [stationOf, radiusOf].every((of) => solid.isSame(of(shape, point), of(shape, first)))),
    );
  if (!line) return undefined;
  const radius = line.type === 'cylinder' ? line.radius : radiusOf(line, first);
  return { centre: pointAt(line, stationOf(line, first)), axis: line.axis.clone(), radius, points };
}
