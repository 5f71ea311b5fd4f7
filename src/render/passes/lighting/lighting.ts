import { Vector3 } from 'three';
import { posedBounds } from '../../../mesh/posed-bounds.js';
import type { UniformValues } from '../../gpu/gpu.js';
import type { Frame, Layer, Look, ShaderPiece } from '../frame.js';
import cameraKey from './camera-key.glsl?raw';
import channel from './channel.glsl?raw';
import { deferredSums } from './deferred.js';
import { parallelSums } from './parallel.js';
import sceneLight from './scene-light.glsl?raw';
import { standardSums } from './standard.js';
import sumsCode from './sums.glsl?raw';
import { ambientFlowOf, balanceAt, CAMERA_KEY, viewLightsOf } from './view-lights.js';

const MOST_SAMPLED_MESHES = 32;

/** The `light` channel. */
export function lightChannel(frame: Frame, layer: Layer): ShaderPiece {
  if (frame.lights.length === 0)
    return { code: [channel, cameraKey].join('\n'), uniforms: { inkCameraKey: CAMERA_KEY } };
  // An author's vertex shader may move a mesh, so that drawing it again would light other samples.
  const isRedrawn = frame.lighting === 'standard' && !layer.surfaces.some(({ look }) => movesAndReadsLight(look));
  const sums = isRedrawn ? standardSums(frame, layer) : (parallelSums(frame) ?? deferredSums(frame));
  const balance = balanceOf(frame);
  return {
    ...sums,
    code: [channel, sumsCode, sums.code, sceneLight].join('\n'),
    uniforms: () => ({ ...balance, ...(typeof sums.uniforms === 'function' ? sums.uniforms() : sums.uniforms) }),
  };
}

function movesAndReadsLight({ surfacePasses, screenPasses }: Look): boolean {
  return surfacePasses.length > 0 && screenPasses.some(({ pass }) => pass.reads?.includes('light'));
}

function balanceOf(frame: Frame): UniformValues {
  const lights = viewLightsOf(frame);
  const { direct, ambient, ambientByNormal } = lights;
  const { daylight, fullStrength } = balanceAt(lights, middleOf(frame));
  return {
    inkDaylight: daylight,
    inkCameraKey: CAMERA_KEY,
    inkAmbient: ambient,
    inkAmbientByNormal: ambientByNormal,
    inkAmbientFlow: direct.length === 0 ? ambientFlowOf(lights) : new Vector3(),
    inkFullStrength: fullStrength,
  };
}

/** Roughly where the meshes are, in view space. */
function middleOf({ meshes, camera }: Frame): Vector3 {
  const stride = Math.ceil(meshes.length / MOST_SAMPLED_MESHES);
  const sampled = meshes.filter((_, index) => index % stride === 0);
  const sum = new Vector3();
  for (const mesh of sampled) sum.add(posedBounds(mesh).getCenter(new Vector3()).applyMatrix4(mesh.matrixWorld));
  return sum.divideScalar(sampled.length || 1).applyMatrix4(camera.matrixWorldInverse);
}
