import { DataTexture } from 'three';
import { expect, test } from 'vitest';
import { cameraFrom, draw, sceneOf, sharedInk } from '../support/pixels.js';
import { correlation, drawn, meanInk, SIDE, sheetOf, styleOf } from './support.js';

/** Black where a tip at this pressure leaves pigment. */
const RUBBING = styleOf(
  'uniform float force; void main() { inkFragColor = vec4(vec3(1.0 - inkCatch(inkPaper(), force, 0.05)), 1.0); }',
  ['paper'],
);

RUBBING.parameters = { force: { type: 'number' } };

const rubbed = (force, size = [SIDE, SIDE]) =>
  draw(sceneOf(), cameraFrom([0, 0, 1]), { style: RUBBING, size, parameters: { force, grain: 4 } });

test('pigment covers as much of the paper as the pressure asks', () => {
  expect(meanInk(rubbed(0))).toBe(0);
  expect(meanInk(rubbed(1))).toBe(1);
  for (const force of [0.2, 0.5, 0.8]) expect(Math.abs(meanInk(rubbed(force)) - force)).toBeLessThan(0.06);
});

test('the tooth does not repeat', () => {
  const picture = rubbed(0.5, [2400, SIDE]);
  const ink = (x, y) => picture.ink(x, y);
  expect(correlation(ink, (x, y) => ink(x + 1, y), 0, 80)).toBeGreaterThan(0.15);
  let most = 0;
  for (let shift = 10; shift < 2300; shift++)
    most = Math.max(
      most,
      correlation(ink, (x, y) => ink(x + shift, y), 0, 80),
    );
  expect(most).toBeLessThan(0.15);
});

test("wax catches on the light spots of the user's own paper, however faint they are", () => {
  const stripes = Array.from({ length: 32 * 32 }, (_, at) =>
    at % 32 < 16 ? [250, 240, 200, 255] : [244, 234, 194, 255],
  );
  const paper = Object.assign(new DataTexture(new Uint8Array(stripes.flat()), 32, 32), { needsUpdate: true });
  // At this size and grain a texel is a pixel.
  const options = { size: [300, 300], parameters: { paper, pressure: 0 } };
  const picture = drawn('crayon', sheetOf('blue'), options);
  expect(picture.inkIn(66, 0, 78, 300)).toBeGreaterThan(1.5 * picture.inkIn(82, 0, 94, 300));
  const bare = drawn('crayon', [], options);
  for (const [at, value] of [250, 240, 200].entries()) expect(Math.abs(bare.at(8, 8)[at] - value)).toBeLessThan(2);
});

test('the paper is there again after the context was lost', async () => {
  const before = drawn('crayon', sheetOf('blue'));
  const { renderer } = sharedInk();
  const event = (name) => new Promise((done) => renderer.domElement.addEventListener(name, done, { once: true }));
  await Promise.all([event('webglcontextlost'), renderer.forceContextLoss()]);
  await new Promise((done) => setTimeout(done));
  await Promise.all([event('webglcontextrestored'), renderer.forceContextRestore()]);
  expect(drawn('crayon', sheetOf('blue')).shareDiffering(before, 0)).toBe(0);
});
