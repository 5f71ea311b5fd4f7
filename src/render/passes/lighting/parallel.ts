import { Color, Vector3 } from 'three';
import type { Frame, ShaderPiece } from '../frame.js';
import code from './parallel.glsl?raw';
import { strengthOf, viewLightsOf } from './view-lights.js';

const MOST_LIGHTS = 4;

/** Most scenes have just a few directional lights, which need no lists. Undefined for any other scene. */
export function parallelSums(frame: Frame): ShaderPiece | undefined {
  const { direct } = viewLightsOf(frame);
  // Those that are dimmed to nothing count too, or fading one in would compile a shader.
  if (direct.length > MOST_LIGHTS || frame.lights.some((light) => 'distance' in light)) return undefined;
  const uniforms = {
    inkParallelDirections: new Float32Array(16),
    inkParallelColors: new Float32Array(16),
    inkParallelArriving: new Color(0),
    inkParallelFlow: new Vector3(),
    inkParallelCount: direct.length,
  };
  for (const [column, { position, color }] of direct.entries()) {
    position.toArray(uniforms.inkParallelDirections, 4 * column);
    color.toArray(uniforms.inkParallelColors, 4 * column);
    uniforms.inkParallelArriving.add(color);
    uniforms.inkParallelFlow.addScaledVector(position, strengthOf(color));
  }
  return { code, uniforms };
}
