import { Vector3 } from 'three';
import { isReshaped } from '../../../mesh/materials/surface-kind.js';
import { posedBounds } from '../../../mesh/measure/posed-bounds.js';
import type { UniformValues } from '../../gpu/gpu.js';
import type { DrawnMesh, Frame, Layer, ShaderPiece } from '../frame.js';
import { materialLightPiece } from '../geometry/material-light.js';
import cameraKey from './camera-key.glsl?raw';
import channel from './channel.glsl?raw';
import { frameExposure, frameFlood, generalLightOf, hasSceneLight, mayBeNight, viewLightsOf } from './frame-lights.js';
import { haloPiece, NO_HALO } from './night/halo.js';
import night from './night/night.glsl?raw';
import sceneLight from './scene-light.glsl?raw';
import strength from './strength.glsl?raw';
import { deferredSums } from './sums/deferred.js';
import { parallelSums, sunlightPiece } from './sums/parallel.js';
import { standardSums } from './sums/standard.js';
import sumsCode from './sums/sums.glsl?raw';
import { ambientFlowOf, balanceAt, CAMERA_KEY } from './view-lights.js';

const MOST_SAMPLED_MESHES = 32;
const NIGHT_CALL = /\bink(Nocturne|LampColor|Halo)\b/;

/** The `light` channel. */
export function lightChannel(frame: Frame, layer: Layer): ShaderPiece {
  // Only a style that calls for the night shows halos, so only that pays for them.
  const showsNight = frame.looks.some(({ screenPasses }) =>
    screenPasses.some(({ pass }) => NIGHT_CALL.test(pass.fragment.code)),
  );
  const own = materialLightPiece(frame, layer);
  if (!hasSceneLight(frame)) {
    const uniforms = { inkCameraKey: CAMERA_KEY, inkGeneralLight: 1 };
    return joined([own, { code: strength + channel, uniforms }, { code: cameraKey }, { code: night }]);
  }
  // A hook or an author's vertex shader may move a mesh, so that drawing it again would light other samples.
  const isRedrawn = frame.lighting === 'standard' && !layer.surfaces.some(movesAndReadsLight);
  const sums = isRedrawn ? standardSums(frame, layer) : (parallelSums(frame) ?? deferredSums(frame));
  return joined([
    own,
    { code: strength + channel, uniforms: balanceOf(frame) },
    showsNight && mayBeNight(frame) ? haloPiece(frame, layer) : NO_HALO,
    { code: sumsCode },
    sunlightPiece(frame),
    sums,
    { code: sceneLight },
    { code: night },
  ]);
}

function joined(pieces: ShaderPiece[]): ShaderPiece {
  return {
    code: pieces.map(({ code }) => code).join('\n'),
    inputs: Object.assign({}, ...pieces.map(({ inputs }) => inputs)),
    defines: Object.assign({}, ...pieces.map(({ defines }) => defines)),
    uniforms: () =>
      Object.assign({}, ...pieces.map(({ uniforms }) => (typeof uniforms === 'function' ? uniforms() : uniforms))),
  };
}

function movesAndReadsLight({ look, materials }: DrawnMesh): boolean {
  const moves = look.surfacePasses.length > 0 || materials.some((own) => own && isReshaped(own.source));
  return moves && look.screenPasses.some(({ pass }) => pass.reads?.includes('light'));
}

function balanceOf(frame: Frame): UniformValues {
  const lights = viewLightsOf(frame);
  const { direct, ambient, ambientByNormal } = lights;
  const { daylight, fullStrength } = balanceAt(lights, middleOf(frame));
  return {
    inkDaylight: daylight,
    inkExposure: frameExposure(frame),
    inkGeneralLight: generalLightOf(frame),
    inkFlood: frameFlood(frame),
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
  const sampled = Array.from({ length: Math.ceil(meshes.length / stride) }, (_, index) => meshes[index * stride]);
  const sum = new Vector3();
  for (const mesh of sampled) sum.add(posedBounds(mesh).getCenter(new Vector3()).applyMatrix4(mesh.matrixWorld));
  return sum.divideScalar(sampled.length || 1).applyMatrix4(camera.matrixWorldInverse);
}
