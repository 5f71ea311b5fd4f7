import { DataTexture, DirectionalLight, PerspectiveCamera, PlaneGeometry, SphereGeometry } from 'three';
import { Sky } from 'three/addons/objects/Sky.js';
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

it('a decal is in the image of an SVG with no outline, as on the canvas', async () => {
  const map = Object.assign(new DataTexture(Uint8Array.of(255, 220, 0, 255), 1, 1), { needsUpdate: true });
  const material = { map, transparent: true, polygonOffset: true, polygonOffsetFactor: -4 };
  const scene = sceneOf(boxOf(2), meshOf(new PlaneGeometry(1, 1), material, [0, 0, 1]));
  const camera = cameraFrom([1, 1, 2]);
  const canvas = draw(scene, camera, { size: [120, 120], quality: 'final', parameters: { lineWidth: 2 } });
  const svg = await drawScene(scene, camera, { format: 'svg', ink: sharedInk(), fills: 'pixels' });
  expect((await pictureOf(svg, 120, 120)).shareDiffering(canvas, 90)).toBeLessThan(0.005);
});

it("three's Sky has its clouds in the file, and afterwards on the canvas too", async () => {
  const sceneWith = (cloudCoverage: number) => {
    const sky = new Sky();
    sky.scale.setScalar(1000);
    sky.material.uniforms.sunPosition.value.set(0, 0.05, 1);
    sky.material.uniforms.cloudCoverage.value = cloudCoverage;
    return sceneOf(sky, boxOf(0.2, [0, 3, -5]));
  };
  const camera = new PerspectiveCamera(50).rotateX(0.6);
  const options = { size: [64, 64], style: 'technical' };
  const [clear, cloudy] = [0, 0.5].map((coverage) => draw(sceneWith(coverage), camera, options));
  expect(clear.shareDiffering(cloudy, 8)).toBeGreaterThan(0.2);

  const scene = sceneWith(0.5);
  const svg = await drawScene(scene, camera, { format: 'svg', ink: sharedInk(), fills: 'pixels', onWarning() {} });
  expect((await pictureOf(svg, 64, 64)).shareDiffering(cloudy, 8)).toBeLessThan(0.05);
  expect(draw(scene, camera, options).shareDiffering(cloudy, 0)).toBe(0);
});
