import {
  Color,
  FogExp2,
  PerspectiveCamera,
  PlaneGeometry,
  SphereGeometry,
  Sprite,
  SpriteMaterial,
  Vector3,
} from 'three';
import { describe, expect, test } from 'vitest';
import { defineStyle, type StyleDefinition } from '../../src/index.js';
import { CHANNELS } from '../../src/spec/effect.js';
import { cameraFrom, draw, meshOf, Picture, readPicture, sceneOf, sharedInk } from '../support/pixels.js';

const SIZE = [120, 120];
const FRONT = cameraFrom([0, 0, 1]);
const drawn = (style, objects, options = {}) => draw(sceneOf(...objects), FRONT, { style, size: SIZE, ...options });
const ball = () => meshOf(new SphereGeometry(1.2), { color: 'tomato' });
const pane = () => meshOf(new PlaneGeometry(1.5, 1.5), { color: 'teal', transparent: true, opacity: 0.5 }, [1, 1, 1.5]);

const NEGATIVE = 'void main() { gl_FragColor = vec4(1.0 - inkPicture().rgb, inkPicture().a); }';
const negativeOf = (picture: Picture) =>
  new Picture(
    picture.width,
    picture.height,
    picture.data.map((value, at) => (at % 4 === 3 ? value : 255 - value)),
  );
const inverting = (base, more = {}): StyleDefinition => ({
  extends: base,
  passes: [{ fragment: NEGATIVE, reads: ['picture'], ...more }],
});

test('a style is given inline, with parameters of each kind', () => {
  const style: StyleDefinition = {
    lines: 'none',
    parameters: { dye: 'red', strength: { type: 'number', default: 1 }, lift: [0, 0, 0.5] },
    passes: [
      {
        fragment: `#version 300 es
          precision mediump float;
          uniform vec3 dye, lift; // uniform float unused = 1.0;
          uniform float strength;
          out vec4 pixel;
          void main() { pixel = vec4(dye * strength + lift, 1.0); }`,
      },
    ],
  };
  expect(drawn(style, [ball()]).at(60, 60)).toEqual([255, 0, 128, 255]);
  const parameters = { dye: new Color('lime'), strength: 0.2 };
  expect(drawn(defineStyle(style), [ball()], { parameters }).at(60, 60)).toEqual([0, 51, 128, 255]);
});

test('an inline pass can draw the mesh', () => {
  const vertex = `attribute vec3 vertexPosition; uniform mat4 mvp; varying float height;
    void main() { height = vertexPosition.y; gl_Position = mvp * vec4(0.5 * vertexPosition, 1.0); }`;
  const fragment = 'varying float height; void main() { gl_FragColor = vec4(step(0.0, height), 0.0, 0.0, 1.0); }';
  const picture = drawn({ passes: [{ vertex, fragment }] }, [ball()]);
  expect([50, 70, 88].map((y) => picture.at(60, y).slice(0, 2))).toEqual([
    [255, 0],
    [0, 0],
    [255, 255],
  ]);
});

describe('a pass that reads `picture`', () => {
  test("gets a built-in style's whole result: paper, strays, own lines and fog", () => {
    const foggy = (style) =>
      draw(Object.assign(sceneOf(ball()), { fog: new FogExp2('white', 0.1) }), FRONT, { style, size: SIZE });
    expect(foggy(inverting('crayon')).shareDiffering(negativeOf(foggy('crayon')))).toBe(0);
  });

  test("runs before the renderer's lines, and once on what lies behind glass", () => {
    const options = { parameters: { lineWidth: 3, lineColor: 'black' } };
    const [plain, inverted] = ['technical', inverting('technical')].map((style) =>
      drawn(style, [ball(), pane()], options),
    );
    expect(inverted.at(24, 60)).toEqual([0, 0, 0, 255]);
    for (const [x, y] of [
      [45, 75],
      [76, 44],
      [103, 17],
      [10, 110],
    ]) {
      for (const at of [0, 1, 2]) expect(Math.abs(inverted.at(x, y)[at] + plain.at(x, y)[at] - 255)).toBeLessThan(3);
    }
  });

  test("in a part's own style changes that part alone", () => {
    const [plain, inverted] = ['technical', inverting('technical', { last: true })].map((style) =>
      drawn('technical', [Object.assign(ball(), { userData: { ink: { style } } })]),
    );
    expect(inverted.at(60, 60)).toEqual(negativeOf(plain).at(60, 60));
    expect(inverted.at(5, 5)).toEqual(plain.at(5, 5));
  });

  test('follows another such pass, and can keep a result aside', () => {
    const passes = [
      { name: 'before', reads: ['picture'], fragment: 'void main() { gl_FragColor = inkPicture(); }' },
      { reads: ['picture'], fragment: NEGATIVE },
      {
        reads: ['picture', 'before'],
        fragment:
          'uniform sampler2D before; void main() { gl_FragColor = vec4(texture2D(before, inkUv).r, inkPicture().gb, 1.0); }',
      },
    ];
    const [red, green, blue] = drawn('technical', [ball()]).at(60, 60);
    expect(drawn({ extends: 'technical', passes }, [ball()]).at(60, 60)).toEqual([red, 255 - green, 255 - blue, 255]);
  });
});

describe('a last pass', () => {
  const everything = () => {
    const sprite = new Sprite(new SpriteMaterial({ color: 'gold', opacity: 0.7 }));
    sprite.position.set(0.6, 0.6, 1.3);
    const ordinary = Object.assign(meshOf(new SphereGeometry(0.4), { emissive: 'blue' }, [-1, -1, 1]), {
      userData: { ink: false },
    });
    const crayoned = Object.assign(meshOf(new SphereGeometry(0.4), {}, [1.2, -1.2, 1]), {
      userData: { ink: { style: 'line' } },
    });
    return [ball(), pane(), sprite, ordinary, crayoned];
  };
  const options = { parameters: { lineWidth: 3 } };

  test('runs over lines, glass, other styles and what three draws', () => {
    const plain = drawn('technical', everything(), options);
    expect(plain.at(30, 90)).toEqual([0, 0, 255, 255]);
    expect(drawn(inverting('technical', { last: true }), everything(), options).shareDiffering(negativeOf(plain))).toBe(
      0,
    );
  });

  test('that reads beside its sample joins from piece to piece', () => {
    const fragment = 'void main() { gl_FragColor = inkPicture(vec2(200.0, -100.0) * inkScale); }';
    const whole = drawn(inverting('technical', { last: true, fragment, reach: 200 }), everything(), options);
    const ink = sharedInk();
    ink.renderer.setSize(32, 32, false);
    ink.render(sceneOf(...everything()), FRONT, { picture: { width: 120, height: 120 }, offset: { x: 48, y: 16 } });
    const wanted = new Uint8Array(32 * 32 * 4).map((_, at) => whole.at(48 + ((at >> 2) % 32), 16 + (at >> 7))[at & 3]);
    expect(readPicture(ink.renderer).shareDiffering(new Picture(32, 32, wanted))).toBeLessThan(0.01);
  });
});

test('a pass reads the position and the normal in the world', () => {
  const camera = new PerspectiveCamera(40, 1, 0.1, 50);
  camera.position.set(12, 3, 3);
  camera.lookAt(10.5, 0, 0.5);
  const floor = meshOf(new PlaneGeometry(9, 9).rotateX(-Math.PI / 2), {}, [10, 0, 0]);
  const fragment = 'void main() { gl_FragColor = vec4(fract(inkWorldPosition().xz), inkWorldNormal().y, 1.0); }';
  const picture = draw(sceneOf(floor), camera, { style: { lines: 'none', passes: [{ fragment }] }, size: SIZE });
  for (const point of [new Vector3(10.25, 0, 0.75), new Vector3(11.6, 0, 0.2)]) {
    const [red, green, blue] = picture.at(...picture.place(camera, ...point.toArray()));
    expect(red / 255).toBeCloseTo(point.x % 1, 1);
    expect(green / 255).toBeCloseTo(point.z % 1, 1);
    expect(blue).toBe(255);
  }
});

describe('mistakes are named', () => {
  const USES = {
    picture: 'inkPicture()',
    light: 'InkLight light = inkLight()',
    shadow: 'inkShadow()',
    occlusion: 'inkOcclusion()',
    lines: 'inkLine()',
    strokes: 'InkPatch sheet = inkPatch()',
    paper: 'inkPaper()',
  };

  test('a channel that is used but not read', () => {
    expect(CHANNELS.filter((name) => !(name in USES))).toEqual(['color', 'normal', 'depth', 'part']);
    for (const [channel, use] of Object.entries(USES)) {
      const style = { name: 'mine', passes: [{ fragment: `void main() {\n  ${use};\n}` }] };
      expect(() => drawn(style, [ball()])).toThrow(
        new RegExp(`^mine/pass 1.frag:2: \\w+ needs "${channel}" in the pass's .reads.`),
      );
    }
  });

  test.each([
    ['hand', [], 'paper'],
    ['hatching', ['lines'], 'strokes'],
  ])('one that <%s> needs', (include, reads, channel) => {
    const passes = [{ fragment: `#include <${include}>\nvoid main() {}`, reads }];
    expect(() => drawn({ passes }, [ball()])).toThrow(`needs "${channel}" in the pass's`);
  });

  test('an earlier pass that is sampled but not read', () => {
    const fragment = 'uniform sampler2D study; void main() { gl_FragColor = texture2D(study, inkUv); }';
    expect(() => drawn({ extends: 'hatch', passes: [{ fragment }] }, [ball()])).toThrow(
      'the sampler study needs "study"',
    );
  });

  test.each([
    [{ extends: 'crayons' }, 'There is no style "crayons"'],
    [{ extends: 'crayon', parameters: { presure: 1 } }, 'sets "presure", which is no inherited parameter'],
    [{ extend: 'crayon' }, 'has no key "extend"'],
    [{}, 'needs a list of `passes`'],
    [{ passes: [{ fragment: 'dots.frag' }] }, 'must be GLSL with a function main()'],
    [{ passes: [{ fragment: NEGATIVE, read: ['picture'] }] }, 'has no key "read"'],
    [{ passes: [{ fragment: NEGATIVE, reads: ['pictur'] }] }, 'reads "pictur", which is no channel or earlier pass'],
    [{ passes: [{ fragment: NEGATIVE, covers: 'all' }] }, 'covers is "all"'],
    [{ passes: [{ fragment: 'uniform float a = 1.0; void main() {}' }] }, 'give the default of a in `parameters`'],
    [{ passes: [{ fragment: '/*\n*/\nvoid main() { oops; }' }] }, "custom/pass 1.frag:3: 'oops'"],
  ])('%j', (style, message) => expect(() => drawn(style, [ball()])).toThrow(message));
});
