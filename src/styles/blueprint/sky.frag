// A cyanotype has one colour. A dark sky prints deeper than the paper, and a bright one a little paler.
void main() {
  vec4 sky = inkSky();
  float brightness = inkLuma(inkHaloed(sky.rgb, inkHalo()));
  vec3 printed = mix(inkPaperColor * min(0.3 + 1.2 * brightness, 1.0), vec3(0.9, 0.95, 1.0), 0.5 * max(brightness - 0.58, 0.0));
  inkFragColor = vec4(printed, sky.a);
}
