import {
  ACESFilmicToneMapping,
  BatchedMesh,
  BoxGeometry,
  BufferGeometry,
  Color,
  DataTexture,
  Fog,
  Line,
  LineBasicMaterial,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  Points,
  PointsMaterial,
  ShaderMaterial,
  Sprite,
  SpriteMaterial,
  SRGBColorSpace,
  TorusKnotGeometry,
  Vector3,
  Vector4,
  WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { describe, expect, it, vi } from 'vitest';
import { InkPass, InkRenderer } from '../../src/index.js';
import { cameraFrom, draw, meshOf, Picture, readPicture, sceneOf, sharedInk } from '../support/pixels.js';

const FRONT = [0, 0, 1];
const SLANT = [1, 0.7, 1.3];
const RED = [255, 0, 0, 255];
const options = { parameters: { lineWidth: 2 } };

function busyScene() {
  const glass = meshOf(new BoxGeometry(1.5, 1.5, 1.5), { transparent: true, opacity: 0.4 }, [0.8, 0, 0.8]);
  const knot = meshOf(new TorusKnotGeometry(1, 0.3, 96, 16), { color: '#c84' });
  // Drawn last: over what three draws, glass blends as in three, in sRGB on a canvas and in linear light in a target.
  const sprite = Object.assign(new Sprite(new SpriteMaterial({ color: 'red' })), { renderOrder: 1 });
  return sceneOf(knot.add(glass), sprite);
}

function ownRenderer(parameters = {}) {
  const renderer = new WebGLRenderer({ alpha: true, ...parameters });
  renderer.setSize(200, 200, false);
  return renderer;
}

describe('the scene and the renderer', () => {
  it.each(['interactive', 'final'] as const)('are left as they were found at %s quality', (quality) => {
    const scene = Object.assign(busyScene(), { background: new Color('teal'), fog: new Fog('teal', 5, 20) });
    const camera = cameraFrom(SLANT);
    const renderer = ownRenderer();
    renderer.setClearColor('purple', 0.5);
    renderer.setViewport(10, 20, 150, 150);
    renderer.render(scene, camera);
    const snapshot = () => {
      const versions = [];
      scene.traverse(({ material, children, parent }) =>
        versions.push([material?.id, material?.version, children.length, parent?.id]),
      );
      const state = [
        renderer.getCurrentViewport(new Vector4()),
        renderer.getClearColor(new Color()),
        renderer.getClearAlpha(),
      ];
      return JSON.stringify([
        scene,
        camera,
        versions,
        state,
        renderer.autoClear,
        renderer.info.autoReset,
        renderer.getRenderTarget(),
      ]);
    };
    const [before, usual] = [snapshot(), readPicture(renderer)];
    new InkRenderer(renderer, { quality }).render(scene, camera);
    expect(readPicture(renderer).shareDiffering(usual)).toBeGreaterThan(0.05);
    expect(snapshot()).toBe(before);
    renderer.render(scene, camera);
    expect(readPicture(renderer).shareDiffering(usual, 0)).toBe(0);
  });

  it('follows the viewport, and the pixel ratio in widths', () => {
    const renderer = ownRenderer();
    renderer.setPixelRatio(2);
    renderer.setClearColor('red');
    renderer.clear();
    renderer.setViewport(100, 0, 100, 100);
    const scene = sceneOf(meshOf(new BoxGeometry(2, 2, 2)));
    new InkRenderer(renderer, { style: 'line', parameters: { lineWidth: 1.5 } }).render(scene, cameraFrom(FRONT));
    const picture = readPicture(renderer);
    expect([picture.at(199, 300), picture.at(300, 199)]).toEqual([RED, RED]);
    expect(picture.inkIn(240, 300, 260, 301)).toBeCloseTo(6, 1);
  });

  it('fills the canvas of a renderer that was never given a size', () => {
    const renderer = new WebGLRenderer();
    new InkRenderer(renderer, { background: 'red' }).render(sceneOf(meshOf(new BoxGeometry())), cameraFrom(FRONT));
    expect(readPicture(renderer).at(299, 149)).toEqual(RED);
  });

  it('draws into the current target', () => {
    const reference = draw(busyScene(), cameraFrom(SLANT), options);
    const ink = sharedInk();
    const target = new WebGLRenderTarget(200, 200, { colorSpace: SRGBColorSpace });
    ink.renderer.setRenderTarget(target);
    ink.render(busyScene(), cameraFrom(SLANT));
    expect(ink.renderer.getRenderTarget()).toBe(target);
    const picture = readPicture(ink.renderer);
    ink.renderer.setRenderTarget(null);
    expect(picture.shareDiffering(reference)).toBe(0);
  });

  it('gives the same picture through an EffectComposer', () => {
    const reference = draw(busyScene(), cameraFrom(SLANT), options);
    const composer = new EffectComposer(ownRenderer());
    composer.addPass(new InkPass(new InkRenderer(composer.renderer, options), busyScene(), cameraFrom(SLANT)));
    composer.addPass(new OutputPass());
    composer.render();
    expect(readPicture(composer.renderer).shareDiffering(reference)).toBe(0);
  });

  it('warns once that a composer will tone-map the paper', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const composer = new EffectComposer(ownRenderer());
    composer.addPass(new InkPass({ render() {}, dispose() {} }, busyScene(), cameraFrom(SLANT)));
    composer.addPass(new OutputPass());
    composer.render();
    expect(warn).not.toHaveBeenCalled();
    composer.renderer.toneMapping = ACESFilmicToneMapping;
    composer.render();
    composer.render();
    expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('NoToneMapping'));
    warn.mockRestore();
  });

  it.each([{}, { logarithmicDepthBuffer: true }, { antialias: true }])(
    'leaves depth for what is drawn after it, with %o',
    (parameters) => {
      const renderer = ownRenderer(parameters);
      const camera = new PerspectiveCamera(30, 1, 0.1, 1000).translateZ(8);
      new InkRenderer(renderer).render(sceneOf(meshOf(new BoxGeometry(2, 2, 2))), camera);
      renderer.autoClear = false;
      const card = (x, z) =>
        new Mesh(new PlaneGeometry(1.6, 1).translate(x, 0, z), new MeshBasicMaterial({ color: 'red' }));
      renderer.render(sceneOf(card(-1, 1.02), card(1, 0.98)), camera);
      const picture = readPicture(renderer);
      expect([picture.at(70, 100), picture.at(180, 100)]).toEqual([RED, RED]);
      expect(picture.at(130, 100)).not.toEqual(RED);
    },
  );

  it('draws over what is there when autoClear is off', () => {
    const renderer = ownRenderer();
    renderer.setClearColor('red');
    renderer.clear();
    renderer.autoClear = false;
    new InkRenderer(renderer, { style: 'line' }).render(sceneOf(meshOf(new BoxGeometry())), cameraFrom(FRONT));
    expect([readPicture(renderer).at(5, 5), readPicture(renderer).at(100, 100)]).toEqual([RED, [255, 255, 255, 255]]);
  });
});

describe('a three.js scene', () => {
  it('keeps its background, be it a colour or an image', () => {
    const scene = sceneOf(meshOf(new BoxGeometry()));
    const plain = draw(scene, cameraFrom(SLANT));
    const image = Object.assign(new DataTexture(new Uint8Array([20, 120, 220, 255])), {
      colorSpace: SRGBColorSpace,
      needsUpdate: true,
    });
    for (const background of [new Color('rgb(20, 120, 220)'), image]) {
      const picture = draw(Object.assign(scene, { background }), cameraFrom(SLANT));
      expect([picture.at(5, 5), picture.at(100, 90)]).toEqual([[20, 120, 220, 255], plain.at(100, 90)]);
    }
  });

  it.each(['interactive', 'final'] as const)('fogs surfaces and lines at %s quality', (quality) => {
    const scene = Object.assign(sceneOf(meshOf(new PlaneGeometry(2, 2))), { fog: new Fog('red', 4, 12) });
    const picture = draw(scene, cameraFrom(FRONT), { ...options, style: 'line', quality });
    for (const [pixel, expected] of [
      [picture.at(100, 100), [255, 127.5, 127.5]],
      [picture.at(50, 100), [127.5, 0, 0]],
    ]) {
      for (const channel of [0, 1, 2]) expect(Math.abs(pixel[channel] - expected[channel])).toBeLessThan(1.5);
    }
  });

  it.each(['interactive', 'final'] as const)('leaves out other layers and hidden groups at %s quality', (quality) => {
    const [elsewhere, hidden, shown] = [-1, 0, 1].map((x) => meshOf(new BoxGeometry(0.5, 0.5, 0.5), {}, [x, 0, 0]));
    elsewhere.layers.set(3);
    const group = Object.assign(sceneOf(hidden), { visible: false });
    const picture = draw(sceneOf(elsewhere.add(shown.translateX(1)), group), cameraFrom(FRONT), {
      ...options,
      quality,
    });
    expect(picture.inkIn(0, 0, 125, 200)).toBe(0);
    expect(picture.inkNear([137.5, 100])).toBeGreaterThan(0.9);
  });

  it.each(['interactive', 'final'] as const)('draws a BatchedMesh like separate meshes at %s quality', (quality) => {
    const batch = new BatchedMesh(3, 100, 100, new MeshStandardMaterial());
    const box = batch.addGeometry(new BoxGeometry());
    const parts = [
      [-1, 'red'],
      [0, 'green'],
      [1.3, 'blue'],
    ].map(([x, color]) => {
      const instance = batch.addInstance(box);
      batch.setMatrixAt(instance, new Matrix4().setPosition(x, 0, 0)).setColorAt(instance, new Color(color));
      return meshOf(new BoxGeometry(), { color }, [x, 0, 0]);
    });
    const [picture, reference] = [[batch], parts].map((objects) =>
      draw(sceneOf(...objects), cameraFrom(SLANT), { ...options, quality }),
    );
    expect(picture.shareDiffering(reference)).toBeLessThan(0.001);
  });

  const through = (points) => new BufferGeometry().setFromPoints(points.map(([x, y]) => new Vector3(x, y, 0)));
  it.each(
    Object.entries({
      sprite: () => new Sprite(new SpriteMaterial({ color: 'red' })),
      point: () => new Points(through([[0, 0]]), new PointsMaterial({ color: 'red', size: 9, sizeAttenuation: false })),
      line: () =>
        new Line(
          through([
            [-1, -0.01],
            [1, -0.01],
          ]),
          new LineBasicMaterial({ color: 'red' }),
        ),
      shader: () => new Mesh(new PlaneGeometry(), new ShaderMaterial()),
      'mesh marked ink: false': () =>
        Object.assign(new Mesh(new PlaneGeometry(), new MeshBasicMaterial({ color: 'red' })), {
          userData: { ink: false },
        }),
    }),
  )('lets a %s keep its look, and hides it correctly', (_, make) => {
    const [behind, ahead] = [-1, 1].map((z) =>
      draw(sceneOf(meshOf(new BoxGeometry()), make().translateZ(z)), cameraFrom(FRONT), { style: 'line' }),
    );
    expect([behind.at(100, 100), ahead.at(100, 100)]).toEqual([[255, 255, 255, 255], RED]);
  });

  it('takes a new style, parameters and size between frames', () => {
    const scene = sceneOf(meshOf(new BoxGeometry(2, 2, 2)));
    const first = draw(scene, cameraFrom(SLANT), options);
    expect(draw(scene, cameraFrom(SLANT), { style: 'blueprint', size: [90, 130] }).at(1, 1)).toEqual([
      20, 64, 133, 255,
    ]);
    expect(draw(scene, cameraFrom(SLANT), options).shareDiffering(first, 0)).toBe(0);
    expect(() => draw(scene, cameraFrom(SLANT), { style: 'crayn' })).toThrow(/no style "crayn".*technical/);
  });
});

describe('tiles', () => {
  it.each([
    ['interactive', 2],
    ['interactive', 14],
    ['final', 2],
  ] as const)('join without a seam at %s quality, with lines of %s px', (quality, lineWidth) => {
    const scene = busyScene();
    const camera = new PerspectiveCamera(35, 1.5, 1, 30).translateZ(7);
    const whole = draw(scene, camera, { quality, parameters: { lineWidth }, size: [300, 200] });
    const ink = sharedInk();
    const joined = new Uint8Array(whole.data.length);
    ink.renderer.setSize(150, 100, false);
    for (const [x, y] of [
      [0, 0],
      [150, 0],
      [0, 100],
      [150, 100],
    ]) {
      ink.render(scene, camera, { picture: { width: 300, height: 200 }, offset: { x, y } });
      const { data } = readPicture(ink.renderer);
      for (let row = 0; row < 100; row++)
        joined.set(data.subarray(600 * row, 600 * (row + 1)), 4 * (300 * (y + row) + x));
    }
    expect(new Picture(300, 200, joined).shareDiffering(whole)).toBeLessThan(0.001);
  });

  it('are cut inside a viewport that is too large for one', () => {
    const camera = Object.assign(cameraFrom(FRONT), { left: -50, right: 50, top: 0.4, bottom: -0.4 });
    camera.updateProjectionMatrix();
    const picture = draw(sceneOf(meshOf(new PlaneGeometry(90, 0.4))), camera, {
      style: 'line',
      quality: 'final',
      parameters: { lineWidth: 1 },
      size: [5000, 40],
      tileBytes: 2e6,
    });
    expect(sharedInk().stats.tiles).toBeGreaterThan(1);
    for (let x = 260; x < 4740; x++) expect(picture.inkIn(x, 0, x + 1, 40)).toBeCloseTo(4, 2);
  });
});

describe('over its lifetime', () => {
  it('leaves no GPU object behind after 100 rounds', () => {
    const renderer = ownRenderer();
    renderer.setSize(32, 32, false);
    const gl = renderer.getContext();
    const live = new Set();
    for (const kind of ['Texture', 'Buffer', 'Framebuffer', 'Renderbuffer', 'Program', 'VertexArray']) {
      const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
      gl[`create${kind}`] = () => [...live.add(create())].at(-1);
      gl[`delete${kind}`] = (object) => live.delete(object) && remove(object);
    }
    const [scene, camera] = [busyScene(), cameraFrom(SLANT)];
    renderer.render(scene, camera);
    const ofThree = live.size;
    // While this one lives, the others share its programs and need not compile their own.
    const first = new InkRenderer(renderer);
    for (const quality of ['interactive', 'final']) Object.assign(first, { quality }).render(scene, camera);
    const counts = new Set();
    for (let round = 0; round < 100; round++) {
      const ink = new InkRenderer(renderer, { quality: round % 10 ? 'interactive' : 'final' });
      ink.render(scene, camera);
      ink.dispose();
      counts.add(live.size);
    }
    expect(counts.size).toBe(1);
    first.dispose();
    expect(live.size).toBe(ofThree);
  });

  it('draws again after a lost context', async () => {
    const renderer = ownRenderer();
    const ink = new InkRenderer(renderer, options);
    const [scene, camera] = [busyScene(), cameraFrom(SLANT)];
    ink.render(scene, camera);
    const before = readPicture(renderer);
    const event = (name) =>
      new Promise((resolve) => renderer.domElement.addEventListener(name, () => setTimeout(resolve)));
    await Promise.all([event('webglcontextlost'), renderer.forceContextLoss()]);
    ink.render(scene, camera);
    await Promise.all([event('webglcontextrestored'), renderer.forceContextRestore()]);
    ink.render(scene, camera);
    expect(readPicture(renderer).shareDiffering(before, 0)).toBe(0);
  });
});
