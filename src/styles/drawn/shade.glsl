// From 0 in full light to 1, with the cast shadow and dark corners.
float shadeOf(InkLight light) {
  float shade = 1.0 - light.tone;
  shade = mix(shade, max(shade, 0.42 + 0.25 * shade), inkShadow(light));
  return mix(shade, 1.0, 0.6 * inkOcclusion());
}
