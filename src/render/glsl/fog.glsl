#ifdef INK_FOG
uniform vec3 inkFogColor;
// Near, far and, for exponential fog, density.
uniform vec3 inkFog;
#endif

// As three does it: on display values.
vec3 inkFogged(vec3 color, float depth) {
#ifdef INK_FOG
  float thickness = inkFog.z > 0.0 ? 1.0 - exp(-inkFog.z * inkFog.z * depth * depth) : smoothstep(inkFog.x, inkFog.y, depth);
  return mix(color, inkFogColor, thickness);
#else
  return color;
#endif
}
