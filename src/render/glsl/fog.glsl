// How dark it is away from all lamps: 0 by day, and toward 1 at night.
#ifdef INK_NIGHT
uniform float inkNight;
#else
const float inkNight = 0.0;
#endif
#ifdef INK_FOG
uniform vec3 inkFogColor;
// Near, far and, for exponential fog, density.
uniform vec3 inkFog;
#endif

// How much of a thing the fog hides.
float inkHaze(float depth) {
#ifdef INK_FOG
  return inkFog.z > 0.0 ? 1.0 - exp(-inkFog.z * inkFog.z * depth * depth) : smoothstep(inkFog.x, inkFog.y, depth);
#else
  return 0.0;
#endif
}

// As three does it: on display values.
vec3 inkFogged(vec3 color, float depth) {
#ifdef INK_FOG
  return mix(color, inkFogColor, inkHaze(depth));
#else
  return color;
#endif
}

// A colour in fog, and how much of it to lay. Where the sky is painted under the picture, it thins out to let that show.
vec4 inkInFog(vec3 color, float depth) {
#ifdef INK_PAINTED_SKY
  return vec4(color, 1.0 - inkHaze(depth));
#else
  return vec4(inkFogged(color, depth), 1.0);
#endif
}

// A line that is a darker shade of its surface must stay darker than that at night.
vec3 inkShadeAtNight(vec3 shade) {
  return shade * mix(vec3(1.0), vec3(0.22, 0.24, 0.5), inkNight);
}
