const vec3 NIGHT_INK = vec3(0.01, 0.02, 0.11);

vec3 strokeColorFor(vec3 color) {
  return 0.6 * color;
}
