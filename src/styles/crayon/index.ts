import type { Style } from '../../spec/effect.js';
import { lineParameters } from '../../spec/lines.js';
import { HAND_PARAMETERS, STROKE_PARAMETERS, share } from '../drawn/index.js';
import { NIGHT } from '../night.js';
import { skyPass } from '../sky.js';
import box from './box.glsl?raw';
import choose from './choose.frag?raw';
import code from './crayon.frag?raw';
import sky from './sky.frag?raw';
import wax from './wax.glsl?raw';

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
    shadow: { type: 'boolean', default: true, description: 'Whether the key light casts a shadow.' },
    ...NIGHT,
    ...STROKE_PARAMETERS,
    ...HAND_PARAMETERS,
  },
  techniques: [
    {
      passes: [
        skyPass(wax + sky, { reads: ['strokes', 'paper'], reach: 24 }),
        {
          name: 'crayons',
          fragment: { file: 'choose.frag', code: box + choose },
          reads: ['color', 'normal', 'light', 'shadow'],
          coarse: true,
        },
        {
          fragment: { file: 'crayon.frag', code: box + wax + code },
          reads: ['crayons', 'lines', 'strokes', 'paper'],
          covers: 'picture',
          margin: 24,
          reach: 56,
        },
      ],
    },
  ],
};
