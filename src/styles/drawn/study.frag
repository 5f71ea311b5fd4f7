// Alpha is 0 on the background. On a surface it is 1 plus the shade, which runs from 0 in full light to 1.
void main() {
  InkLight light = inkLight();
  float shade = 1.0 - light.tone;
  shade = mix(shade, max(shade, 0.42 + 0.25 * shade), inkShadow());
  shade = mix(shade, 1.0, 0.6 * inkOcclusion());
  inkFragColor = vec4(inkColor().rgb * light.tint, 1.0 + shade);
}
