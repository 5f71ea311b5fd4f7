import { Box3, type BufferGeometry, Matrix3, Matrix4, Triangle, Vector3 } from 'three';
import { cornersOf, floatsOf } from '../mesh/read-attribute.js';

/** The sides of a box around a placed geometry, longest first: along its own axes or its largest facet, whichever is tighter. */
export function dimensionsOf(geometry: BufferGeometry, matrix: Matrix4): number[] {
  const [positions, corners] = [floatsOf(geometry.attributes.position, 3), cornersOf(geometry)];
  const linear = new Matrix3().setFromMatrix4(matrix);
  const [facet, largest, point] = [new Triangle(), new Triangle(), new Vector3()];
  for (let first = 0; first + 2 < corners.length; first += 3) {
    for (const [k, corner] of [facet.a, facet.b, facet.c].entries())
      corner.fromArray(positions, 3 * corners[first + k]).applyMatrix3(linear);
    if (facet.getArea() > largest.getArea()) largest.copy(facet);
  }
  const { a, b, c } = largest;
  const normal = largest.getNormal(new Vector3());
  const edges = largest.getArea() > 0 ? [b.clone().sub(a), c.clone().sub(b), a.clone().sub(c)] : [];
  const frames = edges.map((edge) => new Matrix4().makeBasis(edge.normalize(), normal, edge.clone().cross(normal)));
  const sizes = [new Matrix4().extractRotation(matrix), ...frames].map((frame) => {
    const frameFromGeometry = new Matrix3().setFromMatrix4(frame).transpose().multiply(linear);
    const box = new Box3();
    for (const vertex of corners)
      box.expandByPoint(point.fromArray(positions, 3 * vertex).applyMatrix3(frameFromGeometry));
    return box.getSize(new Vector3());
  });
  const areaOf = ({ x, y, z }: Vector3): number => x * y + y * z + z * x;
  // A round part is narrower across its facets than it really is.
  const tightest = sizes.reduce((best, size) => (areaOf(size) < 0.9 * areaOf(best) ? size : best));
  return tightest.toArray().sort((one, other) => other - one);
}

/** With the fewest digits that tell the sizes apart, since the last are those of the facets. Every font has a plain x. */
export function sizeTexts(sizes: number[][]): string[] {
  const rounded = (side: number, digits: number): number =>
    side >= 10 ** digits ? Math.round(side) : Number(side.toPrecision(digits));
  return [3, 4, 5]
    .map((digits) =>
      sizes.map((sides) => sides.map((side) => (side < 1e-6 * sides[0] ? 0 : rounded(side, digits))).join(' x ')),
    )
    .reduce((best, texts) => (new Set(texts).size > new Set(best).size ? texts : best));
}
