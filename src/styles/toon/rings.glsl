// The share of the sample in which the value is above zero. Across a crease or a contour the value jumps, and the
// limit on its slope keeps that from blurring the bands there.
float above(float value, float gentlest, float steepest) {
  float slope = clamp(length(vec2(dFdx(value), dFdy(value))), gentlest, steepest);
  return clamp(value / (1.2 * slope) + 0.5, 0.0, 1.0);
}

// Light that fades with distance, as three flat rings.
vec3 inRings(vec3 light) {
  float strength = max(light.r, max(light.g, light.b)) + 1e-6;
  float stops = log2(strength);
  float stepped = 0.42 * above(stops + 2.0, 1e-3, 0.3) + 1.1 * above(stops + 0.6, 1e-3, 0.3) + 3.5 * above(stops - 1.2, 1e-3, 0.3);
  return light * stepped / strength;
}
