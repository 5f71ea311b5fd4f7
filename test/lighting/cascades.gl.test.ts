import { BoxGeometry, CircleGeometry, DirectionalLight, PerspectiveCamera, Plane, PlaneGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { InkRenderer } from '../../src/index.js';
import { cameraFrom, draw, meshOf, readPicture, sceneOf, sharedInk } from '../support/pixels.js';
import { placed } from './support.js';

const SHADOW = { inspect: 'shadow', background: 'white' };
const flat = (geometry, position) => meshOf(geometry.rotateX(-Math.PI / 2), { side: 2 }, position);
const sun = (position) => placed(new DirectionalLight(), position);

/** A disc whose shadow, of radius 0.5, lies about the origin, in a world of towers 2 km across. */
function world() {
  const disc = flat(new CircleGeometry(0.5, 96), [-2, 2, 0]);
  const towers = [-900, -300, 300, 900].flatMap((x) =>
    [-950, -400].map((z) => meshOf(new BoxGeometry(40, 60, 40), {}, [x / 4, 30, z])),
  );
  return { disc, towers, scene: sceneOf(flat(new PlaneGeometry(2000, 2000)), disc, ...towers, sun([-1, 1, 0])) };
}

function eyeAt(x, z, turn = 0) {
  const camera = placed(new PerspectiveCamera(50, 1, 0.1, 2000), [x, 1.6, z]);
  camera.rotation.set(-0.3, turn, 0, 'YXZ');
  camera.updateMatrixWorld();
  return camera;
}

const shadowAt = (picture, camera, x, z) => picture.ink(...picture.place(camera, x, 0, z));

describe('in a wide world', () => {
  test('a shadow near the camera is crisp, and far ones are there too', () => {
    const camera = eyeAt(0, 3);
    const { scene } = world();
    scene.add(meshOf(new BoxGeometry(4, 8, 8), {}, [-4, 4, -30]));
    const picture = draw(scene, camera, { ...SHADOW, size: [400, 400] });
    const across = [-0.56, -0.44, 0.44, 0.56].map((x) => shadowAt(picture, camera, x, 0));
    expect(across.map((value) => Math.round(5 * value) / 5)).toEqual([0, 1, 1, 0]);
    expect(shadowAt(picture, camera, 2, -30)).toBe(1);
  });

  test('a shadow keeps its texels as the camera moves', () => {
    // Moved sideways with its window moved back, the camera sees the upright plane of the wall just as before.
    const pictureFrom = (x) => {
      const { scene } = world();
      scene.children.at(-1).position.set(-1, 1, 1);
      scene.add(meshOf(new PlaneGeometry(3, 3), {}, [0, 1.5, 0]), meshOf(new CircleGeometry(0.3, 5), {}, [-2, 3.6, 2]));
      const camera = placed(new PerspectiveCamera(20, 1, 0.1, 2000), [x, 1.6, 3]);
      camera.filmOffset = (-x / 3) * camera.getFilmWidth();
      camera.updateProjectionMatrix();
      return draw(scene, camera, SHADOW);
    };
    const still = pictureFrom(0);
    expect(still.inkIn()).toBeGreaterThan(4000);
    for (const x of [0.013, 0.1, 0.47]) expect(pictureFrom(x).shareDiffering(still, 6)).toBeLessThan(0.001);
  });

  test('what is out of view casts into it, and what cannot is not drawn', () => {
    const { scene, disc } = world();
    disc.position.set(-20, 20, 0);
    const camera = eyeAt(0, 3);
    expect(shadowAt(draw(scene, camera, SHADOW), camera, 0, 0)).toBe(1);
    for (let at = 0; at < 50; at++) scene.add(meshOf(new BoxGeometry(), {}, [at - 25, 1, 10]));
    disc.position.z = 0.1;
    draw(scene, camera, SHADOW);
    expect(sharedInk().stats.meshDraws).toBeLessThan(25);
  });
});

describe('a map that is kept between frames', () => {
  const CHANGES = {
    moves: ({ disc }) => disc.position.set(-2.4, 2, 0),
    'is removed': ({ disc }) => disc.removeFromParent(),
    'is hidden out of view': ({ disc }) => Object.assign(disc, { visible: false }),
    'is reshaped': ({ disc }) => disc.geometry.scale(0.5, 1, 1),
    'turns to glass': ({ disc }) => Object.assign(disc.material, { transparent: true, opacity: 0.3 }),
    'is no longer among those marked': ({ towers }) => Object.assign(towers[0], { castShadow: true }),
    'is clipped': ({ disc }) => Object.assign(disc.material, { clippingPlanes: [new Plane(new Vector3(1, 0, 0), 2)] }),
    'gets another light': ({ scene }) => scene.children.at(-1).position.set(-1, 1.2, 0),
  };
  const camera = eyeAt(0, 3);

  test('is not drawn again while nothing changes', () => {
    const { scene } = world();
    const draws = [0, 0.01].map((x) => draw(scene, eyeAt(x, 3), SHADOW) && sharedInk().stats.meshDraws);
    draw(scene, camera, { inspect: 'color' });
    expect(draws[0]).toBeGreaterThan(draws[1]);
    expect(draws[1]).toBe(sharedInk().stats.meshDraws);
  });

  test.each(Object.keys(CHANGES))('follows a caster that %s', (change) => {
    const things = world();
    const { renderer } = sharedInk();
    renderer.localClippingEnabled = true;
    const before = draw(things.scene, camera, SHADOW);
    CHANGES[change](things);
    const after = draw(things.scene, camera, SHADOW);
    const fresh = new InkRenderer(renderer, SHADOW);
    fresh.render(things.scene, camera);
    expect(after.shareDiffering(readPicture(renderer))).toBe(0);
    expect(after.shareDiffering(before)).toBeGreaterThan(0.005);
    fresh.dispose();
  });
});

describe("three's flags", () => {
  const front = cameraFrom([0, 0, 1]);
  const pair = () => {
    const walls = [1, -1].map((y) => meshOf(new PlaneGeometry(8, 2), {}, [0, y, 0]));
    const light = sun([-2, 0, 1]);
    return { walls, light, scene: sceneOf(...walls, meshOf(new CircleGeometry(0.5, 32), {}, [-1, 0, 1]), light) };
  };

  test('where a scene marks its receivers, only those take a shadow', () => {
    const { walls, scene } = pair();
    walls[0].receiveShadow = true;
    const picture = draw(scene, front, SHADOW);
    expect([picture.ink(150, 90), picture.ink(150, 110)]).toEqual([1, 0]);
  });

  test('the light with castShadow casts, though another is stronger', () => {
    const { light, scene } = pair();
    light.castShadow = true;
    const picture = draw(scene.add(Object.assign(sun([0, 1, 1]), { intensity: 5 })), front, SHADOW);
    expect([picture.ink(150, 100), picture.ink(50, 150)]).toEqual([1, 0]);
  });

  test('technical draws the shadow where three would', () => {
    const { light, scene } = pair();
    const { shadowMap } = sharedInk().renderer;
    light.castShadow = true;
    const darkening = [true, false].map((enabled) => {
      shadowMap.enabled = enabled;
      const picture = draw(scene, front, { style: 'technical' });
      return picture.ink(150, 85) - picture.ink(150, 40);
    });
    expect(darkening[0]).toBeGreaterThan(0.1);
    expect(darkening[1]).toBeCloseTo(0, 2);
  });

  test('crayon draws the shadow, unless it is told not to', () => {
    const inkWith = (shadow) => {
      const { scene, walls } = pair();
      for (const { material } of walls) material.color.set('orange');
      const parameters = { shadow, lineWidth: 0, strokeSize: 3, grain: 3 };
      return draw(scene, front, { style: 'crayon', parameters }).inkIn(135, 85, 165, 115);
    };
    expect(inkWith(true)).toBeGreaterThan(1.2 * inkWith(false));
  });
});
