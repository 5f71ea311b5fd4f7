import type { Style } from '../../spec/effect.js';
import { lineParameters } from '../../spec/lines.js';
import { GROUND_SHADOW } from '../ground.js';
import { METAL } from '../metal.js';
import code from './gooch.frag?raw';

export const gooch: Style = {
  name: 'gooch',
  description: "Gooch's cool-to-warm formula, exactly, with one colour for all surfaces.",
  background: [1, 1, 1, 1],
  lines: 'edges',
  shaded: true,
  parameters: {
    ...lineParameters({ width: 1.6, color: [0, 0, 0, 1] }),
    surfaceColor: { type: 'color', default: [0.9, 0.9, 0.9, 1], description: 'The colour of every surface.' },
    warmColor: { type: 'color', default: [0.8, 0.3, 0, 1], description: 'The tint of sides that face the light.' },
    coolColor: { type: 'color', default: [0, 0.3, 0.2, 1], description: 'The tint of sides turned from the light.' },
    diffuseWarm: {
      type: 'number',
      default: 0.4,
      min: 0,
      max: 1,
      description: "The surface colour's share in the light.",
    },
    diffuseCool: {
      type: 'number',
      default: 0.6,
      min: 0,
      max: 1,
      description: "The surface colour's share in the shade.",
    },
    lightPosition: {
      type: 'vector',
      description: "Where the light is; unset, the scene's lights or, with none, the camera's position.",
    },
    palette: { type: 'texture', description: 'An image whose top row replaces the blend from cool to warm.' },
    ...METAL,
    ...GROUND_SHADOW,
  },
  techniques: [{ passes: [{ fragment: { file: 'gooch.frag', code }, reads: ['normal', 'depth', 'light'] }] }],
};
