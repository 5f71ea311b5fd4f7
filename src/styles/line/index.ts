import type { ScreenPass, Style } from '../../spec/effect.js';
import { lineParameters } from '../../spec/lines.js';
import flat from '../flat-sky.glsl?raw';
import { skyPass } from '../sky.js';
import code from './line.frag?raw';
import sky from './sky.frag?raw';

/** Surfaces are bare paper. */
export const BARE: ScreenPass = { fragment: { file: 'line.frag', code }, smooth: true };

export const line: Style = {
  name: 'line',
  description: 'Black lines on white, as in a furniture manual.',
  background: [1, 1, 1, 1],
  lines: 'edges',
  shaded: false,
  parameters: lineParameters({ width: 1.6, color: [0, 0, 0, 1] }),
  techniques: [{ passes: [skyPass(flat + sky), BARE] }],
};
