import { BoxGeometry, DirectionalLight, WebGLRenderer } from 'three';
import { expect, test } from 'vitest';
import { InkRenderer } from '../../src/index.js';
import { cameraFrom, meshOf, readPicture, sceneOf } from '../support/pixels.js';

test('after compileAsync by day, a dusk that comes much later compiles nothing', async () => {
  const renderer = new WebGLRenderer();
  renderer.setSize(16, 16, false);
  const ink = new InkRenderer(renderer, { style: 'toon' });
  const [sun, camera] = [new DirectionalLight('white', 2), cameraFrom([0, 1, 0.1])];
  const scene = sceneOf(meshOf(new BoxGeometry()), sun);
  await ink.compileAsync(scene, camera);
  expect(sun.intensity).toBe(2);
  // Long enough for what goes unused to be freed.
  for (let frame = 0; frame < 250; frame++) ink.render(scene, camera);
  const [day] = readPicture(renderer).at(8, 8);
  const programs = new Set(renderer.info.programs);

  sun.intensity = 0.15;
  ink.render(scene, camera);
  expect(readPicture(renderer).at(8, 8)[0]).toBeLessThan(0.5 * day);
  expect(renderer.info.programs.filter((program) => !programs.has(program)).map(({ name }) => name)).toEqual([]);
  ink.dispose();
  renderer.dispose();
});
