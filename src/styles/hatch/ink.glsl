vec3 strokeColorFor(vec3 color) {
  return 0.6 * color;
}
