import type { Style } from '../spec/effect.js';
import { blueprint } from './blueprint/index.js';
import { crayon } from './crayon/index.js';
import { gooch } from './gooch/index.js';
import { hatch } from './hatch/index.js';
import { line } from './line/index.js';
import { lit } from './lit/index.js';
import { patent } from './patent/index.js';
import { pencil } from './pencil/index.js';
import { technical } from './technical/index.js';
import { toon } from './toon/index.js';
import { watercolor } from './watercolor/index.js';

export const STYLES: Readonly<Record<string, Style>> = {
  technical,
  line,
  patent,
  blueprint,
  gooch,
  toon,
  crayon,
  pencil,
  hatch,
  watercolor,
  lit,
};
