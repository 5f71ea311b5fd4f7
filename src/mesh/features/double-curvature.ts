import { type BufferGeometry, Triangle } from 'three';
import { extentOf } from '../measure/extent.js';
import { cornersOf, floatsOf } from '../read-attribute.js';

/**
 * The share of a mesh's area that curves both ways, as a ball or a saddle does and a cylinder or a cone does not: where the
 * Gaussian curvature exceeds that of a ball whose radius is the mesh's size. It goes by the normals, and is 0 with none.
 */
export function doublyCurvedShare(geometry: BufferGeometry): number {
  const { position, normal } = geometry.attributes;
  if (!normal) return 0;
  const [positions, normals, corners] = [floatsOf(position, 3), floatsOf(normal, 3), cornersOf(geometry)];
  const { size } = extentOf(positions);
  const [triangle, image] = [new Triangle(), new Triangle()];
  const load = (target: Triangle, values: Float32Array, first: number): void => {
    target.a.fromArray(values, 3 * corners[first]);
    target.b.fromArray(values, 3 * corners[first + 1]);
    target.c.fromArray(values, 3 * corners[first + 2]);
  };
  let [curved, whole] = [0, 0];
  for (let first = 0; first + 2 < corners.length; first += 3) {
    load(triangle, positions, first);
    load(image, normals, first);
    const area = triangle.getArea();
    // The area of its normals on the unit ball, which is none where they lie along a great circle.
    const imageArea = Math.abs(image.b.cross(image.c).dot(image.a)) / 2;
    whole += area;
    if (imageArea * size ** 2 > area) curved += area;
  }
  return curved / whole || 0;
}
