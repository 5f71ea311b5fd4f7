import { PlaneGeometry } from 'three';
import type { Style } from '../../src/spec/effect.js';
import { cameraFrom, draw, meshOf, type Picture, sceneOf } from '../support/pixels.js';

export const HAND_STYLES = ['crayon', 'pencil', 'hatch', 'watercolor'];
export const SIDE = 240;
/** A test's picture is a fifth of the reference's size, so these give strokes and grain of about their usual size. */
export const COARSE = { strokeSize: 4, grain: 4 };

/** Faces the camera, and overfills its view. */
export function sheetOf(color = '#555', geometry = new PlaneGeometry(8, 8, 4, 4)) {
  return meshOf(geometry, { color });
}

export function drawn(style: string, objects, { camera = cameraFrom([0, 0, 1]), parameters = {}, ...options } = {}) {
  const coarse = style === 'watercolor' ? { grain: 4 } : COARSE;
  const settings = { style, size: [SIDE, SIDE], background: 'white', parameters: { ...coarse, ...parameters } };
  return draw(sceneOf(...[objects].flat()), camera, { ...settings, ...options });
}

/** Darkness, averaged over a square round each pixel. */
export function blurred(picture: Picture, radius = 1) {
  const area = (2 * radius + 1) ** 2;
  return (x, y) => picture.inkIn(x - radius, y - radius, x + radius + 1, y + radius + 1) / area;
}

/** Of two functions of a pixel, over a square. */
export function correlation(one, other, from = 50, to = SIDE - 50) {
  let [count, sumA, sumB, sumAA, sumBB, sumAB] = [0, 0, 0, 0, 0, 0];
  for (let y = from; y < to; y += 2) {
    for (let x = from; x < to; x += 2) {
      const [a, b] = [one(x, y), other(x, y)];
      [count, sumA, sumB] = [count + 1, sumA + a, sumB + b];
      [sumAA, sumBB, sumAB] = [sumAA + a * a, sumBB + b * b, sumAB + a * b];
    }
  }
  return (count * sumAB - sumA * sumB) / Math.sqrt((count * sumAA - sumA ** 2) * (count * sumBB - sumB ** 2));
}

/** The way that strokes run, in degrees anticlockwise from the horizontal: at right angles to the strongest changes. */
export function strokeAngle(picture: Picture) {
  const ink = blurred(picture);
  let [difference, product] = [0, 0];
  for (let y = 20; y < SIDE - 20; y += 2) {
    for (let x = 20; x < SIDE - 20; x += 2) {
      const [right, up] = [ink(x + 1, y) - ink(x - 1, y), ink(x, y - 1) - ink(x, y + 1)];
      difference += up * up - right * right;
      product -= 2 * right * up;
    }
  }
  return (Math.atan2(product, difference) * 90) / Math.PI;
}

export const meanInk = (picture: Picture, margin = 20) =>
  picture.inkIn(margin, margin, picture.width - margin, picture.height - margin) /
  ((picture.width - 2 * margin) * (picture.height - 2 * margin));

/** A style of one pass over the whole picture, as a user would write it. */
export function styleOf(code: string, reads: string[]): Style {
  const passes = [{ fragment: { file: 'test.frag', code }, reads, covers: 'picture' as const }];
  const background = [1, 1, 1, 1] as const;
  return {
    name: 'test',
    description: '',
    parameters: {},
    background,
    lines: 'detected',
    shaded: true,
    techniques: [{ passes }],
  };
}
