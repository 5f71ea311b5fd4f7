import { PerspectiveCamera, PlaneGeometry, SphereGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { cameraFrom, draw, meshOf, type Picture, sceneOf } from '../support/pixels.js';
import { correlation, SIDE, sheetOf, styleOf } from './support.js';

// The tooth alone is shown, so that strokes which move rightly cannot hide grain which does not.
const toothOn = (patch: string, reads: string[]) =>
  styleOf(`uniform float grain; void main() { inkFragColor = vec4(vec3(inkPaper(${patch}).tooth), 1.0); }`, reads);
const SURFACE = toothOn('', ['strokes', 'paper']);
const SKY = toothOn('inkSkyPatch()', ['strokes', 'paper']);
const STILL = toothOn('', ['paper']);
const LINED = { ...toothOn('', ['lines', 'strokes', 'paper']), lines: 'own' as const };
for (const style of [SURFACE, SKY, STILL, LINED]) style.parameters = { grain: { type: 'number', default: 6 } };

const GROUND = sheetOf('grey', new PlaneGeometry(400, 400, 20, 20).rotateX(-Math.PI / 2));
const toothOf = (style, camera, objects = [GROUND], options = {}) =>
  draw(sceneOf(...objects), camera, { style, size: [SIDE, SIDE], ...options });
const inkOf = (picture: Picture) => (x, y) => picture.ink(x, y);

function walker({ ahead = 0, aside = 0, turn = 0, pitch = -0.55, fov = 50 } = {}) {
  const camera = new PerspectiveCamera(fov, 1, 0.1, 500);
  camera.position.set(aside, 2, -ahead);
  camera.rotation.set(pitch, turn, 0, 'YXZ');
  camera.updateMatrixWorld();
  return camera;
}

/** What a pixel shows of the ground, or of the sky. */
function pointAt(camera, x, y, isSky = false) {
  const ray = new Vector3((2 * x + 1) / SIDE - 1, 1 - (2 * y + 1) / SIDE, 0).unproject(camera).sub(camera.position);
  return ray
    .multiplyScalar(isSky ? 1e4 : -camera.position.y / ray.y)
    .add(camera.position)
    .toArray();
}

/** Between two frames: at the same pixels, and at the same points of the ground or of the sky. */
function coherence(style, from, to, options = {}) {
  const [before, after] = [from, to].map((camera) => toothOf(style, camera, [GROUND], options));
  const followed = (x, y) => after.ink(...after.place(to, ...pointAt(from, x, y, style === SKY)));
  return { still: correlation(inkOf(before), inkOf(after)), riding: correlation(inkOf(before), followed) };
}

const MOVES = {
  walks: { ahead: 0.12 },
  sidesteps: { aside: 0.15 },
  turns: { turn: 0.04 },
  zooms: { fov: 47.5 },
};

describe.each(['interactive', 'final'])('at %s quality', (quality) => {
  test.each(Object.entries(MOVES))('the grain stays on the ground as the camera %s', (_, move) => {
    const { still, riding } = coherence(SURFACE, walker(), walker(move), { quality });
    expect(riding).toBeGreaterThan(0.65);
    expect(still).toBeLessThan(0.35);
  });

  test('it is as fine and as round far off, on a grazing ground, as on a sheet that lies still', () => {
    const [still, riding] = [STILL, SURFACE].map((style) =>
      inkOf(toothOf(style, walker({ pitch: -0.3 }), [GROUND], { quality })),
    );
    for (const [right, down] of [
      [1, 0],
      [0, 1],
      [3, 0],
      [0, 3],
    ]) {
      const [own, wanted] = [riding, still].map((ink) => correlation(ink, (x, y) => ink(x + right, y + down), 70, 170));
      expect(Math.abs(own - wanted)).toBeLessThan(0.15);
    }
  });
});

test('paper with no strokes to ride on is a shower door, by the same measure', () => {
  expect(coherence(STILL, walker(), walker(MOVES.sidesteps)).riding).toBeLessThan(0.1);
});

test('the grain never pops through a whole octave of zoom, even on a sheet that is all at one depth', () => {
  const steps = 24;
  const pictures = Array.from({ length: steps + 1 }, (_, step) =>
    toothOf(SURFACE, cameraFrom([0, 0, 1], 4 * 2 ** (-step / steps)), [sheetOf()]),
  );
  const zoomed = (x) => SIDE / 2 + (x + 0.5 - SIDE / 2) * 2 ** (1 / steps);
  const likenesses = pictures
    .slice(1)
    .map((next, step) => correlation(inkOf(pictures[step]), (x, y) => next.ink(zoomed(x), zoomed(y))));
  expect(Math.min(...likenesses)).toBeGreaterThan(0.65);
  expect(Math.max(...likenesses) - Math.min(...likenesses)).toBeLessThan(0.2);
});

test("the sky's grain turns with the camera, and stays put as it walks", () => {
  const up = { pitch: 0.5 };
  const turned = coherence(SKY, walker(up), walker({ ...up, turn: 0.05 }));
  expect(turned.riding).toBeGreaterThan(0.7);
  expect(turned.still).toBeLessThan(0.2);
  expect(coherence(SKY, walker(up), walker({ ...up, ahead: 5 })).still).toBeGreaterThan(0.99);
});

test("the sky's strokes run level overhead and underfoot, and do not swirl", () => {
  const code = 'void main() { inkFragColor = vec4(vec3(abs(inkStrokeDirection(inkSkyPatch()).y)), 1.0); }';
  const slant = styleOf(code, ['strokes']);
  for (const pitch of [1.2, Math.PI / 2, -Math.PI / 2]) {
    const picture = toothOf(slant, walker({ pitch }));
    const slants = [20, 120, 220].flatMap((x) => [20, 120, 220].map((y) => 1 - picture.ink(x, y)));
    expect(Math.max(...slants)).toBeLessThan(0.5);
  }
});

test('the grain of an outline moves with its part, also where the line lies beside it', () => {
  const style = { ...LINED, parameters: { ...LINED.parameters, lineWidth: { type: 'width' } } };
  const [before, after] = [0, 9].map((px) => {
    const square = meshOf(new PlaneGeometry(2, 2), {}, [(4 * px) / SIDE, 0, 0]);
    return toothOf(style, cameraFrom([0, 0, 1]), [square], { parameters: { lineWidth: 5 } });
  });
  // Rows 56 to 59 lie just above the square, in the outer half of its outline.
  const above = (picture, px) => (x, y) => picture.ink(x + px, 56 + ((y >> 1) & 3));
  expect(correlation(above(before, 0), above(after, 9), 70, 170)).toBeGreaterThan(0.9);
});

test('a ball that rolls carries its grain', () => {
  const [before, after] = [0, 0.06].map((angle) => {
    const ball = meshOf(new SphereGeometry(1.9, 48, 32)).rotateY(angle);
    return toothOf(SURFACE, cameraFrom([0, 0, 1]), [ball]);
  });
  const rolled = (x, y) => {
    const [right, up] = [x + 0.5 - SIDE / 2, y + 0.5 - SIDE / 2];
    const out = Math.sqrt((0.475 * SIDE) ** 2 - right ** 2 - up ** 2);
    return after.ink(SIDE / 2 + right * Math.cos(0.06) + out * Math.sin(0.06), y);
  };
  expect(correlation(inkOf(before), rolled, 70, 170)).toBeGreaterThan(0.6);
  expect(correlation(inkOf(before), inkOf(after), 70, 170)).toBeLessThan(0.2);
});

test.each(['crayon', 'pencil', 'watercolor'])('the finest detail of %s moves with the ground', (style) => {
  const [from, to] = [walker(), walker({ aside: 0.2, turn: -0.03 })];
  const [before, after] = [from, to].map((camera) => toothOf(style, camera, [GROUND], { parameters: { grain: 4 } }));
  const detail = (picture) => (x, y) => picture.ink(x, y) - picture.inkIn(x - 2, y - 2, x + 3, y + 3) / 25;
  const followed = (x, y) => detail(after)(...after.place(to, ...pointAt(from, x, y)).map(Math.floor));
  expect(correlation(detail(before), followed)).toBeGreaterThan(0.5);
  expect(correlation(detail(before), detail(after))).toBeLessThan(0.2);
});
