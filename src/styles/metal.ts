import { MathUtils } from 'three';
import type { ParameterDeclarations, Rgba } from '../spec/parameters.js';
import { byChannel } from './toning.js';

export const METAL: ParameterDeclarations = {
  metal: {
    type: 'boolean',
    description: "Stripes every curved surface as metal, or none. Unset, each part's `metal` decides.",
  },
};

/** metal.glsl. */
export function asMetal(color: Rgba, tone: number): Rgba {
  const angle = MathUtils.radToDeg(Math.acos(MathUtils.clamp(2 * tone - 1, -1, 1)));
  const phase = Math.PI * (angle - 27) * (1 / 42.5 + 4.2e-5 * (angle - 69.5));
  const wave = 0.5 * Math.sin(2 * phase) + 0.3 * Math.sin(3 * phase) + 0.35 * Math.sin(5 * phase);
  const stripe = wave / Math.sqrt(0.12 + wave * wave);
  return byChannel((k) =>
    stripe > 0 ? MathUtils.lerp(color[k], 1, stripe * 0.75 * tone * tone) : color[k] * (1 + 0.36 * stripe),
  );
}
