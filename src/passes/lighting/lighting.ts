import { Vector3 } from 'three';
import type { UniformValues } from '../../gpu/gpu.js';
import type { Frame, Layer, Look, ShaderPiece } from '../frame.js';
import cameraKey from './camera-key.glsl?raw';
import channel from './channel.glsl?raw';
import { deferredSums } from './deferred.js';
import { parallelSums } from './parallel.js';
import sceneLight from './scene-light.glsl?raw';
import { standardSums } from './standard.js';
import sumsCode from './sums.glsl?raw';
import { ambientFlowOf, CAMERA_KEY, strengthOf, type ViewLights, viewLightsOf } from './view-lights.js';

/** Light this strong gives the full range of tones. Below it they sink, so a pool of light fades out at its rim. */
const FULL_STRENGTH = 0.3;

/** The `light` channel. */
export function lightChannel(frame: Frame, layer: Layer): ShaderPiece {
  if (frame.lights.length === 0)
    return { code: [channel, cameraKey].join('\n'), uniforms: { inkCameraKey: CAMERA_KEY } };
  // An author's vertex shader may move a mesh, so that drawing it again would light other samples.
  const isRedrawn = frame.lighting === 'standard' && !layer.surfaces.some(({ look }) => movesAndReadsLight(look));
  const sums = isRedrawn ? standardSums(frame, layer) : (parallelSums(frame) ?? deferredSums(frame));
  const balance = balanceOf(viewLightsOf(frame));
  return {
    ...sums,
    code: [channel, sumsCode, sums.code, sceneLight].join('\n'),
    uniforms: () => ({ ...balance, ...(typeof sums.uniforms === 'function' ? sums.uniforms() : sums.uniforms) }),
  };
}

function movesAndReadsLight({ surfacePasses, screenPasses }: Look): boolean {
  return surfacePasses.length > 0 && screenPasses.some(({ pass }) => pass.reads?.includes('light'));
}

function balanceOf(lights: ViewLights): UniformValues {
  const { direct, ambient, ambientByNormal } = lights;
  // Lights that never fade set the exposure, however dim they are.
  const steady = direct.filter(({ radius, decay, cone }) => radius === Infinity && !decay && !cone);
  const steadyStrength = steady.reduce((sum, { color }) => sum + strengthOf(color), 0);
  const exposure = direct.length === 0 ? strengthOf(ambient) : steadyStrength;
  return {
    inkCameraKey: CAMERA_KEY,
    inkAmbient: ambient,
    inkAmbientByNormal: ambientByNormal,
    inkAmbientFlow: direct.length === 0 ? ambientFlowOf(lights) : new Vector3(),
    inkFullStrength:
      exposure > 0 && steady.length === direct.length ? Math.min(exposure, FULL_STRENGTH) : FULL_STRENGTH,
  };
}
