import type { Style } from '../../spec/effect.js';
import { lineParameters } from '../../spec/lines.js';
import { HAND_PARAMETERS, share } from '../drawn/index.js';
import shade from '../drawn/shade.glsl?raw';
import { NIGHT } from '../night.js';
import { skyPass } from '../sky.js';
import clouds from './clouds.glsl?raw';
import dried from './dried.frag?raw';
import paint from './paint.glsl?raw';
import sky from './sky.frag?raw';
import study from './study.frag?raw';
import washes from './washes.frag?raw';

export const watercolor: Style = {
  name: 'watercolor',
  description: 'Transparent washes that darken at their rims, settle in the grain, bleed and leave the lights bare.',
  background: [0.99, 0.98, 0.955, 1],
  lines: 'own',
  shaded: true,
  parameters: {
    ...lineParameters({ width: 1.6 }),
    pigment: share(0.55, 'How strong the washes are.'),
    shading: share(0.55, 'How dark the glazes over the shaded sides are.'),
    rims: share(0.6, 'How much pigment gathers at the edge of each wash.'),
    bleed: share(0.5, 'How far colour runs into wet paper.'),
    granulation: share(0.5, "How much pigment settles in the paper's pits."),
    blueGreys: share(0.85, 'How blue a wash grey and uncoloured parts get.'),
    ...NIGHT,
    ...HAND_PARAMETERS,
    grain: { ...HAND_PARAMETERS.grain, default: 1.7 },
  },
  techniques: [
    {
      passes: [
        skyPass(paint + clouds + sky, { reads: ['strokes', 'paper'], reach: 24 }),
        {
          name: 'study',
          fragment: { file: 'study.frag', code: shade + study },
          reads: ['color', 'normal', 'light', 'shadow', 'occlusion'],
        },
        {
          name: 'washes',
          fragment: { file: 'washes.frag', code: paint + clouds + washes },
          reads: ['study', 'normal', 'lines', 'strokes', 'paper'],
          covers: 'picture',
          margin: 80,
          reach: 32,
        },
        {
          fragment: { file: 'dried.frag', code: paint + dried },
          reads: ['washes', 'lines', 'paper'],
          covers: 'picture',
          margin: 80,
          reach: 72,
        },
      ],
    },
  ],
};
