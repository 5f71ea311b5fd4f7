import type { ParameterDeclarations, Parameters, Rgba } from './parameters.js';

/**
 * GLSL ES 3.00 with no `#version` line, on the same line numbers as its file. The entry point is `main`; a fragment
 * shader writes `inkFragColor`, which the renderer declares, as it does default precisions. A vertex shader declares
 * the built-in attributes that it uses as plain globals (`vec3 vertexPosition;`), filled in before `main` runs.
 */
export interface Shader {
  /** Named in compile errors. */
  file: string;
  code: string;
  /** The GLSL type of each declared uniform and built-in attribute, by name. Screen passes can do without. */
  declared?: Record<string, string>;
  /** Values that the author wrote as uniform initialisers: the innermost level of precedence. */
  defaults?: Parameters;
}

export const PASS_OUTPUTS = ['color', 'distortion'] as const;
export const BLEND_MODES = ['none', 'alpha', 'add', 'multiply'] as const;
export const DEPTH_TESTS = ['less', 'lequal', 'equal', 'gequal', 'greater', 'notequal', 'always', 'never'] as const;
export const CULL_MODES = ['none', 'back', 'front'] as const;

/** Draws the mesh with the author's own shaders. Its colour is the pixel, with no conversion. */
export interface GeometryPass {
  vertex: Shader;
  fragment: Shader;
  parameters?: Parameters;
  /** With `distortion`, x and y of its colour are an offset in pixels that bends the picture. Default: color. */
  writes?: (typeof PASS_OUTPUTS)[number];
  /** The longest offset that it writes. Offsets and this are for a picture whose shorter side is 1200 px. */
  reach?: number;
  /** Default: none. */
  blend?: (typeof BLEND_MODES)[number];
  /** Default: lequal. */
  depthTest?: (typeof DEPTH_TESTS)[number];
  /** Default: true. */
  depthWrite?: boolean;
  /** Default: none. */
  cull?: (typeof CULL_MODES)[number];
}

/** What the renderer can hand to a screen pass. It works out only those that some pass reads. */
export const CHANNELS = [
  'color',
  'normal',
  'depth',
  'part',
  'light',
  'shadow',
  'occlusion',
  'lines',
  'strokes',
  'paper',
] as const;

export type ChannelName = (typeof CHANNELS)[number];

export const COVERAGES = ['surfaces', 'picture', 'sky'] as const;

/** Runs once for each sample of the picture, and writes sRGB with straight alpha. */
export interface ScreenPass {
  /** Later passes read the result under this name. */
  name?: string;
  fragment: Shader;
  /**
   * Channels, names of earlier passes, and `picture`: what the passes so far have drawn. From the first pass that reads
   * that, each covers the whole picture by default and replaces it, unless a later one reads its result by name.
   */
  reads?: readonly string[];
  /** Runs over the finished picture: lines, glass, other styles and what three draws. */
  last?: boolean;
  /** Default: surfaces, which leaves the background as it is. `sky` runs under all else, where the scene has one. */
  covers?: (typeof COVERAGES)[number];
  /**
   * For a pass that covers the picture: this far from any surface or line, it would show nothing but the bare paper,
   * and need not run. Measured like `reach`.
   */
  margin?: number;
  /** Runs once for each 2 × 2 samples. Later passes read it with `inkReadCoarse`; the last pass is never coarse. */
  coarse?: boolean;
  /** Its tone changes gently over a surface, so it needs no oversampling where lines cover every step. */
  smooth?: boolean;
  /** How far from its own pixel the pass reads, on a picture whose shorter side is 1200 px. Tiles overlap by it. */
  reach?: number;
  parameters?: Parameters;
}

export type Pass = GeometryPass | ScreenPass;

export interface Technique<P extends Pass = Pass> {
  /** Names of WebGL extensions. */
  requires?: readonly string[];
  parameters?: Parameters;
  passes: readonly P[];
}

export interface Effect {
  name: string;
  parameters?: Parameters;
  /** The first that the device supports is used. */
  techniques: readonly Technique[];
}

export interface EffectMaterial {
  effect: Effect;
  parameters?: Parameters;
}

/**
 * Where a style's lines come from. `edges`: true edges in a finished picture and the screen-space detector in an
 * interactive one. `detected`: always the detector. `own`: the style's passes read `lines` and draw them.
 */
export const LINE_SOURCES = ['edges', 'detected', 'own'] as const;

/** An effect for the whole picture, whose parameters are declared. Its last screen pass is the result. */
export interface Style {
  name: string;
  description: string;
  parameters: ParameterDeclarations;
  background: Rgba;
  lines: (typeof LINE_SOURCES)[number];
  /** False when surfaces merely take the background's colour, so that a vector file needs no pixels. */
  shaded: boolean;
  /** The widths of some kinds of line, as multiples of `lineWidth`, in place of the usual ones. */
  penWeights?: Partial<Record<string, number>>;
  /** How the `shade` pen is used. `patent` also brings that trade's numerals, leaders and captions. */
  shadeLines?: 'patent' | 'hatch';
  techniques: readonly Technique[];
}

export function isGeometryPass(pass: Pass): pass is GeometryPass {
  return 'vertex' in pass;
}

/** Whether a pass is laid over what is already drawn, and so hides nothing. */
export function isOverlay({ blend = 'none', depthWrite }: GeometryPass): boolean {
  return blend !== 'none' || depthWrite === false;
}
