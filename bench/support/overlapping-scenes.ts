import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  LatheGeometry,
  MathUtils,
  Mesh,
  Vector2,
  Vector3,
} from 'three';

const UP = new Vector3(0, 1, 0);

const tube = (outer: number, inner: number, height: number): BufferGeometry =>
  new LatheGeometry(
    [inner, outer, outer, inner, inner].map((radius, k) => new Vector2(radius, k === 2 || k === 3 ? height : 0)),
    48,
  )
    .toNonIndexed()
    .deleteAttribute('normal');

export function coincidentTubes(count: number): Mesh[] {
  const geometry = tube(10, 7, 30);
  return Array.from({ length: count }, () => new Mesh(geometry));
}

/** All on one floor of a fixed size, so that each overlaps a fixed share of the others. */
export function overlappingBoxes(count: number): Mesh[] {
  const geometry = new BoxGeometry(10, 4, 10);
  MathUtils.seededRandom(1);
  return Array.from({ length: count }, () =>
    new Mesh(geometry).translateX(20 * MathUtils.seededRandom()).translateZ(20 * MathUtils.seededRandom()),
  );
}

/** Round struts that run from node to node of a cubic grid, and so overlap there. */
export function lattice(count: number): Mesh[] {
  const geometry = new CylinderGeometry(1, 1, 10, 12).translate(0, 5, 0);
  const side = Math.ceil(Math.cbrt(count / 3));
  return Array.from({ length: count }, (_, strut) => {
    const [mesh, node] = [new Mesh(geometry), Math.floor(strut / 3)];
    mesh.position.set(node % side, Math.floor(node / side ** 2), Math.floor(node / side) % side).multiplyScalar(10);
    mesh.quaternion.setFromUnitVectors(UP, new Vector3().setComponent(strut % 3, 1));
    return mesh;
  });
}

export function stackedDiscs(count: number): Mesh[] {
  const geometry = tube(20, 5, 1);
  return Array.from({ length: count }, (_, disc) => new Mesh(geometry).translateY(disc));
}
