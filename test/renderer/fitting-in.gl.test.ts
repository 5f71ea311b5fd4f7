import { GizmoHelper } from '@react-three/drei/core/GizmoHelper.js';
import { createRoot, extend, useFrame } from '@react-three/fiber';
import { CopyPass, DepthEffect, EffectComposer, EffectPass, RenderPass } from 'postprocessing';
import { act, createElement as h, StrictMode, useMemo } from 'react';
import * as THREE from 'three';
import { WebGPURenderer } from 'three/webgpu';
import { describe, expect, it } from 'vitest';
import { InkPass, InkRenderer, InkwrightError } from '../../src/index.js';
import { Ink } from '../../src/react/index.js';
import { cameraFrom, meshOf, readPicture, sceneOf } from '../support/pixels.js';

const options = { parameters: { lineWidth: 2 } };
const camera = cameraFrom([1, 0.7, 1.3]);
const box = () => meshOf(new THREE.BoxGeometry(2, 2, 2), { color: '#c84' });

const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
renderer.setSize(200, 200, false);

function drawn(settings) {
  const ink = new InkRenderer(renderer, settings);
  renderer.autoClear = true;
  renderer.setRenderTarget(null);
  ink.render(sceneOf(box()), camera);
  return readPicture(renderer);
}

describe("in pmndrs's postprocessing", () => {
  const composed = (first, last, settings = {}) => {
    const composer = new EffectComposer(renderer, settings);
    composer.addPass(first);
    composer.addPass(last);
    composer.setMainScene(sceneOf(box()));
    composer.setMainCamera(camera);
    composer.render();
    composer.removePass(last);
    return readPicture(renderer);
  };
  const inkPass = () => new InkPass(new InkRenderer(renderer, options), new THREE.Scene(), new THREE.Camera());

  it.each([{}, { frameBufferType: THREE.HalfFloatType, multisampling: 4 }])(
    'the picture is the same, with %o',
    (settings) => {
      const picture = composed(inkPass(), new CopyPass(), settings);
      expect(picture.shareDiffering(drawn(options))).toBe(0);
    },
  );

  it("effects get the depth that three's own pass gives them", () => {
    const depthOf = (first) => composed(first, new EffectPass(camera, new DepthEffect()));
    const [ours, theirs] = [depthOf(inkPass()), depthOf(new RenderPass())];
    expect(ours.at(100, 100)).not.toEqual(ours.at(2, 2));
    expect(ours.shareDiffering(theirs)).toBeLessThan(0.002);
  });
});

function Effects() {
  const composer = useMemo(() => new EffectComposer(renderer), []);
  useFrame(({ scene }) => {
    composer.removeAllPasses();
    composer.addPass(new RenderPass(scene, camera));
    composer.addPass(new CopyPass());
    composer.render();
  }, 1);
  return null;
}

describe('<Ink>', () => {
  Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });
  extend(THREE as never);
  const root = createRoot(renderer.domElement);
  const object = box();

  async function shown(...children) {
    const size = { width: 200, height: 200, top: 0, left: 0 };
    await root.configure({
      gl: renderer,
      camera: Object.assign(camera, { manual: true }),
      size,
      dpr: 1,
      frameloop: 'never',
    });
    renderer.autoClear = true;
    const store = await act(async () => root.render(h(StrictMode, {}, h('primitive', { object }), ...children)));
    store.getState().advance(1);
    return readPicture(renderer);
  }

  it('draws as InkRenderer does, follows its props, and leaves three as it was', async () => {
    const plain = await shown();
    const [technical, blueprint] = [drawn({}), drawn({ style: 'blueprint', ...options })];
    expect((await shown(h(Ink, { style: 'blueprint', ...options }))).shareDiffering(blueprint)).toBe(0);
    expect((await shown(h(Ink))).shareDiffering(technical)).toBe(0);
    expect((await shown()).shareDiffering(plain)).toBe(0);
    expect(plain.shareDiffering(technical)).toBeGreaterThan(0.5);
  });

  it("shows beside drei's GizmoHelper, whichever comes first", async () => {
    const red = h(
      'mesh',
      {},
      h('sphereGeometry', { args: [15] }),
      h('meshBasicMaterial', { color: 'red', toneMapped: false }),
    );
    const children = [h(Ink, options), h(GizmoHelper, { margin: [20, 20] }, red)];
    const reference = drawn(options);
    for (const order of [children, children.toReversed()]) {
      const picture = await shown(...order);
      expect(picture.at(180, 180)).toEqual([255, 0, 0, 255]);
      expect(picture.shareDiffering(reference)).toBeLessThan(0.025);
    }
  });

  it('draws through a composer that has the frame loop', async () => {
    const reference = drawn(options);
    expect((await shown(h(Ink, options), h(Effects))).shareDiffering(reference)).toBe(0);
  });
});

describe('a slip is an error that names it', () => {
  it('a WebGPURenderer', () => {
    const make = () => new InkRenderer(new WebGPURenderer());
    expect(make).toThrow(InkwrightError);
    expect(make).toThrow('needs a WebGLRenderer from "three", and cannot draw with a WebGPURenderer');
  });

  it.each([
    [{ style: 'crayons' }, /no style "crayons".*crayon/],
    [{ stlye: 'crayon' }, /no option "stlye".*style/],
    [{ quality: 'best' }, /quality is "best".*interactive, final/],
    [{ style: 'crayon', parameters: { presure: 1 } }, /"crayon" has no parameter "presure".*pressure/],
    [{ style: 'crayon', parameters: { pressure: 'hard' } }, /pressure is "hard", but must be a number/],
    [{ style: 'crayon', parameters: { pressure: null } }, /pressure is null, but must be a number/],
    [{ style: 'crayon', parameters: { paper: null } }, /paper is null.*undefined/],
  ])('%o', (settings, message) => {
    expect(() => new InkRenderer(renderer, settings)).toThrow(message);
  });

  it('a distortion that there is not', () => {
    const mesh = Object.assign(box(), { userData: { ink: { distortion: { type: 'hazy' } } } });
    const render = () => new InkRenderer(renderer).render(sceneOf(mesh), camera);
    expect(render).toThrow(/no distortion "hazy".*haze, lens/);
  });

  it("also between frames, while another style's parameter may stay", () => {
    const ink = new InkRenderer(renderer, { style: 'crayon', parameters: { pressure: 1 } });
    ink.style = 'technical';
    ink.render(sceneOf(box()), camera);
    ink.parameters.lineWidht = 2;
    expect(() => ink.render(sceneOf(box()), camera)).toThrow('no parameter "lineWidht"');
  });
});
