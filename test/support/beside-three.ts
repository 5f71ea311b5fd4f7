import { AmbientLight, DataTexture, LinearFilter, Mesh, PlaneGeometry, Scene, WebGLRenderer } from 'three';
import { expect } from 'vitest';
import { InkRenderer, STYLES } from '../../src/index.js';
import { cameraFrom, readPicture } from './pixels.js';

export const SIDE = 64;
export const renderer = new WebGLRenderer({ stencil: true });
renderer.setSize(SIDE, SIDE, false);
renderer.setClearColor('white');
export const ink = new InkRenderer(renderer);

/** Shows each surface in its own colour, as three does under a plain white light. */
export const FLAT = {
  ...STYLES.line,
  name: 'flat',
  shaded: true,
  techniques: [
    {
      passes: [{ fragment: { file: 'flat.frag', code: 'void main() { inkFragColor = vec4(inkColor().rgb, 1.0); }' } }],
    },
  ],
};

/** Sees from -2 to 2, so a unit is 16 pixels. */
export const FRONT = cameraFrom([0, 0, 1]);

export function whiteLit(...objects) {
  return new Scene().add(new AmbientLight('white', Math.PI), ...objects);
}

export function card(material, [x, y, z] = [0, 0, 0], width = 2, height = width) {
  const mesh = new Mesh(new PlaneGeometry(width, height), material);
  mesh.position.set(x, y, z);
  return mesh;
}

/** `texel` takes u and v, and gives RGBA from 0 to 1. */
export function image(texel, side = 16) {
  const data = new Uint8Array(4 * side * side);
  for (let at = 0; at < side * side; at++) {
    const values = texel(((at % side) + 0.5) / side, (Math.floor(at / side) + 0.5) / side);
    data.set(
      values.map((value) => Math.round(255 * value)),
      4 * at,
    );
  }
  return Object.assign(new DataTexture(data, side, side), { magFilter: LinearFilter, needsUpdate: true });
}

export function byThree(scene, camera = FRONT) {
  renderer.render(scene, camera);
  return readPicture(renderer);
}

export function byInk(scene, options = {}, camera = FRONT) {
  const defaults = {
    style: FLAT,
    parameters: { lineWidth: 0 },
    quality: 'interactive',
    background: undefined,
    tileBytes: 256e6,
  };
  Object.assign(ink, defaults, options).render(scene, camera);
  return readPicture(renderer);
}

/** Ours comes first, so that it cannot lean on anything that three's render leaves behind. */
export function expectAsThree(scene, options = {}, camera = FRONT) {
  const picture = byInk(scene, options, camera);
  const reference = byThree(scene, camera);
  expect(reference.inkIn()).toBeGreaterThan(20);
  expect(picture.shareDiffering(reference, 3)).toBeLessThan(0.002);
  return picture;
}

/** How many meshes the latest frame drew in the style, and whether it left any to three. */
export function whoDrew() {
  return { styled: ink.stats.meshDraws > 0, three: ink.stats.passes.includes('three') };
}
