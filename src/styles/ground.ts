import type { ParameterDeclarations } from '../spec/parameters.js';

/** It is no pass of the style: a figure lays it under the model, in pixels and vectors alike. */
export const GROUND_SHADOW: ParameterDeclarations = {
  groundShadow: {
    type: 'number',
    default: 0,
    min: 0,
    max: 1,
    description: 'The darkness of a soft shadow on the ground.',
  },
};
