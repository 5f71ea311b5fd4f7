import type { Style } from '../../spec/effect.js';
import { lineParameters } from '../../spec/lines.js';
import code from './lit.frag?raw';

export const lit: Style = {
  name: 'lit',
  description: "Plain diffuse light from the scene's lights.",
  background: [0.06, 0.06, 0.08, 1],
  lines: 'edges',
  shaded: true,
  parameters: {
    ...lineParameters({ width: 0, color: [0, 0, 0, 1] }),
    exposure: { type: 'number', default: 1, min: 0, max: 16, description: 'Multiplies all the light.' },
  },
  techniques: [{ passes: [{ fragment: { file: 'lit.frag', code }, reads: ['color', 'light'] }] }],
};
