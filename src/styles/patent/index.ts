import type { Style } from '../../spec/effect.js';
import { lineParameters } from '../../spec/lines.js';
import { BARE, line } from '../line/index.js';
import { skyPass } from '../sky.js';
import sky from './sky.frag?raw';

const penWeights = { outline: 1.15, shade: 0.55, shadow: 2.2 };

export const patent: Style = {
  ...line,
  name: 'patent',
  description: 'Pure black lines with spaced shade lines, bare numerals and FIG. captions, after 37 CFR 1.84.',
  penWeights,
  shadeLines: 'patent',
  parameters: {
    ...lineParameters({ width: 1.6, color: [0, 0, 0, 1], weights: penWeights }),
    figureNumber: {
      type: 'integer',
      min: 0,
      description: 'The number in the caption "FIG. 1"; 0 leaves that out. Unset, its place among the figures.',
    },
  },
  techniques: [{ passes: [skyPass(sky), BARE] }],
};
