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
};

uniform vec3 inkCameraKey;
