// A light's strength whatever its hue.
float inkStrength(vec3 color) {
  return (color.r + color.g + color.b) * (1.0 / 3.0);
}
