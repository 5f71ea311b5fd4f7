import { Color, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { scissorOf, sphereOf } from '../../src/render/passes/lighting/sums/light-grid.js';
import { listLights } from '../../src/render/passes/lighting/sums/light-lists.js';
import { randomFrom } from './support.js';

const [WIDTH, HEIGHT] = [640, 360];

const VIEWS = {
  perspective: { ray: [0.002, 0.002, -0.64, -0.36], isPerspective: true, near: 0.1 },
  'an off-centre tile': { ray: [0.001, 0.001, 0.2, -0.5], isPerspective: true, near: 0.1 },
  mirrored: { ray: [-0.002, 0.002, 0.64, -0.36], isPerspective: true, near: 0.1 },
  'orthographic, from behind the camera': { ray: [0.02, 0.02, -6.4, -3.6], isPerspective: false, near: -4 },
};

const viewOf = (name) => ({ width: WIDTH, height: HEIGHT, far: 20, ...VIEWS[name] });

function pointLight(position, radius) {
  return { position: new Vector3(...position), color: new Color(), isParallel: false, radius };
}

/** What the shader does. */
function listAt({ shape, texels }, x, y, depth) {
  const { count, origin, scale, offset } = shape.slicing;
  const slice = Math.floor(Math.min(Math.max(Math.sqrt(Math.max(depth - origin, 0)) * scale + offset, 0), count - 1));
  const cell =
    (slice * shape.rows + Math.floor(y / shape.tileSamples)) * shape.columns + Math.floor(x / shape.tileSamples);
  const list = [];
  let entries = [...texels.subarray(4 * cell, 4 * cell + 4)];
  while (entries[0] > 0) {
    list.push(entries.shift() - 1);
    if (entries[0] < 0) entries = [...texels.subarray(-4 * entries[0], 4 - 4 * entries[0])];
  }
  return list;
}

function reaches({ position, radius, cone }, point) {
  const toLight = position.clone().sub(point);
  return toLight.length() < radius && (!cone || toLight.normalize().dot(cone.axis) > cone.outerCosine);
}

test.each(Object.keys(VIEWS))('lists and scissors hold every light that reaches a point: %s', (name) => {
  const view = viewOf(name);
  const random = randomFrom(7);
  const lights = Array.from({ length: 300 }, (_, index) => {
    const light = pointLight([random(-6, 6), random(-4, 4), random(-22, 5)], index % 60 ? random(0.3, 5) : Infinity);
    const axis = new Vector3(random(-1, 1), random(-1, 1), random(-1, 1)).normalize();
    return index % 4 === 1 ? { ...light, cone: { axis, outerCosine: random(0, 0.99), innerCosine: 1 } } : light;
  });
  const lists = listLights(view, lights);
  const scissors = lights.map((light) => scissorOf(view, sphereOf(light)));
  let [needed, listed] = [0, 0];
  for (let trial = 0; trial < 1500; trial++) {
    const [x, y, depth] = [random(0, WIDTH), random(0, HEIGHT), random(view.near, view.far)];
    const spread = view.isPerspective ? depth : 1;
    const point = new Vector3(
      (x * view.ray[0] + view.ray[2]) * spread,
      (y * view.ray[1] + view.ray[3]) * spread,
      -depth,
    );
    const list = listAt(lists, x, y, depth);
    const reaching = [...lights.keys()].filter((index) => reaches(lights[index], point));
    const isCut = (box) => !box || x < box.x || y < box.y || x > box.x + box.z || y > box.y + box.w;
    expect(reaching.filter((index) => !list.includes(index) || isCut(scissors[index]))).toEqual([]);
    expect(new Set(list).size).toBe(list.length);
    needed += reaching.length;
    listed += list.length;
  }
  expect(needed).toBeGreaterThan(10_000);
  expect(listed).toBeLessThan(1.7 * needed);
});

test('as many lights as a scene may have, all over the whole picture, stay in every list in bounded memory', () => {
  const lights = Array.from({ length: 16_384 }, () => pointLight([0, 0, -5], 100));
  const lists = listLights(viewOf('perspective'), lights);
  expect(new Set(listAt(lists, 10, 300, 7)).size).toBe(lights.length);
  expect(lists.texels.byteLength).toBeLessThanOrEqual(2 ** 24);
});

test("a scissor is the rectangle of the light's sphere, and there is none for a light out of sight", () => {
  const flat = scissorOf(viewOf('orthographic, from behind the camera'), sphereOf(pointLight([0.01, 0.01, -5], 1)));
  expect(flat.toArray()).toEqual([270, 130, 101, 101]);
  const width = scissorOf(viewOf('perspective'), sphereOf(pointLight([0, 0, -10], 2))).z;
  expect(width / ((2 * Math.tan(Math.asin(0.2))) / 0.002)).toBeCloseTo(1.02, 1);
  expect(scissorOf(viewOf('perspective'), sphereOf(pointLight([0, 0, 3], 2)))).toBeUndefined();
});
