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
};

// Above and to the left, so that a cube shows three tones.
const vec3 INK_KEY_DIRECTION = normalize(vec3(-0.45, 0.7, 0.55));

InkLight inkLight() {
  float facing = dot(inkNormal(), INK_KEY_DIRECTION);
  return InkLight(vec3(max(facing, 0.0)), 0.5 + 0.5 * facing, vec3(1.0), INK_KEY_DIRECTION, false);
}
