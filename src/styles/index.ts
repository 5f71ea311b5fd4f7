import type { Style } from '../spec/effect.js';
import { blueprint } from './blueprint/index.js';
import { gooch } from './gooch/index.js';
import { line } from './line/index.js';
import { lit } from './lit/index.js';
import { technical } from './technical/index.js';
import { toon } from './toon/index.js';

export const STYLES: Readonly<Record<string, Style>> = {
  technical,
  line,
  blueprint,
  gooch,
  toon,
  lit,
};
