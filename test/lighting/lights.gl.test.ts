import {
  AmbientLight,
  BoxGeometry,
  Color,
  DirectionalLight,
  DoubleSide,
  Group,
  HemisphereLight,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  PointLight,
  Raycaster,
  Sphere,
  SpotLight,
  TorusKnotGeometry,
  Vector2,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/spec/limits.js';
import { cameraFrom, draw, meshOf, readPicture, sceneOf, sharedInk } from '../support/pixels.js';
import {
  BALL_RADIUS,
  ball,
  drawInTiles,
  METHODS,
  perspectiveFrom,
  placed,
  scatteredLights,
  smooth,
} from './support.js';

const LIT = { style: 'lit', background: 'black' };
const CAMERAS = { perspective: perspectiveFrom([0.5, 1, 5]), orthographic: cameraFrom([0.1, 0.2, 1]) };
const knot = (material = {}) => new Mesh(new TorusKnotGeometry(1, 0.35, 96, 16), new MeshLambertMaterial(material));
const wall = (material = {}, z = 0) => meshOf(new PlaneGeometry(8, 8), material, [0, 0, z]);
const front = cameraFrom([0, 0, 1]);

/** The scene file's formula, on the exact sphere. */
function referenceAt(x, y, camera, lights, albedo) {
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2((x + 0.5) / 100 - 1, 1 - (y + 0.5) / 100), camera);
  const point = caster.ray.intersectSphere(new Sphere(new Vector3(), BALL_RADIUS), new Vector3());
  const normal = point?.clone().normalize();
  if (!point || normal.dot(caster.ray.direction) > -0.4) return undefined;
  const sum = new Color(0);
  for (const { position, color, intensity, distance } of lights) {
    const toLight = position.clone().sub(point);
    const window = Math.max(1 - (distance ? toLight.length() / distance : 0) ** 2, 0) ** 2;
    sum.add(color.clone().multiplyScalar(intensity * window * Math.max(normal.dot(toLight.normalize()), 0)));
  }
  return sum
    .multiply(albedo)
    .convertLinearToSRGB()
    .toArray()
    .map((value) => 255 * Math.min(value, 1));
}

describe.each(METHODS)('%s lighting', (lighting) => {
  test.each(Object.keys(CAMERAS))("follows the scene file's formula in a %s view", (projection) => {
    const camera = CAMERAS[projection];
    const lights = [
      ...scatteredLights(24, 2),
      placed(smooth(new PointLight('#f84', 0.4, 14)), camera.position.toArray()),
      placed(smooth(new PointLight('#48f', 0.6, 15)), [1, 1, 10]),
      placed(smooth(new PointLight('#4f4', 0.05, 0)), [-30, 0, 20]),
    ];
    const mesh = ball({ color: '#e0c0ff' });
    const picture = draw(sceneOf(mesh, ...lights), camera, { ...LIT, lighting });
    const errors = [];
    for (let y = 3; y < 200; y += 7) {
      for (let x = 3; x < 200; x += 7) {
        const expected = referenceAt(x, y, camera, lights, mesh.material.color) ?? [];
        errors.push(...expected.map((value, channel) => Math.abs(value - picture.at(x, y)[channel])));
      }
    }
    expect(errors.length).toBeGreaterThan(600);
    expect(Math.max(...errors)).toBeLessThan(2);
  });

  test("gives three's own lights the picture of three's Lambert material", () => {
    const spot = placed(new SpotLight('#fa6', 25, 9, 0.3, 0.5), [2, 2, 3]);
    const scene = sceneOf(
      knot({ color: '#c0e0d0' }),
      new AmbientLight('#88f', 0.2),
      placed(new HemisphereLight('#adf', '#630', 0.5), [1, 3, 0]),
      placed(new DirectionalLight('#fff', 0.7), [-2, 1, 1]),
      placed(new PointLight('#f44', 4), [0, -2, 2]),
      placed(new PointLight('#4f4', 3, 3, 1.3), [-1.5, 0, 1.5]),
      placed(new PointLight('#44f', 2, 4, 0), [1.5, -1, 1]),
      placed(new SpotLight('#0ff', 1, 0, 0.1, 0, 0), [0, 0, 6]),
      spot,
    );
    const shareUnlikeThree = () => {
      const ours = draw(scene, CAMERAS.perspective, { ...LIT, lighting });
      const { renderer } = sharedInk();
      renderer.setClearColor('black', 1);
      renderer.render(scene, CAMERAS.perspective);
      expect(ours.inkIn()).toBeLessThan(0.95 * 200 * 200);
      return ours.shareDiffering(readPicture(renderer), 2);
    };
    expect(shareUnlikeThree()).toBeLessThan(0.002);
    // Without cones or odd decays, a shorter formula is compiled.
    for (const light of scene.children) light.visible = !light.isSpotLight && light.decay !== 1.3;
    expect(shareUnlikeThree()).toBeLessThan(0.002);
    // A few directional lights alone take a path of their own, and more of them the lists again.
    scene.remove(...scene.children.filter((light) => 'distance' in light));
    for (const x of [-1, 0.3, 1, 2]) {
      scene.add(placed(new DirectionalLight(new Color(0.5, x * x, 0.2), 0.3), [x, -1, 0.5]));
      if (x >= 1) expect(shareUnlikeThree()).toBeLessThan(0.002);
    }
  });

  test('adds 600 dim lights at one spot up to one bright one', () => {
    const lightOf = (intensity) => placed(smooth(new PointLight('#fc8', intensity, 4)), [0.5, 0, 1.5]);
    const options = { ...LIT, lighting, size: [48, 48] };
    const one = draw(sceneOf(wall(), lightOf(1.2)), front, options);
    const many = draw(sceneOf(wall(), ...Array.from({ length: 600 }, () => lightOf(1.2 / 600))), front, options);
    expect(one.at(30, 24)[0]).toBeGreaterThan(230);
    expect(many.shareDiffering(one, 1)).toBe(0);
  });

  test.each([
    [1e-6, 0],
    [1e6, 0],
    [1, 3e8],
  ])('draws the same at a scale of %d and %d from the origin', (scale, far) => {
    const pictureAt = (size, x) => {
      const lights = scatteredLights(12, 2.5 * size);
      const group = placed(new Group().add(knot(), ...lights), [x, 0, 0]);
      group.scale.setScalar(size);
      const camera = perspectiveFrom([0, 0, 5 * size], size);
      camera.position.x = x;
      return draw(sceneOf(group), camera, { ...LIT, lighting });
    };
    expect(pictureAt(scale, far).shareDiffering(pictureAt(1, 0))).toBeLessThan(0.002);
  });

  test('draws the same in tiles', () => {
    const scene = sceneOf(knot(), ...scatteredLights(10, 2));
    const whole = draw(scene, CAMERAS.perspective, { ...LIT, lighting, showLights: true });
    expect(drawInTiles(scene, CAMERAS.perspective, 200, 100).shareDiffering(whole)).toBeLessThan(0.001);
  });

  test('lights glass, and what lies behind it, each at its own depth', () => {
    const red = placed(smooth(new PointLight('red', 1, 0.9)), [0, 0, 0.3]);
    const blue = placed(smooth(new PointLight('blue', 1, 0.9)), [0, 0, 2.3]);
    const scene = sceneOf(wall(), wall({ transparent: true, opacity: 0.25 }, 2), red, blue);
    const full = 255 * new Color((8 / 9) ** 2, 0, 0).convertLinearToSRGB().r;
    const [r, g, b] = draw(scene, front, { ...LIT, lighting }).at(100, 100);
    expect([r - 0.75 * full, g, b - 0.25 * full].map(Math.abs).every((error) => error < 2)).toBe(true);
  });

  test('lights a doubled triangle once', () => {
    const plane = new PlaneGeometry(8, 8);
    const doubled = mergeGeometries([plane, plane, plane.clone().rotateY(Math.PI)]);
    const pictureOf = (geometry) =>
      draw(sceneOf(meshOf(geometry, { side: DoubleSide }), ...scatteredLights(4, 3)), front, { ...LIT, lighting });
    expect(pictureOf(doubled).shareDiffering(pictureOf(plane))).toBe(0);
  });

  test('compiles nothing when more lights come', () => {
    const scene = sceneOf(knot(), new PointLight());
    const options = { ...LIT, lighting, size: [32, 32] };
    draw(scene, front, options);
    const programs = [...sharedInk().renderer.info.programs];
    scene.add(...scatteredLights(40, 1), new DirectionalLight(), new HemisphereLight(), new PointLight());
    draw(scene, front, options);
    expect(sharedInk().renderer.info.programs.filter((program) => !programs.includes(program))).toEqual([]);
  });
});

test.each([
  ['lit', 'perspective', 'interactive'],
  ['lit', 'orthographic', 'final'],
  ['technical', 'perspective', 'interactive'],
])('the two methods agree: %s, %s, %s', (style, projection, quality) => {
  const boxes = new InstancedMesh(new BoxGeometry(0.5, 0.5, 0.5), new MeshLambertMaterial(), 3);
  for (const index of [0, 1, 2])
    boxes.setMatrixAt(index, new Matrix4().makeRotationY(index).setPosition(index - 1, 1.4, 1));
  const scene = sceneOf(knot(), boxes, wall({}, -1), ...scatteredLights(32, 2));
  const [deferred, standard] = METHODS.map((lighting) =>
    draw(scene, CAMERAS[projection], { style, quality, lighting }),
  );
  expect(deferred.shareDiffering(standard, 2)).toBeLessThan(0.01);
  scene.children.at(-1).intensity = 3;
  expect(deferred.shareDiffering(draw(scene, CAMERAS[projection], { style, quality }), 2)).toBeGreaterThan(0.01);
});

test('deferred draws the mesh once; standard once more for each light that is in sight', () => {
  const drawsOf = (lighting, count) => {
    const unseen = placed(new PointLight('white', 1, 1), [50, 0, 0]);
    draw(sceneOf(wall(), unseen, ...scatteredLights(count, 1)), front, { ...LIT, lighting, size: [32, 32] });
    return sharedInk().stats.meshDraws;
  };
  expect([1, 8, 1024].map((count) => drawsOf('deferred', count))).toEqual([1, 1, 1]);
  expect([1, 8].map((count) => drawsOf('standard', count))).toEqual([2, 9]);
});

test('too many lights are refused', () => {
  const scene = sceneOf(wall());
  for (let count = 0; count <= LIMITS.lights; count++) scene.add(new PointLight());
  expect(() => draw(scene, front, LIT)).toThrow('The scene has 16385 lights; the limit is 16384');
});

test('lightsPerTile shows only the lights near a surface', () => {
  const near = placed(new PointLight('white', 1, 0.5), [-1, 0, 0.2]);
  const wellInFront = placed(new PointLight('white', 1, 0.5), [1, 0, 5]);
  const picture = draw(sceneOf(wall(), near, wellInFront), front, { inspect: 'lightsPerTile' });
  expect([picture.at(50, 100), picture.at(150, 100)]).toEqual([
    [0, 0, 255, 255],
    [0, 0, 0, 255],
  ]);
});

test('lightsPerTile counts a broad light only within its radius', () => {
  const picture = draw(sceneOf(wall(), placed(new PointLight('white', 1, 1.5), [-1, 0, 0.2])), front, {
    inspect: 'lightsPerTile',
  });
  expect([picture.at(50, 100), picture.at(170, 100)]).toEqual([
    [0, 0, 255, 255],
    [0, 0, 0, 255],
  ]);
});

describe('styles under ordinary three.js lights', () => {
  const RIGS = {
    'ambient and directional': (power) => [
      new AmbientLight('white', power),
      placed(new DirectionalLight('white', 2 * power), [0.3, 2, 1.2]),
    ],
    'a hemisphere alone': (power) => [new HemisphereLight('white', '#444', 2 * power)],
    'a distant lamp': (power) => [placed(new PointLight('white', 6000 * power), [3, 20, 12])],
    'ambient alone': (power) => [new AmbientLight('white', power)],
  };
  const iso = cameraFrom([1, 1, 1]);

  test.each(['technical', 'toon'].flatMap((style) => Object.keys(RIGS).map((rig) => [style, rig])))(
    'a cube shows three tones in any daylight: %s, %s',
    (style, rig) => {
      const [dim, bright] = [1, 30].map((power) =>
        draw(sceneOf(meshOf(new BoxGeometry(2, 2, 2), { color: '#aaa' }), ...RIGS[rig](power)), iso, { style }),
      );
      const [top, left, right] = [dim.ink(100, 60), dim.ink(65, 120), dim.ink(135, 120)];
      expect(Math.min(top, left - top, right - left)).toBeGreaterThan(0.04);
      expect(dim.shareDiffering(bright)).toBeLessThan(0.001);
    },
  );

  test('a lamp inside a model leaves its outside shaded by the sun', () => {
    const scene = sceneOf(ball(), new PointLight('white', 500), placed(new DirectionalLight(), [1, 0, 0.3]));
    const picture = draw(scene, front, { style: 'technical' });
    expect(picture.ink(40, 100) - picture.ink(160, 100)).toBeGreaterThan(0.25);
  });

  test.each(['technical', 'gooch', 'toon'])("%s takes a light's side and colour", (style) => {
    const picture = draw(sceneOf(ball(), placed(smooth(new PointLight('#f44', 1, 20)), [5, 0, 1])), front, { style });
    const [lit, shaded] = [picture.at(160, 100), picture.at(40, 100)];
    expect(lit[0] - shaded[0]).toBeGreaterThan(50);
    expect(lit[0] - lit[1]).toBeGreaterThan(80);
  });
});

describe('light sprites', () => {
  const lightAt = (x, z) => placed(smooth(new PointLight('lime', 1e-4, 0)), [x, 0, z]);
  const shown = (...objects) => draw(sceneOf(...objects), front, { ...LIT, showLights: true, size: [400, 400] });
  const leftWall = (material) => meshOf(new PlaneGeometry(2, 4), material, [-1, 0, 0]);

  test('glow in their colour around a pale bulb, and only when asked for', () => {
    const picture = shown(lightAt(0, 0));
    expect(Math.min(...picture.at(200, 200))).toBeGreaterThan(200);
    const greens = [204, 207, 210, 220].map((x) => picture.at(x, 200)[1]);
    expect([picture.at(205, 200)[0], greens[3]]).toEqual([0, 0]);
    expect(new Set(greens).size).toBe(4);
    expect(draw(sceneOf(lightAt(0, 0)), front, LIT).at(100, 100)).toEqual([0, 0, 0, 255]);
  });

  test('are hidden sample by sample, and dimmed by glass only from behind it', () => {
    const halfHidden = shown(leftWall(), lightAt(0, -0.01));
    expect([halfHidden.at(199, 200)[1], halfHidden.at(200, 200)[1]]).toEqual([0, 255]);
    expect(shown(leftWall(), lightAt(-1, 0.5)).at(100, 200)[1]).toBe(255);
    const glass = { transparent: true, opacity: 0.5 };
    expect(shown(leftWall(glass), lightAt(-1, -1)).at(100, 200)[1]).toBeCloseTo(128, -1);
    expect(shown(leftWall(glass), lightAt(-1, 1)).at(100, 200)[1]).toBe(255);
  });

  test('behind the camera are not drawn', () => {
    const picture = draw(sceneOf(lightAt(0.5, 9)), CAMERAS.perspective, { ...LIT, showLights: true });
    expect(picture.inkIn()).toBe(200 * 200);
  });
});
