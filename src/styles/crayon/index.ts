import type { Style } from '../../spec/effect.js';
import { lineParameters } from '../../spec/lines.js';
import { HAND_PARAMETERS, STROKE_PARAMETERS, share, studyPass } from '../drawn/index.js';
import code from './crayon.frag?raw';

export const crayon: Style = {
  name: 'crayon',
  description: "A child's wax drawing: to-and-fro strokes that catch on the paper's tooth and stray over the lines.",
  background: [0.985, 0.972, 0.94, 1],
  lines: 'own',
  shaded: true,
  parameters: {
    ...lineParameters({ width: 4.6 }),
    pressure: share(0.6, 'How hard the crayon is pressed; less lets more paper through.'),
    shading: share(0.6, 'How much a darker crayon goes over the shaded sides.'),
    blueGreys: share(0.9, 'How blue a crayon grey and uncoloured parts get.'),
    ...STROKE_PARAMETERS,
    ...HAND_PARAMETERS,
  },
  techniques: [
    {
      passes: [
        studyPass({ isClose: false }),
        {
          fragment: { file: 'crayon.frag', code },
          reads: ['study', 'lines', 'strokes', 'paper'],
          covers: 'picture',
          margin: 32,
          reach: 64,
        },
      ],
    },
  ],
};
