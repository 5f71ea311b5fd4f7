import type { Binding, Parameters, Rgba, Vec3 } from '../spec/parameters.js';

/** A style's shader as plain arithmetic, for vector fills. Colours are sRGB. */
export interface Toning {
  /** Of a surface of this colour, whose `tone` runs from 0, turned from the light, to 1, facing it. */
  colorAt(color: Rgba, tone: number, tint: Vec3): Rgba;
  /** Set when the colour is flat but for a step at each of these tones, from the highest down. */
  steps?: number[];
  gleam?: Gleam;
  /** Set when it has one colour for all surfaces. */
  ignoresColor?: boolean;
  /** Set when it takes no account of the dark, or of a surface's own light. */
  ignoresLevel?: boolean;
  /** A light of its own, in the world, or `camera` for one that stands in where the scene has none. */
  light?: Vec3 | Binding | 'camera';
  /** In a cast shadow, the tone is 0. */
  hasShadow?: boolean;
}

/** A highlight, whose amount is a power of the cosine between two directions. */
export interface Gleam {
  /** Blinn's: the normal and the half vector. Phong's: the mirrored light and the eye. */
  model: 'blinn' | 'phong';
  exponent: number;
  on(color: Rgba, amount: number): Rgba;
}

/** Takes every parameter's value, with the defaults filled in. */
export type ToningFactory = (values: Parameters) => Toning;

/** An opaque colour, made a channel at a time. */
export const byChannel = (channelAt: (channel: number) => number): Rgba => [
  channelAt(0),
  channelAt(1),
  channelAt(2),
  1,
];

export const brightest = (color: Rgba): number => Math.max(color[0], color[1], color[2]);
