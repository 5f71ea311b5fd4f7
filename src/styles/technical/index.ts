import type { Style } from '../../spec/effect.js';
import { lineParameters } from '../../spec/lines.js';
import { GROUND_SHADOW } from '../ground.js';
import { METAL } from '../metal.js';
import { NIGHT } from '../night.js';
import { skyPass } from '../sky.js';
import sky from './sky.frag?raw';
import code from './technical.frag?raw';

export const technical: Style = {
  name: 'technical',
  description: "Cool-to-warm tone on each part's own colour, with black lines: the figure of a manual.",
  background: [1, 1, 1, 1],
  lines: 'edges',
  shaded: true,
  parameters: {
    ...lineParameters({ width: 1.6, color: [0, 0, 0, 1] }),
    coolColor: {
      type: 'color',
      default: [0.04, 0.08, 0.18, 1],
      description: 'The tint of sides turned from the light.',
    },
    warmColor: { type: 'color', default: [0.19, 0.15, 0.08, 1], description: 'The tint of sides that face the light.' },
    diffuseCool: { type: 'number', default: 0.45, min: 0, max: 1, description: "A part's own colour in the shade." },
    diffuseWarm: { type: 'number', default: 0.95, min: 0, max: 1, description: "A part's own colour in the light." },
    highlight: { type: 'number', default: 0.55, min: 0, max: 1, description: 'The strength of white highlights.' },
    occlusion: { type: 'number', default: 0.5, min: 0, max: 1, description: 'The darkening where surfaces meet.' },
    ...METAL,
    modelMetal: {
      type: 'boolean',
      default: true,
      description: 'Whether what a glTF model calls polished metal is striped.',
    },
    ...NIGHT,
    ...GROUND_SHADOW,
    modelLights: { type: 'boolean', default: false, description: "Whether a glTF model's own lights shine." },
  },
  techniques: [
    {
      passes: [
        skyPass(sky),
        {
          fragment: { file: 'technical.frag', code },
          reads: ['color', 'normal', 'light', 'shadow', 'occlusion'],
          parameters: { shadowOnRequest: true },
          smooth: true,
        },
      ],
    },
  ],
};
