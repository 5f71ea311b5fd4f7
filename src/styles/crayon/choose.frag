uniform bool shadow;

// Picks the crayon for each spot. Alpha is 1 plus the shade, which runs from 0 in full light to 1.
void main() {
  InkLight light = inkLight();
  float shade = 1.0 - light.tone;
  if (shadow) shade = mix(shade, max(shade, 0.56 + 0.2 * shade), inkShadow(light));
  vec3 color = inkNocturne(crayonFor(inkColor().rgb * light.tint), light);
  inkFragColor = vec4(color, 1.0 + shade);
#ifdef INK_EMISSION
  vec4 glow = inkGlow();
  inkFragColor = mix(inkFragColor, vec4(crayonFor(glow.rgb), 1.17), glow.a);
#endif
}
