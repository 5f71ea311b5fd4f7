import color from '../../glsl/color.glsl?raw';
import finishCode from '../../glsl/finish.glsl?raw';
import surfaceCode from '../../glsl/surface.glsl?raw';
import surfaceTexel from '../../glsl/surface-texel.glsl?raw';
import table from '../../glsl/table.glsl?raw';
import { DataTable } from '../../gpu/data-table.js';
import type { Frame, Layer, ShaderPiece } from '../frame.js';
import { finishTable } from '../lines/pens.js';

/** The G-buffer's channels, and the helpers that every pass which reads it may use. */
export function surfacePiece({ gbuffer }: Layer): ShaderPiece {
  return {
    code: [color, table, surfaceTexel, surfaceCode].join('\n'),
    inputs: { inkColorBuffer: [gbuffer, 0], inkSurfaceBuffer: [gbuffer, 1] },
  };
}

export function finishPiece(frame: Frame): ShaderPiece {
  const finishes = frame.gpu.cache.get('finishes', () => new DataTable());
  return { code: finishCode, uniforms: () => ({ inkFinishes: finishes.fill(finishTable(frame)) }) };
}
