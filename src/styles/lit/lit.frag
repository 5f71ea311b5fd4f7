uniform float exposure;

void main() {
  InkLight light = inkLight();
  // The camera's key light comes with a little fill, or half of a model would be black.
  vec3 falling = light.fromScene ? light.diffuse : 0.85 * light.diffuse + 0.03 + 0.12 * light.tone;
  vec3 shown = inkToSrgb((inkAlbedo() * falling + inkEmission()) * exposure);
  inkFragColor = vec4(mix(shown, inkColor().rgb, inkUnlit()), 1.0);
}
