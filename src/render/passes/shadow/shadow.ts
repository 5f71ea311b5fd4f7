import { type Camera, Matrix4, OrthographicCamera, PerspectiveCamera } from 'three';
import type { Frame, ShaderPiece, Target } from '../frame.js';

import { viewLightsOf } from '../lighting/view-lights.js';
import { boundedSurfaces, castersAmong } from './casters.js';
import code from './channel.glsl?raw';
import { drawCasters } from './draw-casters.js';
import { keyLightOf } from './key-light.js';
import { fitShadowView, type ShadowView } from './shadow-view.js';

/** Along the map's side, for each sample of the picture's shorter side. */
const TEXELS_PER_SAMPLE = 1.25;
const LEAST_TEXELS = 256;
const MOST_TEXELS = 4096;

const TEXTURE_FROM_CLIP = new Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0.5, 0.5, 0.5);

/** Both layers read one map. */
const channels = new WeakMap<Frame, ShaderPiece>();

/** The `shadow` channel. */
export function shadowChannel(frame: Frame): ShaderPiece {
  const channel = channels.get(frame) ?? addShadowMap(frame);
  channels.set(frame, channel);
  return channel;
}

function addShadowMap(frame: Frame): ShaderPiece {
  const { picture, samplesPerPx, gpu } = frame;
  const { maxTextureSize, logarithmicDepthBuffer } = gpu.renderer.capabilities;
  const wanted = Math.min(picture.width, picture.height) * samplesPerPx * TEXELS_PER_SAMPLE;
  const texels = Math.min(LEAST_TEXELS * Math.ceil(wanted / LEAST_TEXELS), MOST_TEXELS, maxTextureSize);
  const unseen = frame.unseen.meshes.map((_, index) => frame.unseen.surfaceAt(index));
  const surfaces = boundedSurfaces({ ...frame, surfaces: [...frame.surfaces, ...unseen] });
  const key = keyLightOf(viewLightsOf(frame), surfaces, castersAmong);
  const view = key && fitShadowView(frame.camera, key, surfaces, texels);
  if (!key || !view) return { code };

  const map: Target = {
    name: 'shadow map',
    spec: { formats: ['r8'], size: [texels, texels], depth: 'shadow', comparesDepth: true },
  };
  const casters = key.casters.map(({ surface }) => surface);
  frame.graph.add({
    name: 'shadow map',
    reads: [],
    writes: [map],
    run(targetOf) {
      gpu.bind(targetOf(map), { depth: true });
      drawCasters(
        { ...frame, hasPatches: false, tile: { ...frame.tile, camera: lightCamera(frame, view, key.place.w === 0) } },
        casters,
      );
    },
  });
  return {
    code,
    defines: { INK_SHADOW_MAP: 1, ...(logarithmicDepthBuffer && key.place.w === 1 && { INK_LOGARITHMIC_SHADOW: 1 }) },
    inputs: { inkShadowMap: [map, 'depth'] },
    uniforms: {
      inkShadowFromView: TEXTURE_FROM_CLIP.clone().multiply(view.clipFromLight).multiply(view.lightFromView),
      inkShadowLight: key.place,
      inkShadowSizes: [texels, view.texel, view.far],
    },
  };
}

function lightCamera({ gpu, camera }: Frame, view: ShadowView, isParallel: boolean): Camera {
  // It is reused, since three keeps state for each camera that it meets.
  const { eye } = gpu.cache.get(`shadow camera ${isParallel}`, () => ({
    eye: isParallel ? new OrthographicCamera() : new PerspectiveCamera(),
    dispose() {},
  }));
  Object.assign(eye, { near: view.near, far: view.far, matrixWorldAutoUpdate: false, layers: camera.layers });
  eye.matrixWorldInverse.multiplyMatrices(view.lightFromView, camera.matrixWorldInverse);
  eye.matrixWorld.copy(eye.matrixWorldInverse).invert();
  eye.projectionMatrix.copy(view.clipFromLight);
  eye.projectionMatrixInverse.copy(view.clipFromLight).invert();
  return eye;
}
