import { AddEquation, CustomBlending, LessDepth, OneFactor } from 'three';
import { InkwrightError } from '../../../../spec/errors.js';
import { missingExtensions } from '../../../gpu/device.js';
import { TRANSPARENT } from '../../../gpu/gpu.js';
import type { Frame, Layer, ShaderPiece, Target } from '../../frame.js';
import { drawMeshes } from '../../geometry/draw-meshes.js';
import { meshMaterial } from '../../geometry/mesh-material.js';
import vertexShader from '../../geometry/surface.vert?raw';
import { viewLightsOf } from '../frame-lights.js';
import strength from '../strength.glsl?raw';
import { sampleViewOf, scissorOf, sphereOf } from './light-grid.js';
import { FLOATS_PER_LIGHT, lightTexels } from './light-texels.js';
import fragment from './standard.frag?raw';
import code from './standard.glsl?raw';
import sumsCode from './sums.glsl?raw';

const ADD = { blending: CustomBlending, blendEquation: AddEquation, blendSrc: OneFactor, blendDst: OneFactor } as const;

/** With the layer's depth laid down, draws its meshes once more for each light and adds up the results. */
export function standardSums(frame: Frame, layer: Layer): ShaderPiece {
  const [missing] = missingExtensions(frame.gpu.renderer, ['EXT_float_blend']);
  if (missing) {
    throw new InkwrightError(`Standard lighting needs the WebGL extension ${missing}; use deferred lighting`);
  }
  const { direct } = viewLightsOf(frame);
  const texels = lightTexels(direct);
  const sums: Target = { name: 'light sums', spec: { formats: ['rgba32f', 'rgba32f', 'rg32f'], depth: 'light turn' } };
  frame.graph.add({
    name: 'standard lighting',
    reads: [layer.gbuffer],
    writes: [sums],
    run(targetOf) {
      const target = targetOf(sums);
      const view = sampleViewOf(frame.tile);
      frame.gpu.bind(target, { color: TRANSPARENT, depth: true });
      try {
        for (const [index, light] of direct.entries()) {
          const scissor = scissorOf(view, sphereOf(light));
          if (!scissor) continue;
          frame.gpu.bind(Object.assign(target, { scissor, scissorTest: true }));
          drawLit(frame, layer, {
            inkSurfaceBuffer: targetOf(layer.gbuffer).textures[1],
            inkSource: texels.subarray(FLOATS_PER_LIGHT * index, FLOATS_PER_LIGHT * index + 12),
            inkTurn: 1 - (index + 1) / (direct.length + 1),
          });
        }
      } finally {
        target.scissorTest = false;
      }
    },
  });
  return { code, inputs: { inkDiffuseSums: [sums, 0], inkFlowSums: [sums, 1], inkOtherSums: [sums, 2] } };
}

function drawLit(frame: Frame, layer: Layer, uniforms: Record<string, unknown>): void {
  drawMeshes(frame, layer.surfaces, (surface, { source }) => ({
    material: meshMaterial(
      frame,
      surface,
      source,
      `light ${source.side}`,
      { INK_OVERLAY: 1, INK_ANY_LIGHT: 1 },
      () => ({
        name: 'standard lighting',
        vertexShader,
        fragmentShader: [strength, sumsCode, fragment].join('\n'),
        side: source.side,
        depthFunc: LessDepth,
        ...ADD,
      }),
    ),
    uniforms: () => uniforms,
  }));
}
