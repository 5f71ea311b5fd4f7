import {
  AmbientLight,
  Color,
  DataTexture,
  DirectionalLight,
  EquirectangularReflectionMapping,
  Fog,
  HemisphereLight,
  LightProbe,
  Mesh,
  MeshBasicMaterial,
  NeutralToneMapping,
  NoToneMapping,
  PlaneGeometry,
  PointLight,
  RectAreaLight,
  Scene,
  SRGBColorSpace,
} from 'three';
import { describe, expect, test } from 'vitest';
import { defaultsOf } from '../../src/spec/parameters.js';
import { toRgba } from '../../src/styles/colors.js';
import { STYLES } from '../../src/styles/index.js';
import { glowOf, inTheDark } from '../../src/styles/night.js';
import { toningOf } from '../../src/styles/tonings.js';
import { cameraFrom, draw, meshOf, readPicture, sceneOf, sharedInk } from '../support/pixels.js';
import { ball, drawInTiles, placed } from './support.js';

const SIDE = 160;
const front = cameraFrom([0, 0, 1]);
const SHADED = ['technical', 'toon', 'crayon', 'pencil', 'hatch', 'watercolor'];
const card = (side, material, x, y, z = 0.1) => meshOf(new PlaneGeometry(side, side), material, [x, y, z]);
const sun = (intensity) => placed(new DirectionalLight('white', intensity), [0, 0, 1]);

/** The mean colour of a square about a place in the world. */
function meanAt(picture, x, y, half = 0.25) {
  const [left, top] = picture.place(front, x - half, y + half, 0);
  const side = Math.round((half * picture.width) / 2);
  const sum = [0, 0, 0];
  for (let at = 0; at < side * side; at++) {
    const pixel = picture.at(left + (at % side), top + Math.floor(at / side));
    for (const k of [0, 1, 2]) sum[k] += pixel[k] / (side * side);
  }
  return { red: sum[0], green: sum[1], blue: sum[2], grey: (sum[0] + sum[1] + sum[2]) / 3, all: sum };
}

/**
 * A wall under a strip of sky, with two lamps, a thing that glows and an unlit one. Every picture has all of these, so
 * that a style compiles once.
 */
function stage({ daylight = 3, lamps = 0, glow = 0, sky = 'white', fogFar = 1e4 } = {}) {
  const unlit = placed(
    new Mesh(new PlaneGeometry(0.8, 0.8), new MeshBasicMaterial({ color: '#fc6' })),
    [1.3, 0.2, 0.1],
  );
  const scene = sceneOf(
    card(6, { color: '#bbb' }, 0, -2, 0),
    card(0.8, { color: '#444', emissive: '#ffd040', emissiveIntensity: glow }, 0, 0.2),
    unlit,
    sun(daylight),
    placed(new PointLight('#f20', lamps, 1), [-1.2, -1.3, 0.5]),
    placed(new PointLight('#0f4', lamps, 1), [1.2, -1.3, 0.5]),
  );
  return Object.assign(scene, { background: new Color(sky), fog: new Fog(sky, 0, fogFar) });
}
const PLACES = {
  sky: [0, 1.6],
  wall: [-1.3, 0.2],
  glow: [0, 0.2],
  unlit: [1.3, 0.2],
  red: [-1.2, -1.3],
  green: [1.2, -1.3],
};

function shown(style, settings) {
  const parameters = Object.fromEntries(
    ['strokeSize', 'grain'].filter((name) => STYLES[style].parameters[name]).map((name) => [name, 3]),
  );
  const scene = settings?.isScene ? settings : stage(settings);
  const picture = draw(scene, front, { style, parameters, size: [SIDE, SIDE] });
  return {
    picture,
    ...Object.fromEntries(Object.entries(PLACES).map(([name, [x, y]]) => [name, meanAt(picture, x, y)])),
  };
}

const gap = (one, other) => Math.max(...one.all.map((value, k) => Math.abs(value - other.all[k])));

describe.each(SHADED)('%s', (style) => {
  test('is dark under a sun of 0.15, and the same under any sun that is bright enough', () => {
    const [night, day, blazing] = [0.15, 1, 30].map((daylight) => shown(style, { daylight }));
    expect(night.wall.grey).toBeLessThan(0.5 * day.wall.grey);
    expect(night.wall.blue).toBeGreaterThan(night.wall.red + 8);
    expect(gap(day.wall, blazing.wall)).toBeLessThan(1);
    expect(gap(night.unlit, day.unlit)).toBeLessThan(style === 'crayon' ? 45 : 12);
  });

  test('shows each lamp as a pool of its own colour, and what is emissive as the brightest thing', () => {
    const { wall, red, green, glow } = shown(style, { daylight: 0.15, lamps: 1, glow: 2 });
    expect(red.red).toBeGreaterThan(Math.max(red.green, wall.red) + 50);
    expect(green.green).toBeGreaterThan(Math.max(green.red, wall.green) + 40);
    expect(glow.grey).toBeGreaterThan(Math.max(190, red.grey, green.grey));
    expect(glow.red).toBeGreaterThan(glow.blue + 30);
  });

  test('shows a red flash on a white thing by day', () => {
    const scene = stage({ glow: 1 });
    scene.children[1].material.color.set('white');
    scene.children[1].material.emissive.set('red');
    const { glow } = shown(style, scene);
    expect(glow.red).toBeGreaterThan(Math.max(glow.green, glow.blue) + 35);
  });

  test('gives what is emissive a halo, on the sky too', () => {
    const around = (glow) => {
      const scene = stage({ daylight: 0.15, glow, sky: '#101838' });
      scene.children[1].position.y = 1;
      const { picture } = shown(style, scene);
      return [0.8, 1.2].map((y) => meanAt(picture, 0.52, y, 0.05).red);
    };
    const [off, on] = [1e-6, 3].map(around);
    expect(Math.min(on[0] - off[0], on[1] - off[1])).toBeGreaterThan(12);
  });

  test('colours the sky, leaves things on their own paper, and fades them into the sky in fog', () => {
    const [white, blue] = ['white', '#5090f0'].map((sky) => shown(style, { sky }));
    expect(white.sky.grey).toBeGreaterThan(235);
    expect(blue.sky.blue).toBeGreaterThan(blue.sky.red + 45);
    expect(gap(blue.wall, white.wall)).toBeLessThan(1);

    const foggy = stage({ sky: '#5090f0', fogFar: 7 });
    foggy.children[2].material.fog = false;
    const { picture, unlit } = shown(style, foggy);
    expect(gap(unlit, blue.unlit)).toBeLessThan(3);
    foggy.children[0].material.visible = foggy.children[1].material.visible = false;
    expect(picture.shareDiffering(shown(style, foggy).picture, 8)).toBeLessThan(0.03);
  });
});

test.each(['crayon', 'pencil', 'hatch', 'watercolor'])(
  '%s draws the sky by hand, be it a colour or an image',
  (style) => {
    const { picture, sky } = shown(style, { sky: '#5090f0' });
    const reds = Array.from({ length: 200 }, (_, at) => picture.at(10 + 7 * (at % 20), 5 + 3 * Math.floor(at / 20))[0]);
    expect(Math.max(...reds) - Math.min(...reds)).toBeGreaterThan(20);
    const image = Object.assign(new DataTexture(new Uint8Array([0x50, 0x90, 0xf0, 255])), {
      colorSpace: SRGBColorSpace,
      needsUpdate: true,
    });
    expect(gap(shown(style, Object.assign(stage(), { background: image })).sky, sky)).toBeLessThan(2);
  },
);

test('watercolor lays a pale, plain sky evenly', () => {
  const { picture } = shown('watercolor', { sky: '#f6f0e0' });
  const blues = Array.from({ length: 12 }, (_, at) => meanAt(picture, 0.3 * at - 1.65, 1.7, 0.1).blue);
  expect(Math.max(...blues) - Math.min(...blues)).toBeLessThan(18);
  expect(Math.max(...blues)).toBeLessThan(228);
});

test('line, patent and blueprint have no tone, and each shows the sky in its own way', () => {
  const night = { daylight: 0.15, lamps: 1, glow: 2, sky: '#101838' };
  const [line, patent, blueprint] = ['line', 'patent', 'blueprint'].map((style) => shown(style, night));
  expect([line.wall.grey, line.red.grey, patent.wall.grey].map(Math.round)).toEqual([255, 255, 255]);
  expect(line.sky.all.map(Math.round)).toEqual([0x10, 0x18, 0x38]);
  const column = Array.from({ length: 12 }, (_, y) => patent.picture.at(20, y));
  expect(column.every(([red, green, blue]) => red === green && green === blue)).toBe(true);
  expect([0, 255].map((level) => column.some(([red]) => red === level))).toEqual([true, true]);
  expect(blueprint.sky.blue).toBeLessThan(0.6 * blueprint.wall.blue);
  expect(blueprint.sky.green / blueprint.sky.blue).toBeCloseTo(blueprint.wall.green / blueprint.wall.blue, 1);
});

test.each(['toon', 'line'])('%s draws a graded sky in flat bands', (style) => {
  const ramp = Uint8Array.from({ length: 4 * 64 }, (_, at) => (at % 4 === 3 ? 255 : 130 + Math.floor(at / 4)));
  const background = Object.assign(new DataTexture(ramp, 64, 1), { colorSpace: SRGBColorSpace, needsUpdate: true });
  const { picture } = shown(style, Object.assign(stage(), { background }));
  const greys = new Set(Array.from({ length: SIDE }, (_, x) => picture.at(x, 10)[0]));
  expect(greys.size).toBeGreaterThan(2);
  expect(greys.size).toBeLessThan(12);
});

test('gooch keeps to its formula by night', () => {
  expect(shown('gooch', { daylight: 0.15, glow: 2 }).picture.shareDiffering(shown('gooch').picture, 1)).toBe(0);
});

test("a background that is asked of the renderer is paper, and wins over the scene's", () => {
  const picture = draw(stage({ sky: 'blue' }), front, { style: 'line', background: '#fc8' });
  expect([picture.at(100, 20), picture.at(30, 90)]).toEqual(Array(2).fill([255, 204, 136, 255]));
});

test('halos join across tiles', () => {
  const scene = stage({ daylight: 0.15, glow: 3, sky: '#101838' });
  const { picture } = shown('technical', scene);
  expect(drawInTiles(scene, front, SIDE, SIDE / 2).shareDiffering(picture, 2)).toBeLessThan(0.002);
});

test.each(['technical', 'toon'])(
  "%s's toning for vector fills agrees with its shader at night, and on what glows",
  (style) => {
    const { wall, glow } = shown(style, { daylight: 0.3, glow: 0.05 });
    const values = defaultsOf(STYLES[style].parameters);
    const share = 0.3 / Math.PI / 0.3;
    const level = share + share * share * (1 - share);
    const expected = (albedo, emission) => {
      const toning = inTheDark(toningOf(STYLES[style])(values), level, glowOf(albedo, emission, level));
      const matt = toning.colorAt(toRgba(albedo.clone().add(emission), 'color'), 1, [1, 1, 1]);
      return { all: (toning.gleam?.on(matt, 1) ?? matt).slice(0, 3).map((value) => 255 * value) };
    };
    expect(gap(wall, expected(new Color('#bbb'), new Color(0)))).toBeLessThan(2);
    expect(gap(glow, expected(new Color('#444'), new Color('#ffd040').multiplyScalar(0.05)))).toBeLessThan(5);
  },
);

describe('what counts as light', () => {
  const brightness = (scene, parameters = {}) =>
    draw(scene.add(card(6, { color: '#bbb' }, 0, 0)), front, { style: 'toon', parameters, size: [32, 32] }).at(
      16,
      16,
    )[0];
  const grey = (level) =>
    Object.assign(new DataTexture(new Uint8Array(4 * 64 * 32).fill(level), 64, 32), {
      mapping: EquirectangularReflectionMapping,
      needsUpdate: true,
    });
  const RIGS = {
    ambient: (power) => sceneOf(new AmbientLight('white', power)),
    hemisphere: (power) => sceneOf(new HemisphereLight('white', 'gray', 2 * power)),
    environment: (power) =>
      Object.assign(new Scene(), { environment: grey(255), environmentIntensity: power / Math.PI }),
    'a probe': (power) => {
      const probe = new LightProbe(undefined, power);
      probe.sh.coefficients[0].setScalar(1 / 0.886);
      return sceneOf(probe);
    },
    'an area light': (power) => sceneOf(placed(new RectAreaLight('white', 30 * power, 1, 1), [0, 0, 3])),
  };

  test.each(Object.keys(RIGS))('%s', (rig) => {
    expect(brightness(RIGS[rig](1))).toBeGreaterThan(170);
    expect(brightness(RIGS[rig](0.1))).toBeLessThan(70);
  });

  test("the renderer's exposure does under tone mapping, and a model's own lights are bright enough", () => {
    const { renderer } = sharedInk();
    renderer.toneMappingExposure = 10;
    expect(brightness(sceneOf(sun(0.1)))).toBeLessThan(70);
    renderer.toneMapping = NeutralToneMapping;
    const exposed = brightness(sceneOf(sun(0.1)));
    Object.assign(renderer, { toneMapping: NoToneMapping, toneMappingExposure: 1 });
    expect(exposed).toBeGreaterThan(170);
    expect(brightness(sceneOf(Object.assign(sun(0.1), { userData: { inkModelLight: true } })))).toBe(exposed);
  });

  test("three's usual half-strength sun is daylight, and so is any light under `night: false`", () => {
    const day = brightness(sceneOf(sun(1)));
    expect(day - brightness(sceneOf(sun(0.5), new AmbientLight(0x404040)))).toBeLessThan(10);
    expect(brightness(sceneOf(sun(0.1)), { night: false })).toBe(day);
  });

  test('a lamp that lights the whole scene is daylight, and the same lamp in a wide world makes a pool', () => {
    const lit = (...others) => sceneOf(placed(new PointLight('white', 35), [6, 0, 2]), ...others);
    const inRoom = brightness(lit());
    expect(inRoom).toBe(brightness(lit(), { night: false }));
    // Out of view, and counted all the same.
    expect(brightness(lit(card(1, {}, 100, 0)))).toBeLessThan(0.6 * inRoom);
  });

  test('lit shows an environment, emission and an unlit material as three does', () => {
    const environment = grey(0);
    // Red toward one half of the horizon, and blue above.
    for (let at = 0; at < 64 * 32; at++) {
      const [turn, height] = [(2 * Math.PI * (at % 64)) / 64, Math.PI * ((Math.floor(at / 64) + 0.5) / 32 - 0.5)];
      environment.image.data.set(
        [128 + 100 * Math.cos(turn) * Math.cos(height), 90, 128 + 100 * Math.sin(height)],
        4 * at,
      );
    }
    const unlit = placed(new Mesh(new PlaneGeometry(1, 1), new MeshBasicMaterial({ color: '#4a8' })), [1.4, 1.4, 0]);
    const scene = Object.assign(sceneOf(ball({ emissive: '#040', color: '#ccc' }), unlit), { environment });
    scene.environmentRotation.set(0.3, 1, 0);
    const camera = cameraFrom([1, 0.5, 2]);
    const ours = draw(scene, camera, { style: 'lit', background: 'black', size: [64, 64] });
    const { renderer } = sharedInk();
    renderer.setClearColor('black', 1);
    renderer.render(scene, camera);
    expect(Math.abs(ours.at(14, 32)[0] - ours.at(50, 32)[0])).toBeGreaterThan(15);
    expect(ours.shareDiffering(readPicture(renderer), 8)).toBeLessThan(0.03);
  });
});
