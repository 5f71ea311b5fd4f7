import {
  BoxGeometry,
  DoubleSide,
  Float32BufferAttribute,
  InstancedMesh,
  MathUtils,
  MeshStandardMaterial,
  Object3D,
  PerspectiveCamera,
  PlaneGeometry,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { expect, test } from 'vitest';
import { CAD_FACE } from '../../src/mesh/attributes.js';
import { cameraFrom, draw, meshOf, readPicture, sceneOf, sharedInk } from '../support/pixels.js';

const SIZE = [320, 240];
const drawn = (objects, camera, parameters = {}, options = {}) =>
  draw(sceneOf(...objects), camera, { style: 'line', size: SIZE, parameters, ...options });

function eye(unit = 1) {
  const camera = new PerspectiveCamera(50, 4 / 3, 0.1 * unit, 500 * unit);
  camera.position.y = 1.5 * unit;
  camera.updateMatrixWorld();
  return camera;
}

/** Squares that are all 40 px wide on the picture, at these depths. */
function squares(depths, unit = 1) {
  return depths.map((depth, at) => {
    const side = (40 / 257.3) * depth * unit;
    return meshOf(new PlaneGeometry(side, side), {}, [1.8 * side * (at - 1), 1.5 * unit, -depth * unit]);
  });
}
/** Of the top edge of a square. */
const widthOf = (picture, at) => picture.inkIn(150 + 72 * (at - 1), 88, 170 + 72 * (at - 1), 112) / 20;

function meadow(isMerged = false) {
  MathUtils.seededRandom(3);
  const blade = new PlaneGeometry(0.05, 0.5).translate(0, 0.25, 0);
  const placer = new Object3D();
  const matrices = Array.from({ length: 5000 }, () => {
    const [x, z, lean] = [0, 0, 0].map(() => MathUtils.seededRandom());
    placer.position.set((x - 0.5) * (4 + 30 * z), 0, -3 - 22 * z);
    placer.rotation.z = 0.6 * (lean - 0.5);
    placer.updateMatrix();
    return placer.matrix.clone();
  });
  const ground = meshOf(new PlaneGeometry(200, 200).rotateX(-Math.PI / 2));
  if (isMerged) return [ground, meshOf(mergeGeometries(matrices.map((matrix) => blade.clone().applyMatrix4(matrix))))];
  const grass = new InstancedMesh(blade, new MeshStandardMaterial({ side: DoubleSide }), matrices.length);
  for (const [at, matrix] of matrices.entries()) grass.setMatrixAt(at, matrix);
  return [ground, grass];
}
const farInk = (picture) => picture.inkIn(40, 134, 280, 160) / (240 * 26);

test.each([1e-3, 1, 1e3])('lines get finer with distance, in a scene whose unit is %d', (unit) => {
  const picture = drawn(squares([5, 45, 200], unit), eye(unit), { lineWidth: 2 });
  const [near, far, farthest] = [0, 1, 2].map((at) => widthOf(picture, at));
  expect(near).toBeCloseTo(4, 0);
  expect(far).toBeLessThan(0.85 * near);
  expect(farthest).toBeLessThan(0.7 * far);
  expect(farthest).toBeGreaterThan(1.2);
});

test('thinningDistance says from where, and lineThinning turns it off', () => {
  const scene = () => squares([5, 45, 200]);
  expect(widthOf(drawn(scene(), eye(), { lineWidth: 2, thinningDistance: 100 }), 2)).toBeCloseTo(4 * 0.5 ** 0.6, 1);
  expect(widthOf(drawn(scene(), eye(), { lineWidth: 2, lineThinning: 0 }), 2)).toBeCloseTo(4, 1);
});

test.each([
  ['line', false],
  ['line', true],
  ['crayon', false],
  ['hatch', false],
])('far grass is no dark mass in %s; in one mesh: %s', (style, isMerged) => {
  const inkWith = (parameters) =>
    farInk(drawn(meadow(isMerged), eye(), { lineWidth: 1.5, lineColor: 'black', ...parameters }, { style }));
  const bare = inkWith({ lineWidth: 0 });
  const [whole, thinned] = [0, 1].map((lineThinning) => inkWith({ lineThinning }) - bare);
  expect(whole).toBeGreaterThan(0.3);
  expect(thinned).toBeLessThan(0.5 * whole);
  expect(thinned).toBeGreaterThan(0.03);
});

test('a figure in front of grass keeps its line', () => {
  const figure = () => meshOf(new PlaneGeometry(0.6, 1.2), {}, [0, 1.1, -2.5]);
  // Its left edge is at x = 129.1, and this is the inner half of the line.
  const edge = (objects) => drawn(objects, eye(), { lineWidth: 3 }).inkIn(130, 140, 136, 180);
  const wall = meshOf(new PlaneGeometry(90, 90), {}, [0, 0, -9]);
  expect(edge([figure(), wall])).toBeGreaterThan(10);
  expect(edge([figure(), ...meadow()])).toBeGreaterThan(0.95 * edge([figure(), wall]));
});

test('a figure that is framed whole keeps every line, however close they lie, and so do CAD faces in any view', () => {
  const fins = () =>
    mergeGeometries(
      Array.from({ length: 40 }, (_, at) => new BoxGeometry(0.03, 2, 2).translate(0.07 * at - 1.4, 0, 0)),
    );
  const isWhole = (objects, camera) =>
    drawn(objects, camera, { lineWidth: 1.5 }).shareDiffering(
      drawn(objects, camera, { lineWidth: 1.5, lineThinning: 0 }),
      0,
    ) === 0;
  expect(isWhole([meshOf(fins())], cameraFrom([1, 1, 3]))).toBe(true);
  expect(isWhole([meshOf(fins(), {}, [0, 1.5, -6])], eye())).toBe(true);

  const far = (geometry) => [meshOf(geometry, {}, [0, 1.5, -12]), ...squares([2])];
  const cad = fins();
  cad.setAttribute(CAD_FACE, new Float32BufferAttribute(cad.attributes.position.count, 1));
  expect(isWhole(far(fins()), eye())).toBe(false);
  expect(isWhole(far(cad), eye())).toBe(true);
});

test('pieces of a meadow join', () => {
  const whole = drawn(meadow(), eye(), { lineWidth: 1.5 });
  const ink = sharedInk();
  ink.renderer.setSize(100, 60, false);
  ink.render(sceneOf(...meadow()), eye(), { picture: { width: 320, height: 240 }, offset: { x: 117, y: 131 } });
  const piece = readPicture(ink.renderer);
  let difference = 0;
  for (let at = 0; at < 6000; at++)
    difference += Math.abs(piece.ink(at % 100, at / 100) - whole.ink(117 + (at % 100), 131 + at / 100));
  expect(difference / 6000).toBeLessThan(0.005);
});
