import type { Vector3 } from 'three';
import { type Face, idsOf, isFacing, pointsOf } from './solid/face.js';
import { bestOf, clustered, isSquare, sumOf } from './solid/lines.js';
import type { Solid } from './solid/solid.js';
import type { Frame, Level, Range, Slant } from './types.js';

export function levelsOf(solid: Solid, frame: Frame, extents: Range[]): Level[] {
  return frame.flatMap((direction, axis) => {
    const placeOf = ({ shape }: Face): number => shape.origin.dot(direction);
    const facingOf = ({ shape }: Face): 1 | -1 => (shape.axis.dot(direction) > 0 ? 1 : -1);
    const free = solid.faces.filter((face) => isFacing(face, direction) && !solid.claimed.has(face));
    return clustered(free, placeOf, solid.tolerance, (a, b) => facingOf(a) === facingOf(b)).map((faces) => ({
      axis: axis as Level['axis'],
      at: placeOf(faces[0]),
      facing: facingOf(faces[0]),
      area: sumOf(faces, ({ area }) => area),
      isOutermost: extents[axis].some((end) => solid.isSame(end, placeOf(faces[0]))),
      points: pointsOf(faces),
      faces: idsOf(faces),
    }));
  });
}

export function slantsOf(solid: Solid, frame: Frame): Slant[] {
  return solid.faces
    .filter(
      (face) => face.shape.type === 'plane' && !solid.claimed.has(face) && !frame.some((axis) => isFacing(face, axis)),
    )
    .map(({ shape: { axis: normal }, points, area, ids }) => {
      const edgeOn = frame.findIndex((axis) => isSquare(axis, normal));
      const slope = normal.clone().cross(frame[Math.max(0, edgeOn)]);
      const [from, to] = [-1, 1].map((way) => bestOf(points, (point) => way * point.dot(slope)) as Vector3);
      return {
        normal: normal.clone(),
        ...(edgeOn >= 0 && { edgeOn: edgeOn as 0 | 1 | 2 }),
        from,
        to,
        area,
        faces: ids,
      };
    });
}
