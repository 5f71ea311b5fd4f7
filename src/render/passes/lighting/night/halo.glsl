#ifndef INK_HALOS
#define INK_HALOS

#ifdef INK_HALO
uniform sampler2D inkHalos;
uniform float inkHaloCell;
#endif

// The light in the air around emissive surfaces, in linear values; 1 is as strong as daylight.
vec3 inkHalo() {
#ifdef INK_HALO
  vec3 spread = textureLod(inkHalos, gl_FragCoord.xy / (inkHaloCell * vec2(textureSize(inkHalos, 0))), 0.0).rgb;
  // Compressed, so that a far lantern has a halo and a lit wall does not drown its surroundings.
  return spread * 2.2 / sqrt(max(spread.r, max(spread.g, spread.b)) + 0.03);
#else
  return vec3(0.0);
#endif
}

#endif
