import { fanCorners, stripCorners } from '../../mesh/polygons.js';
import { checkLimit } from '../../spec/faults.js';
import { once } from '../../spec/once.js';
import type { Held } from '../brep/faces.js';
import type { BodyMesh } from '../model.js';
import type { Entity } from '../part21/file.js';
import type { Body } from '../products/bodies.js';

/** The triangles that AP242 holds ready. A face whose numbers name no points is lost. */
export function readyTriangles({ items, units }: Body): { mesh: BodyMesh; faces: Held[] } {
  const faces = items.flatMap((holder): Held[] =>
    holder.entity.type.includes('TRIANGULATED')
      ? [holder]
      : holder.entity
          .members(1)
          .filter(({ type }) => !/EDGE$|VERTEX$/.test(type))
          .map((entity) => ({ entity, holder })),
  );
  const { file } = items[0].entity;
  const coordinatesOf = once((id: number) => file.entity(id).numbers(2));
  const [positions, normals, corners, faceOfVertex, lostFaces]: number[][] = [[], [], [], [], []];
  for (const [face, { entity }] of faces.entries()) {
    const coordinates = coordinatesOf(entity.entity(1).id);
    // A face has one parameter more than a surface set: its link to an exact face.
    const indexAt = entity.type.endsWith('_FACE') ? 5 : 4;
    const [index, given] = [entity.numbers(indexAt), entity.numbers(3)];
    const pointOf = (number: number): number => (index.length > 0 ? index[number - 1] : number) - 1;
    const numbers = cornerNumbers(entity, indexAt + 1);
    if (numbers.length === 0 || !numbers.every((number) => coordinates[3 * pointOf(number) + 2] !== undefined)) {
      lostFaces.push(face);
      continue;
    }
    const vertexOf = once((number: number): number => {
      for (let axis = 0; axis < 3; axis++) {
        positions.push(coordinates[3 * pointOf(number) + axis] * units.mm);
        normals.push(given[given.length === 3 ? axis : 3 * (number - 1) + axis] || 0);
      }
      return faceOfVertex.push(face) - 1;
    });
    for (const number of numbers) corners.push(vertexOf(number));
    checkLimit('triangles', corners.length / 3);
  }
  const mesh = {
    positions: new Float64Array(positions),
    normals: new Float32Array(normals),
    corners: new Uint32Array(corners),
    faceOfVertex: new Uint32Array(faceOfVertex),
    faceCount: faces.length,
    lostFaces,
    isPlain: true,
  };
  return { mesh, faces };
}

/** Three to a triangle, counted from 1. */
function cornerNumbers(face: Entity, place: number): number[] {
  const lists = (at: number): number[][] => face.list(at).filter(Array.isArray) as number[][];
  if (face.type.startsWith('TRIANGULATED'))
    return lists(place)
      .filter(({ length }) => length === 3)
      .flat();
  if (!face.type.startsWith('COMPLEX')) return [];
  return [stripCorners, fanCorners].flatMap((cornersOf, kind) =>
    lists(place + kind).flatMap((list) => Array.from(cornersOf(list.length), (corner) => list[corner])),
  );
}
