uniform vec3 inkAmbient;
uniform mat3 inkAmbientByNormal;
// What the ambient light adds to the direction, and the strength from which light gives the full range of tones.
uniform vec3 inkAmbientFlow;
uniform float inkFullStrength;

// Tone, tint and direction come from the balance of the lights and not from their sum, so no exposure blows them out.
InkLight inkLight() {
  vec3 normal = inkNormal();
  InkLightSums sums = inkLightSums(normal);
  vec3 diffuse = max(sums.diffuse + inkAmbient + inkAmbientByNormal * normal, 0.0);

  vec3 arriving = max(sums.arriving + inkAmbient, 0.0) + 1e-12;
  float strength = inkStrength(arriving);
  vec3 flow = (sums.flow + inkAmbientFlow) / strength;
  // Where light comes evenly from all sides, the camera's key light shows the form.
  flow += inkCameraKey * max(0.1 - length(flow), 0.0);
  vec3 direction = normalize(flow + 1e-6 * inkCameraKey);

  float dimness = max(1.0 - strength / inkFullStrength, 0.0);
  float presence = 1.0 - dimness * dimness;
  vec3 hue = arriving / max(arriving.r, max(arriving.g, arriving.b));
  float tone = presence * (0.5 + 0.5 * dot(normal, direction));
  return InkLight(diffuse, tone, inkToSrgb(hue), direction, true, sums.count);
}
