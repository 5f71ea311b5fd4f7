import color from './color.glsl?raw';

/** What `#include <name>` gives to any style or effect. */
export const INCLUDES: Readonly<Record<string, string>> = {
  color,
};
