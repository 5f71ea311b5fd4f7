// Flat tints, as if printed behind the drawing.
void main() {
  vec4 sky = inkSky();
  inkFragColor = vec4(inBands(sky.rgb), sky.a);
}
