import {
  AlwaysDepth,
  FloatType,
  HalfFloatType,
  LessEqualDepth,
  type ShaderMaterialParameters,
  SRGBColorSpace,
} from 'three';
import { BLEND_OVER } from '../../gpu/gpu.js';
import type { BorrowedRenderer } from '../../gpu/renderer-state.js';
import type { Box, Frame, ShaderPiece, Target } from '../frame.js';
import code from './host.glsl?raw';

export interface Output {
  host: BorrowedRenderer;
  /** What the viewport shows. */
  shown: Box;
  /** Lays the picture over what is there, and tests its depth against it. */
  blends: boolean;
  /** Takes the viewport's place, sample for sample, where further passes are to follow. It has a depth buffer. */
  into?: Target;
}

/** As three does it: render targets hold linear values. */
export function holdsLinear({ gpu }: Frame, { host, into }: Output): boolean {
  return !into && (host.target !== null || gpu.renderer.outputColorSpace !== SRGBColorSpace);
}

/** Whether the output keeps values above 1, from which a later pass can make bloom. */
export function holdsGlow({ host, into }: Output): boolean {
  const type = host.target?.texture.type;
  return !into && (type === HalfFloatType || type === FloatType);
}

export function depthPiece({ camera, gpu }: Frame): ShaderPiece {
  const projection = camera.projectionMatrix.elements;
  return {
    code,
    uniforms: { inkClipDepth: [projection[10], projection[14], projection[11], projection[15]] },
    defines: gpu.renderer.capabilities.logarithmicDepthBuffer ? { INK_LOGARITHMIC_DEPTH: 1 } : {},
  };
}

export function hostPiece(frame: Frame, output: Output): ShaderPiece {
  const piece = depthPiece(frame);
  return holdsLinear(frame, output) ? { ...piece, defines: { ...piece.defines, INK_LINEAR_OUTPUT: 1 } } : piece;
}

export function hostState(blends: boolean): ShaderMaterialParameters {
  return {
    depthTest: true,
    depthWrite: true,
    ...(blends ? { ...BLEND_OVER, depthFunc: LessEqualDepth } : { depthFunc: AlwaysDepth }),
  };
}
