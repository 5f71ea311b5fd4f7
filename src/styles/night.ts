import { Color, MathUtils } from 'three';
import type { ParameterDeclarations, Rgba, Vec3 } from '../spec/parameters.js';
import { toRgba } from './colors.js';
import { byChannel, type Toning } from './toning.js';

const { lerp } = MathUtils;

/** For the styles that call `inkNocturne`. The `light` channel reads it. */
export const NIGHT: ParameterDeclarations = {
  night: {
    type: 'boolean',
    default: true,
    description: 'Whether dim lights draw a night, with pools of lamplight. Off, only their balance counts.',
  },
};

const MOONLIT_BLACK = [0.06, 0.08, 0.24];
const MOONLIT_WHITE = [0.14, 0.24, 0.5];
const MOONLIT_SHADE = [0.22, 0.24, 0.5];

/** `inkNocturne`, away from lamps. */
function atLevel(color: Rgba, level: number): Rgba {
  const dark = 1 - level;
  const luma = 0.2126 * color[0] + 0.7152 * color[1] + 0.0722 * color[2];
  return byChannel((k) => {
    const moonlit = MOONLIT_BLACK[k] + 0.2 * color[k] + luma * MOONLIT_WHITE[k];
    return lerp(color[k], moonlit, Math.min(1.5 * dark, 0.92)) * (1 - 0.62 * dark * dark);
  });
}

/** The toning in light of this level. `glow` is `inkGlow`: what the surface shows by itself, and how much. */
export function inTheDark(toning: Toning, level: number, glow: Rgba): Toning {
  if (toning.ignoresLevel || (level === 1 && glow[3] === 0)) return toning;
  const { gleam } = toning;
  return {
    ...toning,
    colorAt(color: Rgba, tone: number, tint: Vec3): Rgba {
      const shaded = atLevel(toning.colorAt(color, tone, tint), level);
      return byChannel((k) => lerp(shaded[k], glow[k], glow[3]));
    },
    gleam: gleam && { ...gleam, on: (color, amount) => gleam.on(color, amount * level * (1 - glow[3])) },
  };
}

/** For a material that takes no light. */
export function unlit(toning: Toning): Toning {
  return toning.ignoresLevel ? toning : { colorAt: (color) => byChannel((k) => color[k]) };
}

/** `inkShadeAtNight`. */
export function shadeAtNight(shade: Rgba, darkness: number): Rgba {
  const [red, green, blue] = byChannel((k) => shade[k] * lerp(1, MOONLIT_SHADE[k], darkness));
  return [red, green, blue, shade[3]];
}

/** `inkGlow`, for linear colours. */
export function glowOf(albedo: Color, emission: Color, level: number): Rgba {
  // The G-buffer holds their sum, up to white.
  const room = emission.toArray().map((own, k) => MathUtils.clamp(1 - own, 0, albedo.toArray()[k]));
  const outshone = 0.8 * Math.min(Math.max(...emission.toArray()), 1);
  const shown = new Color()
    .fromArray(room)
    .multiplyScalar(level * (1 - outshone))
    .add(emission);
  const sumOf = ({ r, g, b }: Color): number => r + g + b;
  const share = MathUtils.smoothstep(sumOf(emission) / (sumOf(shown) + 1e-6), 0.15, 0.85);
  const peak = Math.max(shown.r, shown.g, shown.b, 1);
  const held = shown.toArray().map((own) => lerp(own / peak, Math.min(own, 1), 0.6));
  const srgb = toRgba(shown.fromArray(held), 'emissive');
  const [red, green, blue] = byChannel((k) => lerp(srgb[k], k === 2 ? 0.9 : 1, 0.45 - 0.45 / peak));
  return [red, green, blue, share];
}
