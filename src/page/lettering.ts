import type { Rgba } from '../spec/parameters.js';
import type { Typeface } from './text/typeface.js';

/** What all of a page's annotation is drawn with. */
export interface Lettering {
  typeface: Typeface;
  ink: Rgba;
  paper: Rgba;
}
