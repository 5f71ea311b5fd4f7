// Alpha is 0 on the background. On a surface it is 1 plus the shade.
void main() {
  InkLight light = inkLight();
  vec4 glow = inkGlow();
  // Under the moon or a coloured lamp, no highlight is left as bare paper.
  float shade = max(shadeOf(light), max(0.3 * (1.0 - light.level), 0.2 * inkLampColor(light)));
  vec3 color = inkNocturne(inkColor().rgb * light.tint, light);
  inkFragColor = mix(vec4(color, 1.0 + shade), vec4(glow.rgb, 1.14), glow.a);
}
