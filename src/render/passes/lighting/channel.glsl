struct InkLight {
  // The light that falls on the surface, in linear values; 1 shows a surface in its own colour.
  vec3 diffuse;
  // From 0 on the side turned from the light to 1 on the side that faces it.
  float tone;
  // The light's colour in sRGB, at full brightness.
  vec3 tint;
  // In view space, toward the light.
  vec3 direction;
  // False when the scene has no lights, and the key light that follows the camera stands in.
  bool fromScene;
  // How many lights were worked out for this sample.
  float count;
  // How bright it is here: 1 in daylight or near a lamp, and toward 0 at night.
  float level;
  // What point and spot lights, light maps and halos bring, in linear values; 1 is as strong as daylight.
  vec3 lamps;
  // The tint that there would be without them.
  vec3 generalTint;
};

#define INK_READS_LIGHT

uniform vec3 inkCameraKey;
// The directional and ambient lights together; 1 is as strong as daylight.
uniform float inkGeneralLight;

// From a share of daylight to a level that eases into 1.
float inkLevelOf(float share) {
  float held = min(share, 1.0);
  return held + held * held * (1.0 - held);
}

// In sRGB, at full brightness. For a tint, a square root is near enough to sRGB's curve.
vec3 inkTintOf(vec3 light) {
  light = max(light, 1e-12);
  return sqrt(light / max(light.r, max(light.g, light.b)));
}

// How much of the light here is from lamps.
float inkLampShare(InkLight light) {
#ifdef INK_NIGHT
  float lamps = inkStrength(light.lamps);
  return lamps / (lamps + inkGeneralLight + 0.01);
#else
  return 0.0;
#endif
}
