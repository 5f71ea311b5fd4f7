import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  CylinderGeometry,
  Euler,
  MathUtils,
  Plane,
  TorusGeometry,
  Vector3,
} from 'three';
import { expect, test } from 'vitest';
import { finished } from '../../src/spec/finished.js';
import { cutStills } from '../../src/stage/live/cut-stills.js';
import { Cutaway } from '../../src/stage/live/cutaway.js';
import { sectionFrameOf } from '../../src/stage/live/planes.js';
import { shownNow, stillsOf } from '../../src/stage/live/still.js';
import { cameraFrom, meshOf, sceneOf } from '../support/pixels.js';
import { beyond, boxOf } from './support.js';

const camera = cameraFrom([1, 1, 1]);

/** The sum of the area vectors of the mesh's triangles that pass a test, in the world. */
function areaOf({ geometry, matrixWorld }, passes = (_vertex) => true) {
  const sum = new Vector3();
  const { index, attributes, drawRange } = geometry;
  for (let corner = 0; corner < Math.min((index ?? attributes.position).count, drawRange.count); corner += 3) {
    const vertices = [0, 1, 2].map((k) => index?.getX(corner + k) ?? corner + k);
    const [a, b, c] = vertices.map((at) =>
      new Vector3().fromBufferAttribute(attributes.position, at).applyMatrix4(matrixWorld),
    );
    if (passes(vertices[0])) sum.addScaledVector(b.sub(a).cross(c.sub(a)), Math.sign(matrixWorld.determinant()) / 2);
  }
  return sum;
}

function liveCaps(meshes, planes) {
  sceneOf(...meshes).updateMatrixWorld();
  return new Cutaway().update(sectionFrameOf(planes), meshes, meshes, camera);
}

test('live caps are those of the exact cut, for any planes and any placing', () => {
  MathUtils.seededRandom(7);
  const random = () => 2 * MathUtils.seededRandom() - 1;
  const direction = () => new Vector3(random(), random(), random());
  let compared = 0;
  for (let round = 0; round < 40; round++) {
    const mesh = meshOf(round % 2 ? new TorusGeometry(1, 0.45, 10, 16) : new CylinderGeometry(0.6, 1, 2, 12));
    mesh.rotation.copy(new Euler(3 * random(), 3 * random(), 3 * random()));
    mesh.scale.set(round % 3 ? 1 : -1.3, 1, 1.2);
    const planes = Array.from({ length: 1 + (round % 3) }, () => new Plane(direction(), 0.2 * random()));
    const [live] = liveCaps([mesh], planes);

    const frame = sectionFrameOf(planes);
    const exact = finished(cutStills(stillsOf(shownNow(mesh.parent, camera), frame), frame));
    exact.hatchFor(camera);
    const cut = exact.root.getObjectByProperty('isMesh', true);
    const { inkCap } = cut.geometry.attributes;
    expect(Boolean(live), `round ${round}`).toBe(Boolean(inkCap));
    if (!live) continue;
    const expected = areaOf(cut, (vertex) => inkCap.getX(vertex) > 0);
    expect(areaOf(live.mesh).distanceTo(expected), `round ${round}`).toBeLessThan(2e-3);
    compared += Number(expected.length() > 0.1);
  }
  expect(compared).toBeGreaterThan(30);
});

test('two planes that face each other take out a slab', () => {
  const [{ mesh }] = liveCaps([boxOf(2)], [beyond('x', -0.5), beyond('x', 0.25).negate()]);
  const { min, max } = new Box3().setFromObject(mesh);
  expect([min.x, max.x].map((x) => +x.toFixed(3))).toEqual([-0.5, 0.25]);
  const faces = (sign) => areaOf(mesh, (vertex) => mesh.geometry.attributes.normal.getX(vertex) === sign).x;
  expect([faces(1), faces(-1)].map(Math.round)).toEqual([4, -4]);
});

test('a solid that is split into a mesh for each material gets one cap, and an open one none', () => {
  const { array } = boxOf([2, 1, 3]).geometry.toNonIndexed().attributes.position;
  const sides = Array.from({ length: 6 }, (_, side) =>
    meshOf(
      new BufferGeometry().setAttribute('position', new BufferAttribute(array.slice(18 * side, 18 * side + 18), 3)),
    ),
  );
  const caps = liveCaps(sides, [beyond('z')]);
  expect(caps.map(({ mesh }) => Math.round(areaOf(mesh).z))).toEqual([2]);
  expect(liveCaps(sides.slice(0, 5), [beyond('z')])).toEqual([]);
});

test('only what has moved against the planes is cut again', () => {
  const meshes = [boxOf(1), boxOf(1, [2, 0, 0])];
  const [scene, cutaway, frame] = [sceneOf(...meshes), new Cutaway(), sectionFrameOf(beyond('z'))];
  const update = () => {
    scene.updateMatrixWorld();
    return cutaway.update(frame, meshes, meshes, camera).map(({ caps }) => caps);
  };
  const before = update();
  meshes[1].position.y = 0.1;
  expect(update().map((caps, at) => caps === before[at])).toEqual([true, false]);
});
