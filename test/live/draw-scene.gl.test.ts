import { DirectionalLight, SphereGeometry } from 'three';
import { expect, it } from 'vitest';
import { drawScene } from '../../src/documents/figure/live/draw-scene.js';
import { cameraFrom, draw, meshOf, Picture, sceneOf, sharedInk } from '../support/pixels.js';
import { beyond, boxOf } from './support.js';

async function pictureOf(svg: Uint8Array, width: number, height: number) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' })) });
  await image.decode();
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.drawImage(image, 0, 0, width, height);
  return new Picture(width, height, new Uint8Array(context.getImageData(0, 0, width, height).data));
}

it.each(['vector', 'pixels'])('an SVG with %s fills looks as the canvas does', async (fills) => {
  const [block, cover, ball] = [
    boxOf(1.6, [-0.8, 0, 0], '#48c'),
    boxOf(1.2, [0.8, 0, 0]),
    meshOf(new SphereGeometry(0.4), {}, [0.8, 0, 0]),
  ];
  cover.userData.ink = { ghost: true, section: false };
  ball.userData.ink = { highlight: '#d33' };
  const [scene, camera] = [
    sceneOf(block, cover, ball, new DirectionalLight('white', 3).translateZ(1)),
    cameraFrom([1, 1, 2]),
  ];
  const options = { size: [240, 240], quality: 'final', parameters: { occlusion: 0, lineWidth: 1.5, hatchWidth: 0.4 } };
  const uncut = draw(scene, camera, options);
  const canvas = draw(scene, camera, { ...options, section: [beyond('z', 0.1)] });
  const svg = await drawScene(scene, camera, { format: 'svg', ink: sharedInk(), fills });
  const picture = await pictureOf(svg, 240, 240);
  expect(new TextDecoder().decode(svg).includes('<image')).toBe(fills === 'pixels');
  expect(picture.shareDiffering(canvas, 50)).toBeLessThan(0.01);
  expect(picture.shareDiffering(uncut, 50)).toBeGreaterThan(0.05);
});
