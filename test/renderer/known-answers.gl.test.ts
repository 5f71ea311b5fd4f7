import {
  BoxGeometry,
  DataTexture,
  LinearFilter,
  PerspectiveCamera,
  PlaneGeometry,
  Ray,
  Sphere,
  SphereGeometry,
  SRGBColorSpace,
  TorusGeometry,
  Vector3,
} from 'three';
import { describe, expect, it } from 'vitest';
import { cameraFrom, draw, meshOf, sceneOf } from '../support/pixels.js';

const ISO = [1, 1, 1];
const FRONT = [0, 0, 1];

describe.each(['interactive', 'final'] as const)('at %s quality', (quality) => {
  const line = { quality, style: 'line', parameters: { lineWidth: 2, outlineWidth: 2 } };

  it('an isometric cube shows nine edges and no more', () => {
    const camera = cameraFrom(ISO);
    const picture = draw(sceneOf(meshOf(new BoxGeometry(2, 2, 2))), camera, line);
    for (const axis of [0, 1, 2]) {
      for (const sides of [
        [1, 1],
        [1, -1],
        [-1, 1],
        [-1, -1],
      ]) {
        const [x, y, z] = sides.toSpliced(axis, 0, 0);
        const ink = picture.inkNear(picture.place(camera, x, y, z));
        if (sides.includes(1)) expect(ink).toBeGreaterThan(0.9);
        else expect(ink).toBe(0);
      }
    }
    const edgePx = 100 * Math.sqrt(2 / 3);
    expect(picture.inkIn() / (9 * edgePx * 2)).toBeCloseTo(1, 1);
  });

  it('an isometric cube shows three tones, lightest on top, none as dark as a line or as light as paper', () => {
    const camera = cameraFrom(ISO);
    const picture = draw(sceneOf(meshOf(new BoxGeometry(2, 2, 2), { color: '#ccc' })), camera, { quality });
    const [top, left, right] = [
      [0, 1, 0],
      [0, 0, 1],
      [1, 0, 0],
    ].map(([x, y, z]) => picture.place(camera, x, y, z));
    expect(picture.ink(...top)).toBeGreaterThan(0.05);
    expect(picture.ink(...left) - picture.ink(...top)).toBeGreaterThan(0.08);
    expect(picture.ink(...right) - picture.ink(...left)).toBeGreaterThan(0.08);
    expect(picture.ink(...right)).toBeLessThan(0.6);
    const warmth = ([red, , blue]) => red - blue;
    expect(warmth(picture.at(...top))).toBeGreaterThan(0);
    expect(warmth(picture.at(...right))).toBeLessThan(0);
  });

  it('two flush parts have a line between them', () => {
    const parts = [-0.5, 0.5].map((x) => meshOf(new BoxGeometry(), {}, [x, 0, 0]));
    expect(draw(sceneOf(...parts), cameraFrom(FRONT), line).inkIn(90, 100, 110, 101)).toBeCloseTo(2, 1);
  });

  it('two materials of one part have a line between them', () => {
    const sheet = meshOf(new PlaneGeometry(2, 2, 2, 1));
    sheet.geometry.addGroup(0, 6, 0);
    sheet.geometry.addGroup(6, 6, 1);
    Object.assign(sheet, { material: [sheet.material, sheet.material.clone()] });
    expect(draw(sceneOf(sheet), cameraFrom(FRONT), line).inkIn(90, 100, 110, 101)).toBeCloseTo(2, 1);
  });

  it.each([0.25, 1, 2.5, 8, 24])('lays down a width of %s px at every angle', (width) => {
    for (const degrees of [0, 3, 20, 45, 62, 88]) {
      const sheet = meshOf(new PlaneGeometry(2.01, 2.01));
      sheet.rotation.z = (degrees * Math.PI) / 180;
      const picture = draw(sceneOf(sheet), cameraFrom(FRONT), {
        ...line,
        parameters: { lineWidth: width, outlineWidth: width },
      });
      // Round corners add a disc and overlap by a square.
      const area = 4 * 100.5 * width + (Math.PI / 4 - 1) * width ** 2;
      expect(Math.abs(picture.inkIn() / area - 1), `${degrees} degrees`).toBeLessThan(0.05);
    }
  });

  it('a slanted line has no stair steps', () => {
    const sheet = meshOf(new PlaneGeometry(20, 4), {}, [0, -2, 0]);
    sheet.rotation.z = Math.atan(1 / 8);
    const picture = draw(sceneOf(sheet), cameraFrom(FRONT), line);
    const middles = Array.from({ length: 100 }, (_, step) => {
      let moment = 0;
      for (let y = 0; y < 200; y++) moment += y * picture.ink(50 + step, y);
      return moment / picture.inkIn(50 + step, 0, 51 + step, 200) + step / 8;
    });
    expect(Math.max(...middles) - Math.min(...middles)).toBeLessThan(0.25);
  });

  it('the outer contour is twice as heavy, and a width of 0 turns all lines off', () => {
    const scene = sceneOf(meshOf(new PlaneGeometry(3, 3)), meshOf(new PlaneGeometry(1, 1), {}, [0, 0, 1]));
    const picture = draw(scene, cameraFrom(FRONT), { ...line, parameters: { lineWidth: 3 } });
    expect(picture.inkIn(10, 100, 40, 101)).toBeCloseTo(6, 1);
    expect(picture.inkIn(60, 100, 90, 101)).toBeCloseTo(3, 1);
    expect(draw(scene, cameraFrom(FRONT), { ...line, parameters: { lineWidth: 0, outlineWidth: 4 } }).inkIn()).toBe(0);
  });

  it('the nearer part owns the line, whichever comes first', () => {
    const near = meshOf(new PlaneGeometry(1, 1), {}, [0, 0, 1]);
    const far = meshOf(new PlaneGeometry(3, 3));
    near.userData.ink = { lineColor: 'red' };
    far.userData.ink = { lineColor: 'blue' };
    for (const parts of [
      [near, far],
      [far, near],
    ]) {
      const picture = draw(sceneOf(...parts), cameraFrom(FRONT), line);
      for (const [x, y] of [
        [75, 100],
        [124, 100],
        [100, 75],
        [100, 124],
      ])
        expect(picture.at(x, y)).toEqual([255, 0, 0, 255]);
      expect(picture.at(25, 100)).toEqual([0, 0, 255, 255]);
    }
  });

  it.each([
    [1e-5, 0],
    [1e5, 0],
    [1, 2e6],
  ])('scaled by %s and moved by %s, a model gives the same picture', (scale, shift) => {
    const pictureAt = (size, offset) => {
      const place = [offset, -offset, offset];
      const shapes = [new TorusGeometry(1.1, 0.35, 24, 48), new BoxGeometry(0.9, 1.7, 1.3)];
      const parts = shapes.map((shape) => meshOf(shape.scale(size, size, size), { color: '#c84' }, place));
      return draw(sceneOf(...parts), cameraFrom([1, 0.7, 1.3], 4 * size, place), {
        quality,
        parameters: { lineWidth: 2 },
      });
    };
    expect(pictureAt(scale, shift).shareDiffering(pictureAt(1, 0), 4)).toBeLessThan(0.002);
  });
});

describe('the gooch style', () => {
  const camera = new PerspectiveCamera(45, 1, 0.1, 1000);
  camera.position.set(12, 9, 37);
  camera.lookAt(0, 0, 0);
  const ball = new Sphere(new Vector3(2, -1, 0), 12);
  const scene = sceneOf(meshOf(new SphereGeometry(12, 256, 128), {}, ball.center.toArray()));

  /** Calls back with t and the highlight of the formula, and the pixel that was drawn, at points over the ball. */
  function overTheBall(parameters, light, check) {
    const picture = draw(scene, camera, { style: 'gooch', parameters: { lineWidth: 0, ...parameters } });
    for (let y = 62; y < 150; y += 6) {
      for (let x = 66; x < 150; x += 6) {
        const direction = new Vector3((x + 0.5) / 100 - 1, 1 - (y + 0.5) / 100, 0.5)
          .unproject(camera)
          .sub(camera.position);
        const point = new Ray(camera.position, direction.normalize()).intersectSphere(ball, new Vector3());
        const normal = point.clone().sub(ball.center).normalize();
        const toLight = light.clone().sub(point).normalize();
        const mirrored = toLight.clone().negate().reflect(normal);
        check((normal.dot(toLight) + 1) / 2, Math.max(-mirrored.dot(direction), 0) ** 32, picture.at(x, y));
      }
    }
  }

  it.each([
    ['at the camera by default', {}, camera.position],
    ['bound to the camera', { lightPosition: { bind: 'camera.position' } }, camera.position],
    ['in world space', { lightPosition: [-30, 25, 10] }, new Vector3(-30, 25, 10)],
  ])('gives the formula as the pixel, with the light %s', (_, parameters, light) => {
    const cool = [0, 0.3, 0.2].map((tint) => Math.min(tint + 0.6 * 0.9, 1));
    const warm = [0.8, 0.3, 0].map((tint) => Math.min(tint + 0.4 * 0.9, 1));
    overTheBall(parameters, light, (t, highlight, pixel) => {
      for (const channel of [0, 1, 2]) {
        const expected = 255 * Math.min(cool[channel] * (1 - t) + warm[channel] * t + highlight, 1);
        expect(Math.abs(pixel[channel] - expected)).toBeLessThan(1.5);
      }
    });
  });

  it("takes a palette's top row as it is stored, even from an sRGB texture", () => {
    const ramp = Array.from({ length: 256 }, (_, level) => [level, 40, 255 - level, 255]).flat();
    const palette = new DataTexture(new Uint8Array([...ramp.map(() => 7), ...ramp]), 256, 2);
    Object.assign(palette, {
      colorSpace: SRGBColorSpace,
      magFilter: LinearFilter,
      minFilter: LinearFilter,
      needsUpdate: true,
    });
    overTheBall({ palette, lightPosition: [-30, 25, 10] }, new Vector3(-30, 25, 10), (t, highlight, [red, green]) => {
      expect(Math.abs(red - Math.min(255 * (t + highlight), 255))).toBeLessThan(2);
      expect(Math.abs(green - Math.min(40 + 255 * highlight, 255))).toBeLessThan(2);
    });
  });
});
