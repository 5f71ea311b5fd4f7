import { Color, Vector3 } from 'three';
import type { Frame, ShaderPiece } from '../../frame.js';
import { hasLamps, viewLightsOf } from '../frame-lights.js';
import { strengthOf } from '../view-lights.js';
import code from './parallel.glsl?raw';

const MOST_LIGHTS = 4;

/** Most scenes have just a few directional lights, which need no lists. Undefined for any other scene. */
export function parallelSums(frame: Frame): ShaderPiece | undefined {
  if (hasLamps(frame) || viewLightsOf(frame).direct.length > MOST_LIGHTS) return undefined;
  return { code: '', defines: { INK_PARALLEL_ALONE: 1 } };
}

/** The strongest directional lights on their own, by which a shader tells the sun's light from that of lamps. */
export function sunlightPiece(frame: Frame): ShaderPiece {
  const suns = viewLightsOf(frame)
    .direct.filter(({ isParallel }) => isParallel)
    .sort((a, b) => strengthOf(b.color) - strengthOf(a.color))
    .slice(0, MOST_LIGHTS);
  const uniforms = {
    inkParallelDirections: new Float32Array(16),
    inkParallelColors: new Float32Array(16),
    inkParallelArriving: new Color(0),
    inkParallelFlow: new Vector3(),
    inkParallelCount: suns.length,
  };
  for (const [column, { position, color }] of suns.entries()) {
    position.toArray(uniforms.inkParallelDirections, 4 * column);
    color.toArray(uniforms.inkParallelColors, 4 * column);
    uniforms.inkParallelArriving.add(color);
    uniforms.inkParallelFlow.addScaledVector(position, strengthOf(color));
  }
  return { code, uniforms };
}
