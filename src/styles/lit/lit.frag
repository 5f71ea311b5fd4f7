uniform float exposure;

void main() {
  InkLight light = inkLight();
  // The camera's key light comes with a little fill, or half of a model would be black.
  vec3 falling = light.fromScene ? light.diffuse : 0.85 * light.diffuse + 0.03 + 0.12 * light.tone;
  inkFragColor = vec4(inkToSrgb(inkToLinear(inkColor().rgb) * falling * exposure), 1.0);
}
