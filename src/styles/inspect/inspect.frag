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
#elif defined(SHOW_occlusion)
  vec3 shown = vec3(1.0 - inkOcclusion());
#endif
  inkFragColor = vec4(shown, 1.0);
}
