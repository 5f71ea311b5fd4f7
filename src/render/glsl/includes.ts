import color from './color.glsl?raw';
import hand from './hand.glsl?raw';
import hatching from './hatching.glsl?raw';
import metal from './metal.glsl?raw';
import noise from './noise.glsl?raw';

/** What `#include <name>` gives to any style or effect. */
export const INCLUDES: Readonly<Record<string, string>> = {
  color,
  noise,
  metal,
  hand: [noise, hand].join('\n'),
  hatching: [noise, hatching].join('\n'),
};
