uniform bool shadow;

// Picks the crayon for each spot. Alpha is 1 plus the shade, which runs from 0 in full light to 1.
void main() {
  InkLight light = inkLight();
  float shade = 1.0 - light.tone;
  float shadowed = shadow ? inkShadow(light) : 0.0;
  shade = mix(shade, max(shade, 0.56 + 0.2 * shade), shadowed);
  vec3 color = inkNocturne(crayonFor(inkColor().rgb * light.tint), light);
  // Richer, not greyer.
  color *= 1.0 - shadowed * (0.04 + 0.3 * (1.0 - color));
  inkFragColor = vec4(color, 1.0 + shade);
#ifdef INK_EMISSION
  vec4 glow = inkGlow();
  inkFragColor = mix(inkFragColor, vec4(crayonFor(glow.rgb), 1.17), glow.a);
#endif
}
