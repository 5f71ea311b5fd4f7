import { Box3, ExtrudeGeometry, Path, Shape, Vector3 } from 'three';
import { part, tube, turned, worldVertices } from './support.js';

export const boxesOf = ({ parts }) => parts.map((one) => new Box3().setFromPoints(worldVertices([one])));

export const offsetsOf = ({ parts }, seated) =>
  parts.map(({ mesh }, i) =>
    new Vector3()
      .setFromMatrixPosition(mesh.matrixWorld)
      .sub(new Vector3().setFromMatrixPosition(seated.parts[i].mesh.matrixWorld)),
  );

/** Its head lies above the origin. */
export const boltShape = (length = 4) =>
  turned([
    [0, -length],
    [0.48, -length],
    [0.48, 0],
    [0.9, 0],
    [0.9, 0.6],
    [0, 0.6],
  ]);

/** A bolt through a washer and two flanges, with a nut below. */
export const joint = () => [
  part('bolt', boltShape(), [0, 2.2, 0]),
  part('washer', tube(1.1, 0.5, 0.2), [0, 2.1, 0]),
  part('cover', tube(4, 0.5, 1), [0, 1.5, 0]),
  part('body', tube(6, 0.5, 2)),
  part('nut', tube(0.9, 0.48, 0.6, 6), [0, -1.3, 0]),
];

export const HOLES = [-6, 6].flatMap((x) => [-4, 4].map((z) => [x, z]));

function plate(name, [width, depth], bottom, top) {
  const [x, y] = [width / 2, depth / 2];
  const shape = new Shape().moveTo(-x, -y).lineTo(x, -y).lineTo(x, y).lineTo(-x, y);
  shape.holes = HOLES.map((at) => new Path().absarc(...at, 0.5, 0, 2 * Math.PI, true));
  const geometry = new ExtrudeGeometry(shape, { depth: top - bottom, bevelEnabled: false, curveSegments: 8 });
  return part(name, geometry.rotateX(-Math.PI / 2), [0, bottom, 0]);
}

/** Two plates, and in each of HOLES a bolt with a washer above and a nut below. */
export function boltedPlates() {
  const shapes = { bolt: boltShape(), washer: tube(1.1, 0.5, 0.2), nut: tube(0.9, 0.48, 0.6, 6) };
  const heights = { bolt: 2.2, washer: 2.1, nut: -1.3 };
  const fasteners = Object.keys(shapes).flatMap((name) =>
    HOLES.map(([x, z]) => part(name, shapes[name], [x, heights[name], z])),
  );
  return [plate('base', [24, 16], -1, 1), plate('cover', [16, 12], 1, 2), ...fasteners];
}

/** Rings of many sizes, one on the other. */
export function chain(count) {
  let height = 0;
  return Array.from({ length: count }, (_, k) => {
    const length = 1 + ((7 * k) % 5);
    height += length;
    return part(`ring ${'abcdefghijklmnopqrstuvwxyz'[k]}`, tube(k === 0 ? 4 : 2 + (k % 3) / 2, 1, length, 16), [
      0,
      height - length / 2,
      0,
    ]);
  });
}
