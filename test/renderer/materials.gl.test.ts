import {
  BoxGeometry,
  Color,
  DataUtils,
  DirectionalLight,
  HalfFloatType,
  InstancedBufferGeometry,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshDepthMaterial,
  MeshLambertMaterial,
  MeshMatcapMaterial,
  MeshNormalMaterial,
  MeshStandardMaterial,
  PerspectiveCamera,
  Scene,
  ShaderChunk,
  ShaderMaterial,
  ShadowMaterial,
  SphereGeometry,
  WebGLRenderTarget,
} from 'three';
import { CSM } from 'three/addons/csm/CSM.js';
import { describe, expect, it, vi } from 'vitest';
import {
  byInk,
  byThree,
  card,
  expectAsThree,
  FLAT,
  image,
  ink,
  renderer,
  SIDE,
  whiteLit,
  whoDrew,
} from '../support/beside-three.js';
import { cameraFrom } from '../support/pixels.js';

const STYLED = { styled: true, three: false };
const WHITE = [255, 255, 255, 255];
const LINED = { style: 'line', parameters: { lineWidth: 2 } };

function hooked(material, { vertex = {}, fragment = {}, uniforms = {} }) {
  const patch = (code, changes) => Object.entries(changes).reduce((text, [from, to]) => text.replace(from, to), code);
  material.onBeforeCompile = (shader) => {
    for (const [name, value] of Object.entries(uniforms)) shader.uniforms[name] = { value };
    shader.vertexShader = patch(shader.vertexShader, vertex);
    shader.fragmentShader = patch(shader.fragmentShader, fragment);
    material.userData.shader = shader;
  };
  material.customProgramCacheKey = () => JSON.stringify([vertex, fragment]);
  return material;
}

/** Moves it to the right by the uniform `shift`. */
const blown = (material, shift = 1) =>
  hooked(material, {
    uniforms: { shift },
    vertex: {
      '#include <common>': '$&\nuniform float shift;',
      '#include <begin_vertex>': '$&\ntransformed.x += shift;',
    },
  });

const green = () => new MeshLambertMaterial({ color: '#3a5' });

describe('a hooked material', () => {
  it.each(
    Object.entries({
      'splats and dissolves': {
        uniforms: { splat: image((u, v) => [u, v, 0, 1]) },
        vertex: { 'void main() {': 'varying vec2 place;\n$&\nplace = uv;' },
        fragment: {
          'void main() {': 'varying vec2 place;\nuniform sampler2D splat;\n$&\nif (place.x + place.y < 0.51) discard;',
          'vec4 diffuseColor = vec4( diffuse, opacity );': 'vec4 diffuseColor = texture2D(splat, place);',
        },
      },
      'projects for itself, and has the last word on colour': {
        vertex: { '#include <project_vertex>': '$&\ngl_Position.y += 0.25;' },
        fragment: { '#include <dithering_fragment>': '$&\ngl_FragColor.rgb = 0.5 * gl_FragColor.gbr;' },
      },
    }),
  )('that %s is styled as three shows it', (_, changes) => {
    expectAsThree(whiteLit(card(hooked(green(), changes))));
    expect(whoDrew()).toEqual(STYLED);
  });

  it('is glass where its hook makes it clear', () => {
    const fragment = { '#include <color_fragment>': 'diffuseColor.a = gl_FragCoord.x > 36.0 ? 1.0 : 0.5;' };
    const water = hooked(new MeshLambertMaterial({ color: 'blue', transparent: true }), { fragment });
    expectAsThree(whiteLit(card(green(), [0, 1, -1]), card(water)));
    expect(whoDrew()).toEqual(STYLED);
  });

  it('shades ripples in its normals, and draws no crease on those too fine to see', () => {
    const rippled = (perPx) => {
      const turn = `normal = normalize(normal + vec3(0.6 * sin(${perPx} * gl_FragCoord.x), 0.0, 0.0));`;
      return new Scene().add(card(hooked(green(), { fragment: { '#include <normal_fragment_maps>': turn } })));
    };
    const normals = byInk(rippled('0.1'), { style: 'lit', parameters: {} });
    expect(Math.abs(normals.ink(19, 32) - normals.ink(45, 32))).toBeGreaterThan(0.05);
    expect(byInk(rippled('3.1416'), LINED).inkIn(22, 22, 42, 42)).toBe(0);
  });

  it('gives the picture of a plain one when the hook does nothing, in every instance', () => {
    const camera = cameraFrom([1, 0.7, 1.3]);
    const [plain, empty] = [false, true].map((isHooked) => {
      const material = new MeshStandardMaterial({ color: '#c84', metalness: 1 });
      if (isHooked) material.onBeforeCompile = () => {};
      const balls = new InstancedMesh(new SphereGeometry(0.8), material, 2);
      for (const at of [0, 1]) balls.setMatrixAt(at, new Matrix4().setPosition(at - 0.5, 0, 0));
      return byInk(
        new Scene().add(balls, new Mesh(new BoxGeometry(3, 0.2, 3), material)),
        { style: 'technical', parameters: {} },
        camera,
      );
    });
    expect(empty.shareDiffering(plain, 3)).toBeLessThan(0.002);
    expect(whoDrew()).toEqual(STYLED);
  });

  it.each([
    ['ours', 'three'],
    ['three', 'ours'],
  ])('follows the uniforms that the host kept, when %s draws before %s', (...turns) => {
    const material = blown(green(), 0);
    const scene = whiteLit(card(material, [0, 0, 0], 0.5));
    const draws = turns.map((who) => (who === 'ours' ? byInk : byThree));
    draws[0](scene);
    const first = material.userData.shader;
    draws[1](scene);
    byInk(scene);
    for (const [shader, shift] of [
      [material.userData.shader, 1],
      [first, -1],
    ]) {
      shader.uniforms.shift.value = shift;
      expect(expectAsThree(scene).at(32 + 16 * shift, 32)).not.toEqual(WHITE);
    }
  });

  it('is hooked once, and again when its defines change', () => {
    class Dyed extends MeshLambertMaterial {
      defines = { DYE: 'vec3(1.0, 0.0, 0.0)' };
      #calls = 0;
      get calls() {
        return this.#calls;
      }
      onBeforeCompile(shader) {
        this.#calls++;
        shader.fragmentShader = shader.fragmentShader.replace('#include <color_fragment>', 'diffuseColor.rgb = DYE;');
      }
    }
    const material = new Dyed();
    const scene = whiteLit(card(material));
    for (const _ of [1, 2]) expect(byInk(scene).at(32, 32)).toEqual([255, 0, 0, 255]);
    Object.assign(material, { defines: { DYE: 'vec3(0.0, 0.0, 1.0)' }, needsUpdate: true });
    expect([byInk(scene).at(32, 32), material.calls]).toEqual([[0, 0, 255, 255], 2]);
  });

  it('has its callbacks called with the real scene and material', () => {
    const material = blown(green(), 0);
    const [mesh, neighbour] = [card(material, [0, 0, 0], 0.5), card(green(), [0, 1, 0], 0.5)];
    const scene = whiteLit(mesh, neighbour);
    const own = neighbour.material;
    const seen = [];
    mesh.onBeforeRender = (_renderer, where, _camera, _geometry, worn) =>
      seen.push(where === scene && worn === material && neighbour.material === own);
    material.onBeforeRender = () => material.color.set('red');
    expect([byInk(scene).at(32, 32), seen]).toEqual([[255, 0, 0, 255], [true]]);
  });

  it("is styled under three's cascaded shadow maps", () => {
    const chunks = { ...ShaderChunk };
    const [scene, camera, material] = [new Scene(), new PerspectiveCamera().translateZ(4), green()];
    const csm = new CSM({ camera, parent: scene, cascades: 2, shadowMapSize: 16 });
    csm.setupMaterial(material);
    scene.add(card(material));
    const colors = [1, 2].map(() => {
      csm.updateFrustums();
      return byInk(scene, {}, camera).at(32, 32);
    });
    Object.assign(ShaderChunk, chunks);
    expect([...colors, whoDrew()]).toEqual([[51, 170, 85, 255], [51, 170, 85, 255], STYLED]);
  });

  it('falls to three, with one warning, when it needs what only three has', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const material = hooked(green(), {
      fragment: { '#include <dithering_fragment>': 'gl_FragColor.rgb = directionalLights[0].color;' },
    });
    const scene = whiteLit(card(material), card(green(), [1, 1, 1]), new DirectionalLight('red'));
    scene.children.at(-1).position.set(0, 0, -1);
    for (const _ of [1, 2]) expect(expectAsThree(scene).at(24, 40)).toEqual([255, 0, 0, 255]);
    expect(warn.mock.calls.filter(([text]) => /cannot style.*directionalLights/s.test(text))).toHaveLength(1);
    warn.mockRestore();
  });

  it.each(
    Object.entries({
      hook: () => blown(green()),
      'displacement map': () => new MeshLambertMaterial({ displacementMap: image(() => [1, 1, 1, 1]) }),
    }),
  )('is outlined where its %s puts it at final quality, and hides true edges there', (_, make) => {
    // From the side, the map moves it to the right as the hook does from the front.
    const [moved, behind] = [card(make(), [0, 0, 0], 1), card(green(), [1, 0.5, -6], 1.5, 1)];
    if (moved.material.displacementMap) moved.geometry.attributes.normal.array.set(Array(4).fill([1, 0, 0]).flat());
    const picture = byInk(whiteLit(moved, behind), { ...LINED, quality: 'final' });
    const inks = [
      [24, 36],
      [40, 36],
      [48, 32],
      [38, 32],
    ].map((place) => Math.round(picture.inkNear(place)));
    expect(inks).toEqual([0, 1, 0, 1]);
  });
});

describe('shadows', () => {
  const SHADOWS = {
    ...FLAT,
    techniques: [
      {
        passes: [
          {
            reads: ['shadow'],
            fragment: {
              file: 'shadow.frag',
              code: 'void main() { inkFragColor = vec4(vec3(1.0 - inkShadow()), 1.0); }',
            },
          },
        ],
      },
    ],
  };

  /** The caster stands at the top left, and its shadow falls a unit lower. */
  function shaded(casting, receiving) {
    const sun = Object.assign(new DirectionalLight('white', 2), { castShadow: true });
    sun.position.set(0, 4, 4);
    const caster = Object.assign(card(casting, [-1, 1, 1], 0.8), { castShadow: true });
    const wall = Object.assign(card(receiving, [0, 0, 0], 4), { receiveShadow: true });
    return { caster, scene: new Scene().add(sun, caster, wall) };
  }
  const shadowsOf = (picture) => [16, 32].map((x) => Math.round(picture.ink(x, 32)));

  it('follow a hook, and fall on hooked meshes', () => {
    expect(shadowsOf(byInk(shaded(blown(green()), blown(green(), 0)).scene, { style: SHADOWS }))).toEqual([0, 1]);
  });

  it('are cast by instances that a hook has placed', () => {
    const vertex = { '#include <begin_vertex>': '$&\ntransformed.x += 2.0 * float(gl_InstanceID);' };
    const { scene, caster } = shaded(hooked(green(), { vertex }), green());
    caster.geometry = Object.assign(new InstancedBufferGeometry().copy(caster.geometry), { instanceCount: 2 });
    const picture = byInk(scene, { style: SHADOWS });
    expect([...shadowsOf(picture), Math.round(picture.ink(48, 32))]).toEqual([1, 0, 1]);
  });

  it('are cast by a mesh that three draws, with its own depth material if it has one', () => {
    const { scene, caster } = shaded(new ShaderMaterial(), green());
    expect(shadowsOf(byInk(scene, { style: SHADOWS }))).toEqual([1, 0]);
    caster.customDepthMaterial = blown(new MeshDepthMaterial());
    expect(shadowsOf(byInk(scene, { style: SHADOWS }))).toEqual([0, 1]);
  });

  it('fall from a styled mesh on one that three draws', () => {
    const { scene } = shaded(new MeshBasicMaterial({ color: 'red', side: 2 }), new ShadowMaterial());
    renderer.shadowMap.enabled = true;
    expect(shadowsOf(expectAsThree(scene))).toEqual([1, 0]);
    renderer.shadowMap.enabled = false;
  });
});

describe("three's materials", () => {
  const ramp = () => image((u, v) => [u, v, 0.5, 1]);

  it.each(
    Object.entries({
      'an emissive map': () => new MeshLambertMaterial({ color: '#222', emissive: '#f80', emissiveMap: ramp() }),
      'a displacement map': () =>
        new MeshLambertMaterial({ color: 'red', displacementMap: ramp(), displacementScale: 0.7 }),
      'a matcap': () => new MeshMatcapMaterial({ matcap: ramp() }),
      'its normals for colours': () => new MeshNormalMaterial(),
      'no light but its maps': () => new MeshBasicMaterial({ aoMap: ramp(), lightMap: ramp(), lightMapIntensity: 3 }),
    }),
  )('are styled with %s', (_, make) => {
    expectAsThree(whiteLit(new Mesh(new SphereGeometry(1.2), make())));
    expect(whoDrew()).toEqual(STYLED);
  });

  it('are lit by their light map, and shaded by their occlusion map', () => {
    const scene = whiteLit(card(new MeshLambertMaterial({ color: '#8cc', aoMap: ramp(), lightMap: ramp() })));
    scene.children[0].intensity /= 2;
    expectAsThree(scene, { style: 'lit', parameters: {}, background: 'white' });
  });

  it('take their tones from a light map in a scene with no lights', () => {
    const lightMap = image((u) => (u < 0.5 ? [0, 0, 0, 1] : [1, 1, 1, 1]));
    const scene = new Scene().add(card(new MeshLambertMaterial({ lightMap, lightMapIntensity: Math.PI })));
    const picture = byInk(scene, { style: 'technical', parameters: {} });
    expect(picture.ink(24, 32) - picture.ink(40, 32)).toBeGreaterThan(0.2);
  });

  it('take a hashed alpha for transparency, with no outline around each speck', () => {
    const [hashed, blended] = [{ alphaHash: true }, { transparent: true }].map((settings) =>
      byInk(whiteLit(card(new MeshBasicMaterial({ color: 'blue', opacity: 0.5, ...settings }))), {
        parameters: { lineWidth: 2 },
      }),
    );
    expect([hashed.shareDiffering(blended, 0), hashed.ink(32, 32).toFixed(1)]).toEqual([0, '0.3']);
  });

  it("give way to the scene's override material", () => {
    expectAsThree(
      Object.assign(whiteLit(card(green())), { overrideMaterial: new MeshBasicMaterial({ color: 'red' }) }),
    );
  });

  it.each(
    Object.entries({
      emissive: () =>
        new MeshLambertMaterial({ color: 'black', emissive: new Color(1, 0.5, 0.1), emissiveIntensity: 4 }),
      unlit: () => new MeshBasicMaterial({ color: new Color(4, 2, 0.4) }),
      hooked: () =>
        hooked(new MeshLambertMaterial({ color: 'black' }), {
          fragment: { '#include <emissivemap_fragment>': 'totalEmissiveRadiance = vec3(4.0, 2.0, 0.4);' },
        }),
    }),
  )('leave %s light above 1 in a float target, for bloom', (_, make) => {
    const target = new WebGLRenderTarget(SIDE, SIDE, { type: HalfFloatType });
    renderer.setRenderTarget(target);
    Object.assign(ink, { style: FLAT, parameters: { lineWidth: 0 } }).render(
      whiteLit(card(make())),
      cameraFrom([0, 0, 1]),
    );
    renderer.setRenderTarget(null);
    const [glow, paper] = [32, 2].map((at) => {
      const halves = new Uint16Array(4);
      renderer.readRenderTargetPixels(target, at, at, 1, 1, halves);
      return [...halves].map((half) => Number(DataUtils.fromHalfFloat(half).toFixed(1)));
    });
    target.dispose();
    expect([glow, paper]).toEqual([
      [4, 2, 0.4, 1],
      [1, 1, 1, 1],
    ]);
  });
});
