#ifndef INK_MATERIAL_LIGHT
#define INK_MATERIAL_LIGHT

#ifdef INK_EMISSION
uniform sampler2D inkEmissionBuffer;
#define INK_EMISSION_AT(offsetPx) inkRead(inkEmissionBuffer, offsetPx)
#else
#define INK_EMISSION_AT(offsetPx) vec4(0.0)
#endif
#ifdef INK_BAKED
uniform sampler2D inkBakedBuffer;
#define INK_BAKED_HERE inkRead(inkBakedBuffer, vec2(0.0))
#else
#define INK_BAKED_HERE vec4(0.0)
#endif

// The light that the surface gives off, in linear values that may be above 1.
vec3 inkEmission(vec2 offsetPx) {
  return INK_EMISSION_AT(offsetPx).rgb;
}

vec3 inkEmission() {
  return inkEmission(vec2(0.0));
}

// 1 where the material takes no light, and 0 elsewhere.
float inkUnlit(vec2 offsetPx) {
  return INK_EMISSION_AT(offsetPx).a;
}

float inkUnlit() {
  return inkUnlit(vec2(0.0));
}

// The linear colour that takes light: the base colour less its emission.
vec3 inkAlbedo() {
  return max(inkToLinear(inkColor().rgb) - inkEmission(), 0.0);
}

// From a light map; 1 shows a surface in its own colour.
vec3 inkBakedLight() {
  return INK_BAKED_HERE.rgb;
}

// A light map has its own shading. It is laid over so much of the tone that the scene's lights give.
float inkWithBakedTone(float tone, float share) {
  float baked = min(sqrt(inkLuma(inkBakedLight())), 1.0);
  return baked > 0.0 ? mix(share * tone, 1.0, baked) : tone;
}

// The share of ambient light that an occlusion map lets through.
float inkBakedOcclusion() {
  return 1.0 - INK_BAKED_HERE.a;
}

#endif
