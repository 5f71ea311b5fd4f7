uniform vec3 inkAmbient;
uniform mat3 inkAmbientByNormal;
// What the ambient light adds to the direction, and the strength from which light gives the full range of tones.
uniform vec3 inkAmbientFlow;
uniform float inkFullStrength;
// The strength of the directional and ambient lights together; huge where there is no directional one.
uniform float inkDaylight;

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
  // Light that reaches the surface, but that lights behind it have cancelled in the flow. With one light there is none.
  // A lamp inside a model, however strong, must not drown the daylight on its outside.
  float direct = inkStrength(sums.diffuse);
  float fill = (direct - max(dot(normal, sums.flow), 0.0)) / min(strength, inkDaylight + direct);
  float tone = presence * mix(0.5 + 0.5 * dot(normal, direction), 1.0, clamp(1.6 * fill, 0.0, 1.0));

  // Ambient light tints half as much, and evenly, so that a sky does not muddy a style's own colours.
  vec3 hue = max(sums.diffuse + 0.1 * sums.arriving + 0.5 * (inkAmbient + inkStrength(inkAmbient)), 1e-12);
  hue /= max(hue.r, max(hue.g, hue.b));
  // For a tint, a square root is near enough to sRGB's curve.
  return InkLight(diffuse, tone, sqrt(hue), direction, true, sums.count);
}
