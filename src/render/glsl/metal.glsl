// Turned and milled metal shows stripes along its axis, with a white one toward the light (Gooch et al. 1998). They go by
// the angle to the light, and cross zero at 27°, 69.5° and 106.7°: the three faces of a box in the isometric view.
vec3 inkAsMetal(vec3 color, float tone) {
  float angle = degrees(acos(clamp(2.0 * tone - 1.0, -1.0, 1.0)));
  float phase = radians(180.0) * (angle - 27.0) * (1.0 / 42.5 + 4.2e-5 * (angle - 69.5));
  float stripe = 0.5 * sin(2.0 * phase) + 0.3 * sin(3.0 * phase) + 0.35 * sin(5.0 * phase);
  stripe /= sqrt(0.12 + stripe * stripe);
  return stripe > 0.0 ? mix(color, vec3(1.0), stripe * 0.75 * tone * tone) : color * (1.0 + 0.36 * stripe);
}
