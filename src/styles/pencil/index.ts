import type { Style } from '../../spec/effect.js';
import { lineParameters } from '../../spec/lines.js';
import { HAND_PARAMETERS, STROKE_PARAMETERS, share, studyPass } from '../drawn/index.js';
import inks from '../drawn/inks.glsl?raw';
import { NIGHT } from '../night.js';
import { skyPass } from '../sky.js';
import graphite from './graphite.glsl?raw';
import lead from './lead.glsl?raw';
import code from './pencil.frag?raw';
import sky from './sky.frag?raw';

export const pencil: Style = {
  name: 'pencil',
  description: 'Graphite: tone built from layers of strokes, and searching lines that are sometimes drawn twice.',
  background: [0.975, 0.97, 0.955, 1],
  lines: 'own',
  shaded: true,
  parameters: {
    ...lineParameters({ width: 2.5, color: [0.14, 0.14, 0.16, 1] }),
    shading: share(0.5, 'How dark the shaded sides are.'),
    localTone: share(0.5, 'How much a dark colour is shaded even in the light.'),
    smudge: share(0.4, 'How much the graphite is rubbed into an even tone.'),
    colorful: share(0, "How much the shading takes each part's own colour, as coloured pencils would."),
    ...NIGHT,
    ...STROKE_PARAMETERS,
    ...HAND_PARAMETERS,
  },
  techniques: [
    {
      passes: [
        skyPass(inks + graphite + sky, { reads: ['lines', 'strokes', 'paper'], reach: 15 }),
        studyPass(lead),
        {
          fragment: { file: 'pencil.frag', code: inks + graphite + code },
          reads: ['study', 'lines', 'strokes', 'paper'],
          covers: 'picture',
          margin: 15,
          reach: 42,
        },
      ],
    },
  ],
};
