import type { Style } from '../../spec/effect.js';
import { lineParameters } from '../../spec/lines.js';
import flat from '../flat-sky.glsl?raw';
import { GROUND_SHADOW } from '../ground.js';
import { NIGHT } from '../night.js';
import { skyPass } from '../sky.js';
import rings from './rings.glsl?raw';
import sky from './sky.frag?raw';
import code from './toon.frag?raw';

export const toon: Style = {
  name: 'toon',
  description: 'Flat bands of colour with a cast shadow, and lines in a darker shade of each part.',
  background: [1, 1, 1, 1],
  lines: 'edges',
  shaded: true,
  parameters: {
    ...lineParameters({ width: 2.4 }),
    lineShade: {
      type: 'number',
      default: 0.3,
      min: 0.01,
      max: 1,
      description: "The share of its part's colour that a line keeps.",
    },
    bands: { type: 'integer', default: 3, min: 2, max: 3, description: 'Shade and light, or also a brighter light.' },
    shadeColor: {
      type: 'color',
      default: [0.76, 0.7, 0.82, 1],
      description: "Multiplies a part's colour in the shade and in cast shadows.",
    },
    shadeAngle: {
      type: 'number',
      default: 76,
      min: 0,
      max: 90,
      description: 'A surface that is turned more degrees than this from the light is in the shade.',
    },
    brightAngle: {
      type: 'number',
      default: 39,
      min: 0,
      max: 90,
      description: 'A surface that is turned fewer degrees than this from the light is in the brightest band.',
    },
    shadow: { type: 'boolean', default: true, description: 'Whether the key light casts a shadow.' },
    ...NIGHT,
    ...GROUND_SHADOW,
  },
  techniques: [
    {
      passes: [
        skyPass(flat + rings + sky),
        { fragment: { file: 'toon.frag', code: flat + rings + code }, reads: ['color', 'light', 'shadow'] },
      ],
    },
  ],
};
