import type { ScreenPass } from '../../spec/effect.js';
import type { ParameterDeclaration, ParameterDeclarations } from '../../spec/parameters.js';
import shade from './shade.glsl?raw';
import study from './study.frag?raw';

/** What crayon, pencil, hatch and watercolor share. */
export const HAND_PARAMETERS: ParameterDeclarations = {
  wobble: {
    type: 'number',
    default: 1,
    min: 0,
    max: 2,
    description: 'How unsteady the hand is; 0 keeps to the model.',
  },
  grain: { type: 'number', default: 1, min: 0.25, max: 4, description: "The size of the paper's tooth." },
  paper: { type: 'texture', description: 'An image of paper, whose light spots are its tooth; unset, it is made.' },
  seed: { type: 'integer', default: 0, description: 'Each number gives another drawing of the same scene.' },
  boil: { type: 'number', default: 0, min: 0, max: 60, description: 'Redraws per second; 0 is steady.' },
};

export function share(value: number, description: string): ParameterDeclaration {
  return { type: 'number', default: value, min: 0, max: 1, description };
}

export const STROKE_PARAMETERS: ParameterDeclarations = {
  strokeSize: { type: 'number', default: 1, min: 0.25, max: 4, description: 'The width and spacing of the strokes.' },
  strokeAngle: { type: 'number', default: 0, min: -180, max: 180, description: 'Turns the strokes, in degrees.' },
};

/** For strokes to look up wherever they stray. `strokeColor` is GLSL that defines `strokeColorFor` and `NIGHT_INK`. */
export function studyPass(strokeColor: string): ScreenPass {
  return {
    name: 'study',
    fragment: { file: 'study.frag', code: shade + strokeColor + study },
    reads: ['color', 'normal', 'light', 'shadow', 'occlusion', 'lines', 'strokes'],
  };
}
