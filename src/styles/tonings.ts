import type { Style } from '../spec/effect.js';
import { gooch } from './gooch/index.js';
import { goochToning } from './gooch/toning.js';
import { hasPassesOf } from './passes.js';
import { technical } from './technical/index.js';
import { technicalToning } from './technical/toning.js';
import type { ToningFactory } from './toning.js';
import { toon } from './toon/index.js';
import { toonToning } from './toon/toning.js';

const TONINGS: [Style, ToningFactory][] = [
  [technical, technicalToning],
  [gooch, goochToning],
  [toon, toonToning],
];

/** A style that extends one of these with no passes of its own has its toning too. Any other shades only in pixels. */
export function toningOf(style: Style): ToningFactory | undefined {
  return TONINGS.find(([base]) => hasPassesOf(style, base))?.[1];
}
