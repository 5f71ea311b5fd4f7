import type { Style } from '../../spec/effect.js';
import { lineParameters } from '../../spec/lines.js';
import { HAND_PARAMETERS, STROKE_PARAMETERS, share, studyPass } from '../drawn/index.js';
import inks from '../drawn/inks.glsl?raw';
import { NIGHT } from '../night.js';
import { skyPass } from '../sky.js';
import code from './hatch.frag?raw';
import ink from './ink.glsl?raw';
import sky from './sky.frag?raw';

const penWeights = { shade: 0.55 };

export const hatch: Style = {
  name: 'hatch',
  description: 'Pen and ink: bare paper in the light, then ever closer lines, which cross in the darks.',
  background: [0.985, 0.975, 0.95, 1],
  lines: 'own',
  shaded: true,
  penWeights,
  shadeLines: 'hatch',
  parameters: {
    ...lineParameters({ width: 2.2, color: [0.07, 0.06, 0.08, 1], weights: penWeights }),
    shading: share(0.5, 'How dark the shaded sides are.'),
    localTone: share(0.5, 'How much a dark colour is hatched even in the light.'),
    colorful: share(0, "How much the hatching takes each part's own colour, in place of lineColor."),
    ...NIGHT,
    ...STROKE_PARAMETERS,
    ...HAND_PARAMETERS,
  },
  techniques: [
    {
      passes: [
        skyPass(inks + sky, { reads: ['lines', 'strokes', 'paper'] }),
        studyPass(ink),
        {
          fragment: { file: 'hatch.frag', code: inks + code },
          reads: ['study', 'lines', 'strokes', 'paper'],
          covers: 'picture',
          margin: 4,
          reach: 24,
        },
      ],
    },
  ],
};
