uniform int bands;
uniform vec3 shadeColor;
uniform float shadeAngle;
uniform float brightAngle;
uniform bool shadow;

float toneAt(float angleDeg) {
  return 0.5 + 0.5 * cos(radians(angleDeg));
}

// A black part needs room below it for its shade and its lines.
vec3 lifted(vec3 color) {
  float darkness = 1.0 - max(color.r, max(color.g, color.b));
  return color + 0.24 * darkness * darkness * darkness;
}

InkLight inFlatPools(InkLight light) {
#ifdef INK_NIGHT
  // Where pools overlap, their colours meet in steps too.
  vec3 mixed = inSteps(inkTintOf(light.lamps), 4.0);
  light.lamps = inRings(mixed * mixed * max(light.lamps.r, max(light.lamps.g, light.lamps.b)));
  vec3 hue = inkLampHue(light);
  light.level = inkLevelOf(inkGeneralLight + inkStrength(light.lamps));
  light.tint = mix(light.generalTint, hue, inkLampShare(light));
#endif
  return light;
}

void main() {
  vec3 color = lifted(inkColor().rgb);
  InkLight light = inFlatPools(inkLight());
  float lit = above(light.tone - toneAt(shadeAngle), 5e-4, 0.06);
  lit = min(lit, above(0.5 - (shadow ? inkShadow(light) : 0.0), 0.6 / inkSamplesPerPx, 0.8));
  float bright = bands > 2 ? above(light.tone - toneAt(brightAngle), 5e-4, 0.04) : 0.0;

  // As a painter's are, the shade is cooler and richer than the colour, and the light warmer and paler.
  vec3 hue = color / max(color.r, max(color.g, color.b));
  vec3 inShade = color * shadeColor * mix(vec3(1.0), hue, 0.3) * mix(light.tint, vec3(1.0), 0.5);
  vec3 inLight = color * 0.96 * light.tint;
  vec3 inBright = mix(min(1.07 * color, 1.0), vec3(1.0, 0.97, 0.9), 0.16) * light.tint;
  vec4 glow = inkGlow();
  inkFragColor = vec4(mix(inkNocturne(mix(inShade, mix(inLight, inBright, bright), lit), light), glow.rgb, glow.a), 1.0);
}
