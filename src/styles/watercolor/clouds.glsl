// Clouds that ride on the surface and keep their size on the picture: broad ones, other broad ones, and their frills.
vec3 cloudsOn(InkPatch sheet, float sizePx, uint salt) {
  float level = log2(sizePx * sqrt(0.5 * (dot(sheet.alongSlope, sheet.alongSlope) + dot(sheet.acrossSlope, sheet.acrossSlope))));
  vec3 sum = vec3(0.0);
  // As the camera nears, each octave fades in as a frill, grows into a cloud and fades out.
  for (int at = 0; at < 6; at++) {
    float octave = floor(level) + 1.0 - float(at);
    float age = level + 1.0 - octave;
    vec3 hills = inkHills(sheet.place * vec2(0.8, 1.0) * exp2(-octave), salt + uint(int(octave)));
    float weight = min(age, 1.0) * min(6.0 - age, 1.0);
    float broad = weight * exp2(-1.25 * max(age - 1.0, 0.0));
    sum += vec3(broad * hills.x, 0.45 * broad * hills.y, weight * clamp(age - 2.5, 0.0, 1.0) * exp2(1.8 - 0.6 * age) * hills.x);
  }
  return sum;
}

// How thick a wash lies, about 1. Where water crept back into a drying wash, it pushed
// the pigment out to a frilled edge.
float poolingOf(vec3 clouds, float grit) {
  float bloom = clouds.x + 0.1 * clouds.z + 0.025 * grit - 0.42;
  float frill = mix(0.2 * exp(min(bloom, 0.0) * 9.0), -0.16 * exp(-max(bloom, 0.0) * 3.0), smoothstep(0.0, 0.05, bloom));
  return 1.0 - 0.5 * clouds.x + 0.03 * clouds.z + frill * smoothstep(-0.15, 0.3, clouds.y);
}
