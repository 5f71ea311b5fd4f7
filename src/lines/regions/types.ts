import type { Coat } from './coats.js';
import type { Facets } from './partition/facets.js';
import type { Visible } from './partition/visible.js';
import type { Projection } from './projection.js';
import type { VertexColors } from './vertex-colors.js';

/** What a ray through each point of the picture meets first, exactly. */
export interface Regions {
  projection: Projection;
  /** Each has one colour, and is lit or in shadow all over. */
  facets: Facets;
  coats: Coat[];
  coatOfTriangle: Int32Array;
  colors: VertexColors;
  /** The nearest surface that hides. */
  solid: Visible;
  /** Where glass lies before that, the nearest glass. */
  glass?: Visible;
}
