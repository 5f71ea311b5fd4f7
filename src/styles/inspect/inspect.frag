void main() {
#if defined(SHOW_color)
  vec3 shown = inkColor().rgb;
#elif defined(SHOW_normal)
  vec3 shown = inkNormal() * 0.5 + 0.5;
#elif defined(SHOW_depth)
  vec3 shown = vec3(1.0 - (inkDepth() - inkNearFar.x) / (inkNearFar.y - inkNearFar.x));
#elif defined(SHOW_part)
  // Steps of the golden ratio around the colour wheel keep neighbouring numbers apart.
  vec3 shown = 0.6 + 0.35 * cos(6.2831853 * (fract(inkPart() * 0.618034) + vec3(0.0, 1.0, 2.0) / 3.0));
#elif defined(SHOW_light)
  vec3 shown = inkToSrgb(inkLight().diffuse);
#elif defined(SHOW_lightsPerTile)
  // Black for none, then through blue (1), red (7) and yellow (31) to white (127 or more).
  float heat = log2(1.0 + inkLight().count);
  vec3 shown = clamp(vec3(heat - 1.0, heat - 3.0, max(1.0 - abs(heat - 1.0), 0.0) * 2.0 + max(heat - 5.0, 0.0)) / 2.0, 0.0, 1.0);
#elif defined(SHOW_shadow)
  vec3 shown = vec3(1.0 - inkShadow());
#elif defined(SHOW_occlusion)
  vec3 shown = vec3(1.0 - inkOcclusion());
#endif
  inkFragColor = vec4(shown, 1.0);
}
