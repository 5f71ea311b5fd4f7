import {
  BoxGeometry,
  DataTexture,
  InstancedMesh,
  Matrix3,
  Matrix4,
  MeshStandardMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  SphereGeometry,
  Vector3,
} from 'three';
import { describe, expect, it } from 'vitest';
import { parseScene } from '../../src/parse/index.js';
import { cameraFrom, draw, meshOf, sceneOf } from '../support/pixels.js';

const FRONT = [0, 0, 1];
const PLACE =
  'attribute vec3 vertexPosition; uniform mat4 mvp; void main() { gl_Position = mvp * vec4(vertexPosition, 1.0); }';
const TINT = 'uniform vec4 tint; void main() { gl_FragColor = tint; }';

/** Reads a scene file, with other files given as text by name. */
function parse(scene, files) {
  const all = { 'place.vert': PLACE, 'tint.frag': TINT, ...files };
  const resolver = {
    read: async (path) =>
      new TextEncoder().encode(typeof all[path] === 'string' ? all[path] : JSON.stringify(all[path])),
  };
  return parseScene({ version: 1, models: [{ source: 'model.stl' }], ...scene }, { resolver });
}

async function materialOf(effect, files = {}, parameters = undefined) {
  const scene = {
    models: [{ source: 'model.stl', material: 'm' }],
    materials: { m: { effect: 'e', parameters } },
    effects: { e: effect },
  };
  return (await parse(scene, files)).models[0].material;
}

const tinted = (tint, state = {}) => ({ vertex: 'place.vert', fragment: 'tint.frag', parameters: { tint }, ...state });
const withInk = (mesh, ink) => Object.assign(mesh, { userData: { ink } });
const sheet = (ink, position = [0, 0, 0], side = 2) =>
  withInk(meshOf(new PlaneGeometry(side, side), {}, position), ink);
const middleOf = (material) => draw(sceneOf(sheet({ material })), cameraFrom(FRONT)).at(100, 100);

describe('an effect', () => {
  const LEVELS = ['material', 'effect', 'technique', 'pass', 'shader'];

  it.each(LEVELS)('takes a parameter from the %s when no outer level sets it', async (winner) => {
    const at = (level) =>
      LEVELS.indexOf(level) >= LEVELS.indexOf(winner) ? { level: 0.2 * (LEVELS.indexOf(level) + 1) } : undefined;
    const passes = [{ vertex: 'place.vert', fragment: 'level.frag', parameters: at('pass') }];
    const files = {
      'level.frag': 'uniform float level = 1.0;\nvoid main() { gl_FragColor = vec4(level, 0.0, 0.0, 1.0); }',
    };
    const material = await materialOf(
      { parameters: at('effect'), techniques: [{ parameters: at('technique'), passes }] },
      files,
      at('material'),
    );
    expect(middleOf(material)).toEqual([51 * (LEVELS.indexOf(winner) + 1), 0, 0, 255]);
  });

  it('passes over an unsupported technique, and names what is missing when none is left', async () => {
    const exotic = { requires: ['EXT_color_buffer_float', 'WEBGL_not_invented'], passes: [tinted('red')] };
    const plain = { requires: ['EXT_color_buffer_float'], passes: [tinted('lime')] };
    expect(middleOf(await materialOf({ techniques: [exotic, plain, { passes: [tinted('blue')] }] }))).toEqual([
      0, 255, 0, 255,
    ]);
    const material = await materialOf({ techniques: [exotic] });
    expect(() => middleOf(material)).toThrow('no technique of "e": technique 1 needs WEBGL_not_invented');
  });

  it.each([
    ['none', [102, 102, 0]],
    ['alpha', [153, 51, 102]],
    ['add', [255, 51, 204]],
    ['multiply', [82, 0, 0]],
  ])('runs passes in order, with the blend mode %s', async (blend, expected) => {
    const pixel = middleOf(
      await materialOf({ passes: [tinted([0.8, 0, 0.8, 1]), tinted([0.4, 0.4, 0, 0.5], { blend })] }),
    );
    for (const channel of [0, 1, 2]) expect(Math.abs(pixel[channel] - expected[channel])).toBeLessThanOrEqual(1);
    expect(pixel[3]).toBe(255);
  });

  it('has its own cull and depth state', async () => {
    expect(middleOf(await materialOf({ passes: [tinted('red', { cull: 'front' })] }))).toEqual([255, 255, 255, 255]);
    expect(middleOf(await materialOf({ passes: [tinted('red', { cull: 'back' })] }))).toEqual([255, 0, 0, 255]);
    const material = await materialOf({
      passes: [tinted('red'), tinted('blue', { depthTest: 'greater', depthWrite: false })],
    });
    const picture = draw(sceneOf(sheet({ material }), sheet({}, [1, 0, 1])), cameraFrom(FRONT));
    expect([picture.at(75, 100), picture.at(125, 100)]).toEqual([
      [255, 0, 0, 255],
      [0, 0, 255, 255],
    ]);
  });

  it.each(['mat3', 'mat4'])('gets normal matrices as %s, and may use the names that three does', async (type) => {
    const turn = (matrix) =>
      type === 'mat3' ? `${matrix} * vertexNormal` : `(${matrix} * vec4(vertexNormal, 0.0)).xyz`;
    const files = {
      'a.vert': `attribute vec4 vertexPosition; attribute vec3 vertexNormal; attribute vec2 vertexTexCoord;
        uniform ${type} modelNormalMatrix; uniform ${type} modelViewNormal; uniform mat4 modelMatrix, viewMatrix, projectionMatrix;
        varying vec3 normal, position; varying vec2 uv;
        void main() { normal = ${turn('modelNormalMatrix')}; position = ${turn('modelViewNormal')}; uv = vertexTexCoord;
          gl_Position = projectionMatrix * viewMatrix * modelMatrix * vertexPosition; }`,
      'a.frag': `varying vec3 normal, position; varying vec2 uv; uniform float color = 0.5;
        void main() { gl_FragColor = vec4(vec3(normalize(normal).x, normalize(position).y, 0.0) * 0.5 + vec3(color, color, uv.x), 1.0); }`,
    };
    const material = await materialOf({ passes: [{ vertex: 'a.vert', fragment: 'a.frag' }] }, files);
    const mesh = withInk(meshOf(new PlaneGeometry(2, 2).rotateY(0.6), {}, [0.3, -0.2, 0.1]), { material });
    mesh.scale.set(2, 1, 0.7);
    mesh.rotation.x = -0.5;
    const camera = cameraFrom([0.4, 0.2, 1]);
    const picture = draw(sceneOf(mesh), camera);
    const inWorld = new Vector3(Math.sin(0.6), 0, Math.cos(0.6)).applyNormalMatrix(
      new Matrix3().getNormalMatrix(mesh.matrixWorld),
    );
    const expected = [
      inWorld.x / 2 + 0.5,
      inWorld.clone().transformDirection(camera.matrixWorldInverse).y / 2 + 0.5,
      0.5,
    ];
    const pixel = picture.at(...picture.place(camera, 0.3, -0.2, 0.1));
    for (const channel of [0, 1, 2]) expect(Math.abs(pixel[channel] - 255 * expected[channel])).toBeLessThan(2.5);
  });

  it('runs GLSL ES 3.00 with textures, bindings and time', async () => {
    const files = {
      'a.frag': `#version 300 es
        precision mediump float; uniform sampler2D image; uniform vec3 eye; uniform float time; out vec4 result;
        void main() { result = vec4(texture(image, vec2(0.5)).r, eye.z / 10.0, time, 1.0); }`,
    };
    const material = await materialOf({ passes: [{ vertex: 'place.vert', fragment: 'a.frag' }] }, files, {
      eye: { bind: 'camera.position' },
    });
    material.parameters.image = Object.assign(new DataTexture(new Uint8Array([77, 0, 0, 255])), { needsUpdate: true });
    expect(draw(sceneOf(sheet({ material })), cameraFrom(FRONT), { time: 0.4 }).at(100, 100)).toEqual([
      77, 204, 102, 255,
    ]);
  });

  it.each(['interactive', 'final'] as const)(
    'shares a picture with others and keeps its lines where its shader puts it, at %s quality',
    async (quality) => {
      const files = { 'lift.vert': PLACE.replace('vertexPosition, 1.0', 'vertexPosition + vec3(0.0, 1.0, 0.0), 1.0') };
      const lifted = await materialOf({ passes: [tinted('red', { vertex: 'lift.vert' })] }, files);
      const instances = withInk(new InstancedMesh(new PlaneGeometry(), new MeshStandardMaterial(), 1), {
        material: await materialOf({ passes: [tinted('lime')] }),
      });
      instances.setMatrixAt(0, new Matrix4().setPosition(1, 0, 0));
      const scene = sceneOf(sheet({ material: lifted }, [-1, 0, 0], 1), instances, sheet({}, [0, -1.2, 0], 1));
      for (const camera of [cameraFrom(FRONT), new PerspectiveCamera(30, 1, 0.1, 1000).translateZ(8)]) {
        const picture = draw(scene, camera, { quality, style: 'line', parameters: { lineWidth: 2 } });
        const at = (x, y) => picture.at(...picture.place(camera, x, y, 0));
        expect([at(-1, 1), at(1, 0), at(0, -1.2)]).toEqual([
          [255, 0, 0, 255],
          [0, 255, 0, 255],
          [255, 255, 255, 255],
        ]);
        for (const [x, y] of [
          [-1, 1.5],
          [1, 0.5],
          [0, -1.7],
        ])
          expect(at(x, y)).toEqual([0, 0, 0, 255]);
        expect(at(-1, -0.5)).toEqual([255, 255, 255, 255]);
      }
    },
  );

  it.each(['vertex', 'fragment'])(
    "names the author's file and line when the %s shader does not compile, every time",
    async (stage) => {
      const output = stage === 'vertex' ? 'gl_Position' : 'gl_FragColor';
      const files = { 'broken.glsl': `// One\r\n#include <color>\r\nvoid main() {\r\n  ${output} = vec3(1.0);\r\n}` };
      const material = await materialOf(
        { passes: [{ vertex: 'place.vert', fragment: 'tint.frag', [stage]: 'broken.glsl' }] },
        files,
      );
      for (let attempt = 0; attempt < 2; attempt++) expect(() => middleOf(material)).toThrow(/^broken\.glsl:4: /);
      expect(draw(sceneOf(sheet({})), cameraFrom(FRONT), { style: 'line' }).at(100, 100)).toEqual([255, 255, 255, 255]);
    },
  );
});

describe('a style file', () => {
  const styleOf = async (style, files) => (await parse({ style: 'my.json' }, { 'my.json': style, ...files })).style;

  it('reads G-buffer channels and earlier passes by name, and leaves the background', async () => {
    const passes = [
      { name: 'facts', fragment: 'a.frag', reads: ['color', 'normal', 'depth'] },
      { fragment: 'b.frag', reads: ['facts'] },
    ];
    const style = await styleOf(
      { passes, background: 'blue' },
      {
        'a.frag': 'void main() { gl_FragColor = vec4(inkColor().r, inkNormal().z, inkDepth(), 1.0); }',
        'b.frag':
          'uniform sampler2D facts; void main() { gl_FragColor = texture2D(facts, inkUv) * vec4(1.0, 0.4, 0.1, 1.0); }',
      },
    );
    const picture = draw(sceneOf(meshOf(new PlaneGeometry(), { color: '#3c0000' })), cameraFrom(FRONT), { style });
    expect([picture.at(100, 100), picture.at(5, 5)]).toEqual([
      [60, 102, 204, 255],
      [0, 0, 255, 255],
    ]);
  });

  it('extends a built-in one', async () => {
    const style = await styleOf({ extends: 'gooch', parameters: { warmColor: 'blue' } });
    const scene = sceneOf(meshOf(new SphereGeometry(1.5)));
    const picture = draw(scene, cameraFrom(FRONT), { style });
    expect(
      picture.shareDiffering(draw(scene, cameraFrom(FRONT), { style: 'gooch', parameters: { warmColor: 'blue' } }), 0),
    ).toBe(0);
    expect(picture.shareDiffering(draw(scene, cameraFrom(FRONT), { style: 'gooch' }))).toBeGreaterThan(0.3);
  });

  it("lines a part where its own style's vertex shader puts it", async () => {
    const files = { 'lift.vert': PLACE.replace('vertexPosition, 1.0', 'vertexPosition + vec3(0.0, 1.0, 0.0), 1.0') };
    const style = await styleOf({ extends: 'line', passes: [tinted('red', { vertex: 'lift.vert' })] }, files);
    const options = { style: 'line', quality: 'final', parameters: { lineWidth: 2 } };
    const picture = draw(sceneOf(sheet({ style }, [0, 0, 0], 1)), cameraFrom(FRONT), options);
    expect([picture.ink(100, 25), picture.ink(100, 125)]).toEqual([1, 0]);
  });

  it('names the line of a screen shader that does not compile', async () => {
    const style = await styleOf(
      { passes: [{ fragment: 'a.frag' }] },
      { 'a.frag': '\nvoid main() {\n gl_FragColor = inkColour();\n}' },
    );
    expect(() => draw(sceneOf(sheet({})), cameraFrom(FRONT), { style })).toThrow(/^a\.frag:3: .*inkColour/);
  });

  it.each(['interactive', 'final'] as const)('may differ for one part at %s quality', (quality) => {
    const parts = (ink) =>
      sceneOf(meshOf(new BoxGeometry(), {}, [-1, 0, 0]), withInk(meshOf(new BoxGeometry(), {}, [1, 0, 0]), ink));
    const [mixed, technical, gooch] = [
      [{ style: 'gooch', parameters: { lineWidth: 3 } }, 'technical'],
      [{}, 'technical'],
      [{}, 'gooch'],
    ].map(([ink, style]) =>
      draw(parts(ink), cameraFrom(FRONT), { style, quality, parameters: { lineWidth: 1 }, background: 'white' }),
    );
    expect([mixed.at(50, 100), mixed.at(150, 90)]).toEqual([technical.at(50, 100), gooch.at(150, 90)]);
    expect([mixed.inkIn(15, 100, 25, 101), mixed.inkIn(175, 100, 185, 101)].map(Math.round)).toEqual([1, 3]);
  });
});

describe('distortion', () => {
  const line = { style: 'line', parameters: { lineWidth: 2, outlineWidth: 2 } };
  const bar = (z, color = 'black') => withInk(meshOf(new PlaneGeometry(0.4, 9), {}, [0, 0, z]), { lineColor: color });

  it.each(['interactive', 'final'] as const)(
    'moves lines behind it by the offset that is written, and not those in front, at %s quality',
    async (quality) => {
      // 48 px of a 1200 px picture are 8 of this one.
      const material = await materialOf({ passes: [tinted([48, 0, 0, 1], { writes: 'distortion', reach: 48 })] });
      const behind = draw(sceneOf(bar(-1), sheet({ material })), cameraFrom(FRONT), { ...line, quality });
      expect([82, 90, 102, 110].map((x) => behind.ink(x, 100))).toEqual([1, 0, 1, 0]);
      expect([82, 90, 102, 110].map((x) => behind.ink(x, 20))).toEqual([0, 1, 0, 1]);
      const [ahead, alone] = [[sheet({ material })], []].map((more) =>
        draw(sceneOf(bar(1), ...more), cameraFrom(FRONT), { ...line, quality }),
      );
      expect(ahead.shareDiffering(alone)).toBe(0);
    },
  );

  it('magnifies through a lens, and shimmers with time in a haze', () => {
    const through = (type, time) =>
      draw(
        sceneOf(bar(-2), withInk(meshOf(new SphereGeometry(1, 48, 24)), { distortion: { type, strength: 1.5 } })),
        cameraFrom(FRONT),
        { ...line, time },
      );
    expect(through('lens', 0).inkIn(89, 100, 111, 101)).toBe(0);
    expect(through('lens', 0).inkIn(80, 100, 120, 101)).toBeGreaterThan(4);
    expect(through('haze', 0).shareDiffering(through('haze', 0.3), 30)).toBeGreaterThan(0.003);
    expect(through('haze', 0).shareDiffering(through('haze', 0), 0)).toBe(0);
  });
});
