import {
  AdditiveBlending,
  AlwaysStencilFunc,
  BackSide,
  BoxGeometry,
  BufferGeometry,
  DoubleSide,
  EqualStencilFunc,
  GreaterDepth,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhysicalMaterial,
  NeutralToneMapping,
  NoToneMapping,
  PerspectiveCamera,
  PlaneGeometry,
  Points,
  PointsMaterial,
  ReplaceStencilOp,
  ShaderMaterial,
  SphereGeometry,
  Sprite,
  SpriteMaterial,
  Vector3,
} from 'three';
import { Reflector } from 'three/addons/objects/Reflector.js';
import { Sky } from 'three/addons/objects/Sky.js';
import { describe, expect, it } from 'vitest';
import {
  byInk,
  byThree,
  card,
  expectAsThree,
  FLAT,
  image,
  ink,
  renderer,
  whiteLit,
  whoDrew,
} from '../support/beside-three.js';

const LINED = { parameters: { lineWidth: 4, lineColor: 'black' } };
const COLORS = ['red', 'lime', 'blue', 'orange', 'purple', 'teal', 'gold'];

const solid = (color, settings = {}) => new MeshLambertMaterial({ color, ...settings });
const glass = (color, settings = {}) => solid(color, { transparent: true, opacity: 0.4, ...settings });
const unstyled = (object) => Object.assign(object, { userData: { ink: false } });
const ordered = (renderOrder, object) => Object.assign(object, { renderOrder });
const sprite = (color, [x, y, z], settings = {}) =>
  new Sprite(new SpriteMaterial({ color, opacity: 0.8, ...settings })).translateX(x).translateY(y).translateZ(z);
const mask = (settings = {}) =>
  new MeshBasicMaterial({
    ...{ colorWrite: false, depthWrite: false, stencilWrite: true, stencilRef: 1 },
    ...{ stencilFunc: AlwaysStencilFunc, stencilZPass: ReplaceStencilOp, ...settings },
  });
const MASKED = { stencilWrite: true, stencilRef: 1, stencilFunc: EqualStencilFunc };

function instancedPanes() {
  const panes = new InstancedMesh(new PlaneGeometry(2, 2), glass('blue'), 3);
  for (const at of [0, 1, 2]) panes.setMatrixAt(at, new Matrix4().setPosition(at / 2 - 0.5, 0, at));
  return [panes];
}

const SCENES = {
  'seven panes': () => COLORS.map((color, at) => card(glass(color), [at / 4 - 1, at / 8, 2 - at / 2])),
  'instanced panes': instancedPanes,
  'both walls of a glass box': () => [new Mesh(new BoxGeometry(2, 2, 2), glass('blue', { side: DoubleSide }))],
  'sprites behind, between and before panes': () => [
    ...[0, 1, 2, 3, 4].map((at) => card(glass(COLORS[at]), [at / 4 - 0.5, 0, at - 2])),
    ...[0, 1, 2, 3, 4, 5].map((at) => sprite(COLORS[6 - at], [0, at / 4 - 0.5, at - 2.5])),
  ],
  'glowing particles behind glass': () => [
    card(solid('#333'), [0, 0, -2], 3),
    card(glass('blue'), [1, 0, 1]),
    new Points(
      new BufferGeometry().setFromPoints([new Vector3(-1, 0, 0), new Vector3(1, 0, 0)]),
      new PointsMaterial({ color: 'red', size: 8, transparent: true, blending: AdditiveBlending, depthWrite: false }),
    ),
  ],
  'opaque things of three on both sides of glass': () => [
    card(glass('blue')),
    unstyled(card(solid('red'), [-1, 0, -1], 1)),
    unstyled(card(solid('lime'), [1, 0, 1], 1)),
  ],
  'panes in their renderOrder': () => [
    ordered(1, card(glass('red', { depthWrite: false }), [-0.5, 0, 0])),
    card(glass('blue', { depthWrite: false }), [0.5, 0, 1]),
  ],
  "a group's renderOrder": () => [
    ordered(1, new Group().add(card(solid('red'), [-0.5, 0, 0]), sprite('lime', [0, 1, 1], { depthWrite: false }))),
    card(solid('blue'), [0.5, 0, 0]),
    sprite('gold', [0.5, 1, 2], { depthWrite: false }),
  ],
  'no depth test': () => [ordered(1, card(solid('red', { depthTest: false }), [0.5, 0, -1])), card(solid('blue'))],
  'no depth test, before a thing of three': () => [
    ordered(1, card(solid('red', { depthTest: false }), [0.5, 0, -1], 1)),
    unstyled(card(solid('blue'))),
    card(glass('lime'), [0, 1, 1]),
  ],
  'a gizmo over everything': () => [
    card(solid('blue')),
    card(glass('lime'), [-1, 0, 1]),
    unstyled(card(solid('gold'), [1, 0, 1], 1)),
    ordered(9, card(solid('red', { depthTest: false, transparent: true }), [0, 0, -1], 3, 0.5)),
  ],
  'what is hidden, shown through a wall': () => [
    card(solid('blue')),
    ordered(1, card(solid('red', { depthFunc: GreaterDepth, depthWrite: false }), [1, 1, -1], 1)),
    card(glass('lime', { depthFunc: GreaterDepth, depthWrite: false }), [-1, -1, -1], 1),
  ],
  'a depth buffer that is cleared midway': () => [
    card(solid('blue')),
    Object.assign(ordered(1, card(solid('red'), [0.5, 0, -1])), { onBeforeRender: () => renderer.clearDepth() }),
  ],
  'no depth write': () => [ordered(-1, card(solid('red', { depthWrite: false }), [0.5, 0, 1])), card(solid('blue'))],
  'an invisible occluder': () => [
    ordered(-2, card(solid('gold'), [0, -1, -2], 4, 1)),
    ordered(-1, card(new MeshBasicMaterial({ colorWrite: false }), [0, 0, 1], 1, 4)),
    card(solid('red'), [0, 1, 0], 3, 0.5),
    card(glass('blue'), [0, 0, 0], 3, 0.5),
    sprite('lime', [0.5, -1.5, 0]),
  ],
  'a portal': () => [
    ordered(-1, card(mask(), [0, 0, 1], 1, 4)),
    card(solid('red', MASKED), [0, 1, 0], 3, 0.5),
    card(glass('blue', MASKED), [0, 0, 0], 3, 0.5),
    unstyled(card(solid('lime', MASKED), [0, -1, 0], 3, 0.5)),
  ],
  'a styled mask for a sprite': () => [
    card(mask({ color: 'gold', colorWrite: true, depthWrite: true })),
    sprite('blue', [1, 1, 1], MASKED),
  ],
  decals: () =>
    [
      card(solid('gold'), [0, 0, 0], 3),
      card(glass('red', { polygonOffset: true, polygonOffsetFactor: -4 }), [0, 0.5, -0.001], 1),
      card(solid('blue', { polygonOffset: true, polygonOffsetFactor: -4 }), [0, -1, -0.001], 0.5),
      sprite('lime', [1.5, 1.5, 3]),
    ].map((object) => object.rotateY(0.5)),
};

describe('the order of drawing', () => {
  it.each(Object.entries(SCENES))("is three's for %s", (_, make) => {
    expectAsThree(whiteLit(...make()));
    expect(whoDrew().styled).toBe(true);
  });

  it('holds over several tiles', () => {
    expectAsThree(whiteLit(...SCENES['glowing particles behind glass']()), { tileBytes: 1e4 });
    expect(ink.stats.tiles).toBeGreaterThan(1);
  });

  it('shows the lines of a far pane through a near one', () => {
    const picture = byInk(whiteLit(card(glass('white'), [0, 0, 0], 1), card(glass('white'), [0, 0, 1], 3)), LINED);
    expect([picture.ink(24, 32) > 0.2, picture.ink(32, 32)]).toEqual([true, 0]);
  });

  it('shows a sprite through transmissive glass, tinted', () => {
    const pane = card(new MeshPhysicalMaterial({ color: 'blue', transmission: 1 }), [0, 0, 1]);
    const [red, green, blue] = byInk(whiteLit(pane, sprite('red', [0, 0, 0], { opacity: 1 }))).at(32, 32);
    expect([red > 150, green, blue > 40]).toEqual([true, 0, true]);
  });

  it('lets a mirror see the styled meshes', () => {
    const mirror = new Reflector(new PlaneGeometry(4, 4), { textureWidth: 64, textureHeight: 64, multisample: 0 });
    const scene = whiteLit(mirror, card(solid('red', { side: DoubleSide }), [0, 0, 6], 4));
    const [red, green] = expectAsThree(scene, {}, new PerspectiveCamera().translateZ(3)).at(32, 32);
    expect(red - green).toBeGreaterThan(100);
  });
});

describe('an outline', () => {
  const BEHIND = {
    'an opaque thing of three': () => unstyled(card(solid('white'), [0, 0, -1], 4)),
    'a sprite': () => sprite('white', [0, 0, -1]),
  };

  it.each(['interactive', 'final'])(
    'stays whole at %s quality before what three draws, and hides behind it',
    (quality) => {
      const options = { ...LINED, quality };
      const shape = () => card(solid('white'), [0, 0, 0], 0.6).rotateZ(0.3);
      const alone = byInk(whiteLit(shape()), options);
      expect(alone.inkIn()).toBeGreaterThan(100);
      for (const make of Object.values(BEHIND)) {
        expect(byInk(whiteLit(shape(), make()), options).shareDiffering(alone, 3)).toBe(0);
      }
      expect(byInk(whiteLit(shape(), unstyled(card(solid('white'), [0, 0, 1], 4))), options).inkIn()).toBe(0);
    },
  );

  it('stays whole before what three draws when the style draws it itself', () => {
    const code =
      'void main() { InkLine line = inkLine(); inkFragColor = vec4(vec3(step(line.halfWidthPx, line.distancePx)), 1.0); }';
    const passes = [{ reads: ['lines'], covers: 'picture', fragment: { file: 'own.frag', code } }];
    const style = { ...FLAT, lines: 'own', techniques: [{ passes }] };
    const picture = byInk(whiteLit(card(solid('white')), unstyled(card(solid('red'), [0, 0, -1], 4))), {
      ...LINED,
      style,
    });
    expect([picture.at(50, 32), picture.at(54, 32)]).toEqual([
      [0, 0, 0, 255],
      [255, 0, 0, 255],
    ]);
  });

  const fading = image((u, v) => [0, 0, 0, Math.max(0, Math.min(1, 1.4 - 3 * Math.hypot(u - 0.5, v - 0.5)))], 64);
  const blob = (opacity) => card(new MeshBasicMaterial({ map: fading, transparent: true, opacity }), [0, 0, 0], 3);

  it.each([
    ['interactive', 1],
    ['final', 0.8],
  ])('is not drawn around a soft blob shadow at %s quality', (quality, opacity) => {
    const scene = whiteLit(blob(opacity));
    expect(byInk(scene, { ...LINED, quality }).shareDiffering(byThree(scene), 8)).toBeLessThan(0.002);
    expect(whoDrew()).toEqual({ styled: true, three: false });
  });

  it('leaves a blob shadow to three in a style that is only lines', () => {
    expectAsThree(whiteLit(blob(1)), { style: 'line', parameters: {} });
  });

  it('is not drawn around a decal, by the decal or by the wall that it lies on', () => {
    const map = image((u, v) => [1, 0, 0, Number(Math.hypot(u - 0.5, v - 0.5) < 0.33)], 64);
    const decal = solid('white', { map, transparent: true, polygonOffset: true, polygonOffsetFactor: -4 });
    expectAsThree(whiteLit(card(solid('yellow'), [0, 0, 0], 5), card(decal, [0, 0, 0], 4)), LINED);
  });

  it('is still drawn around a blended leaf', () => {
    const map = image((u, v) => [1, 1, 1, Number(Math.hypot(u - 0.5, v - 0.5) < 0.33)], 64);
    const leaf = card(new MeshBasicMaterial({ map, transparent: true, depthWrite: false }), [0, 0, 0], 3);
    expect(byInk(whiteLit(leaf), LINED).inkNear([16, 32])).toBeGreaterThan(0.9);
  });
});

describe('a backdrop', () => {
  const camera = new PerspectiveCamera(50, 1, 0.1, 100).translateZ(5);
  const BACKDROPS = {
    "three's Sky": () => {
      const sky = new Sky();
      sky.material.uniforms.sunPosition.value.set(0, 0.05, 1);
      sky.scale.setScalar(1000);
      return sky;
    },
    'a dome': () =>
      new Mesh(new SphereGeometry(50), new MeshBasicMaterial({ map: image((u, v) => [u, v, 1, 1]), side: BackSide })),
    'a shader over the whole screen': () =>
      Object.assign(
        card(
          new ShaderMaterial({ vertexShader: 'void main() { gl_Position = vec4(position, 1.0); }', depthWrite: false }),
        ),
        { frustumCulled: false, renderOrder: -1 },
      ),
  };

  it.each(Object.entries(BACKDROPS))('that is %s lies behind glass and whole outlines', (_, make) => {
    const scene = whiteLit(make(), card(glass('blue'), [-1, 0, 0], 1), card(solid('white'), [1, 0, 0], 1));
    expectAsThree(scene, {}, camera);
    const lined = byInk(scene, LINED, camera);
    expect(ink.stats.passes).toContain('backdrop');
    // The card's right edge is at 52.6, and its outline reaches 4 pixels beyond.
    expect(lined.at(55, 32)).toEqual([0, 0, 0, 255]);
  });

  it('is tone-mapped as three does it', () => {
    const scene = whiteLit(BACKDROPS["three's Sky"]());
    renderer.toneMapping = NeutralToneMapping;
    expectAsThree(scene, {}, camera);
    renderer.toneMapping = NoToneMapping;
  });

  it('that is an image spans the picture, over several tiles', () => {
    const scene = Object.assign(whiteLit(card(glass('red'))), { background: image((u, v) => [u, v, 1, 1]) });
    expectAsThree(scene, { tileBytes: 1e4 });
    expect(ink.stats.tiles).toBeGreaterThan(1);
  });
});
