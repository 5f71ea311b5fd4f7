import type { Style } from '../../spec/effect.js';
import { lineParameters } from '../../spec/lines.js';
import { BARE, line } from '../line/index.js';
import { skyPass } from '../sky.js';
import sky from './sky.frag?raw';

export const blueprint: Style = {
  ...line,
  name: 'blueprint',
  description: 'Pale lines on blue paper.',
  background: [0.08, 0.25, 0.52, 1],
  parameters: lineParameters({ width: 1.6, color: [0.9, 0.95, 1, 1] }),
  techniques: [{ passes: [skyPass(sky), BARE] }],
};
