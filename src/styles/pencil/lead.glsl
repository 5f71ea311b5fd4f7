vec3 strokeColorFor(vec3 color) {
  return color * (0.3 + 0.5 * color);
}
