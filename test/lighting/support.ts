import { Color, MathUtils, PerspectiveCamera, PointLight, SphereGeometry, Vector3 } from 'three';
import { meshOf, Picture, readPicture, sharedInk } from '../support/pixels.js';

export const METHODS = ['deferred', 'standard'] as const;

export function randomFrom(seed: number) {
  MathUtils.seededRandom(seed);
  return (from: number, to: number) => MathUtils.lerp(from, to, MathUtils.seededRandom());
}

export function placed(object, position: number[]) {
  object.position.fromArray(position);
  return object;
}

/** As a scene file makes it. */
export function smooth(light) {
  light.userData.inkFalloff = 'smooth';
  return light;
}

export function scatteredLights(count: number, radius: number, seed = 1) {
  const random = randomFrom(seed);
  return Array.from({ length: count }, () => {
    const light = smooth(new PointLight(new Color().setHSL(random(0, 1), 1, 0.6), 0.5, radius * random(0.6, 1.4)));
    return placed(light, [random(-2, 2), random(-2, 2), random(-1, 2.5)]);
  });
}

export const BALL_RADIUS = 1.5;
export const ball = (material = {}) => meshOf(new SphereGeometry(BALL_RADIUS, 96, 48), material);

export function perspectiveFrom(position: number[], scale = 1) {
  const camera = placed(new PerspectiveCamera(45, 1, 0.1 * scale, 50 * scale), position);
  camera.lookAt(new Vector3());
  camera.updateMatrixWorld();
  return camera;
}

/** The latest `draw` again, put together from square pieces. */
export function drawInTiles(scene, camera, size: number, tile: number) {
  const ink = sharedInk();
  const data = new Uint8Array(4 * size * size);
  ink.renderer.setSize(tile, tile, false);
  for (let y = 0; y < size; y += tile) {
    for (let x = 0; x < size; x += tile) {
      ink.render(scene, camera, { picture: { width: size, height: size }, offset: { x, y } });
      const piece = readPicture(ink.renderer).data;
      for (let row = 0; row < tile; row++) {
        data.set(piece.subarray(4 * tile * row, 4 * tile * (row + 1)), 4 * ((y + row) * size + x));
      }
    }
  }
  return new Picture(size, size, data);
}
