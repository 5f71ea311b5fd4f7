import { BoxGeometry, DataTexture, Fog, PlaneGeometry, SphereGeometry, TorusKnotGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { STYLES } from '../../src/styles/index.js';
import { cameraFrom, draw, meshOf, Picture, readPicture, sceneOf, sharedInk } from '../support/pixels.js';
import { blurred, COARSE, correlation, drawn, HAND_STYLES, meanInk, SIDE, sheetOf } from './support.js';

const knot = () => meshOf(new TorusKnotGeometry(1, 0.36, 80, 14), { color: 'tomato' });
const square = (color, side = 2, place = [0, 0, 0]) => meshOf(new PlaneGeometry(side, side), { color }, place);

/** The mean red, green, blue and alpha of a rectangle. */
function colorIn(picture, left, top, right, bottom) {
  const sums = [0, 0, 0, 0];
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) for (const [at, value] of picture.at(x, y).entries()) sums[at] += value;
  }
  return sums.map((sum) => sum / ((right - left) * (bottom - top)));
}

describe.each(HAND_STYLES)('%s', (style) => {
  test('the same seed gives the same bytes, and another seed another drawing', () => {
    const [first, other, again] = [7, 8, 7].map((seed) => drawn(style, knot(), { parameters: { seed } }));
    expect(again.shareDiffering(first, 0)).toBe(0);
    expect(other.shareDiffering(first, 8)).toBeGreaterThan(0.1);
  });

  test('it is steady, unless it boils so many times a second', () => {
    const at = (time, boil) => drawn(style, knot(), { time, parameters: { boil } });
    expect(at(9, 0).shareDiffering(at(0, 0), 0)).toBe(0);
    expect(at(0.49, 4).shareDiffering(at(0.25, 4), 0)).toBe(0);
    expect(at(0.5, 4).shareDiffering(at(0.25, 4), 8)).toBeGreaterThan(0.1);
  });

  test('a line between a red-lined near object and a blue-lined far one is red', () => {
    const [near, far] = [square('white', 2, [-0.5, 0, 1]), square('white', 3, [0.3, 0, 0])];
    near.userData.ink = { lineColor: 'red' };
    far.userData.ink = { lineColor: 'blue' };
    const picture = drawn(style, [far, near], { parameters: { lineWidth: 6 } });
    const [red, , blue] = colorIn(picture, 148, 80, 152, 160);
    expect(red - blue).toBeGreaterThan(60);
    const [farRed, , farBlue] = colorIn(picture, 226, 60, 230, 180);
    expect(farBlue - farRed).toBeGreaterThan(60);
  });

  test('lineWidth 0 draws no line', () => {
    const lined = (lineWidth) => drawn(style, square('white'), { parameters: { lineWidth, outlineColor: 'red' } });
    const redness = (picture) =>
      colorIn(picture, 58, 70, 62, 170).reduce((red, green, at) => (at === 1 ? red - green : red));
    expect(redness(lined(4))).toBeGreaterThan(60);
    expect(redness(lined(0))).toBeLessThan(2);
  });

  test('a transparent background keeps its alpha, and over white gives the picture on white', () => {
    const clear = drawn(style, knot(), { background: 'transparent', parameters: { lineWidth: 3 } });
    expect(colorIn(clear, 0, 0, 12, 12)).toEqual([0, 0, 0, 0]);
    expect(drawn(style, square('red'), { background: 'transparent' }).at(120, 120)[3]).toBe(255);
    const overWhite = clear.data.map((value, at) => value + 255 - clear.data[at | 3]);
    const onWhite = drawn(style, knot(), { parameters: { lineWidth: 3 } });
    expect(new Picture(SIDE, SIDE, overWhite).shareDiffering(onWhite, 26)).toBeLessThan(0.002);
  });

  test('it can be seen on a black background', () => {
    const picture = drawn(style, square('orange'), { background: 'black' });
    expect(colorIn(picture, 0, 0, 30, 30)).toEqual([0, 0, 0, 255]);
    expect(colorIn(picture, 80, 80, 160, 160)[0]).toBeGreaterThan(100);
  });

  test('a picture twice the size is the same drawing', () => {
    const [small, large] = [1, 2].map((times) => drawn(style, knot(), { size: [times * SIDE, times * SIDE] }));
    const halved = (x, y) => large.inkIn(2 * x - 2, 2 * y - 2, 2 * x + 4, 2 * y + 4) / 36;
    const same = correlation(blurred(small), halved);
    const reseeded = correlation(blurred(drawn(style, knot(), { parameters: { seed: 1 } })), halved);
    expect(same).toBeGreaterThan(0.96);
    expect(1 - same).toBeLessThan((1 - reseeded) / 2);
  });

  test('its margins cut nothing off, even at the wildest settings', () => {
    const passes = STYLES[style].techniques[0].passes.map((pass) => ({ ...pass, margin: undefined }));
    const parameters = { wobble: 2, ...(style === 'watercolor' && { bleed: 1 }) };
    const [bounded, everywhere] = [STYLES[style], { ...STYLES[style], techniques: [{ passes }] }].map((described) =>
      draw(sceneOf(square('black', 1.5)), cameraFrom([0, 0, 1]), { style: described, size: [600, 600], parameters }),
    );
    expect(bounded.shareDiffering(everywhere, 1)).toBe(0);
  });

  test('a tile is a piece of the whole picture', () => {
    const mesh = knot();
    const whole = drawn(style, mesh, {
      size: [480, 480],
      parameters: { wobble: 2, ...(style === 'watercolor' && { bleed: 1 }) },
    });
    const ink = sharedInk();
    ink.renderer.setSize(131, 97, false);
    const frame = { picture: { width: 480, height: 480 }, offset: { x: 163, y: 79 } };
    ink.render(sceneOf(mesh), cameraFrom([0, 0, 1]), frame);
    const tile = readPicture(ink.renderer);
    const piece = tile.data.map((_, at) => whole.at(163 + ((at >> 2) % 131), 79 + (at >> 2) / 131)[at & 3]);
    expect(tile.shareDiffering(new Picture(131, 97, piece), 24)).toBeLessThan(0.01);
  });
});

test('final quality looks like interactive', () => {
  const [quick, final] = ['interactive', 'final'].map((quality) => drawn('crayon', knot(), { quality }));
  expect(correlation(blurred(quick, 2), blurred(final, 2))).toBeGreaterThan(0.9);
  expect(meanInk(quick) / meanInk(final)).toBeCloseTo(1, 1);
});

test('a crayon line is a darker shade of its object', () => {
  const picture = drawn('crayon', square('#30c040'), { parameters: { lineWidth: 5 } });
  const [red, green, blue] = colorIn(picture, 58, 70, 62, 170);
  expect(green).toBeGreaterThan(1.5 * Math.max(red, blue));
  expect(green).toBeLessThan(0.75 * colorIn(picture, 90, 90, 150, 150)[1]);
});

test('crayon crosses the outline in places, and falls short of it in others', () => {
  const picture = drawn('crayon', square('black', 3), {
    size: [600, 600],
    parameters: { lineWidth: 0, strokeSize: 1, grain: 1 },
  });
  const rows = Array.from({ length: 100 }, (_, at) => 100 + 4 * at);
  const inked = (x) => rows.filter((y) => picture.inkIn(x, y, x + 2, y + 4) > 2).length;
  expect(inked(71) + inked(527)).toBeGreaterThan(10);
  expect(inked(76) + inked(522)).toBeLessThan(inked(150) + inked(450) - 15);
  expect(inked(50) + inked(548)).toBe(0);
});

test('a watercolor wash is darker at its rim', () => {
  const parameters = { lineWidth: 0, wobble: 0, bleed: 0 };
  const [even, rimmed] = [0, 1].map((rims) =>
    drawn('watercolor', square('#4080d0'), { size: [600, 600], parameters: { ...parameters, rims } }),
  );
  const gain = (x) => rimmed.inkIn(x, 200, x + 2, 400) / even.inkIn(x, 200, x + 2, 400);
  expect(gain(150)).toBeGreaterThan(1.25);
  expect(gain(300)).toBeLessThan(1.1);
});

test.each(HAND_STYLES)(
  'a part in %s leaves the rest of the picture alone, and other parts are not drawn over',
  (style) => {
    const [left, right] = [square('red', 1.4, [-1, 0, 0]), square('blue', 1.4, [1, 0, 0])];
    const plain = draw(sceneOf(left, right), cameraFrom([0, 0, 1]), { style: 'line', size: [SIDE, SIDE] });
    left.userData.ink = { style };
    const mixed = draw(sceneOf(left, right), cameraFrom([0, 0, 1]), { style: 'line', size: [SIDE, SIDE] });
    expect(colorIn(mixed, 120, 0, SIDE, SIDE)).toEqual(colorIn(plain, 120, 0, SIDE, SIDE));
    expect(colorIn(mixed, 0, 0, SIDE, 60)).toEqual([255, 255, 255, 255]);
    expect(mixed.inkIn(40, 100, 80, 140) / 1600).toBeGreaterThan(0.1);

    left.userData.ink = { style: 'line' };
    expect(drawn(style, [left, right]).inkIn(30, 90, 90, 150)).toBe(0);
  },
);

test('a part shows through crayon glass', () => {
  const glass = meshOf(new BoxGeometry(3, 3, 2), { color: 'blue', transparent: true, opacity: 0.3 });
  const picture = drawn('crayon', [glass, meshOf(new SphereGeometry(0.7), { color: 'red' })]);
  const [red, , blue] = colorIn(picture, 105, 105, 135, 135);
  expect(red - blue).toBeGreaterThan(40);
  const [besideRed, , besideBlue] = colorIn(picture, 40, 40, 70, 200);
  expect(besideBlue - besideRed).toBeGreaterThan(10);
});

test.each(['crayon', 'watercolor'])('fog fades %s into the paper', (style) => {
  const inkAt = (far) => {
    const scene = Object.assign(sceneOf(sheetOf('navy')), { fog: new Fog('white', 0, far) });
    const parameters = { grain: COARSE.grain };
    return meanInk(draw(scene, cameraFrom([0, 0, 1]), { style, background: 'white', parameters }));
  };
  expect(inkAt(16)).toBeLessThan(0.8 * inkAt(1000));
  expect(inkAt(8)).toBeLessThan(0.04);
});

test('crayon draws a thin dark bar of a texture unbroken, as it must the stem of a letter', () => {
  const texels = new Uint8Array(4 * 100).fill(255).fill(0, 4 * 50, 4 * 51);
  const map = Object.assign(new DataTexture(texels, 100, 1), { needsUpdate: true });
  const picture = drawn('crayon', meshOf(new PlaneGeometry(5, 5), { color: 'white', map }));
  const rows = Array.from({ length: SIDE }, (_, y) =>
    Math.max(...[-1, 0, 1, 2, 3].map((x) => picture.ink(120 + x, y))),
  );
  expect(rows.filter((darkest) => darkest < 0.4).length).toBeLessThan(0.05 * SIDE);
});
