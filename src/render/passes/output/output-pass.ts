import { AlwaysDepth, LessEqualDepth, PlaneGeometry, type ShaderMaterialParameters, SRGBColorSpace } from 'three';
import { BLEND_OVER } from '../../gpu/gpu.js';
import type { BorrowedRenderer } from '../../gpu/renderer-state.js';
import type { Box, Frame, Layer, ShaderPiece, Target } from '../frame.js';
import { surfacePiece } from '../screen/pieces.js';
import { inputsOf, screenMaterial, uniformsOf } from '../screen/screen-draw.js';
import hostCode from './host.glsl?raw';
import code from './output.frag?raw';
import vertexShader from './output.vert?raw';

export interface Output {
  host: BorrowedRenderer;
  /** What the viewport shows. */
  shown: Box;
  /** Lays the picture over what is there, and tests its depth against it. */
  blends: boolean;
}

/** Averages the samples into the host's viewport, and leaves the opaque surfaces' depth there. */
export function addOutputPass(frame: Frame, opaque: Layer, picture: Target, { host, shown, blends }: Output): void {
  const pieces: ShaderPiece[] = [
    surfacePiece(opaque),
    hostPiece(frame, host),
    {
      code,
      inputs: { inkPicture: picture },
      defines: { INK_SAMPLES: frame.samplesPerPx },
      uniforms() {
        const { left, bottom, right, top } = frame.tile.finished;
        const [originX, originY] = frame.tile.originPx;
        const clipX = (x: number): number => (2 * (x - shown.left)) / (shown.right - shown.left) - 1;
        const clipY = (y: number): number => (2 * (y - shown.bottom)) / (shown.top - shown.bottom) - 1;
        return {
          inkClipBox: [clipX(left), clipY(bottom), clipX(right), clipY(top)],
          inkTileBoxPx: [left - originX, bottom - originY, right - originX, top - originY],
        };
      },
    },
  ];
  frame.graph.add({
    name: 'output',
    reads: inputsOf(pieces),
    writes: [],
    isOutput: true,
    run(targetOf) {
      const uniforms = uniformsOf(frame, pieces, targetOf);
      const material = screenMaterial(frame, 'output', pieces, uniforms, { vertexShader, ...hostState(blends) });
      host.bindOutput();
      frame.gpu.drawScreen(
        material,
        uniforms,
        frame.gpu.cache.get('rectangle', () => new PlaneGeometry(2, 2)),
      );
    },
  });
}

/** As three does it: render targets hold linear values. */
export function holdsLinear({ gpu }: Frame, host: BorrowedRenderer): boolean {
  return host.target !== null || gpu.renderer.outputColorSpace !== SRGBColorSpace;
}

export function hostPiece(frame: Frame, host: BorrowedRenderer): ShaderPiece {
  const projection = frame.camera.projectionMatrix.elements;
  return {
    code: hostCode,
    uniforms: { inkClipDepth: [projection[10], projection[14], projection[11], projection[15]] },
    defines: {
      ...(holdsLinear(frame, host) && { INK_LINEAR_OUTPUT: 1 }),
      ...(frame.gpu.renderer.capabilities.logarithmicDepthBuffer && { INK_LOGARITHMIC_DEPTH: 1 }),
    },
  };
}

export function hostState(blends: boolean): ShaderMaterialParameters {
  return {
    depthTest: true,
    depthWrite: true,
    ...(blends ? { ...BLEND_OVER, depthFunc: LessEqualDepth } : { depthFunc: AlwaysDepth }),
  };
}
