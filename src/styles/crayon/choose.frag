// Picks the crayon for each spot. Alpha is 1 plus the shade, which runs from 0 in full light to 1.
void main() {
  InkLight light = inkLight();
  inkFragColor = vec4(crayonFor(inkColor().rgb * light.tint), 2.0 - light.tone);
}
