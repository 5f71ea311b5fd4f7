const vec3 NIGHT_INK = vec3(0.06, 0.07, 0.15);

vec3 strokeColorFor(vec3 color) {
  return color * (0.3 + 0.5 * color);
}
