import {
  BatchedMesh,
  Bone,
  BoxGeometry,
  DirectionalLight,
  Float32BufferAttribute,
  InstancedMesh,
  Matrix3,
  Matrix4,
  PlaneGeometry,
  Skeleton,
  SkinnedMesh,
  SphereGeometry,
  Uint16BufferAttribute,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, test } from 'vitest';
import { cameraFrom, draw, meshOf, sceneOf } from '../support/pixels.js';
import { blurred, correlation, drawn, meanInk, SIDE, sheetOf, strokeAngle, styleOf } from './support.js';

const UNIT_PX = SIDE / 4;

function mapped(scale, degrees = 0, sheet = sheetOf('#666')) {
  const [cosine, sine] = [Math.cos, Math.sin].map((part) => scale * part((degrees * Math.PI) / 180));
  sheet.geometry.attributes.uv.applyMatrix3(new Matrix3(cosine, sine, 0, -sine, cosine, 0, 0, 0, 1));
  return sheet;
}

/** Between two lines, in degrees. */
const between = (one, other) => Math.abs(((one - other + 450) % 180) - 90);

describe.each(['crayon', 'pencil', 'hatch'])('%s', (style) => {
  test('UVs scaled by 0.01 or 100 give the very same strokes', () => {
    const plain = drawn(style, mapped(1));
    expect(meanInk(plain)).toBeGreaterThan(0.08);
    for (const scale of [0.01, 100]) expect(drawn(style, mapped(scale)).shareDiffering(plain)).toBeLessThan(0.001);
  });

  test('turning the UVs, or strokeAngle, turns the strokes', () => {
    const level = strokeAngle(drawn(style, mapped(1)));
    expect(between(level, 0)).toBeLessThan(15);
    for (const degrees of [90, 35]) {
      expect(between(strokeAngle(drawn(style, mapped(1, degrees))), level + degrees)).toBeLessThan(10);
    }
    const turned = drawn(style, mapped(1), { parameters: { strokeAngle: 60 } });
    expect(between(strokeAngle(turned), level + 60)).toBeLessThan(10);
  });

  test.each([0, 90])('the step across a UV seam, turned by %i°, is no greater than elsewhere', (degrees) => {
    const half = (x) => sheetOf('#666', new PlaneGeometry(4, 8, 8, 16).translate(x, 0, 0));
    const halves = [half(-2), mapped(37, degrees, half(2))];
    const picture = drawn(style, sheetOf('#666', mergeGeometries(halves.map(({ geometry }) => geometry))));
    const stepAt = (x) => {
      let sum = 0;
      for (let y = 0; y < SIDE; y++) sum += Math.abs(picture.ink(x, y) - picture.ink(x - 1, y));
      return sum;
    };
    const elsewhere = Array.from({ length: 80 }, (_, at) => stepAt(SIDE / 2 + (at % 2 ? 1 : -1) * (4 + at)));
    expect(stepAt(SIDE / 2)).toBeLessThanOrEqual(Math.max(...elsewhere));
    const band = (x) => picture.inkIn(x - 10, 0, x + 10, SIDE);
    expect(band(SIDE / 2) / ((band(50) + band(SIDE - 50)) / 2)).toBeCloseTo(1, 0);
  });

  test('strokes keep their size while zooming, and never pop', () => {
    const spans = Array.from({ length: 13 }, (_, step) => 4 * 2 ** (-step / 12));
    const pictures = spans.map((span) => drawn(style, sheetOf('#666'), { camera: cameraFrom([0, 0, 1], span) }));
    const tones = pictures.map((picture) => meanInk(picture));
    expect(Math.min(...tones) / Math.max(...tones)).toBeGreaterThan(0.75);
    const zoomed = (x) => Math.floor(SIDE / 2 + (x + 0.5 - SIDE / 2) * 2 ** (1 / 12));
    for (const [step, picture] of pictures.slice(1).entries()) {
      const nearer = blurred(picture);
      expect(correlation(blurred(pictures[step]), (x, y) => nearer(zoomed(x), zoomed(y)))).toBeGreaterThan(0.6);
    }
    const fineness = (picture) => {
      const ink = blurred(picture);
      return correlation(ink, (x, y) => ink(x, y + 2));
    };
    const close = drawn(style, sheetOf('#666'), { camera: cameraFrom([0, 0, 1], 4 / 256) });
    expect(Math.abs(fineness(close) - fineness(pictures[0]))).toBeLessThan(0.12);
  });
});

describe('strokes move with the surface and not with the screen', () => {
  const [RIGHT_PX, UP_PX] = [31, 17];
  const shift = (share) => new Matrix4().makeTranslation((share * RIGHT_PX) / UNIT_PX, (share * UP_PX) / UNIT_PX, 0);
  const moved = (share) => {
    const sheet = sheetOf('#777');
    sheet.applyMatrix4(shift(share));
    return sheet;
  };
  const instance = (share) => {
    const { geometry, material } = sheetOf('#777');
    const mesh = new InstancedMesh(geometry, material, 1);
    mesh.setMatrixAt(0, shift(share));
    return mesh;
  };
  const batched = (share) => {
    const { geometry, material } = sheetOf('#777');
    const mesh = new BatchedMesh(1, 100, 300, material);
    return mesh.setMatrixAt(mesh.addInstance(mesh.addGeometry(geometry)), shift(share));
  };
  const morph = (share) => {
    const sheet = sheetOf('#777');
    sheet.geometry.morphAttributes.position = [sheet.geometry.attributes.position.clone().applyMatrix4(shift(1))];
    return Object.assign(sheet, { morphTargetInfluences: [share] });
  };
  const skin = (share) => {
    const { geometry, material } = sheetOf('#777');
    const { count } = geometry.attributes.position;
    geometry.setAttribute('skinIndex', new Uint16BufferAttribute(4 * count, 4));
    geometry.setAttribute('skinWeight', new Float32BufferAttribute(Array(count).fill([1, 0, 0, 0]).flat(), 4));
    const bone = new Bone();
    const mesh = new SkinnedMesh(geometry, material).add(bone);
    mesh.bind(new Skeleton([bone]));
    bone.applyMatrix4(shift(share));
    return mesh;
  };

  test.each([
    ['crayon', 'object', moved],
    ['crayon', 'instance', instance],
    ['crayon', 'batch', batched],
    ['crayon', 'morph', morph],
    ['crayon', 'skin', skin],
    ['pencil', 'object', moved],
    ['hatch', 'object', moved],
    ['watercolor', 'object', moved],
  ])('%s on a moving %s', (style, _, make) => {
    const [before, after] = [0, 1].map((share) => blurred(drawn(style, make(share))));
    const riding = correlation(before, (x, y) => after(x + RIGHT_PX, y - UP_PX));
    expect(riding).toBeGreaterThan(0.7);
    expect(correlation(before, after)).toBeLessThan(riding - 0.35);
  });
});

test('a model of any size, far from the origin, gets the same drawing', () => {
  const pictureOf = (scale, away) => {
    const ball = meshOf(new SphereGeometry(1.7 * scale), { color: 'teal' }, [away, away, 0]);
    return drawn('crayon', ball, { camera: cameraFrom([1, 1, 2], 4 * scale, [away, away, 0]) });
  };
  const plain = pictureOf(1, 0);
  for (const [scale, away] of [
    [1e-3, 0],
    [1e4, 0],
    [1, 1e6],
  ]) {
    expect(pictureOf(scale, away).shareDiffering(plain, 16)).toBeLessThan(0.005);
  }
});

test('a box that is stretched into a wall does not stretch its strokes', () => {
  const wall = meshOf(new BoxGeometry());
  wall.scale.set(80, 5, 1);
  const code =
    'void main() { inkFragColor = vec4(0.5 * length(inkPatch().alongSlope) / length(inkPatch().acrossSlope), 0, 0, 1); }';
  const [red] = draw(sceneOf(wall), cameraFrom([0, 0, 1]), { style: styleOf(code, ['strokes']) }).at(100, 100);
  expect(Math.abs(red - 128)).toBeLessThan(3);
});

test('hatching darkens steadily with shade, and lighter strokes stay in place', () => {
  const pictures = Array.from({ length: 11 }, (_, step) => {
    const sun = new DirectionalLight('white', 3);
    sun.position.set(Math.sin(0.27 * step), 0, Math.cos(0.27 * step));
    return drawn('hatch', [sheetOf('#ccc'), sun], { parameters: { wobble: 0 } });
  });
  const tones = pictures.map((picture) => meanInk(picture));
  expect(tones[0]).toBeLessThan(0.015);
  expect(tones[10]).toBeGreaterThan(0.6);
  for (let step = 4; step < tones.length; step++) {
    expect(tones[step]).toBeGreaterThan(tones[step - 1]);
    expect(tones[step] - tones[step - 1]).toBeLessThan(0.25);
    let lost = 0;
    for (let at = 0; at < SIDE * SIDE; at++) {
      const [before, after] = [step - 1, step].map((which) => pictures[which].ink(at % SIDE, at / SIDE));
      lost += Math.max(before - after, 0) / SIDE ** 2;
    }
    expect(lost).toBeLessThan(0.001);
  }
});
