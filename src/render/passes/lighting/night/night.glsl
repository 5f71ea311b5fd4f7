// How an illustrator shows the dark, lamplight and things that shine. styles/night.ts has the same for vector fills.

// The lamps' colour, purer than it is: where several meet, their true sum is a dull white.
vec3 inkLampHue(InkLight light) {
  return inkTintOf(light.lamps - 0.65 * min(light.lamps.r, min(light.lamps.g, light.lamps.b)));
}

// How strongly lamps colour this spot: white ones do not.
float inkLampColor(InkLight light) {
#ifdef INK_NIGHT
  vec3 hue = inkLampHue(light);
  return inkLampShare(light) * min(2.0 * (1.0 - min(hue.r, min(hue.g, hue.b))), 1.0);
#else
  return 0.0;
#endif
}

// Takes a surface's colour as it would be drawn by day, in sRGB. The dark is blue and never black, and keeps a little
// of each thing's own colour. In a pool of light the lamp's colour wins over the surface's, where a photograph would
// multiply a red lamp and green grass into mud.
vec3 inkNocturne(vec3 color, InkLight light) {
#ifdef INK_NIGHT
  float share = inkLampShare(light);
  float high = max(color.r, max(color.g, color.b));
  vec3 hue = inkLampHue(light);
  float heat = inkStrength(light.lamps) / (inkStrength(light.lamps) + 6.0);
  vec3 pool = mix(hue, vec3(1.0, 0.98, 0.9), 0.1 + 0.55 * heat) * min(0.2 + 1.0 * high, 1.0);
  color = mix(color, pool, 0.5 * inkLampColor(light));

  float dark = 1.0 - light.level;
  vec3 moonlit = vec3(0.06, 0.08, 0.24) + 0.2 * color + inkLuma(color) * vec3(0.14, 0.24, 0.5);
  // Warm light passes into blue dark through violet. The straight way is through grey.
  moonlit += share * max(hue.r - hue.b, 0.0) * vec3(0.42, -0.1, 0.1);
  color = mix(color, moonlit, min(1.5 * dark, 0.92) * (1.0 - 0.6 * share * share));
  color *= 1.0 - 0.62 * dark * dark;
#endif
  return color;
}

// What the surface shows by itself, in sRGB, and as alpha how far that replaces its shading: 1 where it is unlit.
vec4 inkGlow() {
#ifdef INK_EMISSION
  vec3 emission = inkEmission();
  // The glow's colour wins over the surface's, or a red flash on a white thing would add up to white.
  float outshone = 0.8 * min(max(emission.r, max(emission.g, emission.b)), 1.0);
  vec3 reflected = inkAlbedo() * (inkLevelOf(inkGeneralLight) * (1.0 - outshone));
  vec3 shown = emission + reflected;
  float share = smoothstep(0.15, 0.85, inkStrength(emission) / (inkStrength(shown) + 1e-6));
  // Past white it pales. Clipping alone would make every warm lamp a lemon one.
  float peak = max(max(shown.r, shown.g), max(shown.b, 1.0));
  vec3 color = mix(inkToSrgb(mix(shown / peak, min(shown, 1.0), 0.6)), vec3(1.0, 1.0, 0.9), 0.45 - 0.45 / peak);
  return mix(vec4(color, share), vec4(inkColor().rgb, 1.0), inkUnlit());
#else
  return vec4(0.0);
#endif
}
